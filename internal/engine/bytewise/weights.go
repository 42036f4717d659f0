package bytewise

import (
	"cmp"
	"slices"

	"lifelab/life"
	"lifelab/rulebook"
)

// A place is a move packed into one number, so that places add and are ordered as moves are in reading order.
type place int64

const placeBits = 16

func placeOf(v vec) place { return (place(v.z)<<placeBits+place(v.y))<<placeBits + place(v.x) }

func (p place) vec() vec {
	x := place(int16(p))
	p = (p - x) >> placeBits
	y := place(int16(p))
	return vec{int(x), int(y), int((p - y) >> placeBits)}
}

type term struct {
	place  place
	weight int64
}

// Weights are a sum over the cells at some moves, in order of place. None has a weight of 0.
type weights []term

// weightsOf returns a neighbourhood as it acts in a space, with a weight for the cell itself. In a world that is
// narrower than the neighbourhood, moves that end at one cell become one term, and those that leave it go.
func weightsOf(offsets []life.Point, sum *rulebook.Sum, centre int, space life.Space) weights {
	size := space.Size()
	all := make(weights, 0, len(offsets)+1)
	for i, offset := range offsets {
		move, lost := offset.Axes(), false
		for axis, side := range size.Sides() {
			switch {
			case side == 0 || space.Twisted():
			case space.Wraps(axis):
				move[axis] = modulo(move[axis]+side/2, side) - side/2
			case max(move[axis], -move[axis]) >= side:
				lost = true
			}
		}
		if !lost {
			all = append(all, term{placeOf(vec{int(move[0]), int(move[1]), int(move[2])}), int64(sum.Weights[i])})
		}
	}
	all = append(all, term{0, int64(centre)})
	slices.SortFunc(all, func(a, b term) int { return cmp.Compare(a.place, b.place) })
	merged := all[:0]
	for _, t := range all {
		merged = merged.plus(t)
	}
	return merged
}

// plus adds a term whose place is not before the last.
func (w weights) plus(t term) weights {
	if last := len(w) - 1; last >= 0 && w[last].place == t.place {
		t.weight += w[last].weight
		w = w[:last]
	}
	if t.weight == 0 {
		return w
	}
	return append(w, t)
}

// difference returns the weights of the sum at a cell, less the sum at the cell one step before.
// It gives up rather than return more than so many terms.
func (w weights) difference(step vec, most int) (_ weights, ok bool) {
	var d weights
	back := placeOf(step)
	for here, before := w, w; len(here) > 0; {
		if len(before) > 0 && before[0].place-back <= here[0].place {
			d, before = d.plus(term{before[0].place - back, -before[0].weight}), before[1:]
		} else {
			d, here = d.plus(here[0]), here[1:]
		}
		if len(d) > most {
			return nil, false
		}
	}
	return d, true
}

// runs returns the last term of each run of equal ones along a row, and the length of the runs if all have the same.
func (w weights) runs() (lasts weights, length int) {
	for first, i := 0, 0; i < len(w); i++ {
		if i+1 < len(w) && w[i+1] == (term{w[i].place + 1, w[i].weight}) {
			continue
		}
		if first > 0 && i+1-first != length {
			return nil, 0
		}
		lasts, length, first = append(lasts, w[i]), i+1-first, i+1
	}
	return lasts, length
}

func (w weights) reach() (reach vec) {
	for _, t := range w {
		v := t.place.vec()
		reach = reach.atLeast(vec{max(v.x, -v.x), max(v.y, -v.y), max(v.z, -v.z)})
	}
	return reach
}

func (v vec) atLeast(o vec) vec { return vec{max(v.x, o.x), max(v.y, o.y), max(v.z, o.z)} }

// limits are the least and the greatest sum, if no cell counts for more than so much.
func (w weights) limits(multiplier int64) (least, most int64) {
	for _, t := range w {
		least += min(t.weight, 0) * multiplier
		most += max(t.weight, 0) * multiplier
	}
	return least, most
}
