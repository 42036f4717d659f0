package settle

import (
	"cmp"
	"context"
	"errors"

	"lifelab/life"
)

// Parts returns the objects of an unbounded state that recurs within so many generations, as the census
// separates them. A state that does not has none. Unlike a search for a verdict, it has no budget to run out of.
func (p *Prover) Parts(ctx context.Context, now life.Setup, generations int64) ([]Placed, error) {
	again, err := p.recurrence(ctx, now, generations)
	if err != nil || again.period == 0 || now.Cells.Population() == 0 {
		return nil, err
	}
	c, cells := p.catalogueFor(now.Law, now.Space), list(now.Cells)
	origin := c.anchor(cells[0].Point)
	whole, err := c.wholeOrbit(ctx, cells, again)
	if whole == nil {
		return nil, cmp.Or(err, errors.New("the cells are too many to keep a period of"))
	}
	l := locator{ctx: ctx, plane: c, parts: map[*orbit][]part{}}
	err = l.place(model{{whole, origin}})
	for i, object := range l.placed {
		l.placed[i] = object.in(0, now.Space)
	}
	return l.placed, err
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
	cells := list(now.Cells)
	o, err := c.wholeOrbit(ctx, cells, again)
	if o == nil {
		whole := c.moving(again)
		whole.Population = now.Cells.Population()
		return whole, err
	}
	whole := *c.describe(o.phases, o.shift)
	if !c.contacts.lattice.holds(cells) {
		whole.Code, whole.Name = "", ""
	}
	return whole, nil
}
