package settle

import (
	"context"

	"lifelab/life"
)

// Sift counts the small pieces of an unbounded state that would recur if left alone, and returns the other cells.
// Nothing shows that they will be left alone.
func (p *Prover) Sift(ctx context.Context, now life.Setup) (census []Count, rest *life.Cells, err error) {
	c := p.catalogueFor(now.Law, now.Space)
	if !now.Space.Unbounded() || !p.load(c, fixed{now.Cells}) {
		return nil, now.Cells, nil
	}
	var bodies model
	var others life.Builder
	for seed := range p.field.seeds() {
		p.field.take(seed, maxCells)
		p.piece = p.field.listPiece(p.piece)
		var shown trial
		if int64(len(p.piece)) <= c.smallPiece {
			shown, err = c.try(ctx, p.piece, longestLeaver)
		}
		if err != nil {
			return nil, nil, err
		}
		if shown.orbit != nil {
			bodies = append(bodies, body{orbit: shown.orbit})
			continue
		}
		for _, each := range p.piece {
			others.Set(each.Point, each.State)
		}
	}
	rest, err = others.Cells()
	if err != nil {
		return nil, nil, err
	}
	census, err = c.census(ctx, bodies)
	return census, rest, err
}

// Recurs reports whether a state comes again, perhaps moved, within so many generations.
func (p *Prover) Recurs(ctx context.Context, now life.Setup, generations int64) (bool, error) {
	again, err := p.recurrence(ctx, now, generations)
	return again.period > 0, err
}

// Whole describes an unbounded state as one object, however many it is made of, if it recurs within so many
// generations. Otherwise the object has no Kind. A heap of cells on lattices that never meet has no Code,
// and nor has what is too large to keep a period of.
func (p *Prover) Whole(ctx context.Context, now life.Setup, generations int64) (Object, error) {
	c := p.catalogueFor(now.Law, now.Space)
	if !now.Space.Unbounded() || now.Cells.Population() == 0 || !p.load(c, fixed{now.Cells}) {
		return Object{}, nil
	}
	again, err := p.recurrence(ctx, now, generations)
	if err != nil || again.period == 0 {
		return Object{}, err
	}
	c.prepareCensus()
	cells := sorted(list(now.Cells))
	o, err := c.wholeOrbit(ctx, cells, again)
	if o == nil {
		whole := c.moving(again)
		whole.Population = now.Cells.Population()
		return whole, err
	}
	whole := c.describe(o.phases, o.shift)
	if !c.contacts.lattice.holds(cells) {
		whole.Code, whole.Name = "", ""
	}
	return whole, nil
}
