package run

import (
	"context"
	"fmt"

	"lifelab/db"
	"lifelab/internal/engine/stepping"
	"lifelab/life"
)

// avalanches is the part of a walker that gathers them as they begin. Without a chain it does nothing.
type avalanches struct {
	chained stepping.Chained
	chain   life.Chain
	begun   []life.Avalanche
}

// begin learns of the first avalanche, which takes some stepping ahead.
func (w *walker) begin(ctx context.Context) (err error) {
	if w.chained != nil {
		_, err = w.engine.Advance(ctx, 0, nil)
		w.listen()
	}
	return err
}

func (a *avalanches) listen() {
	if a.chained != nil && a.chained.Avalanche() != a.chain.Current {
		a.chain.Current = a.chained.Avalanche()
		a.begun = append(a.begun, a.chain.Current)
	}
}

// nextPause is where the next avalanche begins, or the last ends.
func (a *avalanches) nextPause() int64 {
	if a.chained == nil {
		return life.Limit
	}
	return min(a.chain.End(), a.chain.Current.End()+1)
}

// collect hands over those that have begun since it last did.
func (a *avalanches) collect() (begun []life.Avalanche) {
	begun, a.begun = a.begun, nil
	return begun
}

// likelyEnd guesses where a chain will end from how long its avalanches have lasted so far.
func (a *avalanches) likelyEnd(goal int64) int64 {
	if a.chained == nil {
		return goal
	}
	now := a.chain.Current
	return min(goal, int64(float64(now.End())*float64(a.chain.Avalanches)/float64(now.Number)))
}

func describeAvalanche(a life.Avalanche) string {
	if a.Number == 0 {
		return "none"
	}
	const form = "number %d at %s, of duration %d, period %d and size %d"
	return fmt.Sprintf(form, a.Number, a.At, a.Duration, a.Period, a.Size)
}

func differentAvalanches(run db.Run, generation int64, stored, computed life.Avalanche) error {
	return newMismatch(run.ID, generation, "avalanche", describeAvalanche(stored), describeAvalanche(computed))
}

// compareAvalanches takes those that a walk found to begin from one generation to another.
func (c *comparer) compareAvalanches(from, to int64, computed []life.Avalanche) error {
	for stored, err := range c.lab.DB.Avalanches(c.run.ID, from, to) {
		switch {
		case err != nil:
			return err
		case len(computed) == 0 || stored.Generation < computed[0].Generation:
			return differentAvalanches(c.run, stored.Generation, stored, life.Avalanche{})
		case stored != computed[0]:
			return differentAvalanches(c.run, computed[0].Generation, stored, computed[0])
		}
		computed, c.avalanches = computed[1:], c.avalanches+1
	}
	if len(computed) > 0 && !hasHardlyBegun(c.run) {
		return differentAvalanches(c.run, computed[0].Generation, life.Avalanche{}, computed[0])
	}
	return nil
}

// hasHardlyBegun is true of a run that may have been stopped before its first avalanche was known.
func hasHardlyBegun(run db.Run) bool { return run.Status != db.Done && run.LastGeneration == 0 }

// verifyAvalanches holds each to the one before, and the last to the run's end.
func verifyAvalanches(from Store, run db.Run) error {
	last := life.Avalanche{Generation: -1}
	for a, err := range from.Avalanches(run.ID, -life.Limit, life.Limit) {
		isBeyond := a.Number > run.Avalanches || run.Status == db.Done && a.Generation > run.LastGeneration
		switch {
		case err != nil:
			return err
		case a.Number != last.Number+1 || a.Generation != last.End()+1 || isBeyond:
			return newMismatch(run.ID, a.Generation, "avalanche", describeAvalanche(a), "the one that comes next")
		}
		last = a
	}
	if run.Avalanches > 0 && last.End() < run.LastGeneration && !hasHardlyBegun(run) {
		return newMismatch(run.ID, last.End()+1, "avalanche", "none", "the next")
	}
	return nil
}
