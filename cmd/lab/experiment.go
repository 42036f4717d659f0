package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/config/start"
	"lifelab/internal/experiment/grid"
	"lifelab/internal/experiment/slurm"
	"lifelab/internal/run"
	"lifelab/internal/terminal"
)

const listsHelp = `A repeated flag lists values. Numbers and sizes also take A,B and A..B:step, both ends included.
--rule @FILE reads a rule a line, and --min-rule with --max-rule gives every rule between two.
--cases FILE reads values that go together from CSV, under a header such as rule,density.`

// addExperimentFlags gives sweep and search what they share.
func addExperimentFlags(cmd *cobra.Command, startKeys []string) {
	addListFlags(cmd, startKeys...)
	cmd.Flags().String("cases", "", "take values that go together from this CSV `FILE`, with flags as its columns")
	addFlags(cmd, "until", "engine")
	addJobFlags(cmd)
}

// addJobFlags are for any verb that works through many rules, on several cores or nodes.
func addJobFlags(cmd *cobra.Command) {
	addFlags(cmd, "source-db")
	flags := cmd.Flags()
	flags.String("name", "", "a `NAME` to query it by")
	flags.Bool("dry-run", false, "say how much there is to do, and stop")

	flags.String("min-rule", "", "try every rule that has all the counts of this `RULE`")
	flags.String("max-rule", "", "and none beyond those of this `RULE`")
	flags.Bool("intervals", false, "keep only those whose counts are one run for birth and one for survival")
	flags.String("sample", "", "draw `N` of the rules at random; a larger sample begins with a smaller one")
	flags.String("sample-seed", "", "the seed `N` of that draw (default 1)")
	groupFlags(cmd, "A range of rules", "min-rule", "max-rule", "intervals", "sample", "sample-seed")

	flags.String("jobs", "", "work on `N` at a time (default: one a thread)")
	flags.String("shard", "", "do only share `i/n`, counting from 1")
	addNoWALFlag(cmd)
	flags.Bool("slurm", false, "submit the work to Slurm, as a job array and a merge")
	flags.String("shards", "", "with --slurm, the number `N` of tasks")
	flags.String("throttle", "", "with --slurm, run at most `N` tasks at once")
	flags.StringArray("sbatch", nil,
		"with --slurm, an `OPTION` for sbatch, such as --sbatch=--time=2:00:00; may be repeated")
	flags.Bool("wait", false, "with --slurm, wait for the merge")
	groupFlags(cmd, "Cores and clusters", "jobs", "shard", "no-wal", "slurm", "shards", "throttle", "sbatch", "wait")
}

func addNoWALFlag(cmd *cobra.Command) {
	cmd.Flags().Bool("no-wal", false,
		"keep the database out of WAL mode, as on a network file system that is not recognised")
}

func (a *app) createMode() db.Mode {
	if a.settings["no-wal"].On() {
		return db.CreateShared
	}
	return db.Create
}

// A share is the part of an experiment that this process does, and how many jobs do it.
type share struct {
	shard grid.Shard
	jobs  int
}

func (a *app) share() (share, error) {
	shard, errShard := grid.ParseShard(a.settings["shard"])
	jobs, errJobs := a.settings["jobs"].Whole(0, 0, maxThreads)
	return share{shard, cmp.Or(int(jobs), a.engine.Threads)}, cmp.Or(errShard, errJobs, slurm.CheckFlags(a.settings))
}

// experimentStarts refuses work that this machine is to do and cannot begin.
func (a *app) experimentStarts() *start.Resolver {
	if !a.settings["slurm"].On() && !a.settings["dry-run"].On() {
		a.starts.Runnable = func(s start.Start) error { return (&run.Lab{Engine: a.engine}).CheckEngine(s.Plan) }
	}
	return a.starts
}

// openForJobs opens the database for a share of so many items, and leaves it no more jobs than those.
func (a *app) openForJobs(ctx context.Context, s *share, items int64) (*run.Lab, error) {
	// Short runs and soups make much garbage over a small heap. The memory limit still holds.
	debug.SetGCPercent(400)
	s.jobs = int(max(min(int64(s.jobs), items), 1))
	l, err := a.open(a.createMode())
	if err != nil {
		return nil, err
	}
	if items == 0 { // a merge will look for every shard's file
		err = l.DB().Write(ctx, func(*db.Tx) error { return nil })
	}
	return a.runs(l), err
}

// hintResults offers the ways into a sweep's or a survey's results.
func (a *app) hintResults(kind, name string) {
	page := strings.ReplaceAll(name, "/", "-") + ".html"
	for _, next := range []string{
		"next: " + a.hint("plot", "--"+kind, name) + " or " + a.hint("report", "--"+kind, name, "-o", page),
		"  or: " + a.hint("query", selectFrom(kind+"_results", kind, name)),
	} {
		a.console.Printf("%s\n", a.console.Paint(terminal.Dim, terminal.Printable(next)))
	}
}

// selectFrom spells the query for an experiment's rows of a view.
func selectFrom(view, kind, name string) string {
	return fmt.Sprintf("SELECT * FROM %s WHERE %s = '%s'", view, kind, strings.ReplaceAll(name, "'", "''"))
}
