package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/plan"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

func (a *app) sweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep [NAME]",
		Short: "Record a run for each combination of values",
		Long: `Record a run for each combination of values, on all cores, skipping those already stored.
NAME is a sweep in the config file. The seed defaults to 1.

` + listsHelp + `
--pattern @FILE reads a pattern a line. Each axis of --shift, --offset and --flip may be a range,
and so may each probability of --chances, as in B3=0.8..1:0.02,S2=0.9.`,
		Example: `  lab sweep --size 64x64 --density 0.1..0.9:0.1 --seed 1..20 --generations 500 --name densities
  lab sweep --min-rule B3/S23 --max-rule B368/S238 --size 128x128 --until settled
  lab sweep --pattern glider --add glider --offset 8..12,-3..3 --turn 0..7 --until settled
  lab sweep densities --slurm --shards 50 --sbatch=--time=2:00:00 --wait`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	addListFlags(cmd, "generations", "every", "measure")
	addFlags(cmd, "max-population")
	addExperimentFlags(cmd, append(plan.StartKeys(), plan.StartKeys(plan.OfChain)...))
	cmd.Flag("seed").Usage = "the seeds `N` of all that is random, such as 1..100 (default 1)"
	cmd.Flag("max-population").Usage += "; one number for the whole sweep"
	cmd.Flags().Bool("list", false, "as --dry-run, but print the flags of each run")
	return a.verb(cmd, a.sweep)
}

func (a *app) sweep(ctx context.Context, args []string) error {
	if len(args) == 1 {
		named, err := a.config.Sweep(args[0])
		if err := cmp.Or(err, db.CheckName(args[0]), a.adopt(a.settings.Over(named))); err != nil {
			return err
		}
		if !a.settings["name"].Set() {
			a.settings["name"] = config.Value{Texts: args, Layer: config.Sweep}
		}
	}
	return a.experiment(ctx, args)
}

func (a *app) listSweep(ctx context.Context, e *lab.Experiment) error {
	list := a.console.NewList(a.json())
	for entry := range e.Runs() {
		if err := cmp.Or(ctx.Err(), a.console.Failure()); err != nil {
			return err
		}
		line := entry.String()
		if entry.Refusal != nil {
			line += "  # would fail: " + entry.Refusal.Error()
		}
		list.Tell(shape.NewPlannedRun(entry), "%s", terminal.Printable(line))
	}
	return list.Close()
}
