package measure

import (
	"math/bits"
	"sync/atomic"

	"lifelab/life"
)

// wasUncut is the correction for measures that took an axis as it is stored, from seam to seam.
func wasUncut(space life.Space, axes ...int) string {
	for _, axis := range axes {
		if space.Wraps(axis) && space.Size().Sides()[axis] > 2 {
			return "cells on both sides of a seam were taken to be a world apart"
		}
	}
	return ""
}

// A gap is a stretch of an axis with no cells. Its end is the coordinate of the cells after it.
type gap struct{ width, end int64 }

// A spread sums up the coordinates that some cells have along an axis. The zero spread has none.
type spread struct {
	from, to int64
	widest   gap
}

func (s spread) moved(by int64) spread {
	return spread{s.from + by, s.to + by, gap{s.widest.width, s.widest.end + by}}
}

// then adds coordinates that are all higher.
func (s spread) then(next spread) spread {
	if s.from == s.to {
		return next
	}
	for _, g := range [...]gap{{next.from - s.to, next.from}, next.widest} {
		if g.width > s.widest.width {
			s.widest = g
		}
	}
	s.to = next.to
	return s
}

func (s spread) fills(length int64) bool { return s.to-s.from == length && s.widest.width == 0 }

// thenMarked adds the coordinates that a word has bits for, counting from one that is higher than all so far.
func (s spread) thenMarked(first int64, marks uint64) spread {
	for marks != 0 {
		run := lowestRun(marks)
		s = s.then(spread{from: int64(bits.TrailingZeros64(run)), to: int64(bits.Len64(run))}.moved(first))
		marks &^= run
	}
	return s
}

// atSeam is the width of the gap that lies across the seam of an axis.
func (s spread) atSeam(space life.Space, axis int) int64 {
	return space.Size().Sides()[axis] - (s.to - s.from)
}

// cut returns the lowest of the widest gaps in an axis that wraps plainly, unless the seam's own is as wide.
func (s spread) cut(space life.Space, axis int) (_ gap, found bool) {
	return s.widest, space.Wraps(axis) && s.widest.width > s.atSeam(space, axis)
}

// spreadsOf may leave out the gaps where there can be no cut.
func spreadsOf(s Scene) (all [3]spread) {
	if s.rows != nil {
		return spreadsOfRows(s)
	}
	bounds := s.Cells.Bounds()
	for axis := range all {
		along := spread{from: bounds.Min.Axes()[axis], to: bounds.Max.Axes()[axis]}
		if s.Space.Wraps(axis) && along.atSeam(s.Space, axis) < along.to-along.from-2 {
			along = spreadAlong(s.Cells, axis)
		}
		all[axis] = along
	}
	return all
}

// spreadsOfRows reads only the strips that could add a coordinate, which are few in a full world.
func spreadsOfRows(s Scene) (all [3]spread) {
	world, layers := s.Space.Box(), s.Law.Layers()
	var marks [3][]atomic.Uint64
	for axis, side := range world.Size().Sides() {
		marks[axis] = make([]atomic.Uint64, (side+63)/64)
	}
	eachStrip(s, world, 64, func(t strip) {
		p := t.corner.Sub(world.Min)
		xs, ys, zs, z := &marks[0][p.X/64], &marks[1][p.Y/64], &marks[2][p.Z/64], uint64(1)<<(p.Z%64)
		if xs.Load() == t.columns && ys.Load() == 1<<len(t.rows)-1 && zs.Load()&z != 0 {
			return
		}
		if rows := t.occupied(s.rows, layers); !blank(rows) {
			across, down := marksOf(rows)
			xs.Or(across)
			ys.Or(down)
			zs.Or(z)
		}
	})
	for axis, first := range world.Min.Axes() {
		for i := range marks[axis] {
			all[axis] = all[axis].thenMarked(first+64*int64(i), marks[axis][i].Load())
		}
	}
	return all
}

// marksOf has a bit for each column that has a cell, and for each of up to 64 rows.
func marksOf(rows []uint64) (across, down uint64) {
	for y, row := range rows {
		across |= row
		down |= min(row, 1) << (y & 63)
	}
	return across, down
}
