package db

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"lifelab/internal/input/refusal"
	"lifelab/internal/plan"
)

// A Spread is a measure over the runs of a sweep that have the same parameters, seeds apart.
type Spread struct {
	// Group names the values of the other parameters that the sweep varies.
	Group string
	// At is the value of the parameter asked for.
	At Value
	// Deviation is the sample standard deviation, or 0 for one run.
	Mean, Deviation float64
	// Measured counts those of the Runs that have the measure.
	Runs, Measured int64
}

// sweepSettings are what a sweep can vary, besides the seed. The first that it does is its plot's usual axis.
var sweepSettings = func() (axes []term) {
	for _, s := range plan.InOrder("density", "cells", "rule", "size", "edge", "soup", "mirror", "symmetry",
		"soup-shape", "pattern", "every", "shift", "add", "turn") {
		for _, axis := range s.Axes() {
			if s.Part != plan.OfSeed {
				axes = append(axes, term(axis))
			}
		}
	}
	return axes
}()

// A term is a name that users may give, and its SQL over r, which is sweep_results or its rows.
type term struct{ Name, SQL string }

var (
	sweepAxes = append([]term{
		{"generation", "r.generation"}, {"seed", "seed"}, {"width", "width"}, {"soup_width", "soup_width"},
		{"range", `"range"`},
	}, sweepSettings...)
	// axisSettings names the setting that an axis is a part of.
	axisSettings = map[string]string{"width": "size", "soup_width": "soup", "range": "rule"}

	endMeasures = []term{
		{"final_population", "final_population"}, {"final_density", "final_density"},
		{"initial_population", "initial_population"},
		{"peak_population", `max(final_population, (SELECT max(population) FROM generations
			WHERE run_id = r.run_id AND generation <= r.last_generation))`},
		{"last_generation", "last_generation"}, {"settled_at", "settled_at"}, {"period", "period"},
	}
	rowMeasures = []term{
		{"population", "population"}, {"births", "births"}, {"deaths", "deaths"},
		{"density", "population / (1.0 * width * height * depth)"},
	}
)

// membersRows has the rows of the runs in members, up to the sweep's end. A run that goes further may have none there.
const membersRows = `(
	SELECT m.*, g.generation, g.population, g.births, g.deaths
	FROM members m CROSS JOIN generations g ON g.run_id = m.run_id AND g.generation <= m.last_generation
	UNION ALL
	SELECT m.*, last_generation, final_population, NULL, NULL FROM members m WHERE last_generation IS NOT NULL
		AND NOT EXISTS (SELECT 1 FROM generations g WHERE g.run_id = m.run_id AND g.generation = m.last_generation))`

func findTerm(terms []term, kind, name string) (string, error) {
	var names []string
	for _, t := range terms {
		if t.Name == name {
			return t.SQL, nil
		}
		names = append(names, t.Name)
	}
	const unknown = "%q is not %s; use one of %s, or plot a --query"
	return "", refusal.Errorf(unknown, name, kind, strings.Join(names, ", "))
}

// SweepSettings returns the settings, besides the seed, that differ between a sweep's runs.
func (v *view) SweepSettings(sweep string) (varied []string, err error) {
	var runs int64
	counts, columns, into := make([]int64, len(sweepSettings)), "count(*)", values{&runs}
	for i, setting := range sweepSettings {
		columns, into = columns+", count(DISTINCT coalesce("+setting.SQL+", ''))", append(into, &counts[i])
	}
	if _, err := v.one("SELECT "+columns+" FROM sweep_results WHERE sweep = ?", values{sweep}, into); err != nil {
		return nil, err
	}
	if runs == 0 {
		return nil, refusal.Errorf("%s has no sweep %q with runs; %s", v.db.name, sweep, listingSweeps)
	}
	for i, setting := range sweepSettings {
		if counts[i] > 1 {
			varied = append(varied, setting.Name)
		}
	}
	return varied, nil
}

