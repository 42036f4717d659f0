package rulebook

import (
	"math/big"

	"lifelab/life"
)

// An Evolution is shown the generations of a pattern in an unbounded world, and knows the rules of
// the law's family, without birth on no neighbours, under which each of them steps just the same.
type Evolution struct {
	law     life.Law
	offsets []life.Point
	family  conditional
	sum     Sum
	// met has a bit for each condition that has decided a cell's fate.
	met    *big.Int
	totals map[life.Point]totalled
}

type totalled struct {
	total int32
	state uint8
}

// NewEvolution returns false for a law whose family has no conditions for birth and survival, such as a rule file's.
func NewEvolution(law life.Law) (*Evolution, bool) {
	family, ok := law.Definition().(conditional)
	if !ok || !law.KeepsEmpty() {
		return nil, false
	}
	sum, ok := family.tally()
	met := new(big.Int).SetBit(new(big.Int), family.conditionAt(0, 0), 1)
	return &Evolution{law, law.Offsets(), family, sum, met, map[life.Point]totalled{}}, ok
}

// See takes in the step that follows these cells.
func (e *Evolution) See(cells *life.Cells) {
	clear(e.totals)
	for p, state := range cells.All() {
		multiplier := e.sum.Multipliers[state]
		e.totals[p] = totalled{e.totals[p].total + int32(e.sum.Centre*multiplier), state}
		if multiplier != 0 {
			e.spread(p, multiplier)
		}
	}
	for _, cell := range e.totals {
		if cell.state <= 1 && cell.total >= 0 {
			e.met.SetBit(e.met, e.family.conditionAt(cell.state, int(cell.total)), 1)
		}
	}
}

// spread adds a cell to the totals of all that see it.
func (e *Evolution) spread(from life.Point, multiplier int) {
	for i, offset := range e.offsets {
		if e.law.Triangular() && (life.Space{}).Odd(from.Sub(offset)) {
			offset.Y = -offset.Y
		}
		seer := e.totals[from.Sub(offset)]
		seer.total += int32(e.sum.Weights[i] * multiplier)
		e.totals[from.Sub(offset)] = seer
	}
}

// Range returns the rules that agree with all that has been seen.
func (e *Evolution) Range() LawRange {
	own, _ := e.family.conditionsOf(e.law.Definition())
	all := new(big.Int)
	for total := range e.sum.Most() + 1 {
		all.SetBit(all, e.family.conditionAt(0, total), 1)
		all.SetBit(all, e.family.conditionAt(1, total), 1)
	}
	return rangeOf(e.family, new(big.Int).And(own, e.met), all.AndNot(all, e.met))
}

func (r Counting) tally() (Sum, bool) { return r.sum(), true }

func (r Counting) conditionAt(state uint8, total int) int { return total + 32*int(1-state) }

func (r ranged) tally() (Sum, bool) { return r.Sum, true }

func (r ranged) conditionAt(state uint8, total int) int { return total + (r.Most()+1)*int(1-state) }

// tally totals a block to its index, but for the centre.
func (r *blockRule) tally() (Sum, bool) {
	sum := Sum{Multipliers: liveOnly(r.States)}
	for _, p := range neighbourhoods[r.notation.neighbourhood].offsets {
		sum.Weights = append(sum.Weights, blockBit(p))
	}
	return sum, r.notation.allows == nil
}

func (r *blockRule) conditionAt(state uint8, total int) int {
	return r.notation.conditionOf(total&^centreBit | int(state)*centreBit)
}
