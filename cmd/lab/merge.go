package main

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

func (a *app) mergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Add other lab databases to this one",
		Long: `Add the runs and experiments of other databases, with their notes and catalogues: all, or none.
Nothing is stored twice. Of two copies of a run the longer is kept, and two that disagree are refused.
So is a run whose start, rows, digests, verdict or census are damaged. The other databases are not changed.`,
		Example: `  lab merge shard-*.db
  lab merge colleague.db --db mine.db
  lab merge colleague.db --only densities`,
		Args: cobra.MinimumNArgs(1),
	}
	cmd.Flags().StringArray("only", nil, "take just the run or the experiments with this `NAME`; may be repeated")
	addNoWALFlag(cmd)
	return a.verb(cmd, a.merge)
}

func (a *app) merge(ctx context.Context, files []string) error {
	l, err := a.openForJobs()
	if err != nil {
		return err
	}
	reports, err := l.Merge(ctx, files, a.watcher(), a.settings["only"].Texts...)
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
	for _, kind := range experimentKinds {
		for _, e := range report.Experiments[kind] {
			if kind == "survey" || lab.HasSummary(kind) {
				gain := terminal.Plural(e.Added, lab.Unit(kind))
				a.console.Printf("  %s %s gains %s\n", kind, terminal.Printable(e.Name), gain)
			}
		}
	}
	if report.Catalogued > 0 {
		a.console.Printf("  the catalogue gains %s\n", terminal.Plural(report.Catalogued, "object"))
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
