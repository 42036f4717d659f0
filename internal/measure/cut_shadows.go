package measure

import "lifelab/life"

// spreadAlong finds the gaps too, without visiting a repeated square twice.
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
	lamp, extent := newLamp(axis), cells.Bounds().Size().Sides()[axis]
	var cast *shadow
	for _, root := range roots {
		for root.Level() < level {
			root = root.Grown()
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
	return &shadow{spread: spread{}.thenMarked(0, marks), level: life.BlockLevel, marks: marks}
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
		across, down := marksOf(occupied(square.Layers())[:])
		return leafShadow([2]uint64{across, down}[l.axis])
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
