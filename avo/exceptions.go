package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
)

// The exceptions to a counting rule, which circuit.Tree lists after its leaves for counts.
const (
	countLeaves = 32
	exceptions  = 8
	// triples is the number of ways that three cells in a row can be.
	triples = 8
)

// parkTriples is the effects that keep, for each of those ways, the cells of row i that are in the middle of it.
func (t *ruleTree) parkTriples(i int, r row) (effects []*wire) {
	const leftBit, centreBit, rightBit = 4, 2, 1
	centre, one, both := r.cells[1], r.sides[0], r.sides[1]
	between := func(sides int, cells *wire) {
		first := triples*i + sides
		effects = append(effects, t.park(first, andNot(cells, centre)), t.park(first+centreBit, and(cells, centre)))
	}
	onlyLeft := and(r.cells[0], one)
	between(leftBit, onlyLeft)
	between(rightBit, xor(onlyLeft, one))
	between(leftBit|rightBit, both)
	between(0, xor(or(one, both), t.allOnes()))
	return effects
}

// exceptions returns the cells whose block is one, given the first of three rows whose triples are parked.
func (t *ruleTree) exceptions(top int) (found *wire) {
	for k := range exceptions {
		line := func(i int) *wire {
			leaf, first := countLeaves+3*k+i, t.vectors()+triples*(top+i)
			return newWire(wire{
				operand:    func() operand.Op { return t.choice(leaf).Offset(first * target.bytes) },
				expression: fmt.Sprintf("choices[%d+rule[%d]/%d%%%d]", first, leaf, leafUnit, triples),
			})
		}
		found = or(found, and(and(line(0), line(1)), line(2)))
	}
	return found
}
