package measure

import (
	"context"
	"slices"

	"lifelab/life"
)

// The cells whose state changed in the step to this generation.
func init() { define(definition{names: []string{"activity"}, take: activity, ofStep: true}) }

func activity(_ context.Context, s Scene) ([]float64, error) {
	return []float64{float64(s.Changed)}, nil
}

// A StepCounter is an engine that counts the cells which the last step of each Advance changes.
type StepCounter struct {
	life.Engine
	// World is a scene without cells.
	World Scene

	changed int64
	step    [1]life.Tally
	// kept has each layer of each column of the world, from top to bottom, before the step.
	kept []uint64
}

func changedIn(engine life.Engine) int64 {
	if counter, counts := engine.(*StepCounter); counts {
		return counter.changed
	}
	return 0
}

// Advance needs no look at the cells if they have two states, as births and deaths are then all the changes.
func (c *StepCounter) Advance(ctx context.Context, n int64, each []life.Tally) (life.Tally, error) {
	tally, err := c.Engine.Advance(ctx, max(n-1, 0), each)
	if err != nil || n == 0 {
		return tally, err
	}
	var compare func() uint64
	if c.World.Law.States() > 2 {
		compare = c.remember()
	}
	tally, err = c.Engine.Advance(ctx, 1, c.step[:])
	if err != nil {
		return tally, err
	}
	c.changed = tally.Births + tally.Deaths
	if compare != nil {
		c.changed = int64(compare())
	}
	if each == nil {
		return life.Tally{Generation: tally.Generation, Population: tally.Population}, nil
	}
	each[n-1] = tally
	return tally, nil
}

// remember returns the means to count the cells that have changed since.
func (c *StepCounter) remember() func() uint64 {
	s := c.World
	if s.rows = rowsOf(c.Engine); s.rows == nil {
		before := c.Snapshot()
		return func() uint64 { return differentSquares(before, c.Snapshot()) }
	}
	s.twinRows = c.keep(s)
	return func() uint64 { return differentCells(s) }
}

// keep returns a copy of a scene's rows, which can be read in the strips of the whole world.
func (c *StepCounter) keep(s Scene) reader {
	world, layers := s.Space.Box(), s.Law.Layers()
	size := world.Size()
	across := (size.W + 63) / 64
	place := func(corner life.Point, layer int) []uint64 {
		p := corner.Sub(world.Min)
		return c.kept[((p.Z*across+p.X/64)*int64(layers)+int64(layer))*size.H+p.Y:]
	}
	words := int(size.D*across*size.H) * layers
	c.kept = slices.Grow(c.kept[:0], words)[:words]
	eachStrip(s, world, tallStrip, func(t strip) {
		for k := range layers {
			s.rows(t.corner, k, place(t.corner, k)[:len(t.rows)])
		}
	})
	return func(corner life.Point, layer int, rows []uint64) { copy(rows, place(corner, layer)) }
}
