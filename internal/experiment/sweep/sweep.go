// Package sweep records a run for each combination of settings.
package sweep

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/config/start"
	"lifelab/internal/experiment/grid"
	"lifelab/internal/input/refusal"
	"lifelab/internal/plan"
	"lifelab/internal/run"
	"lifelab/life"
)

// Keys are the settings that a sweep spreads. The seed is last, so it changes fastest.
var Keys = append(
	plan.StartKeys(plan.OfPattern, plan.OfRule, plan.OfWorld, plan.OfSoup, plan.OfEdit, plan.OfChance),
	"every", "seed")

// otherKeys are in a sweep's definition too.
var otherKeys = []string{"cases", "generations", "until", "max-population"}

// A Sweep is a plan. It holds nothing for each run, so it may have any number.
type Sweep struct {
	db.Sweep
	Grid *grid.Grid
	Goal db.Goal
	// MaxPopulation, unless 0, ends each run at its first row with more cells.
	MaxPopulation int64
	// Measures are taken of each run. They are no part of the definition.
	Measures []db.Measure

	starts *start.Resolver
}

// New reads a sweep's settings. One with no name is named after them.
func New(settings config.Settings, name string, starts *start.Resolver) (*Sweep, error) {
	if !settings["generations"].Set() && !settings["until"].Set() {
		const endless = "a sweep needs --generations N or --until settled, since runs that stop early bias averages"
		return nil, refusal.Errorf(endless)
	}
	s := &Sweep{starts: starts}
	s.Definition = grid.Spell(settings, slices.Concat(Keys, grid.RuleKeys, otherKeys)...)
	sum := sha256.Sum256([]byte(s.Definition))
	s.Name = cmp.Or(name, fmt.Sprintf("sweep-%x", sum[:3]))
	var errGoal, errLimit, errMeasures, errGrid error
	s.Goal, errGoal = furthestGoal(settings, starts.Note)
	s.MaxPopulation, errLimit = start.MaxPopulation(settings)
	s.Measures, errMeasures = start.Measures(settings, 1)
	s.Grid, errGrid = grid.Spread(settings, starts.Rules, Keys...)
	if err := cmp.Or(errGoal, errLimit, errMeasures, errGrid); err != nil {
		return nil, err
	}
	if err := s.Grid.Check(starts); err != nil {
		return nil, err
	}
	return s, s.checkMeasures()
}

// checkMeasures refuses a sweep if no run in a sample of it can be measured. Otherwise the others fail one by one.
func (s *Sweep) checkMeasures() (first error) {
	for request := range s.sample() {
		err := run.CheckMeasures(request.Plan, s.Measures)
		if err == nil {
			return nil
		}
		first = cmp.Or(first, err)
	}
	return first
}

// furthestGoal takes the largest of several --generations, as that run has the rows of the others.
func furthestGoal(settings config.Settings, note func(string)) (db.Goal, error) {
	ends, err := grid.New(settings, nil, "generations")
	if err != nil {
		return db.Goal{}, err
	}
	goal, err := start.Goal(ends.At(0))
	if ends.Len == 1 {
		return goal, err
	}
	for _, i := range ends.SpanEnds() {
		last, _ := ends.At(i)["generations"].Whole(0, 0, life.Limit) // the grid has checked it
		goal.Generations = max(goal.Generations, last)
	}
	const furthest = "every run goes to generation %d, the largest given, which includes the rows of the others"
	note(fmt.Sprintf(furthest, goal.Generations))
	return goal, err
}

func (s *Sweep) request(i int64) (run.Request, error) {
	from, err := s.starts.Recipe(s.Grid.At(i))
	if from.NeedsSeed() {
		from.Soup.Seed = 1
	}
	return run.Request{
		Plan: from.Plan, Cells: from.Cells, Added: from.Added,
		Goal: s.Goal, MaxPopulation: s.MaxPopulation, Measures: s.Measures, Sweep: s.Sweep,
	}, err
}

// A Stored is what a database has of a shard's runs.
type Stored struct {
	// Keys are those of the runs that are stored, even in part.
	Keys []string
	// Missing runs need more stepping. Outside ones do not, but have still to join the sweep.
	Missing, Outside int64
}

// Stored looks each of a shard's runs up.
func (s *Sweep) Stored(ctx context.Context, lab *run.Lab, shard grid.Shard) (have Stored, err error) {
	joined := func(p db.Membership) bool {
		return p.Name == s.Name && p.Goal == s.Goal && p.MaxPopulation == s.MaxPopulation && p.Ended
	}
	for i := range shard.Dealt(s.Grid.Len) {
		request, refused := s.request(i)
		if refused != nil {
			have.Missing++
			continue
		}
		stored, found, err := lab.DB.RunWithKey(request.Key(request.Cells))
		answered, errAnswer := lab.Answers(stored, request)
		if err := cmp.Or(err, errAnswer, ctx.Err()); err != nil {
			return have, err
		}
		if found {
			have.Keys = append(have.Keys, stored.Key)
		}
		if !found || !answered {
			have.Missing++
			continue
		}
		places, err := lab.DB.Memberships(stored.ID)
		if err != nil {
			return have, err
		}
		if !slices.ContainsFunc(places, joined) {
			have.Outside++
		}
	}
	return have, nil
}
