// Package db holds all of the lab's SQL. It knows rules, worlds and tallies, but nothing of engines.
//
// A [DB] reads through a pool of connections and writes through one other, inside [DB.Write].
// Any number of processes may share a file.
//
// To record, resume or reproduce a run, or to fetch its cells, use [lifelab/lab]. The methods of [Tx] are
// the protocol beneath it: they check that what they are given is whole, but cannot tell whether it is true.
package db

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"lifelab/internal/input/refusal"
)

// A Mode says what a database is opened for.
type Mode int

const (
	// Existing opens a file that must be there, and which may be read-only.
	Existing Mode = iota
	// Create opens a file for recording. A missing one reads as empty, and is made by the first write.
	Create
	// CreateShared is Create for a file that other machines will open: it does without WAL from
	// then on, as Create does only where it recognises a network file system.
	CreateShared
	// ReadOnly is Existing without writes, and leaves an older format as it is.
	ReadOnly
	// Browse is Existing for a file in the newest format, and ReadOnly for an older one.
	Browse
)

func (m Mode) creates() bool { return m == Create || m == CreateShared }

// Options say how to open a database.
type Options struct {
	Mode Mode
	// Notify, if set, is given a line for the user when a wait for another process grows long.
	// It may be called on any goroutine.
	Notify func(note string)
}

// errClosed is wrapped by the error for using a [DB] after Close, or a [Tx] or [Snapshot] after its function.
var errClosed = errors.New("closed")

// A DB is one lab database. It is safe for concurrent use.
type DB struct {
	view
	name string // as given
	path string // absolute, with links followed, so that all processes agree on the files beside it
	mode Mode
	self invocation

	// ruleFiles has the law of each that has been read, by its spelling. A large one takes a second to compile.
	ruleFiles sync.Map

	patience patience
	// lifetime ends at Close, which then waits for the users: the transactions and queries under way.
	lifetime context.Context
	end      context.CancelFunc
	users    sync.WaitGroup

	connecting sync.Mutex
	connection *connection // nil until the file is there
}

// Open opens a database. If the mode and the file allow it to be written to, one in an older format
// is brought up to date, once no other process is writing to it.
// A file that is not the lab's, or is in a newer format, is refused untouched.
//
// The database still works after ctx has ended, so that an interrupted program can save its work,
// but from then on it waits no more than a few seconds for another process.
func Open(ctx context.Context, path string, options Options) (*DB, error) {
	switch {
	case path == "":
		return nil, refusal.Errorf("the database has no name; name a file, such as lab.db")
	case options.Mode < Existing || options.Mode > Browse:
		return nil, fmt.Errorf("cannot open %s: there is no mode %d", path, options.Mode)
	}
	d := &DB{name: path, path: resolve(path), mode: options.Mode, self: newInvocation()}
	d.patience.hurry, d.patience.notify = ctx, options.Notify
	d.lifetime, d.end = context.WithCancel(context.WithoutCancel(ctx))
	d.view = view{db: d, ctx: context.WithoutCancel(ctx), statements: &statements{prepare: d.prepareRead}}
	if err := d.checkOpening(ctx); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func (d *DB) checkOpening(ctx context.Context) error {
	c, err := d.connect(ctx, false)
	switch {
	case errors.Is(err, errNoFile) && !d.mode.creates():
		return refusal.Errorf("there is no database %s; record a run first, or name another with --db", d.name)
	case errors.Is(err, errNoFile):
		return d.checkFolder()
	case err == nil && d.mode.creates():
		return c.obstacle
	}
	return err
}

func (d *DB) checkFolder() error {
	folder := filepath.Dir(d.path)
	if info, err := os.Stat(folder); err == nil && info.IsDir() {
		return nil
	}
	if _, err := os.Readlink(d.name); err != nil {
		folder = filepath.Dir(d.name)
	}
	return refusal.Errorf("cannot make %s: there is no folder %s; make it first", d.name, folder)
}

// Path is the file's absolute path.
func (d *DB) Path() string { return d.path }

// use connects, and keeps Close waiting until the caller has called users.Done.
func (d *DB) use(ctx context.Context, create bool) (*connection, error) {
	d.connecting.Lock()
	defer d.connecting.Unlock()
	c, err := d.connectLocked(ctx, create)
	if err == nil {
		d.users.Add(1)
	}
	return c, err
}

func (d *DB) closedError() error { return fmt.Errorf("%s is %w", d.name, errClosed) }

// Close ends the queries and waits that are under way, and lets a transaction finish.
// It leaves the whole database in its one file, unless another process still has it open.
func (d *DB) Close() error {
	d.ended.Store(true)
	d.end()
	d.connecting.Lock()
	c := d.connection
	d.connection = nil
	d.connecting.Unlock()
	if c == nil {
		return nil
	}
	d.users.Wait()
	d.statements.close()
	var displaced error
	if c.writer != nil {
		displaced = c.writer.finish()
	}
	if err := errors.Join(c.close(), d.self.end()); err != nil {
		return cmp.Or(displaced, fmt.Errorf("closing %s: %w", d.name, err))
	}
	return cmp.Or(displaced, c.checkUnchanged())
}
