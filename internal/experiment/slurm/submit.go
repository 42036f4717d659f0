package slurm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"lifelab/db"
	"lifelab/internal/experiment"
	"lifelab/internal/input/lazy"
	"lifelab/internal/sys/outfile"
	"lifelab/internal/sys/shell"
	"lifelab/internal/terminal"
)

// A Submission is the jobs that are doing a request. It has none if there was nothing left to do.
type Submission struct {
	Jobs
	Tasks  int64
	Folder string
}

// Submit queues the shards that have work missing, unless they are in the queue already, and waits if it is asked to.
func Submit(ctx context.Context, request Request) error {
	p, err := newPlan(request)
	if err != nil {
		return err
	}
	jobs, tasks, err := p.submit(ctx)
	if err == nil {
		err = p.Submitted(Submission{jobs, tasks, p.folder})
	}
	if err != nil || jobs.Array == "" || !p.Settings["wait"].On() {
		return err
	}
	err = p.wait(ctx, jobs, tasks)
	switch {
	case ctx.Err() != nil:
		p.Notef("the jobs go on; `%s` stops them, and the same command waits again", shell.Join(jobs.Cancel()...))
	case err == nil:
		into := cmp.Or(p.Settings["db"].Text(), filepath.Base(p.DB.Path()))
		p.Notef("everything is merged into %s; %s may be removed", into, p.folder)
	}
	return err
}

func (p *arrayPlan) submit(ctx context.Context) (_ Jobs, tasks int64, _ error) {
	previous, _ := os.ReadFile(p.in("jobs")) // there may be none
	jobs := parseJobs(string(previous))
	queue, err := jobs.queue(ctx)
	if err != nil {
		return Jobs{}, 0, err
	}
	if !queue.Empty() {
		p.Notef("this work is already queued, as job %s", jobs.Array)
		return jobs, queue.Tasks(), nil
	}
	shards, err := p.missingShards(ctx, true)
	if err != nil {
		return Jobs{}, 0, err
	}
	if len(shards) == 0 {
		p.Notef("all of this work is already stored")
		return Jobs{}, 0, nil
	}
	task, err := json.Marshal(p.task)
	if err := cmp.Or(err, writeFile(p.taskFile(), string(task))); err != nil {
		return Jobs{}, 0, err
	}
	// An interruption between the two jobs would leave tasks that nothing merges.
	jobs, err = p.queueJobs(context.WithoutCancel(ctx), shards)
	return jobs, int64(len(shards)), err
}

func writeFile(path, text string) error {
	return outfile.Write(path, func(out io.Writer) error {
		_, err := io.WriteString(out, text)
		return err
	})
}

// queueJobs queues the shards, and a merge that runs however they end.
func (p *arrayPlan) queueJobs(ctx context.Context, shards []int64) (jobs Jobs, err error) {
	array := "--array=" + indexList(shards)
	if p.throttle > 0 {
		array += fmt.Sprint("%", p.throttle)
	}
	task := fmt.Sprintf(`%s --shard "$SLURM_ARRAY_TASK_ID/%d" --db %s"$SLURM_ARRAY_TASK_ID.db"`,
		shell.Join(p.taskCommand()...), p.shards, shell.Join(p.in("shard-")))
	jobs.Array, jobs.Cluster, err = p.sbatch(ctx, "task", task, "task-%a.log", []string{array})
	if err != nil {
		return jobs, err
	}
	// With afterok, one failed task would leave the merge waiting for ever.
	afterTasks := jobs.onCluster("--dependency=afterany:" + jobs.Array)
	jobs.Merge, _, err = p.sbatch(ctx, "merge", shell.Join(p.mergeCommand(shards)...), "merge.log", afterTasks)
	if err != nil {
		_, cancelling := command(ctx, jobs.Cancel())
		return jobs, errors.Join(err, cancelling)
	}
	return jobs, writeFile(p.in("jobs"), jobs.String()+"\n")
}

func (p *arrayPlan) writeScript(name, commandLine string) (path string, err error) {
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	path = p.in(name + ".sh")
	return path, writeFile(path, "#!/bin/sh\nset -e\ncd "+shell.Join(here)+"\nexec "+commandLine+"\n")
}

