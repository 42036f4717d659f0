// Package slurm submits the shards of an experiment as a job array, with a job that merges them afterwards.
package slurm

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"lifelab/internal/config"
	"lifelab/internal/experiment"
	"lifelab/internal/input/lazy"
	"lifelab/internal/input/refusal"
)

const maxShards = 1_000_000

var (
	// ownFlags mean nothing without --slurm.
	ownFlags = []string{"shards", "throttle", "sbatch", "wait"}
	// mergeFlags and taskFlags are handed on. They say how work is done, and are no part of what is stored.
	mergeFlags = []string{"threads", "max-memory"}
	taskFlags  = append([]string{"jobs", "engine", "solver"}, mergeFlags...)
)

// CheckFlags refuses Slurm's flags where they cannot be obeyed.
func CheckFlags(s config.Settings) error {
	if !s["slurm"].On() {
		for _, name := range ownFlags {
			if s[name].Layer == config.Flag {
				reason := errors.New("it goes with --slurm; for one share of the work here, use --shard i/n")
				return s[name].Refuse(reason)
			}
		}
		return nil
	}
	switch {
	case !s["shards"].Set():
		return refusal.Errorf("--slurm needs --shards N, the number of tasks to share the work among")
	case s["shard"].Set():
		return s["shard"].Refuse(errors.New("--slurm deals out the shards itself; leave it out"))
	}
	return nil
}

// A Request is a command that is to be done by Slurm.
type Request struct {
	experiment.Driver
	experiment.Command
	Kind     string
	Settings config.Settings
	// Submitted hears of the jobs, before any wait for them.
	Submitted func(Submission) error
}

// An arrayPlan is work cut into shards. Its folder holds the task, scripts, logs and a database for each shard.
type arrayPlan struct {
	Request
	task   experiment.Task
	folder string
	shards int64
	// throttle is the most tasks that may run at once, or 0.
	throttle int64
	options  []string
	self     string
}

func newPlan(request Request) (*arrayPlan, error) {
	if err := request.Admit(request.Driver, experiment.Whole); err != nil {
		return nil, err
	}
	p, settings := &arrayPlan{Request: request}, request.Settings
	p.task = experiment.Task{Kind: p.Kind, Name: p.Size(experiment.Whole).Name, Stored: p.Stored}
	var errShards, errThrottle, errSelf error
	options, throttle := p.withoutArray(settings["sbatch"])
	if settings["throttle"].Layer >= throttle.Layer {
		throttle = settings["throttle"]
	}
	p.options = options
	p.shards, errShards = settings["shards"].Whole(0, 1, maxShards)
	p.throttle, errThrottle = throttle.Whole(0, 1, maxShards)
	p.self, errSelf = os.Executable()
	sum := sha256.Sum256([]byte(p.task.Name + p.Stored.Key()))
	p.folder = filepath.Join(p.DB.Path()+"-slurm", fmt.Sprintf("%s-%x-%d", p.Kind, sum[:4], p.shards))
	return p, cmp.Or(errShards, errThrottle, errSelf, checkInstalled())
}

// arrayOption matches --array as sbatch does, which takes abbreviations, and captures its value if that is attached.
var arrayOption = lazy.Regexp(`^(?:-a|--ar(?:r|ra|ray)?(?:=|$))(.*)`)

// withoutArray takes any --array out of the user's options, as the plan has its own, and returns that one's %N.
func (p *arrayPlan) withoutArray(sbatch config.Value) (options []string, throttle config.Value) {
	for rest := sbatch.Texts; len(rest) > 0; rest = rest[1:] {
		match := arrayOption.FindStringSubmatch(rest[0])
		if match == nil {
			options = append(options, rest[0])
			continue
		}
		indexes := match[1]
		if indexes == "" && len(rest) > 1 {
			rest, indexes = rest[1:], rest[1]
		}
		if _, limit, limited := strings.Cut(indexes, "%"); limited {
			throttle = sbatch.With(limit)
		}
		p.Notef("--shards sets the array, so of --array only a %%N counts; --throttle N says the same")
	}
	return options, throttle
}

func (p *arrayPlan) in(name string) string { return filepath.Join(p.folder, name) }

func (p *arrayPlan) shardFile(i int64) string { return p.in(fmt.Sprintf("shard-%d.db", i)) }

func (p *arrayPlan) taskFile() string { return p.in("task.json") }

// command begins one that heeds no config file, as that may be edited while it is queued.
func (p *arrayPlan) command(verb string, handedOn []string, flags ...string) []string {
	words := append([]string{p.self, verb, "--config=" + os.DevNull}, flags...)
	for _, name := range handedOn {
		if value := p.Settings[name]; value.Set() {
			words = append(words, "--"+name+"="+value.Text())
		}
	}
	return words
}

// taskCommand lacks only --shard and --db.
func (p *arrayPlan) taskCommand() []string {
	return p.command("resume", taskFlags, "--task="+p.taskFile(), "--no-wal")
}

func (p *arrayPlan) mergeCommand(shards []int64) []string {
	words := p.command("merge", mergeFlags, "--db="+p.DB.Path(), fmt.Sprint("--no-wal=", p.Settings["no-wal"].On()))
	for _, shard := range shards {
		words = append(words, p.shardFile(shard))
	}
	return words
}
