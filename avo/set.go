package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"

	"lifelab/avo/arm64"
)

// widestBytes is the size of the widest vector. Data that serves every set leaves so much room for one.
const widestBytes = 64

// An instructionSet is what kernels are written for.
type instructionSet struct {
	name         string // as package simd has it
	architecture string
	// There are so many vector registers, of so many bytes.
	registers, bytes int
	// ternary says that one instruction finds any function of three wires.
	ternary bool
	// respell is the last pass over the instructions.
	respell pass.Interface
	backEnd
}

// A backEnd has the operations for which the sets have no instruction in common.
type backEnd interface {
	// everyBlock loads 16 bytes into every 16 of a vector.
	everyBlock(from operand.Mem) vector
	// slide lays two vectors end to end, and returns the one that starts so many 32-bit lanes in.
	// One of them may be in memory.
	slide(low, high operand.Op, lanes int) vector
	// funnel does the same within each 32-bit lane, starting so many bits in.
	funnel(low, high vector, bits int) vector
	// topBits gathers the highest bit of each byte.
	topBits(v vector) reg.GPVirtual
	// test sets the zero flag unless a vector and a mask have a bit in common.
	test(v vector, mask operand.Mem)
	// bitCounter emits any set-up, and returns what counts the bits in each 64-bit lane.
	bitCounter() func(vector) vector
	// countTwo counts the bits in so many bytes, at most 256, at each of two addresses.
	countTwo(addresses [2]reg.Register, bytes int) [2]reg.GPVirtual
}

var (
	plainGo = &instructionSet{name: "Portable", bytes: 8}
	avx2    = &instructionSet{
		name: "AVX2", architecture: "amd64", registers: 16, bytes: 32,
		respell: pass.Concat(), backEnd: avx2BackEnd{},
	}
	avx512 = &instructionSet{
		name: "AVX512", architecture: "amd64", registers: 32, bytes: 64, ternary: true,
		respell: pass.Concat(), backEnd: avx512BackEnd{},
	}
	neon = &instructionSet{
		name: "NEON", architecture: "arm64", registers: arm64.Vectors, bytes: 16,
		respell: pass.FunctionPass(arm64.Respell), backEnd: neonBackEnd{},
	}
)

// checkRegisters is needed because the avo library allots all of AVX-512's, whatever the instructions.
func (s *instructionSet) checkRegisters(f *ir.Function) error {
	for _, physical := range f.Allocation {
		if physical.Kind() == reg.KindVector && int(physical.Index()) >= s.registers {
			return fmt.Errorf("%s needs more than %d vector registers", f.Name, s.registers)
		}
	}
	return nil
}
