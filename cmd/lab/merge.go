package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/experiment/merge"
	"lifelab/internal/input/refusal"
	"lifelab/internal/run"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
)

func (a *app) mergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Add other lab databases to this one",
		Long: `Add the runs, sweeps, searches and surveys of other databases to this one: all of them, or none.
Nothing is stored twice. Of two copies of a run the longer is kept, and two that disagree are refused.
So is a run whose start, rows, digests, verdict or census are damaged. The other databases are not changed.`,
		Example: "  lab merge shard-*.db\n  lab merge colleague.db --db mine.db",
		Args:    cobra.MinimumNArgs(1),
	}
	addNoWALFlag(cmd)
	return a.verb(cmd, a.merge)
}

func (a *app) merge(ctx context.Context, arguments []string) error {
	paths, err := merge.Sources(ctx, arguments, a.dbPath(), a.note)
	if err != nil {
		return err
	}
	part := share{jobs: a.engine.Threads}
	into, err := a.openForJobs(ctx, &part, maxThreads)
	if err != nil {
		return err
	}
	bar := a.console.Bar()
	reports, err := merge.Files(ctx, into, paths, func(i int) {
		bar.Show(int64(i), int64(len(paths)), func() string { return terminal.Printable(paths[i]) })
	})
	bar.Close()
	if err != nil {
		return err
	}
	for _, report := range reports {
		if !a.json() {
			a.printMerge(report)
		}
	}
	if err := a.recountMerged(ctx, into, part.jobs, reports); err != nil {
		return err
	}
	if a.json() {
		return a.console.JSON(shape.Each(reports, shape.NewMerge))
	}
	return nil
}

// recountMerged settles the soups whose totals could not be taken over.
func (a *app) recountMerged(ctx context.Context, into *run.Lab, jobs int, reports []merge.Report) error {
	merged := map[int64]bool{}
	for _, report := range reports {
		for _, item := range report.Searches {
			merged[item.ID] = true
		}
	}
	searches, err := into.DB.StoredSearches()
	if err != nil && !db.IsUnreadable(err) {
		return err
	}
	searches = slices.DeleteFunc(searches, func(s db.StoredSearch) bool { return !merged[s.ID] })
	_, err = a.recount(ctx, into, jobs, searches)
	return err
}

func (a *app) printMerge(report merge.Report) {
	a.console.Printf("%s: %s, %s\n", a.console.Paint(terminal.Bold, terminal.Printable(report.File)),
		terminal.Plural(int64(len(report.Runs)), "run"), terminal.Plural(int64(len(report.Searches)), "search"))
	a.printMerged("run", report.Runs)
	a.printMerged("search", report.Searches)
	for _, s := range report.Surveys {
		a.console.Printf("  survey %s gains %s\n", terminal.Printable(s.Name), terminal.Plural(s.Added, "rule"))
	}
}

// faredAlike counts the first items that have consecutive ids, and of which there is the same to say.
func faredAlike(items []merge.Item) int64 {
	first, n := items[0], int64(1)
	for ; n < int64(len(items)) && first.Renamed == nil; n++ {
		next := items[n]
		if next.From != first.From+n || next.ID != first.ID+n || next.Change != first.Change || next.Renamed != nil {
			break
		}
	}
	return n
}

func (a *app) printMerged(noun string, items []merge.Item) {
	for len(items) > 0 {
		first, n := items[0], faredAlike(items)
		ids := func(from int64) string {
			if n == 1 {
				return fmt.Sprint(from)
			}
			return fmt.Sprintf("%d..%d", from, from+n-1)
		}
		line := fmt.Sprintf("  %s %s is %s here, %s", noun, ids(first.From), ids(first.ID), first.Change)
		for _, name := range slices.Sorted(maps.Keys(first.Renamed)) {
			line += fmt.Sprintf("; the name %s is taken, so it is %s", name, first.Renamed[name])
		}
		a.console.Printf("%s\n", terminal.Printable(line))
		items = items[n:]
	}
}

// exportDatabase copies a run into a new database, or another that exists.
func (a *app) exportDatabase(ctx context.Context, source *run.Lab, stored db.Run, path string) error {
	if merge.SameFile(path, a.dbPath()) {
		return refusal.Errorf("%s is the database that the run is in; name another file with -o", path)
	}
	_, err := os.Stat(path)
	isNew, mode := errors.Is(err, fs.ErrNotExist), db.Create
	if isNew {
		mode = db.CreateShared
	}
	target, err := a.openFile(path, mode)
	if err != nil {
		return err
	}
	item, err := merge.Run(ctx, source, stored.ID, target.DB(), a.settings["recipe-only"].On())
	err = errors.Join(err, target.Close())
	switch {
	case err != nil && isNew:
		return errors.Join(err, os.RemoveAll(path))
	case err != nil:
		return err
	case a.json():
		return a.console.JSON(shape.NewMerge(merge.Report{File: path, Runs: []merge.Item{item}}))
	}
	a.console.Notef("%s is run %d of %s", title(stored), item.ID, path)
	return nil
}
