package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"lifelab/internal/input/refusal"
	"lifelab/internal/sys/host"
)

// A connection is a database's hold on its file.
type connection struct {
	db   *DB
	file *admission
	// obstacle says why the file cannot be written to, and there is a writer only without one.
	obstacle error
	writer   *writer
	readers  *sql.DB
	// reading is how the readers open the file.
	reading  url.Values
	standIns standIns
	// frozen is set for a file that is read without locks, and must therefore stay as it is here.
	frozen fs.FileInfo
}

// connect opens the file, if that is still to do.
func (d *DB) connect(ctx context.Context, create bool) (*connection, error) {
	d.connecting.Lock()
	defer d.connecting.Unlock()
	return d.connectLocked(ctx, create)
}

func (d *DB) connectLocked(ctx context.Context, create bool) (*connection, error) {
	if d.ended.Load() {
		return nil, d.closedError()
	}
	if d.connection != nil {
		return d.connection, nil
	}
	c := &connection{db: d}
	err := d.await(ctx, func() (err error) {
		c.file, err = admit(d.name, d.path, create)
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := c.open(ctx); err != nil {
		return nil, errors.Join(d.explain(err), c.close())
	}
	d.connection = c
	return c, nil
}

func (d *DB) prepareRead(ctx context.Context, query string) (*sql.Stmt, error) {
	c, err := d.connect(ctx, false)
	if err != nil {
		return nil, err
	}
	return c.readers.PrepareContext(ctx, query)
}

// open does as much as the file, its folder and its disk allow.
func (c *connection) open(ctx context.Context) error {
	c.obstacle = c.file.obstacle
	if c.obstacle == nil {
		err := c.openWritable(ctx)
		if !failedToWrite(err) || c.db.mode.creates() {
			return err
		}
		c.obstacle = c.db.explain(err)
	}
	// A reader must not be the one to make the log and its index: they would be its own, and shut the owner out.
	if path := c.db.path; !c.file.logged || exists(path+logSuffix) && exists(path+indexSuffix) {
		err := c.openReaders(ctx, url.Values{"mode": {"ro"}})
		if !failedToWrite(err) || !c.file.logged {
			return err
		}
	}
	return c.openFrozen(ctx)
}

// failedToWrite is true of the errors that a read gives if SQLite cannot make the files beside the database.
func failedToWrite(err error) bool {
	switch resultCode(err) {
	case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY:
		return true
	}
	return false
}

func (c *connection) openWritable(ctx context.Context) (err error) {
	if c.db.mode == ReadOnly || c.db.mode == Browse && c.file.isOlder() {
		c.obstacle = refusal.Errorf("%s was opened only to be read", c.db.name)
	} else if err = c.awaitOlderWriters(ctx); err == nil {
		c.writer, err = c.openSteadyWriter(ctx)
	}
	if err != nil {
		return err
	}
	// These change nothing, but may have to undo what a killed writer left half done.
	return c.openReaders(ctx, url.Values{"mode": {"rw"}})
}

// openFrozen reads a file in WAL mode without the index that processes share, and so without locks.
func (c *connection) openFrozen(ctx context.Context) (err error) {
	c.frozen, err = c.file.Stat()
	if err != nil {
		return err
	}
	if sizeOf(c.db.path+logSuffix) == 0 {
		return c.openReaders(ctx, url.Values{"mode": {"ro"}, "immutable": {"1"}})
	}
	// A crash has left commits in the log. A connection that believes itself alone indexes them in its own memory.
	unlocked := "unix-none"
	if runtime.GOOS == "windows" {
		unlocked = "win32-none"
	}
	return c.openReaders(ctx, url.Values{"mode": {"ro"}, "vfs": {unlocked}, "_pragma": {"locking_mode(EXCLUSIVE)"}})
}

func (c *connection) openReaders(ctx context.Context, options url.Values) (err error) {
	c.reading = options
	if c.writer == nil {
		c.standIns, err = c.examine(ctx)
	}
	if err != nil {
		return err
	}
	c.readers = sql.OpenDB(c.connector(new(sqlite.Driver), options))
	c.readers.SetMaxIdleConns(host.Cores() + 1)
	return nil
}

// examine reads the format of a file that no writer has brought up to date. Its header may lag behind its log.
func (c *connection) examine(ctx context.Context) (standIns, error) {
	pool := sql.OpenDB(c.connector(new(sqlite.Driver), c.reading))
	defer pool.Close()
	v := &view{db: c.db, ctx: context.WithoutCancel(ctx), statements: &statements{prepare: pool.PrepareContext}}
	format, err := v.format()
	if err != nil {
		return standIns{}, err
	}
	if err := checkFormat(c.db.name, format, len(schemaSteps)); err != nil {
		return standIns{}, err
	}
	return v.findStandIns()
}

// checkUnchanged fails if what was read of a frozen file may be torn.
func (c *connection) checkUnchanged() error {
	if c.frozen == nil {
		return nil
	}
	now, err := os.Stat(c.db.path)
	if err != nil || now.Size() != c.frozen.Size() || !now.ModTime().Equal(c.frozen.ModTime()) {
		const changed = "%s cannot be locked from here, and was changed while it was being read; give the command again"
		return fmt.Errorf(changed, c.db.name)
	}
	return nil
}

func (c *connection) folder() string { return filepath.Dir(c.db.path) }

func (c *connection) close() (err error) {
	if c.readers != nil {
		err = c.readers.Close()
	}
	// The writer goes last, and folds the log into the file.
	if c.writer != nil {
		err = errors.Join(err, c.writer.close())
	}
	return errors.Join(err, c.file.release())
}
