package settle

import (
	"context"

	"lifelab/internal/engine"
	"lifelab/life"
)

// cycleContents counts the objects on a bounded world's cycle that would be the same in an unbounded one.
func (p *Prover) cycleContents(ctx context.Context, now life.Setup, period int64) (Contents, error) {
	count, population := newCounter(), now.Cells.Population()
	if !now.Law.KeepsEmpty() || !provable.Covers(now.Cells.Bounds()) {
		return count.contents(population), nil
	}
	c := p.catalogueFor(now.Law, now.Space)
	err := p.cycleBodies(ctx, now, period, func(free model) error { return c.count(ctx, count, free, 0) })
	return count.contents(population), err
}

// cycleBodies hands over those objects as bodies, some at a time.
func (p *Prover) cycleBodies(ctx context.Context, now life.Setup, period int64, take func(model) error) error {
	c := p.catalogueFor(now.Law, now.Space)
	stepper, err := p.engineToRead(now)
	if err != nil {
		return err
	}
	if _, err := p.trace.follow(ctx, &c.geometry, stepper, period-1, func(int64) bool { return true }); err != nil {
		return err
	}
	// A group whose trail keeps clear of the edges cannot tell that there are any.
	p.trace.trails.keepWithin(c.inland(now.Space))
	p.trace.cells.load(&c.geometry, fixed{now.Cells})
	for group, err := range p.trace.groups(c.room) {
		if err != nil {
			return err
		}
		c.trim()
		free, err := c.setFree(ctx, [][]cell{group}, now.Space, period)
		if err == nil {
			err = take(free)
		}
		if err != nil {
			return err
		}
	}
	now.Cells, err = p.trace.rest()
	if err != nil {
		return err
	}
	free, err := p.rimBodies(ctx, c, now, period)
	if err == nil {
		err = take(free)
	}
	return err
}

// engineToRead returns an engine whose cells are to be read in every generation. Where a world is nearly empty,
// stepping its cells one by one is far cheaper than reading all of it.
func (p *Prover) engineToRead(s life.Setup) (life.Engine, error) {
	const roomPerNeighbour = 512
	roomPerCell := roomPerNeighbour * int64(max(s.Law.Neighbours(), 8))
	if s.Cells.Population() < s.Space.Size().Volume()/roomPerCell && !s.Space.Twisted() {
		return resume(engine.Choice{Name: "reference"}, s)
	}
	return resume(p.Engine, s)
}

// worthSorting reports whether a rim with so many cells in all its phases, and so many in the largest,
// can be sorted into objects. A few ships always can, however long their lap.
func worthSorting(phases, total, largest int64) bool {
	const modestRim, mostWork, workPerPhase = 1 << 18, 1 << 24, 256
	return total <= maxCells || largest <= modestRim && total <= mostWork+workPerPhase*phases
}

// rimBodies returns what can be set free of the cells that come near the edges, unless they are too many.
func (p *Prover) rimBodies(ctx context.Context, c *catalogue, rim life.Setup, period int64) (model, error) {
	const mostHeld = 1 << 12
	if rim.Cells.Population() == 0 {
		return nil, nil
	}
	stepper, err := p.engineToRead(rim)
	if err != nil {
		return nil, err
	}
	// The cells are counted before any is listed.
	var total, largest int64
	for t := range period {
		tally, err := stepper.Advance(ctx, 1, nil)
		total, largest = total+tally.Population, max(largest, tally.Population)
		if err != nil || !worthSorting(t, total, largest) {
			return nil, err
		}
	}
	whole := loop{world: rim.Space, period: period, largest: largest}
	whole.phases = func(yield func([]cell, error) bool) {
		stepper, err := p.engineToRead(rim)
		for range period {
			if err != nil {
				yield(nil, err)
				return
			}
			if !yield(list(stepper.Snapshot()), nil) {
				return
			}
			_, err = stepper.Advance(ctx, 1, nil)
		}
	}
	if total <= mostHeld {
		var phases [][]cell
		for phase, err := range whole.phases {
			if err != nil {
				return nil, err
			}
			phases = append(phases, phase)
		}
		whole = loopOf(rim.Space, phases, life.Point{})
	}
	return c.freeBodies(ctx, whole)
}
