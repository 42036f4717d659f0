package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/experiment/grid"
	"lifelab/internal/experiment/slurm"
	"lifelab/internal/experiment/sweep"
	"lifelab/internal/plan"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
)

func (a *app) sweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep [NAME]",
		Short: "Record a run for each combination of values",
		Long: `Record a run for each combination of values, on all cores, skipping those already stored.
NAME is a sweep in the config file. The seed defaults to 1.

` + listsHelp + `
--pattern @FILE reads a pattern a line. Each axis of --shift, --offset and --flip may be a range.`,
		Example: `  lab sweep --size 64x64 --density 0.1..0.9:0.1 --seed 1..20 --generations 500 --name densities
  lab sweep --min-rule B3/S23 --max-rule B368/S238 --size 128x128 --until settled
  lab sweep --pattern glider --add glider --offset 8..12,-3..3 --turn 0..7 --until settled
  lab sweep densities --slurm --shards 50 --sbatch=--time=2:00:00 --wait`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	addListFlags(cmd, "generations", "every", "measure")
	addFlags(cmd, "max-population")
	addExperimentFlags(cmd, plan.StartKeys())
	cmd.Flag("seed").Usage = "the seeds `N` of all that is random, such as 1..100 (default 1)"
	cmd.Flag("max-population").Usage += "; one number for the whole sweep"
	cmd.Flags().Bool("list", false, "as --dry-run, but print the flags of each run")
	return a.verb(cmd, a.sweep)
}

func (a *app) sweep(ctx context.Context, args []string) error {
	var configured string
	if len(args) == 1 {
		configured = args[0]
		named, err := a.config.Sweep(configured)
		err = cmp.Or(err, db.CheckName(configured), a.adopt(a.settings.Over(named)))
		if err != nil {
			return err
		}
	}
	name, errName := a.name()
	part, errShare := a.share()
	if err := cmp.Or(errName, errShare); err != nil {
		return err
	}
	plan, err := sweep.New(a.settings, cmp.Or(name, configured), a.experimentStarts())
	if err != nil {
		return err
	}
	if a.settings["list"].On() {
		return a.listSweep(ctx, plan, part.shard)
	}
	estimate := plan.Estimate(part.shard)
	if a.settings["dry-run"].On() {
		return a.printEstimate(plan, estimate)
	}
	lab, err := a.openForJobs(ctx, &part, estimate.Runs)
	if err != nil {
		return err
	}
	if err := plan.CheckRoom(lab.DB.Path(), estimate); err != nil {
		return err
	}
	if a.settings["slurm"].On() {
		for ofCase := range plan.Grid.Cases() {
			if err := a.starts.CheckPinned(plan.Grid.Settings(), ofCase); err != nil {
				return err
			}
		}
		// By the time that the tasks start, "last" may be another run.
		maps.Copy(a.settings, a.starts.Pin(plan.Grid.Settings()))
		verb := append([]string{"sweep", "--name=" + plan.Name}, args...)
		return a.submit(ctx, lab.DB, slurm.Sweep{Plan: plan, Lab: lab}, verb...)
	}

	began, bar := time.Now(), a.console.Bar()
	shareOf := func(t sweep.Tally) string {
		return terminal.Count(t.Finished()) + " of " + terminal.Plural(estimate.Runs, "run")
	}
	tally, err := plan.Record(ctx, lab, part.shard, part.jobs, sweep.Watcher{
		Failure: func(err error) { a.console.Notef("%v", err) },
		Progress: func(t sweep.Tally) {
			bar.Show(t.Finished()-t.Found, estimate.Runs-t.Found, func() string { return shareOf(t) })
		},
	})
	bar.Close()
	if errors.Is(err, context.Canceled) {
		a.console.Notef("interrupted after %s; the same command carries on", shareOf(tally))
	}
	if err != nil {
		return err
	}
	return a.printTally(plan, tally, time.Since(began))
}

func (a *app) listSweep(ctx context.Context, plan *sweep.Sweep, shard grid.Shard) error {
	list := a.console.NewList(a.json())
	for entry := range plan.Entries(shard) {
		if err := cmp.Or(ctx.Err(), a.console.Failure()); err != nil {
			return err
		}
		list.Add(shape.NewPlannedRun(entry))
		line := grid.Spell(entry.Settings, sweep.Keys...)
		if entry.Refusal != nil {
			line += "  # would fail: " + entry.Refusal.Error()
		}
		if !a.json() {
			a.console.Printf("%s\n", terminal.Printable(line))
		}
	}
	return list.Close()
}

func (a *app) printEstimate(plan *sweep.Sweep, e sweep.Estimate) error {
	if a.json() {
		return a.console.JSON(shape.SweepSize{Name: plan.Name, Runs: e.Runs, Rows: e.Rows, Bytes: e.Bytes})
	}
	about := "about"
	if plan.MayEndEarly() {
		about = "at most"
	}
	a.console.Printf("sweep %s: %s, %s %s rows in %s\n",
		plan.Name, terminal.Plural(e.Runs, "run"), about,
		humanize.Commaf(e.Rows), humanize.SIWithDigits(e.Bytes, 1, "B"))
	return nil
}

func (a *app) printTally(plan *sweep.Sweep, t sweep.Tally, took time.Duration) (err error) {
	if t.Failed > 0 {
		err = fmt.Errorf("%s of %s failed", terminal.Count(t.Failed), terminal.Plural(t.Finished(), "run"))
	}
	if a.json() {
		return errors.Join(err, a.console.JSON(shape.SweepTally{
			Name: plan.Name, Runs: t.Finished(),
			Recorded: t.Recorded, Continued: t.Continued, Found: t.Found, Failed: t.Failed, Outgrown: t.Outgrown,
		}))
	}
	counts := terminal.Count(t.Recorded) + " recorded"
	for i, n := range []int64{t.Continued, t.Found, t.Failed} {
		if n > 0 {
			counts += ", " + terminal.Count(n) + []string{" continued", " already stored", " failed"}[i]
		}
	}
	a.console.Printf("%s: %s (%s) in %s\n", a.console.Paint(terminal.Bold, "sweep "+plan.Name),
		terminal.Plural(t.Finished(), "run"), counts, terminal.Seconds(took.Seconds()))
	if t.Outgrown > 0 {
		a.console.Printf("%s passed --max-population, and ended there as outgrown\n",
			terminal.Plural(t.Outgrown, "run"))
	}
	a.hintResults("sweep", plan.Name)
	return err
}
