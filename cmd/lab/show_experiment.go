package main

import (
	"cmp"
	"strings"

	"lifelab/db"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
)

func (a *app) showSweep(database *db.DB, name string) error {
	stored, err := database.Sweep(name)
	if err != nil {
		return err
	}
	sweep := shape.NewSweep(stored)
	var varied []string
	if sweep.Runs > 0 {
		varied, err = database.SweepSettings(name)
	}
	measures, errMeasures := database.SweepMeasures(name)
	if err := cmp.Or(err, errMeasures); err != nil {
		return err
	}
	if a.json() {
		return a.console.JSON(shape.SweepDetails{
			Sweep: sweep, Varies: append([]string{}, varied...), Measures: append([]string{}, measures...),
		})
	}
	runs := terminal.Count(sweep.Runs) + " begun: " + terminal.Count(sweep.Done) + " done"
	for i, n := range []int64{sweep.Outgrown, sweep.Failed, sweep.Unfinished} {
		if n > 0 {
			runs += ", " + terminal.Count(n) + []string{" outgrown", " failed", " unfinished"}[i]
		}
	}
	facts := [][2]string{
		{"flags", sweep.Definition},
		{"varies", strings.Join(varied, ", ")},
		{"measures", strings.Join(measures, ", ")},
		{"runs", runs},
	}
	if sweep.Settled > 0 {
		facts = append(facts, [2]string{"settled", terminal.Count(sweep.Settled)})
	}
	a.print().Facts("sweep "+terminal.Printable(name), facts)
	a.print().HintResults("sweep", name)
	return nil
}

func (a *app) showSearches(database *db.DB, reference string) error {
	searches, err := database.SearchesCalled(reference)
	if err != nil {
		return err
	}
	return a.print().Searches(database, searches)
}

func (a *app) showSurvey(database *db.DB, name string) error {
	if err := database.CheckSurvey(name); err != nil {
		return err
	}
	return a.print().Survey(database, name, nil)
}
