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
	// A wide tree has been through Tree.Widened, and has sixteen vectors.
	wide            bool
	leaves, choices reg.Register
	ones            reg.VecVirtual
	// held are the leaves that are kept in registers.
	held []reg.Register
}

// start emits the set-up, given a register that points at the circuit.Tree. It keeps the first
// few leaves in general registers, as many as the caller can spare.
func (t *ruleTree) start(leaves reg.Register, spare int) {
	t.leaves, t.choices, t.ones, t.held = leaves, asm.GP64(), asm.YMM(), nil
	asm.LEAQ(asm.AllocLocal((t.vectors()+1)*vectorBytes).Offset(vectorBytes-1), t.choices)
	asm.ANDQ(operand.I8(-vectorBytes), t.choices)
	asm.VMOVDQU(zeroVector(), operand.Mem{Base: t.choices})
	asm.VPCMPEQB(reg.Y0, reg.Y0, t.ones)
	asm.VMOVDQU(t.ones, operand.Mem{Base: t.choices, Disp: 3 * vectorBytes})
	for k := range spare {
		r := asm.GP64()
		asm.MOVBQZX(operand.Mem{Base: leaves, Disp: k}, r)
		if t.wide {
			asm.LEAQ(t.choice(r), r)
		} else {
			asm.ADDQ(t.choices, r)
		}
		t.held = append(t.held, r)
	}
}

// goStart is start for the Go twin, which has a parameter `rule *tree`.
func (t *ruleTree) goStart() string {
	return fmt.Sprintf("choices := [%d]uint64{3: ^uint64(0)}\n", t.vectors())
}

func (t *ruleTree) vectors() int {
	if t.wide {
		return 16
	}
	return 4
}

// leafUnit is what a leaf grows by from one vector to the next.
func (t *ruleTree) leafUnit() int {
	if t.wide {
		return vectorBytes / 8
	}
	return vectorBytes
}

func (t *ruleTree) choice(leaf reg.Register) operand.Mem {
	return operand.Mem{Base: t.choices, Index: leaf, Scale: uint8(vectorBytes / t.leafUnit())}
}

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

// offerWide is offer for a wide tree, which decides on the bits of the count above the lowest.
func (t *ruleTree) offerWide(centre, lowest *wire) (effects []*wire) {
	ones := newWire(wire{operand: func() operand.Op { return t.ones }, expression: "choices[3]"})
	ofCentre := []*wire{nil, centre, xor(centre, ones), ones}
	for i, high := range []*wire{nil, and(lowest, centre), andNot(lowest, centre), lowest} {
		for j, low := range ofCentre {
			if k := 4*i + j; k != 0 && k != 3 {
				effects = append(effects, newWire(wire{
					a:         xor(low, high),
					effect:    func(r reg.VecVirtual) { asm.VMOVDQU(r, operand.Mem{Base: t.choices, Disp: k * vectorBytes}) },
					statement: fmt.Sprintf("choices[%d] = %%s", k),
				}))
			}
		}
	}
	return effects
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
			return t.choice(offset)
		},
		expression: fmt.Sprintf("choices[rule[%d]/%d%%%d]", k, t.leafUnit(), t.vectors()),
	})
}

func zeroVector() reg.VecVirtual {
	zero := asm.YMM()
	asm.VPXOR(reg.Y0, reg.Y0, zero)
	return zero
}
