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
	"lifelab/internal/input/refusal"
	"lifelab/internal/shape"
	"lifelab/internal/sys/outfile"
	"lifelab/internal/terminal"
	"lifelab/lab"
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

func (a *app) merge(ctx context.Context, files []string) error {
	l, err := a.openForJobs()
	if err != nil {
		return err
	}
	reports, err := l.Merge(ctx, files, a.watcher())
	if !a.json() {
		for _, report := range reports {
			a.printMerge(report)
		}
	}
	if err != nil || !a.json() {
		return err
	}
	return a.console.JSON(shape.Each(reports, shape.NewMerge))
}

func (a *app) printMerge(report lab.Merge) {
	searches := report.Experiments["search"]
	a.console.Printf("%s: %s, %s\n", a.console.Paint(terminal.Bold, terminal.Printable(report.File)),
		terminal.Plural(int64(len(report.Runs)), "run"), terminal.Plural(int64(len(searches)), "search"))
	a.printMerged("run", report.Runs)
	a.printMerged("search", searches)
	for _, s := range report.Experiments["survey"] {
		a.console.Printf("  survey %s gains %s\n", terminal.Printable(s.Name), terminal.Plural(s.Added, "rule"))
	}
}

// faredAlike counts the first items that have consecutive ids, and of which there is the same to say.
func faredAlike(items []lab.Merged) int64 {
	first, n := items[0], int64(1)
	for ; n < int64(len(items)) && first.Renamed == nil; n++ {
		next := items[n]
		if next.From != first.From+n || next.ID != first.ID+n || next.Change != first.Change || next.Renamed != nil {
			break
		}
	}
	return n
}

func (a *app) printMerged(noun string, items []lab.Merged) {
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
func (a *app) exportDatabase(ctx context.Context, source *lab.Lab, stored db.Run, path string) error {
	if outfile.Same(path, a.dbPath()) {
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
	item, err := source.CopyRun(ctx, stored, target, a.settings["recipe-only"].On())
	err = errors.Join(err, target.Close())
	switch {
	case err != nil && isNew:
		return errors.Join(err, os.RemoveAll(path))
	case err != nil:
		return err
	case a.json():
		return a.console.JSON(shape.NewMerge(lab.Merge{File: path, Runs: []lab.Merged{item}}))
	}
	a.console.Notef("%s is run %d of %s", title(stored), item.ID, path)
	return nil
}
