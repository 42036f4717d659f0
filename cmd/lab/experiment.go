package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

const listsHelp = `A repeated flag lists values. Numbers and sizes also take A,B and A..B:step, both ends included.
--rule @FILE reads a rule a line, and --min-rule with --max-rule gives every rule between two.
--cases FILE reads values that go together from CSV, under a header such as rule,density.`

// addExperimentFlags gives sweep and search what they share.
func addExperimentFlags(cmd *cobra.Command, startKeys []string) {
	addListFlags(cmd, startKeys...)
	cmd.Flags().String("cases", "", "take values that go together from this CSV `FILE`, with flags as its columns")
	addFlags(cmd, "until", "engine")
	addRuleRangeFlags(cmd)
	addJobFlags(cmd)
}

func addRuleRangeFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.String("min-rule", "", "try every rule that has all the counts of this `RULE`")
	flags.String("max-rule", "", "and none beyond those of this `RULE`")
	flags.Bool("intervals", false, "keep only those whose counts are one run for birth and one for survival")
	flags.String("sample", "", "draw `N` of the rules at random; a larger sample begins with a smaller one")
	flags.String("sample-seed", "", "the seed `N` of that draw (default 1)")
	groupFlags(cmd, "A range of rules", "min-rule", "max-rule", "intervals", "sample", "sample-seed")
}

// addJobFlags are for any experiment, on several cores or nodes.
func addJobFlags(cmd *cobra.Command) {
	addFlags(cmd, "source-db")
	flags := cmd.Flags()
	flags.String("name", "", "a `NAME` to query it by")
	flags.Bool("dry-run", false, "say how much there is to do and about how long it takes, and stop")

	addShareFlags(cmd)
	flags.Bool("slurm", false, "submit the work to Slurm, as a job array and a merge")
	flags.String("shards", "", "with --slurm, the number `N` of tasks")
	flags.String("throttle", "", "with --slurm, run at most `N` tasks at once")
	flags.StringArray("sbatch", nil,
		"with --slurm, an `OPTION` for sbatch, such as --sbatch=--time=2:00:00; may be repeated")
	flags.Bool("wait", false, "with --slurm, wait for the merge")
	groupFlags(cmd, "Cores and clusters", "slurm", "shards", "throttle", "sbatch", "wait")
}

// addShareFlags are for beginning an experiment or resuming it.
func addShareFlags(cmd *cobra.Command) {
	cmd.Flags().String("jobs", "", "work on `N` parts of an experiment at a time (default: one a thread)")
	cmd.Flags().String("shard", "", "do only share `i/n` of an experiment, counting from 1")
	addNoWALFlag(cmd)
	groupFlags(cmd, "Cores and clusters", "jobs", "shard", "no-wal")
}

// experiment is the body of the verbs of them all.
func (a *app) experiment(ctx context.Context, _ []string) error {
	e, err := lab.NewExperiment(ctx, a.command.Name(), a.settings, a.options)
	if err == nil {
		_, err = a.conduct(ctx, e)
	}
	return err
}

// task does a share of what was submitted to Slurm.
func (a *app) task(ctx context.Context, path string) error {
	e, err := lab.TaskExperiment(path, a.settings, a.options)
	if err == nil {
		_, err = a.conduct(ctx, e)
	}
	return err
}

// conduct returns an outcome only if the work was done here.
func (a *app) conduct(ctx context.Context, e *lab.Experiment) (none lab.Outcome, _ error) {
	if a.settings["list"].On() {
		return none, a.listSweep(ctx, e)
	}
	if a.settings["dry-run"].On() {
		return none, a.dryRun(ctx, e)
	}
	l, err := a.openForJobs()
	if err != nil {
		return none, err
	}
	if a.settings["slurm"].On() {
		return none, l.Submit(ctx, e, a.printSubmission, a.watcher())
	}
	outcome, err := l.Conduct(ctx, e, a.watcher())
	if err != nil && !errors.Is(err, lab.ErrFailed) {
		return none, err
	}
	return outcome, cmp.Or(a.print().Outcome(ctx, l, e.Kind(), outcome), err)
}

func (a *app) dryRun(ctx context.Context, e *lab.Experiment) error {
	favourSpeed()
	estimate, err := e.Time(ctx, a.options)
	if ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		a.console.Notef("cannot time a trial: %v", err)
	}
	return a.print().DryRun(a.command.Name(), e.Size, estimate, a.options.Threads)
}

func (a *app) watcher() lab.Watcher {
	return lab.Watcher{Bar: func() lab.Bar { return a.console.Bar() }, Hint: a.hint}
}

func (a *app) openForJobs() (*lab.Lab, error) {
	favourSpeed()
	return a.open(db.Create)
}

func (a *app) printSubmission(jobs lab.Submission) error {
	if a.json() {
		return a.console.JSON(shape.Submission{
			ArrayJob: jobs.Array, MergeJob: jobs.Merge, Tasks: jobs.Tasks, Folder: jobs.Folder,
		})
	}
	if jobs.Array != "" {
		a.console.Printf("job %s has %s, and job %s merges them; logs are in %s\n",
			jobs.Array, terminal.Plural(jobs.Tasks, "task"), jobs.Merge, jobs.Folder)
	}
	return nil
}
