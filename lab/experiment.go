package lab

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"os"
	"slices"
	"strings"
	"time"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/config/start"
	"lifelab/internal/experiment"
	"lifelab/internal/experiment/collide"
	"lifelab/internal/experiment/finding"
	"lifelab/internal/experiment/grid"
	"lifelab/internal/experiment/inventing"
	"lifelab/internal/experiment/search"
	"lifelab/internal/experiment/slurm"
	"lifelab/internal/experiment/survey"
	"lifelab/internal/experiment/sweep"
	"lifelab/internal/input/refusal"
	"lifelab/internal/sys/shell"
)

var kinds = []experiment.Kind{sweep.Kind, search.Kind, survey.Kind, collide.Kind, finding.Kind, inventing.Kind}

const (
	// DefaultSoups is how many soups each search settles if nothing else is said.
	DefaultSoups = search.DefaultSoups
	// DefaultSeeds is the same for the seeds of an invent.
	DefaultSeeds = inventing.DefaultSeeds
	maxJobs      = 4096
)

// SurveyEngines lists the engines that can do all of a survey's trials.
func SurveyEngines() []string { return slices.Clone(survey.Engines) }

type (
	// A Size has an experiment's Name, and the Total of its runs, soups or rules.
	Size = experiment.Size
	// A Tally counts the runs, soups or rules that were Recorded, Continued or Found, and what Failed.
	Tally = experiment.Tally
	// An Estimate has the Seconds that work would take.
	Estimate = experiment.Estimate
	// A Bar is shown how far a stage of an experiment or a merge has got, and is then closed.
	Bar = experiment.Bar
	// A PlannedRun is one of a sweep's, with its Key or the Refusal that it would meet.
	PlannedRun = sweep.Entry
	// A Submission is the jobs that Slurm has queued.
	Submission = slurm.Submission
)

// A Watcher follows an experiment or a merge, and may be left empty. What fails is told to the lab's Note.
type Watcher struct {
	// Bar is called as each stage begins.
	Bar func() Bar
	// Hint spells a command on the lab's database, for a message.
	Hint func(words ...string) string
}

// An Outcome says what an experiment needed.
type Outcome struct {
	Size
	Tally
	Took time.Duration
	// Searches are those that a search asked for, with all the soups so far of its name, or else of any.
	Searches []db.StoredSearch
	// Summary is that of a find's own questions, or of all of an invent.
	Summary Summary
}

// ErrFailed is wrapped by the error of an experiment that came to its end, though some of its parts failed.
var ErrFailed = experiment.ErrFailed

// Sweep records a run for each combination of the settings of `lab sweep`.
func (l *Lab) Sweep(ctx context.Context, settings Settings, watch Watcher) (Outcome, error) {
	return l.experiment(ctx, sweep.Kind, settings, watch)
}

// Search settles soups by the settings of `lab search`. [db.DB.Findings] reads what they left.
func (l *Lab) Search(ctx context.Context, settings Settings, watch Watcher) (Outcome, error) {
	return l.experiment(ctx, search.Kind, settings, watch)
}

// Survey tries rules by the settings of `lab survey`. [db.DB.SurveyRows] reads what it saw.
func (l *Lab) Survey(ctx context.Context, settings Settings, watch Watcher) (Outcome, error) {
	return l.experiment(ctx, survey.Kind, settings, watch)
}

// Collide records a run for each collision of two objects, by the settings of `lab collide`, where they are "pattern"
// and "add". [db.DB.Yields] reads what they made.
func (l *Lab) Collide(ctx context.Context, settings Settings, watch Watcher) (Outcome, error) {
	return l.experiment(ctx, collide.Kind, settings, watch)
}

// Invent seeks objects with their rules, by the settings of `lab invent`. The outcome's Summary has the best.
func (l *Lab) Invent(ctx context.Context, settings Settings, watch Watcher) (Outcome, error) {
	return l.experiment(ctx, inventing.Kind, settings, watch)
}

func (l *Lab) experiment(ctx context.Context, kind experiment.Kind, flags Flags, watch Watcher) (Outcome, error) {
	e, err := NewExperiment(ctx, kind.Name, flags, l.options)
	if err != nil {
		return Outcome{}, err
	}
	return l.Conduct(ctx, e, watch)
}