// SweepSpreads visits a measure's spread at each value of a parameter, in order, one group after
// another. By "generation", Runs counts the group's runs, and Measured those that have the row.
func (d *DB) SweepSpreads(ctx context.Context, sweep, by, measure string, visit func(Spread) error) error {
	s, err := d.selectFromSweep(sweep, []string{by}, measure)
	if err != nil {
		return err
	}
	x, runs := s.axes[0], "count(*)"
	if s.source == membersRows {
		runs = "max(r.runs)"
	}
	query := fmt.Sprintf(`
		WITH members AS (
			SELECT *, count(*) OVER (PARTITION BY %[1]s) AS runs FROM sweep_results WHERE sweep = :sweep)
		SELECT %[2]s, %[3]s, coalesce(avg(%[4]s), 0.0), coalesce(stddev(%[4]s), 0.0), %[5]s, count(%[4]s)
		FROM %[6]s r GROUP BY %[1]s, %[3]s ORDER BY %[1]s, %[7]s`,
		s.group, s.label, x, s.measure, runs, s.source, orderOf(by, x))
	return d.Query(ctx, query, []sql.NamedArg{sql.Named("sweep", sweep)}, rowSink(func(row []Value) error {
		s := Spread{At: row[1]}
		s.Group, _ = row[0].(string)
		s.Mean, _ = row[2].(float64)
		s.Deviation, _ = row[3].(float64)
		s.Runs, _ = row[4].(int64)
		s.Measured, _ = row[5].(int64)
		return visit(s)
	}))
}

// A selection is the parts of a query over a sweep's runs r.
type selection struct {
	axes    []string
	measure string
	// source is members, or their rows if one of the axes is the generation.
	source string
	// group has the settings that vary and are no axis, and label spells their values.
	group, label string
}

func (d *DB) selectFromSweep(sweep string, by []string, measure string) (s selection, err error) {
	varied, err := d.SweepSettings(sweep)
	if err != nil {
		return s, err
	}
	measures, kind, at := endMeasures, "a measure of a sweep's runs", "r.last_generation"
	s.source = "members"
	for _, name := range by {
		axis, err := findTerm(sweepAxes, "a parameter of a sweep", name)
		if err != nil {
			return s, err
		}
		s.axes = append(s.axes, axis)
		isAxis := func(other string) bool { return other == name || other == axisSettings[name] }
		varied = slices.DeleteFunc(varied, isAxis)
		if name == "generation" {
			measures, kind, at, s.source = rowMeasures, "a measure of a generation", "r.generation", membersRows
		}
	}
	label := "''"
	s.group = "sweep"
	for _, setting := range sweepSettings {
		if slices.Contains(varied, setting.Name) {
			label += fmt.Sprintf(" || coalesce(', %s ' || (%s), '')", setting.Name, setting.SQL)
			s.group += ", " + setting.SQL
		}
	}
	s.label = "substr(" + label + ", 3)"
	taken, err := d.measureTerms(sweep, at)
	if err != nil {
		return s, err
	}
	s.measure, err = findTerm(slices.Concat(measures, taken), kind, measure)
	return s, err
}

// SweepMeasures lists the measures that have been taken of any of a sweep's runs.
func (v *view) SweepMeasures(sweep string) (names []string, err error) {
	terms, err := v.measureTerms(sweep, "")
	for _, t := range terms {
		names = append(names, t.Name)
	}
	return names, err
}

// measureTerms are the measures that have been taken of a sweep's runs, at the generation that some SQL gives.
func (v *view) measureTerms(sweep, at string) (terms []term, err error) {
	const names = `SELECT DISTINCT asked.name, quote(asked.name) FROM sweeps s
		JOIN sweep_runs m ON m.sweep_id = s.id JOIN run_measures asked USING (run_id) WHERE s.name = ? ORDER BY 1`
	const value = "(SELECT value FROM measures m WHERE m.run_id = r.run_id AND m.generation = %s AND m.name = %s)"
	var name, quoted string
	err = v.reader.Each(names, values{sweep}, values{&name, &quoted}, func() error {
		terms = append(terms, term{name, fmt.Sprintf(value, at, quoted)})
		return nil
	})
	return terms, err
}

// orderOf puts 64x64 before 128x128.
func orderOf(by, x string) string {
	if by == "size" || by == "soup" {
		return "CAST(" + x + " AS INTEGER), " + x
	}
	return x
}

// A rowSink has no use for the names of columns.
type rowSink func(row []Value) error

func (rowSink) Columns([]string) error      { return nil }
func (visit rowSink) Row(row []Value) error { return visit(row) }
