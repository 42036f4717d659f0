package plot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lifelab/db"
	"lifelab/internal/input/refusal"
	"lifelab/internal/measure"
	"lifelab/internal/plan"
	"lifelab/internal/terminal"
	"lifelab/life"
)

const generation = "generation"

var (
	rowMeasures       = []string{"population", "births", "deaths", "density"}
	avalancheMeasures = []string{"duration", "size"}
)

// AddRuns adds a curve by generation for each run and measure; no measure means population.
func (f *Figure) AddRuns(ctx context.Context, store *db.DB, runs []db.Run, layout Layout) error {
	measures := layout.measureNames()
	if len(measures) == 0 {
		measures = rowMeasures[:1]
	}
	f.XLabel, f.YLabel, f.source = generation, strings.Join(measures, ", "), ofRuns
	if slices.Contains(avalancheMeasures, measures[0]) {
		f.XLabel = "avalanche"
	}
	names := f.nameRuns(runs)
	for i, run := range runs {
		for j, name := range measures {
			series := f.Series(seriesName(names[i], name, len(measures)))
			if j == 0 && run.Proved() && run.SettledAt <= run.LastGeneration {
				series.MarkSettled(float64(run.SettledAt))
			}
			if err := series.addRun(ctx, store, run, name); err != nil {
				return err
			}
		}
		const early = "run %d stops at generation %s: it is %s"
		if run.Status != db.Done {
			f.note(fmt.Sprintf(early, run.ID, terminal.Count(run.LastGeneration), run.Status))
		} else if run.MaxPopulation > 0 && run.FinalPopulation > run.MaxPopulation {
			f.note(fmt.Sprintf(early, run.ID, terminal.Count(run.LastGeneration), "past --max-population"))
		}
	}
	return nil
}

func (s *Series) addRun(ctx context.Context, store *db.DB, run db.Run, name string) error {
	ofAvalanches := slices.Contains(avalancheMeasures, name)
	switch {
	case ofAvalanches != (s.figure.XLabel == "avalanche"):
		return refusal.Errorf("duration and size go by avalanche, and the rest by generation; plot them apart")
	case ofAvalanches && run.Avalanches == 0:
		return refusal.Errorf("run %d has no %s, as it was recorded without --avalanches", run.ID, name)
	case ofAvalanches:
		end := life.Tally{Generation: run.LastGeneration, Population: run.FinalPopulation}
		return s.addAvalanches(ctx, store, run.ID, run.Plan, end, name)
	}
	g, err := newGauge(store, run.Plan, name)
	if err != nil {
		return refusal.Errorf("run %d has no %s, as %w", run.ID, name, err)
	}
	found := g.ofTally != nil
	err = g.read(ctx, run.ID, 0, run.LastGeneration, func(generation int64, value float64) {
		s.Add(float64(generation), value)
		found = true
	})
	if err != nil || found {
		return err
	}
	if err := checkName(name, "a measure", slices.Concat(rowMeasures, avalancheMeasures, measure.Names())); err != nil {
		return err
	}
	const none = "run %d has no values of %s; `lab measure %[1]d --measure %[2]s` takes them"
	return refusal.Errorf(none, run.ID, name)
}

// addAvalanches adds one of the avalancheMeasures, for those that are over by a run's end.
func (s *Series) addAvalanches(
	ctx context.Context, store *db.DB, run int64, p plan.Plan, end life.Tally, name string,
) error {
	if end.Population == 0 {
		s.figure.note("a world has died out, and its flips since then count as avalanches")
	}
	for a, err := range store.Avalanches(run, 0, end.Generation) {
		switch err := cmp.Or(err, ctx.Err()); {
		case err != nil:
			return err
		case a.End() > end.Generation:
		case a.Number == 1 && p.IsSoup():
			s.figure.count("first avalanches left out because they are a soup's own settling", 1)
		case a.Capped():
			s.figure.count("values left out because their avalanches were capped", 1)
		case name == "size":
			s.Add(float64(a.Number), float64(a.Size))
		default:
			s.Add(float64(a.Number), float64(a.Duration))
		}
	}
	return nil
}

// A gauge reads one measure of a run's generations: from its rows if ofTally is set, and otherwise as it was taken.
type gauge struct {
	store   *db.DB
	name    string
	ofTally func(life.Tally) float64
}

func newGauge(store *db.DB, p plan.Plan, name string) (g gauge, err error) {
	g = gauge{store: store, name: name}
	switch size := p.Space.Size(); {
	case (name == "births" || name == "deaths") && !p.CountsChanges():
		err = fmt.Errorf("it was recorded with --every %s; record it with --every 1", p.EveryText())
	case name == "density" && !p.Space.Bounded():
		err = errors.New("its world is unbounded; plot its population")
	case name == "population":
		g.ofTally = func(t life.Tally) float64 { return float64(t.Population) }
	case name == "births":
		g.ofTally = func(t life.Tally) float64 { return float64(t.Births) }
	case name == "deaths":
		g.ofTally = func(t life.Tally) float64 { return float64(t.Deaths) }
	case name == "density":
		volume := float64(size.W) * float64(size.H) * float64(max(size.D, 1))
		g.ofTally = func(t life.Tally) float64 { return float64(t.Population) / volume }
	}
	return g, err
}

// read visits the values from one generation to another, both included.
func (g gauge) read(ctx context.Context, run, from, to int64, visit func(generation int64, value float64)) error {
	if g.ofTally == nil {
		for m, err := range g.store.Measurements(run, g.name, from, to) {
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			visit(m.Generation, m.Value)
		}
		return nil
	}
	for row, err := range g.store.Rows(run, from, to) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if value := g.ofTally(row); value != db.NotCounted {
			visit(row.Generation, value)
		}
	}
	return nil
}

// seriesName names the measure only where there are several.
func seriesName(group, measure string, measures int) string {
	switch {
	case group == "":
		return measure
	case measures == 1:
		return group
	}
	return group + ": " + measure
}

// nameRuns puts what the runs share in the subtitle, and returns for each what sets it apart.
func (f *Figure) nameRuns(runs []db.Run) []string {
	phrases, shared := make([][]string, len(runs)), runs[0].Phrases()
	for i, run := range runs {
		phrases[i] = run.Phrases()
		shared = slices.DeleteFunc(shared, func(phrase string) bool { return !slices.Contains(phrases[i], phrase) })
	}
	f.Subtitle = strings.Join(shared, " · ")
	name := func(run db.Run, own []string) string {
		return strings.TrimSuffix(fmt.Sprint(run.ID, ": ", cmp.Or(run.Name, strings.Join(own, ", "))), ": ")
	}
	if len(runs) == 1 {
		f.Title = "Run " + name(runs[0], nil)
		return []string{""}
	}
	f.Title = fmt.Sprint(len(runs), " runs")
	names := make([]string, len(runs))
	for i, run := range runs {
		isShared := func(phrase string) bool { return slices.Contains(shared, phrase) }
		names[i] = name(run, slices.DeleteFunc(phrases[i], isShared))
	}
	return names
}
