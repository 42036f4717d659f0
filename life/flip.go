package life

import (
	"errors"
	"fmt"
	"math"
)

// A Flip fills one empty cell, or empties one that is not. The zero Flip changes nothing.
type Flip struct {
	Kind FlipKind
	// At is the cell. Unless the kind is FlipPoint, it is known only once it has been chosen.
	At Point
}

// A FlipKind says how the cell to flip is chosen.
type FlipKind string

// The cell is a given one, any, or an empty one beside a live one.
const (
	FlipPoint  FlipKind = "point"
	FlipRandom FlipKind = "random"
	FlipNear   FlipKind = "near"
)

// IsRandom reports whether the seed chooses the cell.
func (f Flip) IsRandom() bool { return f.Kind == FlipRandom || f.Kind == FlipNear }

// Choose returns the cell for a run's flip of some number, from 1. Stored runs rely on it, so it never changes.
//
// Flip n has draws 3n-2 to 3n of SplitMix64 from seed+2⁶³. Modulo the sides of a bounded world, or else of the box
// round the cells, they are a random flip's distances from the lowest corner. For a near flip the first seeds another
// SplitMix64, whose draw number x + 2²¹y + 2⁴²z is that cell's, and of the empty cells that touch a live one, that
// with the least draw is chosen. If there is none, the flip is a random one.
func (f Flip) Choose(cells *Cells, space Space, dimensions int, seed, number int64) (Point, error) {
	const mostSearched = 1 << 30
	state := uint64(seed) + 1<<63 + uint64(3*(number-1))*splitMixStep
	switch {
	case !f.IsRandom():
		return f.At, nil
	case f.Kind == FlipNear && cells.Population() > mostSearched:
		return Point{}, fmt.Errorf("a near flip searches at most 2^30 cells, and there are %d", cells.Population())
	case f.Kind == FlipNear:
		if at, found := leastBeside(cells, space, dimensions, splitMix(state+splitMixStep)); found {
			return at, nil
		}
	}
	box := space.Box()
	if !space.Bounded() {
		box = cells.Bounds()
	}
	if box.Empty() {
		return Point{}, errors.New("there are no cells for a random flip to be among; bound the world")
	}
	at, to := box.Min.Axes(), box.Max.Axes()
	for axis := range at {
		state += splitMixStep
		at[axis] += int64(splitMix(state) % uint64(to[axis]-at[axis]))
	}
	return pointOf(at), nil
}

// leastBeside returns, of the empty cells that touch a live one, that with the least draw from a seed.
func leastBeside(cells *Cells, space Space, dimensions int, seed uint64) (best Point, found bool) {
	var moves []Point
	for move := range (Size{W: 3, H: 3, D: 3 * int64(dimensions-2)}).Centred().Points() {
		moves = append(moves, move)
	}
	least, box := uint64(math.MaxUint64), space.Box()
	for live, state := range cells.All() {
		for i := 0; state == 1 && i < len(moves); i++ {
			at, exists := live.Add(moves[i]), true
			if !box.Contains(at) {
				at, exists = space.Locate(at)
			}
			draw := splitMix(seed + uint64(at.X+at.Y<<21+at.Z<<42)*splitMixStep)
			if exists && draw < least && cells.At(at) == 0 {
				best, least, found = at, draw, true
			}
		}
	}
	return best, found
}
