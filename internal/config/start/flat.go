package start

import (
	"errors"
	"fmt"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/input/refusal"
	"lifelab/internal/run"
	"lifelab/life"
)

// Resolve is Recipe for a verb that records no run. Any edits are made at once, and the start is then a plain pattern.
func (r *Resolver) Resolve(settings config.Settings) (Start, error) {
	start, err := r.Recipe(settings)
	if err != nil || !start.IsEdited() && start.Chance.None() {
		return start, err
	}
	if start.NeedsSeed() {
		start.Soup.Seed, start.Seeded = run.NewSeed(), true
		r.note(fmt.Sprintf("the start has seed %d", start.Soup.Seed))
	}
	if !start.IsEdited() {
		return start, nil
	}
	cells, plan, err := start.Start(start.Cells, start.Added, r.MaxMemory)
	if errors.Is(err, life.ErrMemory) {
		err = fmt.Errorf("%w; raise --max-memory", err)
	}
	plan.Chance = life.Chance{} // which is no part of the pattern
	plan.Pattern, plan.Soup, plan.Edits, plan.Chance = Describe(plan), life.Soup{}, db.Edits{}, start.Chance
	if plan.UsesSeed() {
		plan.Soup.Seed = start.Soup.Seed
	}
	return Start{Plan: plan, Cells: cells, Seeded: plan.UsesSeed()}, refusal.Of(err)
}
