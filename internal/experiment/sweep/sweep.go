// Package sweep records a run for each combination of settings.
package sweep

import (
	"cmp"
	"fmt"
	"slices"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/config/start"
	"lifelab/internal/experiment"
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

// Kind has no rule for merging or correcting, as a sweep goes with its runs.
var Kind = experiment.Kind{Name: "sweep", Keys: slices.Concat(Keys, otherKeys, []string{"measure"}), New: New}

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
func New(settings config.Settings, name string, starts *start.Resolver) (experiment.Work, error) {
	if !settings["generations"].Set() && !settings["until"].Set() {
		const endless = "a sweep needs --generations N or --until settled, since runs that stop early bias averages"
		return nil, refusal.Errorf(endless)
	}
	s := &Sweep{starts: starts}
	s.Definition = grid.Spell(settings, slices.Concat(Keys, grid.RuleKeys, otherKeys)...)
	s.Name = experiment.Name(name, "sweep", s.Definition)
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
