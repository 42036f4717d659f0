package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// leafUnit is what a leaf grows by from one choice to the next. An address can scale it to any vector's size.
const leafUnit = 8

// A ruleTree applies a circuit.Tree, whose doc comment explains it. Each of its leaves picks
// one of four vectors on the stack: 0, centre, not centre, and all ones.
type ruleTree struct {
	// A wide tree has been through Tree.Widened, and has sixteen choices.
	wide bool
	// parking is room for so many more vectors after the choices.
	parking         int
	leaves, choices reg.Register
	ones            vector
	// held are the addresses of the first leaves' choices.
	held []reg.Register
	// table, if it is set in place of calling start, is a circuit.BlockTable.
	table vector
}

// start emits the set-up, given a register that points at the circuit.Tree. It keeps the first
// few leaves in general registers, as many as the caller can spare.
func (t *ruleTree) start(leaves reg.Register, spare int) {
	t.leaves, t.choices, t.ones = leaves, alignedLocal(t.room()), loadVector(everyByte(0xff))
	move(zeroVector(), vectorAt(t.choices, 0))
	move(t.ones, vectorAt(t.choices, 3))
	for k := range spare {
		t.held = append(t.held, pointTo(t.choice(k)))
	}
}

// goStart is start for the Go twin, which has a parameter `rule *tree`.
func (t *ruleTree) goStart() string {
	return fmt.Sprintf("choices := [%d]uint64{3: ^uint64(0)}\n", t.room())
}

func (t *ruleTree) vectors() int {
	if t.wide {
		return 16
	}
	return 4
}

func (t *ruleTree) room() int { return t.vectors() + t.parking }

func (t *ruleTree) allOnes() *wire {
	return newWire(wire{operand: func() operand.Op { return t.ones }, expression: "choices[3]"})
}

// put is the effect that sets choice k.
func (t *ruleTree) put(k int, w *wire) *wire {
	return either(w, func(v vector) { move(v, vectorAt(t.choices, k)) }, fmt.Sprintf("choices[%d] = %%s", k))
}

// park is the effect that keeps a wire in memory, from where each wire that parked returns reads it anew.
func (t *ruleTree) park(k int, w *wire) *wire { return t.put(t.vectors()+k, w) }

func (t *ruleTree) parked(k int) *wire {
	k += t.vectors()
	return newWire(wire{
		operand:    func() operand.Op { return vectorAt(t.choices, k) },
		expression: fmt.Sprintf("choices[%d]", k),
	})
}

// choice reads leaf k, and returns where the vector that it picks lies.
func (t *ruleTree) choice(k int) operand.Mem {
	leaf := asm.GP64()
	asm.MOVBQZX(operand.Mem{Base: t.leaves, Disp: k}, leaf)
	return operand.Mem{Base: t.choices}.Idx(leaf, uint8(target.bytes/leafUnit))
}

// offer is the effect that sets the centre for the calls to decide that follow it.
// It runs quickest if it comes well before them.
func (t *ruleTree) offer(centre *wire) *wire {
	return either(centre, func(v vector) {
		inverse := newVector()
		logic("^", v, t.ones, inverse)
		move(v, vectorAt(t.choices, 1))
		move(inverse, vectorAt(t.choices, 2))
	}, "choices[1] = %s\nchoices[2] = ^choices[1]")
}

// offerWide is offer for a wide tree, which decides on the bits of the count above the lowest.
func (t *ruleTree) offerWide(centre, lowest *wire) (effects []*wire) {
	ones := t.allOnes()
	ofCentre := []*wire{nil, centre, xor(centre, ones), ones}
	for i, high := range []*wire{nil, and(lowest, centre), andNot(lowest, centre), lowest} {
		for j, low := range ofCentre {
			if k := 4*i + j; k != 0 && k != 3 {
				effects = append(effects, t.put(k, xor(low, high)))
			}
		}
	}
	return effects
}

// decide says which cells live next, given their counts.
// It is right for the counts up to highest, and takes two gates for each.
func (t *ruleTree) decide(count number, highest int) *wire {
	return t.decideBy(len(count), highest, func(k int) *wire { return count[k] })
}

// decideBy is decide for a count of so many bits, each of which it asks for at every use.
func (t *ruleTree) decideBy(countBits, highest int, bit func(k int) *wire) *wire {
	var branch func(first, bits int) *wire
	branch = func(first, bits int) *wire {
		switch {
		case first > highest:
			return nil
		case bits == 0:
			return t.leaf(first)
		}
		bits--
		low, high := branch(first, bits), branch(first+1<<bits, bits)
		return xor(low, and(bit(bits), high))
	}
	return branch(0, countBits)
}

func (t *ruleTree) leaf(k int) *wire {
	return newWire(wire{
		operand: func() operand.Op {
			if k < len(t.held) {
				return operand.Mem{Base: t.held[k]}
			}
			return t.choice(k)
		},
		expression: fmt.Sprintf("choices[rule[%d]/%d%%%d]", k, leafUnit, t.vectors()),
	})
}
