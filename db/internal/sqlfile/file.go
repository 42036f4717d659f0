// Package sqlfile keeps the SQLite file that a lab's processes share: its locks, its log and its format.
// It knows nothing of what the tables mean.
//
// A [File] reads through a pool of connections and writes through one other, inside [File.Write].
package sqlfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"lifelab/internal/input/refusal"
)

// Options declare what a file is opened for.
type Options struct {
	// Create lets a missing file read as empty, until the first write makes it.
	Create bool
	// Shared has a file that is created do without WAL from then on.
	Shared bool
	// ReadOnly forbids writes, and KeepFormat forbids them to a file in an older format.
	ReadOnly, KeepFormat bool
	// Notify, if set, is given a line for the user, on any goroutine.
	Notify func(note string)
	// Backfill returns a script that fills in what some migrations add, where SQL cannot work it out.
	Backfill func(r Reader, steps string) (string, error)
}

var errClosed = errors.New("closed")

// A File is one database. It is safe for concurrent use.
type File struct {
	Reader
	name    string // as given
	path    string // absolute, with links followed, so that all processes agree on the files beside it
	options Options

	// token stands for this opening of the file. Its lock is held from the first [Tx.ShowAlive].
	token string
	lock  io.Closer

	patience patience
	// lifetime ends at Close, which then waits for the users: the transactions and queries under way.
	lifetime context.Context
	end      context.CancelFunc
	users    sync.WaitGroup

	// pooled is true once the readers' pool has a connection.
	pooled atomic.Bool

	connecting sync.Mutex
	closing    bool
	connection // zero until the file is there
}

// Open refuses, untouched, a file that is not the lab's or is in a newer format, and migrates an older one if it may.
// Once ctx has ended the file still works, but waits no more than a few seconds for another process.
func Open(ctx context.Context, path string, options Options) (*File, error) {
	if path == "" {
		return nil, refusal.Errorf("the database has no name; name a file, such as lab.db")
	}
	machine, _ := os.Hostname()
	f := &File{name: path, path: resolve(path), options: options, token: newToken(machine)}
	f.patience.hurry, f.patience.notify = ctx, options.Notify
	f.lifetime, f.end = context.WithCancel(context.WithoutCancel(ctx))
	f.Reader = f.newReader(context.WithoutCancel(ctx), f.prepareRead)
	if err := f.checkOpening(ctx); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *File) checkOpening(ctx context.Context) error {
	err := f.use(ctx, false, func() error { return nil })
	switch {
	case errors.Is(err, errNoFile) && !f.options.Create:
		return refusal.Errorf("there is no database %s; record a run first, or name another with --db", f.name)
	case errors.Is(err, errNoFile):
		return f.checkFolder()
	case err == nil && f.options.Create:
		return f.obstacle
	}
	return err
}

func (f *File) checkFolder() error {
	folder := f.folder()
	if info, err := os.Stat(folder); err == nil && info.IsDir() {
		return nil
	}
	if _, err := os.Readlink(f.name); err != nil {
		folder = filepath.Dir(f.name)
	}
	return refusal.Errorf("cannot make %s: there is no folder %s; make it first", f.name, folder)
}

// Path is the file's absolute path.
func (f *File) Path() string { return f.path }

func (f *File) folder() string { return filepath.Dir(f.path) }

func (f *File) closedError() error { return fmt.Errorf("%s is %w", f.name, errClosed) }

// Close ends the queries and waits that are under way, and lets a transaction finish.
func (f *File) Close() error {
	f.end()
	f.connecting.Lock()
	connected := f.disk != nil && !f.closing
	f.closing = true
	f.connecting.Unlock()
	if !connected {
		return nil
	}
	f.users.Wait()
	f.statements.close()
	var displaced error
	if f.writer != nil {
		displaced = f.writer.finish()
		if displaced == nil && f.writer.wrote {
			f.writer.foldLast()
		}
	}
	if err := errors.Join(f.disconnect(), f.unlock()); err != nil {
		return cmp.Or(displaced, fmt.Errorf("closing %s: %w", f.name, err))
	}
	return cmp.Or(displaced, f.checkUnchanged())
}
