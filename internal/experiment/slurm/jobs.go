package slurm

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"lifelab/internal/input/lazy"
	"lifelab/internal/input/refusal"
)

// Jobs are the ids of a submission.
type Jobs struct {
	Array, Merge string
	// Cluster is empty for the local one.
	Cluster string
}

func (j Jobs) String() string { return strings.TrimSpace(j.Array + " " + j.Merge + " " + j.Cluster) }

func parseJobs(text string) Jobs {
	fields := append(strings.Fields(text), "", "", "")
	return Jobs{Array: fields[0], Merge: fields[1], Cluster: fields[2]}
}

// IsQueued reports whether any of the jobs that a text spells is in the queue. It takes a silent Slurm to say so.
func IsQueued(jobs string) bool {
	if checkInstalled() != nil {
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	queue, err := parseJobs(jobs).queue(ctx)
	return err != nil || !queue.Empty()
}

// A Queue counts what is left of a submission.
type Queue struct {
	Running, Pending int64
	Merging          bool
}

// Empty reports whether all of the submission has ended.
func (q Queue) Empty() bool { return q == Queue{} }

// Tasks is the number that have not ended.
func (q Queue) Tasks() int64 { return q.Running + q.Pending }

// onCluster adds the option that reaches the jobs' cluster, if one is needed.
func (j Jobs) onCluster(args ...string) []string {
	if j.Cluster == "" {
		return args
	}
	return append([]string{"--clusters=" + j.Cluster}, args...)
}

// Cancel is the command that stops the tasks, after which the merge keeps what they have done.
func (j Jobs) Cancel() []string { return append([]string{"scancel"}, j.onCluster(j.Array)...) }

// list asks squeue, since sacct may be absent. It lists the user's jobs, as naming one that has left is an error.
func (j Jobs) list(ctx context.Context, format string) (string, error) {
	args := j.onCluster("--noheader", "--array", "--all", "--user="+strconv.Itoa(os.Getuid()), "--format="+format)
	return command(ctx, append([]string{"squeue"}, args...))
}

// findJob returns the id of a job on the local cluster that runs a script, or "".
func findJob(ctx context.Context, script string) (string, error) {
	reply, err := Jobs{}.list(ctx, "%F %o")
	for line := range strings.Lines(reply) {
		if id, runs, _ := strings.Cut(strings.TrimSpace(line), " "); runs == script {
			return id, nil
		}
	}
	return "", err
}

func (j Jobs) queue(ctx context.Context) (q Queue, err error) {
	if j.Array == "" {
		return q, nil
	}
	reply, err := j.list(ctx, "%F %T")
	for line := range strings.Lines(reply) {
		id, state, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch {
		case id == j.Merge && j.Merge != "":
			q.Merging = true
		case id == j.Array && state == "PENDING":
			q.Pending++
		case id == j.Array:
			q.Running++
		}
	}
	return q, err
}

func checkInstalled() error {
	for _, program := range []string{"sbatch", "squeue"} {
		if _, err := exec.LookPath(program); err != nil {
			const remedy = "use a login node, or --shard i/n with any other scheduler"
			return refusal.Errorf("--slurm needs %s, which is not on the PATH; %s", program, remedy)
		}
	}
	return nil
}

var (
	// These would make the merge an array, or keep sbatch from returning.
	upsetsSbatch = lazy.Regexp(`^SBATCH_(ARRAY_INX|WAIT)=`)
	// These would hide our jobs from squeue and scancel.
	hidesJobs = lazy.Regexp(`^(SQUEUE_|SCANCEL_|SLURM_CLUSTERS=)`)
)

func command(ctx context.Context, words []string) (string, error) {
	unwanted := hidesJobs
	if words[0] == "sbatch" {
		unwanted = upsetsSbatch
	}
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Env, cmd.Stderr = slices.DeleteFunc(os.Environ(), unwanted.MatchString), &complaint
	reply, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil:
		return "", fmt.Errorf("%s failed (%w): %s", words[0], err, strings.TrimSpace(complaint.String()))
	}
	return string(reply), nil
}
