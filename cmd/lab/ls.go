package main

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/plan"
	"lifelab/internal/shape"
	"lifelab/life"
)

func (a *app) lsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "ls",
		Short:   "List the stored runs, sweeps, searches and surveys",
		Long:    "List the stored runs, sweeps, searches and surveys. --json lists one kind, by default the runs.",
		Example: "  lab ls\n  lab ls --sweeps\n  lab ls --searches --json",
		Args:    cobra.NoArgs,
	}
	cmd.Flags().Bool("runs", false, "list only the runs")
	cmd.Flags().Bool("sweeps", false, "list only the sweeps")
	cmd.Flags().Bool("searches", false, "list only the searches")
	cmd.Flags().Bool("surveys", false, "list only the surveys")
	cmd.MarkFlagsMutuallyExclusive("runs", "sweeps", "searches", "surveys")
	return a.verb(cmd, a.ls)
}

func (a *app) ls(ctx context.Context, _ []string) error {
	info, err := os.Stat(a.dbPath())
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		a.console.Notef("there is no %s yet; `%s` records a first run", a.dbPath(), a.hint("run", "r-pentomino"))
		return a.console.NewList(a.json()).Close()
	}
	l, err := a.open(db.Browse)
	if err != nil {
		return err
	}
	l.DB().MarkInterrupted()
	switch {
	case a.settings["sweeps"].On():
		return a.listSweeps(l.DB(), true)
	case a.settings["searches"].On():
		return a.listSearches(l.DB(), true)
	case a.settings["surveys"].On():
		return a.listSurveys(l.DB(), true)
	}
	if err := a.listRuns(ctx, l.DB()); err != nil || a.json() || a.settings["runs"].On() {
		return err
	}
	return cmp.Or(a.listSweeps(l.DB(), false), a.listSearches(l.DB(), false), a.listSurveys(l.DB(), false))
}

const unreadable = "(unreadable)"

func (a *app) listRuns(ctx context.Context, database *db.DB) (err error) {
	list, table := a.console.NewList(a.json()), a.console.NewSheet("table")
	if !a.json() {
		err = table.Columns([]string{
			"id", "name", "rule", "world", "start", "status", "generation", "population", "outcome",
		})
	}
	for r, failure := range database.Runs() {
		rule, world, from := unreadable, "", ""
		switch {
		case db.IsUnreadable(failure):
			a.console.Notef("%v", failure)
		case failure != nil:
			return failure
		default:
			rule, world, from = r.Law.String(), r.Space.String(), r.Describe()
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		list.Add(shape.NewRun(r))
		if !a.json() {
			err = table.Row([]db.Value{
				r.ID, r.Name, rule, world, from, string(r.Status),
				shape.Figure(r.LastGeneration), shape.Figure(r.FinalPopulation), r.Outcome,
			})
		}
	}
	return cmp.Or(err, table.Close(), list.Close())
}

func (a *app) listSweeps(database *db.DB, alone bool) error {
	stored, err := database.Sweeps()
	if err != nil {
		return err
	}
	sweeps := shape.Each(stored, shape.NewSweep)
	if a.json() {
		return a.console.JSON(sweeps)
	}
	columns := []string{"sweep", "runs", "unfinished", "failed", "flags"}
	return a.print().Table(alone, columns, shape.Each(sweeps, func(s shape.Sweep) []db.Value {
		return []db.Value{
			s.Name, shape.Figure(s.Runs), shape.Figure(s.Unfinished), shape.Figure(s.Failed), s.Definition,
		}
	}))
}

func (a *app) listSearches(database *db.DB, alone bool) error {
	searches, err := database.StoredSearches()
	if db.IsUnreadable(err) {
		a.console.Notef("%v", err)
	} else if err != nil {
		return err
	}
	if a.json() {
		return a.print().Searches(database, searches)
	}
	columns := []string{"search", "name", "rule", "world", "start", "soups", "unsettled"}
	return a.print().Table(alone, columns, shape.Each(searches, func(s db.StoredSearch) []db.Value {
		rule, world, from := unreadable, "", ""
		if s.Law != (life.Law{}) {
			rule, world, from = s.Law.String(), s.Space.String(), plan.DescribeSoup(s.Soup, s.Space)
		}
		return []db.Value{s.ID, s.Name, rule, world, from, shape.Figure(s.Soups), shape.Figure(s.Unsettled)}
	}))
}

func (a *app) listSurveys(database *db.DB, alone bool) error {
	surveys, err := database.Surveys()
	if err != nil {
		return err
	}
	if a.json() {
		return a.console.JSON(shape.Each(surveys, shape.NewSurveySize))
	}
	row := func(s db.Survey) []db.Value { return []db.Value{s.Name, shape.Figure(s.Rules)} }
	return a.print().Table(alone, []string{"survey", "rules"}, shape.Each(surveys, row))
}
