// Package experiment drives work of any kind that is too much for one run: it shares it among jobs and shards,
// commits it in batches, and reports its progress and failures.
//
// A kind of experiment is a package of its own. Its [Work] cuts what a command asks for into the pieces of a [Pass],
// and its [Kind] has the rules for merging and correcting its tables.
package experiment

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/config/start"
	"lifelab/internal/run"
)

// Work is what one command asks for.
type Work interface {
	// Size says how much falls to a shard, whatever is stored.
	Size(Shard) Size
	// Do stores what is missing of a shard, and redoes what is outdated. A part that fails stops no other.
	Do(context.Context, Driver, Shard) (Tally, error)
	// Missing returns nil if a shard is all stored, having made it part of this experiment.
	Missing(context.Context, Driver, Shard) (Copier, error)
}

// A Size is what a dry run reports.
type Size struct {
	// Name is empty for work that needs none.
	Name string
	// Parts counts what may fail on its own, and Part is the word for that: run, search or rule.
	Part  string
	Parts int64
	// Total counts what a [Tally] does: runs, soups or rules.
	Total int64
	// Rows and Bytes are about what a sweep stores, or the most if AtMost.
	Rows, Bytes float64
	AtMost      bool
}

// Admit refuses work that cannot be done here, before anything is stored. Only work that may take much room can tell.
func (c Command) Admit(d Driver, shard Shard) error {
	if bulky, tells := c.Work.(interface{ Admit(Driver, Shard) error }); tells {
		return bulky.Admit(d, shard)
	}
	return nil
}

// A Copier gives a shard's file what the main database has of its work.
type Copier func(from *db.Snapshot, to *db.Tx) error

// A Kind is the experiments of one verb. The functions after Remove may be nil, if there is nothing to do.
type Kind struct {
	Name string
	// Unit is what its total counts, such as "soup".
	Unit string
	// Keys are the settings that New reads, and that are stored.
	Keys []string
	// New touches no database, but to find what a start refers to. The name is empty if none was given.
	New func(settings config.Settings, name string, starts *start.Resolver) (Work, error)
	// Total counts what a name's commands and results come to together, and stores whatever else its case in the
	// view experiments needs. The works are of this kind, in the order that they were given.
	Total  func(ctx context.Context, tx *db.Tx, name string, works []Work) (int64, error)
	Former Former
	// Claims lays out what is stored of an experiment, to be checked.
	Claims func(context.Context, Driver, *db.Snapshot, Stored) (Claims, error)
	// Merge brings what a file has under a name in the kind's tables, or with no name all but the runs.
	Merge func(ctx context.Context, t *Transfer, name string) ([]Merged, error)
	// Remove deletes the results that no other experiment has, and fills the removal in.
	Remove func(tx *db.Tx, r *Removal, keepRuns bool) error
	// Summarise is nil for a kind that is presented in a way of its own.
	Summarise func(database *db.DB, name string) (Summary, error)
	// Nameless lists the ids of results that were asked for under no name. The functions above take one as a name.
	Nameless func(*db.DB) ([]string, error)
	// Reconcile is called once in a merge that brought any, when all of its files are in.
	Reconcile func(*db.Tx) error
	// Complete does the work that a committed merge has left.
	Complete func(context.Context, Driver, []Merged) error
	// Correct does again whatever an earlier lab may have got wrong, and reports whether there was any.
	Correct func(context.Context, Driver) (bool, error)
}

// Merged says what a merge made of a run or an experiment.
type Merged struct {
	// From is its id in the file that it came from.
	From int64
	db.Imported
	// Name stands for one that has no id, and Added counts the parts that were new to that.
	Name  string
	Added int64
}

// A Removal says what went with a run or an experiment.
type Removal struct {
	db.Topic
	// Had counts an experiment's runs, soups or rules, and Gone those that were deleted with it.
	Had, Gone int64
	// Within are other experiments, which it was part of.
	Within []db.Topic

	// These are what was deleted, as far as it is of their type.
	Run      db.Run
	Sweep    db.StoredSweep
	Searches []db.StoredSearch
	// Kept are the searches that have only lost a name.
	Kept []db.StoredSearch
}

// RemoveAll makes a kind's Remove of a function that deletes all that is under a name, and counts it.
func RemoveAll(remove func(tx *db.Tx, name string) (int64, error)) func(*db.Tx, *Removal, bool) error {
	return func(tx *db.Tx, r *Removal, _ bool) (err error) {
		r.Had, err = remove(tx, r.Name)
		r.Gone = r.Had
		return err
	}
}

// A Driver is what an experiment works with.
type Driver struct {
	*run.Lab
	// Jobs is the most pieces to work on at a time, or 0 for one a thread.
	Jobs int
	// Solver, unless empty, is the SAT solver that this user has named.
	Solver string
	// Bar, unless nil, is called as each stage of the work begins.
	Bar func() Bar
	// Hint spells a command on the same database, for a message.
	Hint func(words ...string) string

	// name is that of the experiment in hand, if it has one.
	name string
	// trial, unless 0, numbers a trial that may be cut short.
	trial int64
	// partway, unless nil, hears what share of a long piece is done.
	partway func(share float64)
}

// A Bar shows how far a stage has got.
type Bar interface {
	Show(done, total int64, describe func() string)
	Close()
}

type noBar struct{}

func (noBar) Show(_, _ int64, _ func() string) {}
func (noBar) Close()                           {}

// CarryOn says how to go on after an interruption.
func (d Driver) CarryOn() string {
	if d.name == "" {
		return "the same command carries on"
	}
	return "the same command carries on, and so does `" + d.Hint("resume", d.name) + "`"
}

// NewBar begins a stage.
func (d Driver) NewBar() Bar {
	if d.Bar == nil {
		return noBar{}
	}
	return d.Bar()
}

// Name names an experiment after its definition, unless it has been given a name.
func Name(given, kind, definition string) string {
	sum := sha256.Sum256([]byte(definition))
	return cmp.Or(given, fmt.Sprintf("%s-%x", kind, sum[:3]))
}
