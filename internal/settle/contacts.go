package settle

import (
	"slices"

	"lifelab/internal/pattern/tiling"
	"lifelab/life"
	"lifelab/rulebook"
)

// A span is adjacent offsets along x, from the first up to and including x = last.
type span struct {
	life.Point
	last int64
	// index is the first one's place in the list that the span was cut from.
	index int32
}

// spansOf covers those of the offsets that are wanted.
func spansOf(offsets, wanted []life.Point) (spans []span) {
	for i, p := range offsets {
		_, found := slices.BinarySearchFunc(wanted, p, life.Point.Compare)
		switch n := len(spans) - 1; {
		case !found:
		case n >= 0 && p == (life.Point{X: spans[n].last + 1, Y: spans[n].Y, Z: spans[n].Z}):
			spans[n].last++
		default:
			spans = append(spans, span{p, p.X, int32(i)})
		}
	}
	return spans
}

// spansWithin covers the offsets that are within a distance along each axis, however they are turned.
func spansWithin(distance life.Point, turns []life.Transform) (spans []span) {
	box := grown(boxAt(life.Point{}), distance)
	outside := func(p life.Point) bool {
		return slices.ContainsFunc(turns, func(t life.Transform) bool { return !box.Contains(t.Apply(p)) })
	}
	for row := range grown(boxAt(life.Point{}), life.Point{Y: distance.Y, Z: distance.Z}).Points() {
		first, last := row.Sub(life.Point{X: distance.X}), row.Add(life.Point{X: distance.X})
		for first.X <= last.X && outside(first) {
			first.X++
		}
		for first.X <= last.X && outside(last) {
			last.X--
		}
		if first.X <= last.X {
			spans = append(spans, span{Point: first, last: last.X})
		}
	}
	return spans
}

// contacts are the offsets at which a law's cells have to do with each other.
type contacts struct {
	// touching and reachable are in reading order and hold the opposite of each offset, so that the
	// second half finds each pair of cells once.
	touching, reachable []span
	// parents has every offset that some cell sees, and neighbours those that the law heeds, in its order.
	parents, neighbours []span
	// lattice has the only moves by which cells can have to do with each other, whatever the spans cover.
	lattice lattice
	// visible says which states can make a difference to a neighbour.
	visible [life.MaxStates]bool
	// coarse is set for a law so wide that all cells within reach count as touching.
	coarse bool
}

// widestAsked is the most positions within sight at which a law is asked whether parts need each other.
const widestAsked = 1 << 12

func newContacts(g *geometry, skewed bool) *contacts {
	var turns []life.Transform
	if skewed {
		turns = g.law.Symmetries()
	}
	seen := sights(g.law)
	c := &contacts{reachable: spansWithin(g.reach, turns), lattice: latticeOf(seen), visible: visibleStates(g.law)}
	if grown(boxAt(life.Point{}), g.sight).Size().Volume() > widestAsked {
		c.touching, c.parents, c.coarse = c.reachable, spansWithin(g.sight, turns), true
		return c
	}
	touching := slices.Concat(seen, adjacent(g.law, skewed), []life.Point{{}})
	for _, p := range seen {
		touching = append(touching, times(p, -1))
	}
	seen, touching = distinct(seen), distinct(touching)
	c.neighbours = spansOf(g.law.Offsets(), seen)
	c.parents, c.touching = spansOf(seen, seen), spansOf(touching, touching)
	return c
}

// sights returns every offset that some cell heeds.
func sights(law life.Law) []life.Point {
	seen := rulebook.Heeded(law)
	if law.Triangular() {
		for _, p := range rulebook.Heeded(law) {
			seen = append(seen, life.Point{X: p.X, Y: -p.Y})
		}
	}
	return seen
}

// packed reports whether a law's cells are hexagons or packed spheres, by its spelling or by its symmetries.
func packed(law life.Law, skewed bool) bool { return skewed || tiling.Of(law) == tiling.Hexagons }

// adjacent returns the offsets at which cells touch. Some of the grid's diagonals do not where they are packed.
func adjacent(law life.Law, skewed bool) []life.Point {
	switch {
	case !packed(law, skewed):
		return slices.Collect(grown(boxAt(life.Point{}), margin(law, 1)).Points())
	case law.Dimensions() == 2:
		return rulebook.Hexagonal.Offsets()
	}
	return rulebook.Hexahedral.Offsets()
}

func distinct(offsets []life.Point) []life.Point {
	slices.SortFunc(offsets, life.Point.Compare)
	return slices.Compact(offsets)
}

// visibleStates takes every state to be visible unless the law's form says otherwise.
func visibleStates(law life.Law) (visible [life.MaxStates]bool) {
	sum, isSum := rulebook.AsSum(law)
	for state := 1; state < law.States(); state++ {
		visible[state] = !isSum || sum.Multipliers[state] != 0
	}
	if isSum {
		return visible
	}
	if _, isTable := rulebook.AsBlockTable(law); isTable {
		clear(visible[2:])
	}
	return visible
}
