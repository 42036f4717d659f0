package soups

import (
	"context"

	"lifelab/internal/settle/growth"
	"lifelab/life"
)

// A curve keeps evenly spaced readings of a soup's population, however many it is given.
type curve struct {
	kept    growth.Curve
	seen    int64
	spacing int64
}

func (c *curve) reset(population int64) {
	c.kept, c.seen, c.spacing = append(c.kept[:0], life.Tally{Population: population}), 0, 1
}

func (c *curve) add(reading life.Tally) {
	const mostKept = 256
	c.seen++
	if c.seen%c.spacing != 0 {
		return
	}
	c.kept = append(c.kept, reading)
	if len(c.kept) > mostKept {
		for i := range mostKept/2 + 1 {
			c.kept[i] = c.kept[2*i]
		}
		c.kept, c.spacing = c.kept[:mostKept/2+1], 2*c.spacing
	}
}

// fewestReadings is how many it takes to hint at an order of growth.
const fewestReadings = 32

// hint says how the soup seems to grow. One that explodes within a few readings seems to fill its world.
func (c *curve) hint(highest growth.Order, exploded bool) growth.Order {
	switch {
	case c.seen >= fewestReadings:
		return c.kept.Hint(highest)
	case exploded:
		return highest
	}
	return growth.None
}

// Confirm reports whether a longer watch establishes the order at which a soup seemed to grow until it was cut off.
// That is up to four times as long, or until it has 16 times the cells that a search allows.
func (w *Worker) Confirm(ctx context.Context, seed int64, seemed growth.Order, cutOff int64) (bool, error) {
	const timesLonger, timesLarger, longest = 4, 16, 1 << 18
	stepper, population, err := w.start(seed)
	if err != nil {
		return false, err
	}
	watched, highest := growth.Curve{{Population: population}}, growth.Highest(w.recipe.Law, w.recipe.Space)
	generations := timesLonger * min(max(cutOff, growth.ShortestLinear), longest)
	watch := func(generations, times int64) {
		for err == nil && watched.Last().Generation < generations &&
			watched.Last().Population/times <= w.recipe.MaxPopulation {
			var tally life.Tally
			tally, err = stepper.Advance(ctx, 1, nil)
			watched = append(watched, tally)
		}
	}
	// The dear part of the watch is spared if growth is exactly periodic, or the hint has not held.
	watch(min(generations/2, max(cutOff, growth.TrustSteadyAt)), timesLarger/4)
	if watched.Trend(highest).Period == 0 && watched.Hint(highest) == seemed {
		watch(generations, timesLarger)
	}
	return err == nil && watched.Trend(highest).Order == seemed, err
}