// sbatch returns the job's id and cluster.
// It puts the user's options after the defaults, and before those that the plan depends on.
func (p *arrayPlan) sbatch(
	ctx context.Context, name, commandLine, log string, essential []string,
) (string, string, error) {
	script, err := p.writeScript(name, commandLine)
	if err != nil {
		return "", "", err
	}
	// Slurm expands % anywhere in a log's path.
	log = filepath.Join(strings.ReplaceAll(p.folder, "%", "%%"), log)
	defaults := []string{"sbatch", "--parsable", "--job-name=lab-" + name, "--output=" + log}
	reply, err := command(ctx, slices.Concat(defaults, p.options, essential, []string{script}))
	if err != nil {
		const remedy = "check the --sbatch options, and that --shards is within the cluster's MaxArraySize"
		return "", "", fmt.Errorf("%w; %s", err, remedy)
	}
	if said := jobLine.FindAllStringSubmatch(reply, -1); len(said) == 1 {
		return said[0][1], said[0][2], nil
	}
	// The job may be queued all the same, and must not be lost.
	id, err := findJob(ctx, script)
	if id == "" {
		const form = "sbatch gave no job id, but %q; check the --sbatch options, and that squeue shows no such job"
		return "", "", errors.Join(fmt.Errorf(form, reply), err)
	}
	return id, "", nil
}

// jobLine is the id and cluster among whatever else a site has sbatch print. Some wrappers drop --parsable.
var jobLine = lazy.Regexp(`(?m)^(?:Submitted batch job )?(\d+)(?:(?:;| on cluster )(\S+))?\s*$`)

// indexList spells rising numbers as 1-3,7.
func indexList(shards []int64) string {
	var parts []string
	for len(shards) > 0 {
		n := 1
		for n < len(shards) && shards[n] == shards[0]+int64(n) {
			n++
		}
		part := strconv.FormatInt(shards[0], 10)
		if n > 1 {
			part += "-" + strconv.FormatInt(shards[n-1], 10)
		}
		parts, shards = append(parts, part), shards[n:]
	}
	return strings.Join(parts, ",")
}

// wait returns once the jobs have ended, with an error if any of the work is still missing.
func (p *arrayPlan) wait(ctx context.Context, jobs Jobs, tasks int64) error {
	bar := p.NewBar()
	defer bar.Close()
	const longestPause = 30 * time.Second
	for pause := time.Second / 2; ; pause = min(pause+pause/10, longestPause) {
		queue, err := jobs.queue(ctx)
		if err != nil {
			return err
		}
		if queue.Empty() {
			break
		}
		done := tasks - queue.Tasks()
		bar.Show(done, tasks, func() string {
			return fmt.Sprintf("%d of %s ended, %d running", done, terminal.Plural(tasks, "task"), queue.Running)
		})
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
	}
	left, err := p.missingShards(ctx, false)
	if err != nil || len(left) == 0 {
		return err
	}
	const unfinished = "%d of %s did not finish, the first being shard %d; " +
		"see the logs in %s, and give the same command to do what is missing"
	return fmt.Errorf(unfinished, len(left), terminal.Plural(p.shards, "shard"), left[0], p.folder)
}

// missingShards lists the shards that have work missing, and if they are to be done, makes their files.
func (p *arrayPlan) missingShards(ctx context.Context, stage bool) (missing []int64, _ error) {
	bar := p.NewBar()
	defer bar.Close()
	for i := int64(1); i <= p.shards; i++ {
		copyStored, err := p.Missing(ctx, p.Driver, experiment.Shard{Index: i, Count: p.shards})
		if copyStored != nil {
			missing = append(missing, i)
		}
		if copyStored != nil && stage {
			err = p.stage(ctx, i, copyStored)
		}
		if err != nil {
			return nil, err
		}
		bar.Show(i, p.shards, func() string { return "checking " + terminal.Plural(p.shards, "shard") })
	}
	return missing, nil
}

// stage makes a shard's file, so that the merge finds it even if its task never starts.
func (p *arrayPlan) stage(ctx context.Context, shard int64, copyStored experiment.Copier) error {
	if err := os.MkdirAll(p.folder, 0o777); err != nil {
		return err
	}
	file, err := db.Open(ctx, p.shardFile(shard), db.Options{Mode: db.CreateShared})
	if err != nil {
		return err
	}
	err = file.Write(ctx, func(to *db.Tx) error {
		return p.DB.Snapshot(ctx, func(from *db.Snapshot) error { return copyStored(from, to) })
	})
	return errors.Join(err, file.Close())
}
