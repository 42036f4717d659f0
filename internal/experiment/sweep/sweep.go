// Package sweep records a run for each combination of settings, or for each start of another source.
package sweep

import (
	"cmp"
	"slices"
	"strconv"
	"sync/atomic"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/config/start"
	"lifelab/internal/experiment"
	"lifelab/internal/experiment/grid"
	"lifelab/internal/plan"
	"lifelab/internal/run"
)

// Keys are the settings that a sweep spreads. The seed is last, so it changes fastest.
var Keys = append(
	plan.StartKeys(plan.OfPattern, plan.OfRule, plan.OfWorld, plan.OfSoup, plan.OfEdit, plan.OfChance, plan.OfChain),
	"every", "seed")

// otherKeys are in a sweep's definition too.
var otherKeys = []string{"cases", "generations", "until", "max-population"}

// Kind has no rule for correcting, as a sweep goes with its runs.
var Kind = experiment.Kind{
	Name: "sweep", Unit: "run", Keys: slices.Concat(Keys, grid.RuleKeys, otherKeys, []string{"measure"}),
	New: New, Total: total, Former: experiment.Former{Flags: formerFlags, Measure: measureFormer},
	Claims: claims, Merge: merge, Remove: remove,
}

// A Sweep is a plan. It holds nothing for each run, so it may have any number.
type Sweep struct {
	db.Sweep
	Grid *grid.Grid
	// Source, unless nil, has the starts. The grid is then just the settings.
	Source Source
	// MaxPopulation, unless 0, ends each run at its first row with more cells.
	MaxPopulation int64
	// Measures are taken of each run. They are no part of the definition.
	Measures []db.Measure

	starts     *start.Resolver
	lastCohort atomic.Pointer[cohort]
	// laterEnds, unless nil, has those that later commands give runs, by key.
	laterEnds func() map[string]end
}

// New reads a sweep's settings. One with no name is named after them.
func New(settings config.Settings, name string, starts *start.Resolver) (experiment.Work, error) {
	definition := grid.Spell(settings, slices.Concat(Keys, grid.RuleKeys, otherKeys)...)
	s, errShared := newSweep(db.Sweep{Kind: "sweep", Name: name, Definition: definition}, settings, starts)
	var errGoal, errGrid error
	settings, errGoal = withFurthestEnd(settings, starts.Note)
	s.Grid, errGrid = grid.Spread(settings, starts.Rules, append([]string{"generations"}, Keys...)...)
	if err := cmp.Or(errGoal, errShared, errGrid); err != nil {
		return nil, err
	}
	if err := cmp.Or(s.Grid.Check(starts), s.checkGoals()); err != nil {
		return nil, err
	}
	return s, s.checkMeasures()
}

// newSweep reads what is the same for any source of starts.
func newSweep(named db.Sweep, settings config.Settings, starts *start.Resolver) (*Sweep, error) {
	s := &Sweep{Sweep: named, starts: starts}
	s.Name = experiment.Name(s.Name, s.Kind, s.Definition)
	var errLimit, errMeasures error
	s.MaxPopulation, errLimit = start.MaxPopulation(settings)
	s.Measures, errMeasures = starts.Measures(settings)
	return s, cmp.Or(errLimit, errMeasures)
}

// checkMeasures refuses a sweep if no run in a sample of it can be measured. Otherwise the others fail one by one.
func (s *Sweep) checkMeasures() (first error) {
	if len(s.Measures) == 0 {
		return nil
	}
	for _, request := range s.sample() {
		err := run.CheckMeasures(request.Plan, s.Measures)
		if err == nil {
			return nil
		}
		first = cmp.Or(first, err)
	}
	return first
}

// A cohort is the combinations, from the first on, that ask for one run but for its seed.
type cohort struct {
	first   int64
	request run.Request
}

// ownRequest changes only the seed of the one before, where it can, as reading settings takes as long as a small run.
func (s *Sweep) ownRequest(i int64) (run.Request, error) {
	key, text, first := s.Grid.Last(i)
	seed, errSeed := strconv.ParseUint(text, 10, 63)
	if key != "seed" || errSeed != nil {
		return s.readRequest(i)
	}
	if last := s.lastCohort.Load(); last != nil && last.first == first {
		request := last.request
		request.Soup.Seed = int64(seed)
		return request, nil
	}
	request, err := s.readRequest(i)
	if err == nil && request.UsesSeed() {
		s.lastCohort.Store(&cohort{first, request})
	}
	return request, err
}

func (s *Sweep) readRequest(i int64) (run.Request, error) {
	settings := s.Grid.At(i)
	from, err := s.start(i, settings)
	goal, errGoal := start.Goal(settings)
	return run.Request{
		Plan: from.Plan, Cells: from.Cells, Added: from.Added,
		Goal: goal, MaxPopulation: s.MaxPopulation, Measures: s.Measures, Sweep: s.Sweep,
	}, cmp.Or(err, errGoal)
}

// request is what a combination asks for, unless a later command of the sweep ends that run elsewhere.
func (s *Sweep) request(i int64) (run.Request, error) {
	request, err := s.ownRequest(i)
	if s.laterEnds != nil && err == nil {
		if later, shared := s.laterEnds()[request.Key(request.Cells)]; shared {
			request.Goal, request.MaxPopulation = later.goal, later.maxPopulation
		}
	}
	return request, err
}
