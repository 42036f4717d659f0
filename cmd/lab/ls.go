package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/input/refusal"
	"lifelab/internal/plan"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/lab"
	"lifelab/life"
)

// mostLoose is how many runs and searches are listed below the experiments.
const mostLoose = 50

func (a *app) lsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ls [NAME]",
		Short: "List the experiments with their progress, and the runs",
		Long: `List the experiments, with their progress and dates, and then the newest runs and searches that were
asked for by themselves. With a NAME, list that experiment's. --json lists one kind, by default all the runs.`,
		Example: `  lab ls --since 7d
  lab ls densities --status failed
  lab ls --runs --rule B36/S23
  lab ls --experiments --json`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := cmd.Flags()
	flags.String("since", "", "only what was worked on within this `AGE`, such as 90min, 12h or 7d, or since a date")
	flags.String("rule", "", "only what has results in this `RULE`")
	flags.String("status", "", "only what has this `STATUS`: running, interrupted, failed or done")
	completeFlag(cmd, "status", lab.Statuses...)
	flags.Bool("experiments", false, "list only the experiments")
	flags.Bool("runs", false, "list only the runs, and all of them")
	kinds := shape.Each(experimentKinds, terminal.Several)
	for _, kind := range kinds {
		flags.Bool(kind, false, "list only the "+kind)
	}
	cmd.Flag("searches").Usage += ", and all of them"
	cmd.MarkFlagsMutuallyExclusive(append(kinds, "experiments", "runs")...)
	return a.verb(cmd, a.ls)
}

func (a *app) ls(ctx context.Context, args []string) error {
	filter, err := lab.NewFilter(a.settings, time.Now())
	if err != nil {
		return err
	}
	info, err := os.Stat(a.dbPath())
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		a.console.Notef("there is no %s yet; `%s` records a first run", a.dbPath(), a.hint("run", "r-pentomino"))
		return a.console.NewList(a.json()).Close()
	}
	l, err := a.open(db.Browse)
	if err != nil {
		return err
	}
	database := l.DB()
	database.MarkInterrupted()
	if len(args) > 0 {
		filter.Name = args[0]
		if named, err := database.ExperimentsCalled(args[0]); len(named) == 0 {
			const none = "%s has no experiment %q; `%s` lists them"
			return cmp.Or(err, refusal.Errorf(none, a.dbPath(), args[0], a.hint("ls")))
		}
	}
	isChosen := func(kind string) bool { return a.settings[terminal.Several(kind)].On() }
	chosen := slices.IndexFunc(experimentKinds, isChosen)
	switch {
	case a.settings["experiments"].On():
		return a.listExperiments(database, filter, "")
	case a.settings["searches"].On():
		return a.listSearches(database, filter, true)
	case chosen >= 0:
		return a.listExperiments(database, filter, experimentKinds[chosen])
	case a.settings["runs"].On() || a.json():
		_, err := a.listRuns(ctx, database, filter, "")
		return err
	}
	return a.listAll(ctx, database, filter)
}

func (a *app) listAll(ctx context.Context, database *db.DB, filter db.Filter) error {
	heading := filter
	if filter.Name == "" {
		filter.Loose, filter.Newest = true, mostLoose
	} else {
		heading = db.Filter{Name: filter.Name}
	}
	experiments, errExperiments := database.ExperimentsIn(heading)
	runs, errRuns := database.CountRuns()
	if err := cmp.Or(errExperiments, errRuns); err != nil {
		return err
	}
	var gap string
	if len(experiments) > 0 {
		gap, errExperiments = "\n", a.print().Experiments(experiments)
	}
	listed, err := a.listRuns(ctx, database, filter, gap)
	if err := cmp.Or(errExperiments, err, a.listSearches(database, filter, false)); err != nil {
		return err
	}
	if filter.Loose && listed < runs {
		more := fmt.Sprintf("%s not listed: `%s` lists an experiment's, and `%s` all",
			terminal.Plural(runs-listed, "run"), a.hint("ls", "NAME"), a.hint("ls", "--runs"))
		a.console.Printf("\n%s\n", a.console.Paint(terminal.Dim, terminal.Printable(more)))
	}
	return nil
}

func (a *app) listExperiments(database *db.DB, filter db.Filter, kind string) error {
	experiments, err := database.ExperimentsIn(filter)
	if err != nil {
		return err
	}
	experiments = slices.DeleteFunc(experiments, func(e db.Experiment) bool { return cmp.Or(kind, e.Kind) != e.Kind })
	if !a.json() {
		return a.print().Experiments(experiments)
	}
	list := a.console.NewList(true)
	for _, e := range experiments {
		switch kind {
		case "sweep":
			sweep, failure := database.Sweep(e.Name)
			list.Add(shape.Fields{}.With(shape.NewSweep(sweep)).With(shape.NewStanding(e)))
			err = cmp.Or(err, failure)
		case "survey":
			list.Add(shape.NewSize(kind, e.Name, e.Done).With(shape.NewStanding(e)))
		default:
			list.Add(shape.NewExperiment(e))
		}
	}
	return cmp.Or(err, list.Close())
}

const unreadable = "(unreadable)"

// listRuns counts them. If there is a gap to put before their table, it leaves out an empty one.
func (a *app) listRuns(ctx context.Context, database *db.DB, filter db.Filter, gap string) (listed int64, err error) {
	list, table := a.console.NewList(a.json()), a.console.NewSheet("table")
	if !a.json() {
		err = table.Columns([]string{
			"id", "name", "rule", "world", "start", "status", "generation", "population", "outcome",
		})
	}
	for r, failure := range database.RunsIn(filter) {
		rule, world, from := unreadable, "", ""
		switch {
		case db.IsUnreadable(failure):
			a.console.Notef("%v", failure)
		case failure != nil:
			return listed, failure
		default:
			rule, world, from = r.Law.String(), r.Space.String(), r.Describe()
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return listed, err
		}
		if listed++; a.json() {
			list.Add(shape.NewRun(r))
			continue
		}
		a.console.Printf("%s", gap)
		gap, err = "", table.Row([]db.Value{
			r.ID, r.Name, rule, world, from, string(r.Status),
			shape.Figure(r.LastGeneration), shape.Figure(r.FinalPopulation), r.Outcome,
		})
	}
	if gap != "" {
		return 0, err
	}
	return listed, cmp.Or(err, table.Close(), list.Close())
}

func (a *app) listSearches(database *db.DB, filter db.Filter, alone bool) error {
	searches, err := database.SearchesIn(filter)
	if db.IsUnreadable(err) {
		a.console.Notef("%v", err)
	} else if err != nil {
		return err
	}
	if a.json() {
		return a.print().Searches(database, searches, nil)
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
