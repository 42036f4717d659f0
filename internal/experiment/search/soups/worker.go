package soups

import (
	"context"
	"fmt"
	"math"

	"lifelab/db"
	"lifelab/internal/engine"
	"lifelab/internal/settle"
	"lifelab/internal/settle/growth"
	"lifelab/life"
)

// A Worker settles soups on one goroutine, and gets quicker as it learns the rule's objects.
type Worker struct {
	recipe  db.SearchPlan
	prover  settle.Prover
	engines engine.Recycler
	curve   curve
	// findings is kept only to reuse its memory.
	findings []db.Finding
}

// NewWorker returns a worker for the recipe.
func NewWorker(recipe db.SearchPlan, choice engine.Choice) *Worker {
	return &Worker{recipe: recipe, prover: settle.Prover{Engine: choice}, engines: engine.Recycler{Choice: choice}}
}

// SkipAshAbove leaves out of a fate's objects any clump that stays in place and has more than so many cells.
func (w *Worker) SkipAshAbove(cells int) { w.prover.LargestAsh = cells }

// Settle totals so many soups, their seeds counting up from firstSeed.
// The totals depend on the recipe and the seeds alone. With an error there are none.
func (w *Worker) Settle(ctx context.Context, firstSeed, soups int64) (Totals, error) {
	if firstSeed < 0 || soups < 0 || soups-1 > math.MaxInt64-firstSeed {
		return Totals{}, fmt.Errorf("%d soups from seed %d need seeds outside 0 to 2^63-1", soups, firstSeed)
	}
	var sum Totals
	sum.Findings = w.findings[:0]
	sum.First, sum.Last, sum.Method = firstSeed, firstSeed+(soups-1), settle.Version
	for i := range soups {
		fate, err := w.Follow(ctx, firstSeed+i)
		if err != nil {
			return Totals{}, fmt.Errorf("the soup of seed %d: %w", firstSeed+i, err)
		}
		sum.add(firstSeed+i, fate)
		sum.Candidates = append(sum.Candidates, candidates(w.recipe.Law, firstSeed+i, fate)...)
	}
	w.findings = sum.Findings
	return sum.summed(), nil
}

// A Fate is what became of one soup.
type Fate struct {
	// Generation is where it was proved settled or cut off, and Population what it had there.
	Generation, Population int64
	Settled                bool
	// Objects are its census or, if it was cut off, the ships that were leaving it.
	Objects []settle.Count
	// Uncounted is how many cells of a settled soup are in none of its objects.
	Uncounted int64
	// Outgrown is true if it was cut off for its population, and Spreads if that was so or it was still rising.
	Outgrown, Spreads bool
	// Hint is how it seemed to grow, if it was cut off. It takes [Worker.Confirm] to make that a label.
	Hint growth.Order
}

// start returns an engine at the soup of a seed, which lasts until the next call, and its population.
func (w *Worker) start(seed int64) (life.Engine, int64, error) {
	soup := w.recipe.Soup
	soup.Seed = seed
	stepper, err := w.engines.StartSoup(w.recipe.Law, w.recipe.Space, soup)
	if err != nil {
		return nil, 0, err
	}
	tally, err := stepper.Advance(context.Background(), 0, nil)
	return stepper, tally.Population, err
}

// Follow steps the soup of one seed until it is proved settled or is cut off.
func (w *Worker) Follow(ctx context.Context, seed int64) (fate Fate, err error) {
	if err := ctx.Err(); err != nil {
		return fate, err
	}
	recipe := &w.recipe
	engine, population, err := w.start(seed)
	if err != nil {
		return fate, err
	}
	now := settle.Moment{Law: recipe.Law, Space: recipe.Space, Cells: engine}
	pulse := newPulse(recipe.Law)
	w.curve.reset(population)
	for {
		tally, err := engine.Advance(ctx, min(pulse.stride, recipe.Generations-now.Generation), nil)
		if err != nil {
			return fate, err
		}
		now.Generation, fate.Generation, fate.Population = tally.Generation, tally.Generation, tally.Population
		if tally.Population == 0 && recipe.Law.KeepsEmpty() {
			fate.Settled = true
			return fate, nil
		}
		exploded, last := tally.Population > recipe.MaxPopulation, now.Generation == recipe.Generations
		w.curve.add(tally)
		patience := pulse.take(tally)
		if last {
			patience = max(patience, checkupPatience)
		}
		if patience > 0 && !exploded {
			found, err := w.prover.Count(ctx, now, patience)
			if found != nil {
				fate.Settled, fate.Objects, fate.Uncounted = true, found.Census, found.Uncounted
			}
			if fate.Settled || err != nil {
				return fate, err
			}
		}
		if exploded || last {
			fate.Outgrown, fate.Hint = exploded, w.curve.hint(growth.Highest(recipe.Law, recipe.Space), exploded)
			fate.Spreads = exploded || fate.Hint != growth.None || w.curve.kept.Rising()
			fate.Objects, err = w.prover.Leaving(ctx, now)
			return fate, err
		}
	}
}

// Switch changes to another recipe of the same rule, and keeps what has been learnt of its objects.
func (w *Worker) Switch(recipe db.SearchPlan) { w.recipe = recipe }