// An Experiment is work that has been read from its settings, and not yet begun.
type Experiment struct {
	Size

	kind     experiment.Kind
	settings config.Settings
	command  experiment.Command
	shard    experiment.Shard
	jobs     int
}

// Kinds lists the kinds of experiment, by their verbs.
func Kinds() (names []string) {
	for _, kind := range kinds {
		names = append(names, kind.Name)
	}
	return names
}

func kindCalled(name string) (experiment.Kind, error) {
	for _, kind := range kinds {
		if kind.Name == name {
			return kind, nil
		}
	}
	return experiment.Kind{}, refusal.Errorf("there is no kind of experiment called %q", name)
}

// NewExperiment reads the settings of a verb, such as "sweep". It changes no file, so it is also a dry run.
// Where the command repeats a flag, [Settings] have a value a line.
func NewExperiment(ctx context.Context, verb string, flags Flags, options Options) (*Experiment, error) {
	kind, err := kindCalled(verb)
	if err != nil {
		return nil, err
	}
	keys := slices.Concat(kind.Keys, sourceKeys, []string{"name", "shard", "jobs"})
	known := config.TextFlags()
	for _, key := range keys {
		if slices.Contains([]string{"intervals", "smallest", "all"}, key) {
			known.Bool(key, false, "")
		} else {
			known.String(key, "", "")
		}
	}
	settings, err := flags.Layered(known)
	if err != nil {
		return nil, err
	}
	if _, isProgram := flags.(Settings); isProgram {
		for key, value := range settings {
			value.Texts = strings.Split(value.Text(), "\n")
			settings[key] = value
		}
	}
	var errName error
	if settings["name"].Set() {
		errName = db.CheckName(settings["name"].Text())
	}
	shard, jobs, errShare := readShare(settings)
	if err := cmp.Or(errName, errShare, slurm.CheckFlags(settings)); err != nil {
		return nil, err
	}
	starts := options.resolver(ctx, settings, os.Stdin)
	if !settings["slurm"].On() && !settings["dry-run"].On() { // this machine is to do the work
		starts.Runnable = func(s start.Start) error { return newLab(nil, options).runs.CheckEngine(s.Plan) }
	}
	command, err := kind.Read(settings, settings["name"].Text(), starts)
	if err != nil {
		return nil, err
	}
	return &Experiment{command.Size(shard), kind, settings, command, shard, jobs}, nil
}

// Runs yields those of a sweep, in the order that they would be begun.
func (e *Experiment) Runs() iter.Seq[PlannedRun] {
	if s, isSweep := e.command.Work.(*sweep.Sweep); isSweep {
		return s.Entries(e.shard)
	}
	return func(func(PlannedRun) bool) {}
}

// Time estimates how long it would take here, by doing a second or two of it in a temporary file.
func (e *Experiment) Time(ctx context.Context, options Options) (Estimate, error) {
	return experiment.Time(ctx, e.command.Work, e.shard, options.choice(), e.jobs)
}

// FlagsOf spells those of each command that is known to have been given under an experiment's name.
func FlagsOf(database *db.DB, e db.Experiment) ([]string, error) {
	kind, _ := kindCalled(e.Kind)
	if !e.Planned && kind.Former.Flags != nil {
		return kind.Former.Flags(database, e.Name)
	}
	stored, err := database.CommandSettings(e.Kind, e.Name)
	var flags []string
	for _, text := range stored {
		settings, _ := experiment.Settings(db.Command{Settings: text}) // resume and reproduce report damage
		flags = append(flags, grid.Spell(settings, kind.Keys...))
	}
	return flags, err
}

func (l *Lab) driver(watch Watcher, jobs int) experiment.Driver {
	if watch.Hint == nil {
		watch.Hint = func(words ...string) string {
			return shell.Join(slices.Concat([]string{"lab"}, words, []string{"--db", l.DB().Path()})...)
		}
	}
	return experiment.Driver{Lab: l.runs, Jobs: jobs, Solver: l.options.Solver, Bar: watch.Bar, Hint: watch.Hint}
}

