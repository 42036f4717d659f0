package main

import (
	"cmp"
	"context"
	"fmt"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/experiment/slurm"
	"lifelab/internal/shape"
	"lifelab/internal/sys/shell"
	"lifelab/internal/terminal"
)

// submit hands work to Slurm. Verb is the words that each task's command starts with.
func (a *app) submit(ctx context.Context, database *db.DB, work slurm.Work, verb ...string) error {
	// The tasks record into files of their own, which lack the runs and rules that a start may refer to.
	source := cmp.Or(a.settings["source-db"].Text(), database.Path())
	a.settings["source-db"] = config.Value{Texts: []string{source}, Layer: config.Flag}
	bar := a.console.Bar()
	defer bar.Close()
	plan, err := slurm.NewPlan(slurm.Request{
		DB: database, Work: work, Verb: verb, Settings: a.settings, ConfigFile: a.config.Path(), Note: a.note,
		Progress: func(done, shards int64) {
			bar.Show(done, shards, func() string { return "checking " + terminal.Plural(shards, "shard") })
		},
	})
	if err != nil {
		return err
	}
	jobs, err := plan.Submit(ctx)
	switch {
	case err != nil:
	case a.json():
		err = a.console.JSON(shape.Submission{
			ArrayJob: jobs.Array, MergeJob: jobs.Merge, Tasks: jobs.Tasks, Folder: plan.Folder,
		})
	case jobs.Array != "":
		a.console.Printf("job %s has %s, and job %s merges them; logs are in %s\n",
			jobs.Array, terminal.Plural(jobs.Tasks, "task"), jobs.Merge, plan.Folder)
	}
	if err != nil || jobs.Array == "" || !a.settings["wait"].On() {
		return err
	}
	return a.await(ctx, plan, jobs)
}

func (a *app) await(ctx context.Context, plan *slurm.Plan, jobs slurm.Submission) error {
	bar := a.console.Bar()
	defer bar.Close()
	err := plan.Wait(ctx, jobs.Jobs, func(queue slurm.Queue) {
		done := jobs.Tasks - queue.Tasks()
		bar.Show(done, jobs.Tasks, func() string {
			return fmt.Sprintf("%d of %s ended, %d running", done, terminal.Plural(jobs.Tasks, "task"), queue.Running)
		})
	})
	switch {
	case ctx.Err() != nil:
		cancel := shell.Join(jobs.Cancel()...)
		a.console.Notef("the jobs go on; `%s` stops them, and the same command waits again", cancel)
	case err == nil:
		a.console.Notef("everything is merged into %s; %s may be removed", a.dbPath(), plan.Folder)
	}
	return err
}
