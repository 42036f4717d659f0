package measure

import (
	"math/bits"

	"lifelab/life"
)

func sidesOf(size life.Size) [3]int64 { return [3]int64{size.W, size.H, size.D} }

// wasUncut is the correction for measures that took an axis as it is stored, from seam to seam.
func wasUncut(space life.Space, axes ...int) string {
	for _, axis := range axes {
		if space.Wraps(axis) && sidesOf(space.Size())[axis] > 2 {
			return "cells on both sides of a seam were taken to be a world apart"
		}
	}
	return ""
}

// A gap is a stretch of an axis with no cells. Its end is the coordinate of the cells after it.
type gap struct{ width, end int64 }

// cutOf returns the lowest of the widest gaps in an axis that wraps plainly, unless the seam's own is as wide.
func cutOf(s Scene, axis int) (_ gap, found bool) {
	extent := sidesOf(s.Cells.Bounds().Size())[axis]
	atSeam := sidesOf(s.Space.Size())[axis] - extent
	if !s.Space.Wraps(axis) || atSeam >= extent-2 {
		return gap{}, false
	}
	widest := spreadAlong(s.Cells, axis).widest
	return widest, widest.width > atSeam
}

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

func spreadAlong(cells *life.Cells, axis int) (all spread) {
	var roots []*life.Quad
	level, start := 0, int64(0)
	eachPlane(cells, func(corner life.Point, root *life.Quad) {
		all = all.then(spread{from: corner.Z, to: corner.Z + 1})
		roots, level, start = append(roots, root), max(level, root.Level()), min(start, corner.X)
	})
	if axis == 2 {
		return all
	}
	lamp, extent := newLamp(axis), sidesOf(cells.Bounds().Size())[axis]
	var cast *shadow
	for _, root := range roots {
		for root.Level() < level {
			root = doubled(root)
		}
		cast = lamp.darken(cast, root)
		if cast.fills(extent) {
			break
		}
	}
	return cast.moved(start)
}

// A shadow is the coordinates that a square's cells have along one axis, counted from its corner.
// It is a tree that shares its parts as the square does, and nil if it is empty.
type shadow struct {
	spread
	level int
	// marks are a leaf's, and halves any other's.
	marks  uint64
	halves [2]*shadow
}

func leafShadow(marks uint64) *shadow {
	s := &shadow{level: life.BlockLevel, marks: marks}
	for rest := marks; rest != 0; {
		run := lowestRun(rest)
		s.spread = s.then(spread{from: int64(bits.TrailingZeros64(run)), to: int64(bits.Len64(run))})
		rest &^= run
	}
	return s
}

func joinShadows(level int, halves [2]*shadow) *shadow {
	s := &shadow{level: level, halves: halves}
	for i, half := range halves {
		if half != nil {
			s.spread = s.then(half.moved(int64(i) << half.level))
		}
	}
	return s
}

// A lamp casts shadows on x or y.
type lamp struct {
	axis    int
	cast    func(*life.Quad) *shadow
	overlay func([2]*shadow) *shadow
}

func newLamp(axis int) *lamp {
	l := &lamp{axis: axis, overlay: once(overlay)}
	l.cast = once(func(square *life.Quad, _ func(*life.Quad) *shadow) *shadow { return l.shadowOf(square) })
	return l
}

// darken adds a square's shadow to another of its level.
func (l *lamp) darken(s *shadow, square *life.Quad) *shadow {
	switch {
	case square == nil || s != nil && s.fills(1<<s.level):
		return s
	case s == nil:
		return l.cast(square)
	}
	return l.overlay([2]*shadow{s, l.cast(square)})
}

func (l *lamp) shadowOf(square *life.Quad) *shadow {
	if square.Level() == life.BlockLevel {
		var marks [2]uint64
		for y, row := range occupied(square.Layers()) {
			marks[0] |= row
			marks[1] |= min(row, 1) << y
		}
		return leafShadow(marks[l.axis])
	}
	var halves [2]*shadow
	for i, quarter := range square.Quarters() {
		half := &halves[i>>l.axis&1]
		*half = l.darken(*half, quarter)
	}
	return joinShadows(square.Level(), halves)
}

func overlay(both [2]*shadow, again func([2]*shadow) *shadow) *shadow {
	a, b := both[0], both[1]
	switch {
	case a == nil:
		return b
	case b == nil || a == b:
		return a
	case a.level == life.BlockLevel:
		return leafShadow(a.marks | b.marks)
	}
	var halves [2]*shadow
	for i := range halves {
		halves[i] = again([2]*shadow{a.halves[i], b.halves[i]})
	}
	return joinShadows(a.level, halves)
}
