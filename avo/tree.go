package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const vectorBytes = 32

// A ruleTree applies a circuit.Tree, whose doc comment explains it. Each of its leaves is the
// offset of one of four vectors on the stack: 0, centre, not centre, and all ones.
type ruleTree struct {
	leaves, choices reg.Register
	ones            reg.VecVirtual
	// held are the leaves that are kept in registers.
	held []reg.Register
}

// start emits the set-up, given a register that points at the circuit.Tree. It keeps the first
// few leaves in general registers, as many as the caller can spare.
func (t *ruleTree) start(leaves reg.Register, spare int) {
	t.leaves, t.choices, t.ones, t.held = leaves, asm.GP64(), asm.YMM(), nil
	asm.LEAQ(asm.AllocLocal(5*vectorBytes).Offset(vectorBytes-1), t.choices)
	asm.ANDQ(operand.I8(-vectorBytes), t.choices)
	asm.VMOVDQU(zeroVector(), operand.Mem{Base: t.choices})
	asm.VPCMPEQB(reg.Y0, reg.Y0, t.ones)
	asm.VMOVDQU(t.ones, operand.Mem{Base: t.choices, Disp: 3 * vectorBytes})
	for k := range spare {
		r := asm.GP64()
		asm.MOVBQZX(operand.Mem{Base: leaves, Disp: k}, r)
		asm.ADDQ(t.choices, r)
		t.held = append(t.held, r)
	}
}

// goTreeStart is start for the Go twin, which has a parameter `rule *tree`.
const goTreeStart = "choices := [4]uint64{3: ^uint64(0)}\n"

// offer is the effect that sets the centre for the calls to decide that follow it.
// It runs quickest if it comes well before them.
func (t *ruleTree) offer(centre *wire) *wire {
	return newWire(wire{
		a: centre,
		effect: func(r reg.VecVirtual) {
			inverse := asm.YMM()
			asm.VPXOR(r, t.ones, inverse)
			asm.VMOVDQU(r, operand.Mem{Base: t.choices, Disp: vectorBytes})
			asm.VMOVDQU(inverse, operand.Mem{Base: t.choices, Disp: 2 * vectorBytes})
		},
		statement: "choices[1] = %s\nchoices[2] = ^choices[1]",
	})
}

// decide says which cells live next, given the bits of their counts, lowest first.
// It is right for the counts up to highest, and takes two gates for each.
func (t *ruleTree) decide(count []*wire, highest int) *wire {
	var branch func(first, bits int) *wire
	branch = func(first, bits int) *wire {
		switch {
		case first > highest:
			return nil
		case bits == 0:
			return t.leaf(first)
		}
		bits--
		low := branch(first, bits)
		return xor(low, and(count[bits], branch(first+1<<bits, bits)))
	}
	return branch(0, len(count))
}

func (t *ruleTree) leaf(k int) *wire {
	return newWire(wire{
		operand: func() operand.Op {
			if k < len(t.held) {
				return operand.Mem{Base: t.held[k]}
			}
			offset := asm.GP64()
			asm.MOVBQZX(operand.Mem{Base: t.leaves, Disp: k}, offset)
			return operand.Mem{Base: t.choices, Index: offset, Scale: 1}
		},
		expression: fmt.Sprintf("choices[rule[%d]/32%%4]", k),
	})
}

func zeroVector() reg.VecVirtual {
	zero := asm.YMM()
	asm.VPXOR(reg.Y0, reg.Y0, zero)
	return zero
}
