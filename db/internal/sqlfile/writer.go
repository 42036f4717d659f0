package sqlfile

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"net/url"
	"sync"
	"time"

	"modernc.org/sqlite"

	"lifelab/db/internal/capi"
)

// A writer is the one connection to SQLite that changes the file. All but its turn belong to whoever has that.
type writer struct {
	Reader
	turn chan struct{}
	pool *sql.DB
	conn *sql.Conn
	// begin is the script that starts a transaction.
	begin    string
	held     time.Duration // since it last stood aside
	logLimit int64
	folding  sync.Mutex
	fileWatch
}

// A Tx is a write transaction, and can read what it has written.
type Tx struct{ *writer }

// Write runs body in a transaction, and stores all that it did, or nothing if it fails or panics.
// It waits for other writes for as long as ctx lasts, but tries once even if ctx has ended.
func (f *File) Write(ctx context.Context, body func(Tx) error) error {
	return f.use(ctx, f.options.Create, func() error {
		if f.obstacle != nil {
			return f.obstacle
		}
		w := f.writer
		if err := w.takeTurn(ctx); err != nil {
			return err
		}
		defer w.endTurn()
		if err := w.checkInPlace(); err != nil {
			return err
		}
		w.watching.Do(w.watch)
		began := time.Now()
		if err := w.transact(ctx, func() error { return body(Tx{w}) }); err != nil {
			return cmp.Or(w.checkInPlace(), f.explain(err))
		}
		w.wrote = true
		if time.Since(began) > longWrite {
			w.foldBehind()
		}
		return nil
	})
}

// Exec runs a statement, and returns how many rows it has changed and the id of the row last inserted.
func (tx Tx) Exec(query string, args ...any) (rows, id int64, err error) {
	statement, err := tx.statement(query)
	if err != nil {
		return 0, 0, err
	}
	result, err := statement.ExecContext(tx.ctx, args...)
	if err != nil {
		return 0, 0, err
	}
	rows, errRows := result.RowsAffected()
	id, errID := result.LastInsertId()
	return rows, id, cmp.Or(errRows, errID)
}

func (f *File) openWriter(ctx context.Context) (*writer, error) {
	// Foreign keys are declared for other tools, but not enforced: checking costs a quarter of the speed of recording.
	pool := f.pool(new(sqlite.Driver), url.Values{"mode": {"rw"}, "_synchronous": {"FULL"}}, capi.Handle.AddQuads)
	w := &writer{turn: make(chan struct{}, 1), pool: pool, begin: "BEGIN IMMEDIATE", logLimit: logLimit}
	w.Reader = f.newReader(context.WithoutCancel(ctx), nil)
	err := f.await(ctx, func() (err error) {
		w.conn, err = w.pool.Conn(w.ctx)
		return err
	})
	if err != nil {
		return nil, errors.Join(err, w.pool.Close())
	}
	w.statements.prepare = w.conn.PrepareContext
	if err := w.setUp(ctx); err != nil {
		return nil, errors.Join(err, w.close())
	}
	return w, nil
}

func (w *writer) setUp(ctx context.Context) error {
	// Only a new file heeds the page size. Rows go in some 8% faster than with the default of 4096.
	// SQLite folds the log in and writes over it at half of logLimit, which is quicker than growing it again.
	const settings = "PRAGMA page_size = 16384; PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 512"
	if err := w.retry(ctx, settings); err != nil {
		return err
	}
	// The schema goes in before WAL is chosen, so that the main file's header always shows whose it is.
	if err := w.migrate(ctx, schemaSteps); err != nil {
		return err
	}
	return w.setUpJournal(ctx)
}

func (w *writer) close() error {
	w.statements.close()
	return errors.Join(w.conn.Close(), w.pool.Close())
}

// takeTurn waits for this process's other writes. It takes a free turn even if ctx has ended.
func (w *writer) takeTurn(ctx context.Context) error {
	if w.takeFreeTurn() {
		return nil
	}
	select {
	case w.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *writer) takeFreeTurn() bool {
	select {
	case w.turn <- struct{}{}:
		return true
	default:
		return false
	}
}

func (w *writer) endTurn() { <-w.turn }

func (w *writer) script(statements string) error {
	_, err := w.conn.ExecContext(w.ctx, statements)
	return err
}

// retry runs a script that needs a lock until it has it.
func (w *writer) retry(ctx context.Context, script string) error {
	knock := w.file.knocking()
	return w.file.await(ctx, func() error {
		knock()
		return w.script(script)
	})
}

func (w *writer) transact(ctx context.Context, body func() error) error {
	if w.held > turn {
		w.held = 0
		time.Sleep(2 * pollInterval)
	}
	w.limitLog(ctx)
	if err := w.retry(ctx, w.begin); err != nil {
		return err
	}
	began, committed := time.Now(), false
	defer func() {
		if !committed {
			_ = w.script("ROLLBACK") // a full disk has rolled back already
		}
		w.held += time.Since(began)
	}()
	if err := body(); err != nil {
		return err
	}
	err := w.retry(ctx, "COMMIT")
	committed = err == nil
	return err
}
