package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
)

func (a *app) rmCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rm RUN...",
		Short: "Delete runs, sweeps, searches or surveys",
		Long: `Delete runs with their rows and checkpoints: all of those named, or none. Ids are never used again.
A sweep goes with its runs, but for those that were also asked for by themselves or by another sweep.
Likewise, a search that has another name or was asked for without one only loses the name.`,
		Example:           "  lab rm last\n  lab rm 3 4 flat\n  lab rm --sweep densities\n  lab rm --search 2",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: a.completeRuns,
	}
	cmd.Flags().Bool("sweep", false, "delete sweeps, by name, instead of runs")
	cmd.Flags().Bool("keep-runs", false, "with --sweep, keep all of their runs")
	cmd.Flags().Bool("search", false, "delete searches, by id or name, instead of runs")
	cmd.Flags().Bool("survey", false, "delete surveys, by name, instead of runs")
	cmd.MarkFlagsMutuallyExclusive(experimentKinds...)
	return a.verb(cmd, a.rm)
}

func (a *app) rm(ctx context.Context, args []string) error {
	if keep := a.settings["keep-runs"]; keep.On() && keep.Place == "--keep-runs" && !a.settings["sweep"].On() {
		return keep.Refuse(errors.New("it goes with --sweep"))
	}
	l, err := a.open(db.Existing)
	if err != nil {
		return err
	}
	l.DB().MarkInterrupted()
	distinct := slices.Compact(slices.Sorted(slices.Values(args)))
	switch {
	case a.settings["search"].On():
		return a.rmSearches(ctx, l.DB(), distinct)
	case a.settings["survey"].On():
		return a.rmSurveys(ctx, l.DB(), distinct)
	case a.settings["sweep"].On():
		return a.rmSweeps(ctx, l.DB(), distinct)
	}
	return a.rmRuns(ctx, l.DB(), args)
}

// runsToRemove returns each once, even if its row cannot be read.
func (a *app) runsToRemove(database *db.DB, references []string) (runs []db.Run, err error) {
	seen := map[int64]bool{}
	for _, reference := range references {
		stored, err := a.findRun(database, reference)
		if err != nil && !db.IsUnreadable(err) {
			return nil, err
		}
		if !seen[stored.ID] {
			runs, seen[stored.ID] = append(runs, stored), true
		}
	}
	return runs, nil
}

func (a *app) rmRuns(ctx context.Context, database *db.DB, references []string) error {
	runs, err := a.runsToRemove(database, references)
	if err != nil {
		return err
	}
	err = database.Write(ctx, func(tx *db.Tx) error {
		for _, stored := range runs {
			if err := cmp.Or(tx.Remove(stored.ID), ctx.Err()); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if a.json() {
		return a.console.JSON(shape.Each(runs, shape.NewRun))
	}
	for _, stored := range runs {
		a.console.Printf("removed %s\n", title(stored))
	}
	return nil
}

// removeEach removes all that is named in one transaction, or else nothing.
func removeEach[T any](
	ctx context.Context, database *db.DB, names []string, remove func(*db.Tx, string) (T, error),
) (removed []T, err error) {
	err = database.Write(ctx, func(tx *db.Tx) error {
		for _, name := range names {
			one, err := remove(tx, name)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			removed = append(removed, one)
		}
		return nil
	})
	return removed, err
}

func (a *app) rmSweeps(ctx context.Context, database *db.DB, names []string) error {
	removed, err := removeEach(ctx, database, names, func(tx *db.Tx, name string) (shape.RemovedSweep, error) {
		sweep, runs, err := tx.RemoveSweep(name, !a.settings["keep-runs"].On())
		return shape.RemovedSweep{Sweep: shape.NewSweep(sweep), RemovedRuns: runs}, err
	})
	if err != nil {
		return err
	}
	if a.json() {
		return a.console.JSON(removed)
	}
	for _, s := range removed {
		a.console.Printf("removed sweep %s, and %s of its %s\n",
			terminal.Printable(s.Name), terminal.Count(s.RemovedRuns), terminal.Plural(s.Runs, "run"))
	}
	return nil
}

func (a *app) rmSearches(ctx context.Context, database *db.DB, references []string) error {
	var unnamed []db.StoredSearch
	groups, err := removeEach(ctx, database, references, func(tx *db.Tx, reference string) ([]db.StoredSearch, error) {
		deleted, kept, err := tx.DeleteSearches(reference)
		unnamed = append(unnamed, kept...)
		return deleted, err
	})
	if err != nil {
		return err
	}
	for _, s := range unnamed {
		a.console.Notef("search %d has only lost a name, as it was also asked for without that; `%s` deletes it",
			s.ID, a.hint("rm", "--search", fmt.Sprint(s.ID)))
	}
	removed := slices.Concat(groups...)
	if a.json() {
		return a.console.JSON(shape.Each(removed, shape.NewBareSearch))
	}
	for _, s := range removed {
		a.console.Printf("removed search %d\n", s.ID)
	}
	return nil
}

func (a *app) rmSurveys(ctx context.Context, database *db.DB, names []string) error {
	removed, err := removeEach(ctx, database, names, func(tx *db.Tx, name string) (shape.SurveySize, error) {
		rules, err := tx.DeleteSurvey(name)
		return shape.SurveySize{Name: name, Rules: rules}, err
	})
	if err != nil {
		return err
	}
	if a.json() {
		return a.console.JSON(removed)
	}
	for _, s := range removed {
		a.console.Printf("removed survey %s, of %s\n", terminal.Printable(s.Name), terminal.Plural(s.Rules, "rule"))
	}
	return nil
}
