package sqlfile

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"runtime"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"lifelab/internal/input/refusal"
	"lifelab/internal/sys/host"
)

// A connection is a [File]'s hold on what is on disk.
type connection struct {
	disk *admission
	// obstacle says why the file cannot be written to, and there is a writer only without one.
	obstacle error
	writer   *writer
	readers  *sql.DB
	// reading is how the readers open the file.
	reading  url.Values
	standIns StandIns
	// frozen is set for a file that is read without locks, and must therefore stay as it is here.
	frozen fs.FileInfo
}

// use connects, and keeps Close waiting while it does something.
func (f *File) use(ctx context.Context, create bool, do func() error) error {
	if err := f.enter(ctx, create); err != nil {
		return err
	}
	defer f.users.Done()
	return do()
}

func (f *File) enter(ctx context.Context, create bool) error {
	f.connecting.Lock()
	defer f.connecting.Unlock()
	err := f.connect(ctx, create)
	if err == nil {
		f.users.Add(1)
	}
	return err
}

// connect opens the file, if that is still to do.
func (f *File) connect(ctx context.Context, create bool) error {
	if f.closing {
		return f.closedError()
	}
	if f.disk != nil {
		return nil
	}
	err := f.await(ctx, func() (err error) {
		f.disk, err = admit(f.name, f.path, create)
		return err
	})
	if err != nil {
		return err
	}
	if err = f.open(ctx); err != nil {
		err = errors.Join(f.explain(err), f.disconnect())
		f.connection = connection{}
	}
	return err
}

// open does as much as the file, its folder and its disk allow.
func (f *File) open(ctx context.Context) error {
	f.obstacle = f.disk.obstacle
	if f.obstacle == nil {
		err := f.openWritable(ctx)
		if !failedToWrite(err) || f.options.Create {
			return err
		}
		f.obstacle = f.explain(err)
	}
	// A reader must not be the one to make the log and its index: they would be its own, and shut the owner out.
	if path := f.path; !f.disk.logged || exists(path+logSuffix) && exists(path+indexSuffix) {
		err := f.openReaders(ctx, url.Values{"mode": {"ro"}})
		if !failedToWrite(err) || !f.disk.logged {
			return err
		}
	}
	return f.openFrozen(ctx)
}

// failedToWrite is true of the errors that a read gives if SQLite cannot make the files beside the database.
func failedToWrite(err error) bool {
	switch resultCode(err) {
	case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY:
		return true
	}
	return false
}

func (f *File) openWritable(ctx context.Context) (err error) {
	if f.options.ReadOnly || f.options.KeepFormat && f.disk.isOlder() {
		f.obstacle = refusal.Errorf("%s was opened only to be read", f.name)
	} else if err = f.awaitOlderWriters(ctx); err == nil {
		f.writer, err = f.openSteadyWriter(ctx)
	}
	if err != nil {
		return err
	}
	// These change no row, but may fold the log in, or undo what a killed writer left half done.
	return f.openReaders(ctx, url.Values{"mode": {"rw"}})
}

// openFrozen reads a file in WAL mode without the index that processes share, and so without locks.
func (f *File) openFrozen(ctx context.Context) (err error) {
	f.frozen, err = f.disk.Stat()
	if err != nil {
		return err
	}
	if sizeOf(f.path+logSuffix) == 0 {
		return f.openReaders(ctx, url.Values{"mode": {"ro"}, "immutable": {"1"}})
	}
	// A crash has left commits in the log. A connection that believes itself alone indexes them in its own memory.
	unlocked := "unix-none"
	if runtime.GOOS == "windows" {
		unlocked = "win32-none"
	}
	return f.openReaders(ctx, url.Values{"mode": {"ro"}, "vfs": {unlocked}, "_pragma": {"locking_mode(EXCLUSIVE)"}})
}

func (f *File) openReaders(ctx context.Context, options url.Values) (err error) {
	f.reading = options
	if f.writer == nil {
		bare := f.pool(new(sqlite.Driver), options, nil)
		defer bare.Close()
		f.standIns, err = f.newReader(context.WithoutCancel(ctx), bare.PrepareContext).findStandIns()
	}
	if err != nil {
		return err
	}
	f.readers = f.pool(new(sqlite.Driver), options, nil)
	f.readers.SetMaxIdleConns(host.Cores() + 1)
	return nil
}

// checkUnchanged fails if what was read of a frozen file may be torn.
func (f *File) checkUnchanged() error {
	if f.frozen == nil {
		return nil
	}
	now, err := os.Stat(f.path)
	if err != nil || now.Size() != f.frozen.Size() || !now.ModTime().Equal(f.frozen.ModTime()) {
		const changed = "%s cannot be locked from here, and was changed while it was being read; give the command again"
		return fmt.Errorf(changed, f.name)
	}
	return nil
}

func (f *File) disconnect() (err error) {
	if f.readers != nil {
		err = f.readers.Close()
	}
	// The writer goes last, and folds the log into the file.
	if f.writer != nil {
		err = errors.Join(err, f.writer.close())
	}
	return errors.Join(err, f.disk.release())
}