// Conduct stores an experiment whole, and does what the database lacks of it. If it is cancelled, the work so far
// is kept.
func (l *Lab) Conduct(ctx context.Context, e *Experiment, watch Watcher) (o Outcome, err error) {
	began := time.Now()
	l.adopt(ctx, e.kind, e.Name)
	o.Tally, err = e.kind.Conduct(ctx, l.driver(watch, e.jobs), e.command, e.shard)
	o.Size, o.Took = e.Size, time.Since(began)
	if err != nil && !errors.Is(err, ErrFailed) {
		return o, err
	}
	var unread error
	switch work := e.command.Work.(type) {
	case *search.Series:
		o.Searches, unread = work.Results(l.DB())
	case experiment.Summariser:
		o.Summary, unread = work.Summarise(l.DB())
	default:
		if e.kind.Summarise != nil {
			o.Summary, unread = e.kind.Summarise(l.DB(), e.Name)
		}
	}
	return o, cmp.Or(unread, err)
}

// Submit has Slurm do an experiment, and tells of the jobs before any wait for them.
// It is for the lab command alone, as the tasks run this executable.
func (l *Lab) Submit(ctx context.Context, e *Experiment, submitted func(Submission) error, watch Watcher) error {
	l.adopt(ctx, e.kind, e.Name)
	store := func(s Submission) error {
		ctx := context.WithoutCancel(ctx)
		err := l.DB().Write(ctx, func(tx *db.Tx) error {
			if e.Name == "" {
				return nil
			}
			err := e.kind.Store(ctx, tx, e.command, experiment.Whole, l.runs.Engine.MaxMemory)
			return cmp.Or(err, tx.Queue(e.kind.Name, e.Name, s.String()))
		})
		return cmp.Or(err, submitted(s))
	}
	return slurm.Submit(ctx, slurm.Request{
		Driver: l.driver(watch, 0), Command: e.command, Kind: e.kind.Name, Settings: e.settings, Submitted: store,
	})
}

// TaskExperiment reads the one that [Lab.Submit] has left in a file. Of the flags it heeds the shard and the jobs.
func TaskExperiment(path string, flags Flags, options Options) (*Experiment, error) {
	task, errTask := experiment.ReadTask(path)
	kind, errKind := kindCalled(task.Kind)
	shard, jobs, errShare := readShare(flags)
	if err := cmp.Or(errTask, errKind, errShare); err != nil {
		return nil, err
	}
	works, err := kind.Works([]db.Command{task.Stored}, task.Name, options.WithDefaults().MaxMemory)
	if err != nil {
		return nil, err
	}
	command := experiment.Command{Work: works[0], Stored: task.Stored}
	return &Experiment{command.Size(shard), kind, nil, command, shard, jobs}, nil
}

// readShare reads which part of the work to do, and how much of that at a time.
func readShare(flags Flags) (shard experiment.Shard, jobs int, _ error) {
	settings, err := flags.Layered(config.TextFlags("jobs", "shard"))
	shard, errShard := experiment.ParseShard(settings["shard"])
	count, errJobs := settings["jobs"].Whole(0, 0, maxJobs)
	return shard, int(count), cmp.Or(err, errShard, errJobs)
}

// Kind is the experiment's verb.
func (e *Experiment) Kind() string { return e.kind.Name }

// CorrectExperiments does again what an earlier lab may have got wrong in any, and reports whether there was some.
func (l *Lab) CorrectExperiments(ctx context.Context, watch Watcher) (redone bool, _ error) {
	for _, kind := range kinds {
		if kind.Correct == nil {
			continue
		}
		some, err := kind.Correct(ctx, l.driver(watch, 0))
		if err != nil {
			return false, err
		}
		redone = redone || some
	}
	return redone, l.DB().Write(ctx, (*db.Tx).DropUnusedObjects)
}

// OfRuns reports whether a kind of experiment is a set of runs.
func OfRuns(kind string) bool { return Unit(kind) == sweep.Kind.Unit }

// Unit is what the total of a kind of experiment counts, such as "soup".
func Unit(kind string) string {
	known, _ := kindCalled(kind)
	return cmp.Or(known.Unit, "part")
}
