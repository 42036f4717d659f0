package format

import (
	"lifelab/internal/pattern/tiling"
	"lifelab/life"
	"lifelab/rulebook"
)

// Positioned returns a pattern of cells that are where they belong in their own world.
func Positioned(setup life.Setup) *Pattern {
	p := &Pattern{Cells: setup.Cells, Rule: setup.Law.String(), Space: setup.Space, anchor: byPosition}
	if setup.Law.Dimensions() == 3 {
		p.Dimensions = 3
	}
	return p
}

// Position is PlaceUnder for cells that are still to be moved, and so may lie outside the world.
func (p *Pattern) Position(rule rulebook.ParsedLaw) (*life.Cells, error) {
	offset := p.offsetUnder(rule.Space, rule.Law)
	cells, err := p.Cells.Translate(offset)
	if err != nil {
		return nil, err
	}
	placed := *p
	if p.uncoloured != nil {
		placed.uncoloured, _ = p.uncoloured.Translate(offset) // they lie where the cells do
	}
	placed.Cells, placed.anchor, rule.Space = cells, byPosition, life.Space{}
	placed.Space = rule.Space
	return placed.PlaceUnder(rule)
}

// offsetUnder is the offset, or one beside it where that would turn triangles over.
func (p *Pattern) offsetUnder(world life.Space, rule life.Law) life.Point {
	offset := p.offset(world)
	if tiling.Of(rule) != tiling.Triangles || world.Odd(offset) == p.startsOdd(world) {
		return offset
	}
	bounds := p.Cells.Bounds()
	for _, step := range [...]life.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		by := offset.Add(step)
		if world.Box().Covers(bounds.Moved(by)) {
			return by
		}
	}
	return offset.Add(life.Point{X: 1})
}

// startsOdd says which kind of triangle the pattern's own (0,0) is.
func (p *Pattern) startsOdd(world life.Space) bool {
	switch {
	case p.anchor == byPosition && p.Rule == "": // bare coordinates are of whichever world they are put in
		return world.Odd(life.Point{})
	case p.anchor == byPosition, p.anchor == byHeader && !p.Space.Unbounded():
		return p.Space.Odd(p.offset(p.Space))
	}
	return false
}

// evenBox widens a box of cells if need be, so that a file without a position starts on an even triangle.
func (s Series) evenBox(box life.Box) life.Box {
	switch {
	case box.Empty() || tiling.Of(s.Law) != tiling.Triangles || !s.Space.Odd(box.Min):
	case box.Min.X > s.Space.Box().Min.X:
		box.Min.X--
	default:
		box.Min.Y--
	}
	return box
}
