package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// computed is an input whose instructions are emitted just before its first use.
func computed(emit func(result reg.VecVirtual)) *wire {
	return newWire(wire{operand: func() operand.Op {
		result := asm.YMM()
		emit(result)
		return result
	}})
}

func loadVector(from operand.Mem) reg.VecVirtual {
	v := asm.YMM()
	asm.VMOVDQU(from, v)
	return v
}

// alignedLocal returns the address of some vectors on the stack.
func alignedLocal(vectors int) reg.Register {
	asm.Attributes(0) // the frame may be too large to go unchecked
	address := asm.GP64()
	asm.LEAQ(asm.AllocLocal((vectors+1)*vectorBytes).Offset(vectorBytes-1), address)
	asm.ANDQ(operand.I8(-vectorBytes), address)
	return address
}

// vectorAt is vector i from an address.
func vectorAt(base reg.Register, i int) operand.Mem {
	return operand.Mem{Base: base, Disp: i * vectorBytes}
}

func copyOf(r operand.Op) reg.GPVirtual {
	c := asm.GP64()
	asm.MOVQ(r, c)
	return c
}

func constant(n int) reg.GPVirtual {
	c := asm.GP64()
	asm.MOVQ(operand.U32(n), c)
	return c
}

// repeat emits a loop that runs count times, at least once, and leaves count at 0.
func repeat(label string, count reg.Register, body func()) {
	asm.Label(label)
	body()
	asm.DECQ(count)
	asm.JNZ(operand.LabelRef(label))
}

// advance moves addresses on by so many vectors.
func advance(vectors int, addresses ...reg.Register) {
	for _, address := range addresses {
		asm.ADDQ(operand.U32(vectors*vectorBytes), address)
	}
}
