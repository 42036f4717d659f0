// Package slurm submits the shards of an experiment as a job array, with a job that merges them afterwards.
package slurm

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lifelab/internal/config"
	"lifelab/internal/experiment"
	"lifelab/internal/input/lazy"
	"lifelab/internal/input/refusal"
	"lifelab/internal/plan"
)

const maxShards = 1_000_000

var (
	// ownFlags mean nothing without --slurm.
	ownFlags = []string{"shards", "throttle", "sbatch", "wait"}
	// submitterFlags are not handed to the tasks.
	submitterFlags = append([]string{"slurm", "db", "config", "json", "no-wal"}, ownFlags...)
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
	for _, key := range append(plan.StartKeys(), "cases", "parent-of") {
		if slices.Contains(s[key].Texts, "-") || slices.Contains(s[key].Texts, "@-") {
			return refusal.Errorf("Slurm's tasks cannot read this standard input; save it in a file")
		}
	}
	return nil
}

// A Request is a command that is to be done by Slurm.
type Request struct {
	experiment.Driver
	Work experiment.Work
	// Queued, unless nil, stores the jobs once they are in the queue.
	Queued   func(jobs string) error
	Settings config.Settings
	Verb     string
	Command
}

// A Command is what the tasks need of the command line, besides its verb and settings.
type Command struct {
	Arguments []string
	// ConfigFile is empty if none was read.
	ConfigFile string
	// Submitted hears of the jobs, before any wait for them.
	Submitted func(Submission) error
}

// An arrayPlan is work cut into shards. Its folder holds the scripts, the logs and a database for each shard.
type arrayPlan struct {
	Request
	folder string
	shards int64
	// opening is the words that each task's command starts with.
	opening []string
	// throttle is the most tasks that may run at once, or 0.
	throttle int64
	options  []string
	self     string
}

func newPlan(request Request) (*arrayPlan, error) {
	work, err := request.Work.Delegate(request.Driver)
	if err != nil {
		return nil, err
	}
	settings := maps.Clone(request.Settings)
	maps.Copy(settings, work.Pinned)
	// The tasks record into files of their own, which lack the runs and rules that a start may refer to.
	source := cmp.Or(settings["source-db"].Text(), request.DB.Path())
	settings["source-db"] = config.Value{Texts: []string{source}, Layer: config.Flag}
	request.Settings = settings

	p := &arrayPlan{Request: request, opening: slices.Concat([]string{request.Verb}, work.Flags, request.Arguments)}
	var errShards, errThrottle, errSelf error
	options, throttle := p.withoutArray(settings["sbatch"])
	if settings["throttle"].Layer >= throttle.Layer {
		throttle = settings["throttle"]
	}
	p.options = options
	p.shards, errShards = settings["shards"].Whole(0, 1, maxShards)
	p.throttle, errThrottle = throttle.Whole(0, 1, maxShards)
	p.self, errSelf = os.Executable()
	sum := sha256.Sum256([]byte(work.Identity))
	p.folder = filepath.Join(p.DB.Path()+"-slurm", fmt.Sprintf("%s-%x-%d", p.Verb, sum[:4], p.shards))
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

// configCopy is the tasks' own config, so that the original may be edited while they queue.
func (p *arrayPlan) configCopy() string { return p.in("config.yaml") }

// taskCommand lacks only --shard and --db.
func (p *arrayPlan) taskCommand() []string {
	words := append([]string{p.self}, p.opening...)
	words = append(words, "--config="+p.configCopy(), "--slurm=false", "--no-wal")
	for _, name := range slices.Sorted(maps.Keys(p.Settings)) {
		value := p.Settings[name]
		if value.Layer != config.Flag || slices.Contains(submitterFlags, name) {
			continue
		}
		for _, text := range value.Texts {
			words = append(words, "--"+name+"="+text)
		}
	}
	return words
}

func (p *arrayPlan) mergeCommand(shards []int64) []string {
	noWAL := fmt.Sprint("--no-wal=", p.Settings["no-wal"].On())
	words := []string{p.self, "merge", "--config=" + p.configCopy(), "--db=" + p.DB.Path(), noWAL}
	for _, shard := range shards {
		words = append(words, p.shardFile(shard))
	}
	return words
}
