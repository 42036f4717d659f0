// Package lab gives a Go program what the lab command has: it reads patterns, records runs, finds any generation
// of them again, reproduces them, proves that they settle and counts what is left.
//
// A run that a program records is the one that the command would record, with the same key and rows.
// The structs here may gain fields, so write their literals with field names.
package lab

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"lifelab/internal/sys/host"

	"lifelab/db"
	"lifelab/internal/engine"
	"lifelab/internal/experiment/slurm"
	"lifelab/internal/input/refusal"
	"lifelab/internal/pattern/atlas"
	"lifelab/internal/remake"
	"lifelab/internal/run"
	"lifelab/life"
)

// Options say what stepping may use, and where starts are found. The zero value is what the command uses.
type Options struct {
	// Threads is the most threads to step on, or 0 for every core.
	Threads int
	// MaxMemory is the most bytes that cells may take, or 0 for half of the machine's memory.
	MaxMemory int64
	// Engine is a name that --engine takes, or empty to leave the choice to the lab.
	Engine string
	// Solver, unless empty, is a program that a find runs in the place of the lab's own SAT solver.
	Solver string
	// RuleDir, unless empty, is a folder of rule files.
	RuleDir string
	// SourceDB is the database that RUN@G and NAME@DIGEST refer to. A lab's is by default its own.
	SourceDB string
	// Sealed keeps starts and rules to what is built in or in SourceDB, so that no other file is read.
	Sealed bool
	// Note, unless nil, is told what the command would mention on standard error, such as how a file was read.
	Note func(string)
}

func (o Options) choice() engine.Choice { return engine.Choose(o.Engine, o.Threads, o.MaxMemory) }

// WithDefaults returns the options with this machine's threads and memory in the place of zeros.
func (o Options) WithDefaults() Options {
	choice := o.choice()
	o.Threads, o.MaxMemory = choice.Threads, choice.MaxMemory
	return o
}

func (o Options) notef(format string, args ...any) {
	if o.Note != nil {
		o.Note(fmt.Sprintf(format, args...))
	}
}

// Version is this lab's.
func Version() string { return host.Version() }

// EngineNames lists what [Options] may name.
func EngineNames() []string { return slices.Clone(engine.Names) }

// NewEngine returns the fastest engine for a setup, or the one that the options name.
func NewEngine(setup life.Setup, options Options) (life.Engine, error) {
	return options.choice().New(setup)
}

// IsRefusal reports whether an error is due to what was asked for, such as a rule that is misspelt.
// The command exits with status 2 for these.
func IsRefusal(err error) bool { return refusal.Is(err) }

// IsStorageFailure reports whether an error is the database's and not one run's, so that there is no use going on.
func IsStorageFailure(err error) bool { return run.IsStorageFailure(err) }

// A Lab is an open database, and the means to step its runs. It is safe for concurrent use.
type Lab struct {
	runs    *run.Lab
	options Options
}

// Open opens a database. In a mode that may make one, runs whose process has died are marked interrupted.
func Open(path string, mode db.Mode, options Options) (*Lab, error) {
	return OpenContext(context.Background(), path, mode, options)
}

// OpenContext is [Open] for a lab that, once ctx has ended, waits no more than a few seconds for another process.
// It can still save its work.
func OpenContext(ctx context.Context, path string, mode db.Mode, options Options) (*Lab, error) {
	database, err := db.Open(ctx, path, db.Options{
		Mode: mode, Notify: options.Note, Queued: slurm.IsQueued, BuiltIn: atlas.All,
		Recall: func(database *db.DB, e *db.Experiment) { options.recall(ctx, database, e) },
	})
	if err != nil {
		return nil, err
	}
	if mode == db.Create || mode == db.CreateShared {
		database.MarkInterrupted()
	}
	options.SourceDB = cmp.Or(options.SourceDB, path)
	return newLab(database, options), nil
}

// newLab takes a nil database for a lab that only steps.
func newLab(database *db.DB, options Options) *Lab {
	return &Lab{runs: &run.Lab{DB: database, Engine: options.choice(), Note: options.Note}, options: options}
}

// Runs is for the lab's own plots, pages and viewer.
func (l *Lab) Runs() *run.Lab { return l.runs }

// Speller is for the commands that the lab's own pages and verbs print. Their files may have so many bytes.
func (l *Lab) Speller(room int) *remake.Speller {
	return &remake.Speller{Lab: l.runs, Kinds: kinds, Room: room}
}

// Close waits for what is being written, and closes the database.
func (l *Lab) Close() error { return l.DB().Close() }

// DB returns the database, for finding runs, reading their rows and querying.
func (l *Lab) DB() *db.DB { return l.runs.DB }

// Options returns those that the lab was opened with.
func (l *Lab) Options() Options { return l.options }

// At returns any generation of a stored run, recorded or not, stepped from the checkpoint before it.
func (l *Lab) At(ctx context.Context, stored db.Run, generation int64) (life.Setup, error) {
	return l.Subject(stored).At(ctx, generation)
}
