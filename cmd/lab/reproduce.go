package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/input/refusal"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/lab"
	"lifelab/life"
)

func (a *app) reproduceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reproduce [RUN...]",
		Short: "Run again from the stored seed, and compare",
		Long: `Rebuild each run's start, step it again, and compare every stored row, digest, measure and verdict.
With no RUN, the last one is checked. Nothing is written. A difference gives exit status 3,
and a value that an earlier version is known to have got wrong gives 1.`,
		Example: `  lab reproduce --all
  lab reproduce flat --engine reference --to 100
  lab reproduce 1 --from 5000 --to 6000`,
		ValidArgsFunction: a.completeRuns,
	}
	cmd.Flags().Bool("all", false, "check every run")
	cmd.Flags().String("from", "", "compare from generation `G`, stepping from the checkpoint before it")
	cmd.Flags().String("to", "", "compare up to generation `G`")
	addFlags(cmd, "engine")
	return a.verb(cmd, a.reproduce)
}

func (a *app) reproduce(ctx context.Context, args []string) error {
	from, errFrom := a.settings["from"].Whole(0, 0, life.Limit)
	to, errTo := a.settings["to"].Whole(life.Limit, from, life.Limit)
	if err := cmp.Or(errFrom, errTo); err != nil {
		return err
	}
	if all := a.settings["all"]; !all.On() && len(args) == 0 {
		args = []string{"last"}
	} else if all.On() && all.Place == "--all" && len(args) > 0 {
		return refusal.Errorf("--all checks every run; leave out it or %s", args[0])
	}
	l, err := a.open(db.Browse)
	if err != nil {
		return err
	}
	runs, err := a.selectRuns(l.DB(), args, func(db.Run) bool { return true })
	if err != nil {
		return err
	}
	reports, failures := a.console.NewList(a.json()), error(nil)
	for stored, err := range runs {
		if err != nil && !db.IsUnreadable(err) {
			return err
		}
		var report lab.Report
		if err == nil {
			bar := a.console.Bar()
			report, err = l.Reproduce(ctx, stored, from, to, func(p lab.Progress) { showProgress(bar, p) })
			bar.Close()
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			failures = reported{errors.Join(failures, err)}
		}
		reports.Add(shape.NewReproduction(stored, report, err))
		a.printReproduction(stored, report, err)
	}
	if reports.Len() == 0 {
		a.console.Notef("%s has no runs", a.dbPath())
	}
	return errors.Join(reports.Close(), failures)
}

func (a *app) printReproduction(stored db.Run, report lab.Report, err error) {
	checked := fmt.Sprintf("generations %d to %d, %s and %s",
		report.From, report.To, terminal.Plural(report.Rows, "row"), terminal.Plural(report.Digests, "digest"))
	if report.Measurements > 0 {
		checked += ", with " + terminal.Plural(report.Measurements, "measured value")
	}
	line := fmt.Sprintf("%s %s: %s", title(stored), a.console.Paint(terminal.Green, "reproduces"), checked)
	switch {
	case errors.As(err, new(*lab.Mismatch)):
		line = a.console.Paint(terminal.Red, terminal.Printable(err.Error()))
	case errors.As(err, new(*lab.Superseded)):
		line = fmt.Sprintf("%v.\nAll else is as stored: %s. `%s` corrects it",
			err, checked, a.hint("resume", "--outdated", reference(stored)))
	case err != nil:
		a.console.Notef("%s was not checked: %v", title(stored), err)
		return
	case report.Verdict:
		line += ", and its verdict"
	}
	if !a.json() {
		a.console.Printf("%s\n", line)
	}
}
