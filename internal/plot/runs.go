package plot

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lifelab/db"
	"lifelab/internal/input/refusal"
	"lifelab/internal/measure"
	"lifelab/life"
)

const generation = "generation"

// AddRuns adds a curve by generation for each run and measure; no measure means population.
func (f *Figure) AddRuns(ctx context.Context, store *db.DB, runs []db.Run, layout Layout) error {
	measures := layout.measureNames()
	if len(measures) == 0 {
		measures = []string{"population"}
	}
	f.XLabel, f.YLabel = generation, strings.Join(measures, ", ")
	names := f.nameRuns(runs)
	for i, run := range runs {
		for j, name := range measures {
			series := f.Series(seriesName(names[i], name, len(measures)))
			if j == 0 && run.Proved() && run.SettledAt <= run.LastGeneration {
				series.MarkSettled(float64(run.SettledAt))
			}
			add := series.addRows
			if slices.Contains(measure.Names(), name) {
				add = series.addMeasurements
			}
			if err := add(ctx, store, run, name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Series) addRows(ctx context.Context, store *db.DB, run db.Run, name string) error {
	value, err := measureOf(run, name)
	if err != nil {
		return err
	}
	for row, err := range store.Rows(run.ID, 0, run.LastGeneration) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if v := value(row); v != db.NotCounted {
			s.Add(float64(row.Generation), v)
		}
	}
	return nil
}

func (s *Series) addMeasurements(ctx context.Context, store *db.DB, run db.Run, name string) error {
	missing := refusal.Errorf("run %d has no values of %s; `lab measure %[1]d --measure %[2]s` takes them",
		run.ID, name)
	for m, err := range store.Measurements(run.ID, name, 0, run.LastGeneration) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		s.Add(float64(m.Generation), m.Value)
		missing = nil
	}
	return missing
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

func measureOf(run db.Run, name string) (func(life.Tally) float64, error) {
	switch {
	case (name == "births" || name == "deaths") && !run.CountsChanges():
		const sparse = "run %d has no %s, as it was recorded with --every %s; record it with --every 1"
		return nil, refusal.Errorf(sparse, run.ID, name, run.EveryText())
	case name == "density" && !run.Space.Bounded():
		return nil, refusal.Errorf("run %d has no density, as its world is unbounded; plot its population", run.ID)
	case name == "population":
		return func(t life.Tally) float64 { return float64(t.Population) }, nil
	case name == "births":
		return func(t life.Tally) float64 { return float64(t.Births) }, nil
	case name == "deaths":
		return func(t life.Tally) float64 { return float64(t.Deaths) }, nil
	case name == "density":
		size := run.Space.Size()
		volume := float64(size.W) * float64(size.H) * float64(max(size.D, 1))
		return func(t life.Tally) float64 { return float64(t.Population) / volume }, nil
	}
	const unknown = "a run has no measure %q; use population, births, deaths, density, %s, or plot a --query"
	return nil, refusal.Errorf(unknown, name, strings.Join(measure.Names(), ", "))
}

// traits are what may tell one run from another, each empty where it does not apply.
func traits(run db.Run) []string {
	all := []string{run.Pattern, run.Law.String(), run.Space.String(), "", "", "", ""}
	all[6] = strings.Join(run.DescribeEdits(), ", ")
	if run.UsesSeed() {
		all[5] = fmt.Sprint("seed ", run.Soup.Seed)
	}
	if soup := run.Soup; run.IsSoup() {
		if soup.Size != run.Space.Size() {
			all[3] = soup.Size.String() + " soup"
		}
		all[4] = joinPresent([]string{fmt.Sprint("density ", soup.Density), soup.Symmetry}, ", ")
		if soup.Count > 0 {
			all[4] = fmt.Sprint(soup.Count, " cells")
		}
	}
	return all
}

// nameRuns puts what the runs share in the subtitle, and returns for each what sets it apart.
func (f *Figure) nameRuns(runs []db.Run) []string {
	shared := traits(runs[0])
	for _, run := range runs {
		for i, trait := range traits(run) {
			if trait != shared[i] {
				shared[i] = ""
			}
		}
	}
	f.Subtitle = joinPresent(shared, " · ")
	if len(runs) == 1 {
		f.Title = joinPresent([]string{fmt.Sprint("Run ", runs[0].ID), runs[0].Name}, ": ")
		return []string{""}
	}
	f.Title = fmt.Sprint(len(runs), " runs")
	names := make([]string, len(runs))
	for i, run := range runs {
		own := slices.DeleteFunc(traits(run), func(trait string) bool { return slices.Contains(shared, trait) })
		names[i] = joinPresent([]string{fmt.Sprint(run.ID), cmp.Or(run.Name, joinPresent(own, ", "))}, ": ")
	}
	return names
}

func joinPresent(parts []string, separator string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}
