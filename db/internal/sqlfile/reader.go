package sqlfile

import (
	"context"
	"database/sql"
	"errors"
	"sync"
)

// A Reader runs the lab's own reads. A file that has not been made yet has no rows.
type Reader struct {
	file *File
	// ctx goes with each of its statements.
	ctx        context.Context
	statements *statements
}

// A preparer is the PrepareContext of a pool, a connection or a transaction.
type preparer func(ctx context.Context, query string) (*sql.Stmt, error)

// statements are prepared once each.
type statements struct {
	prepare preparer
	byQuery sync.Map
}

// values are a statement's arguments, or the places that a row is scanned into.
type values = []any

func (f *File) newReader(ctx context.Context, prepare preparer) Reader {
	return Reader{file: f, ctx: ctx, statements: &statements{prepare: prepare}}
}

func (f *File) prepareRead(ctx context.Context, query string) (statement *sql.Stmt, err error) {
	err = f.use(ctx, false, func() error {
		f.pooled.Store(true)
		statement, err = f.readers.PrepareContext(ctx, query)
		return err
	})
	return statement, err
}

// Snapshot calls read with the file as it is at its first read. They all fail once ctx has ended.
func (f *File) Snapshot(ctx context.Context, read func(Reader) error) error {
	err := f.use(ctx, false, func() error {
		var tx *sql.Tx
		err := f.await(ctx, func() (err error) {
			tx, err = f.readers.BeginTx(context.WithoutCancel(ctx), &sql.TxOptions{ReadOnly: true})
			return err
		})
		if err != nil {
			return f.explain(err)
		}
		defer func() { _ = tx.Rollback() }() // it has written nothing
		return errors.Join(read(f.newReader(ctx, tx.PrepareContext)), f.checkUnchanged())
	})
	if errors.Is(err, errNoFile) {
		return read(f.newReader(ctx, func(context.Context, string) (*sql.Stmt, error) { return nil, errNoFile }))
	}
	return err
}

func (r Reader) statement(query string) (*sql.Stmt, error) {
	if known, ok := r.statements.byQuery.Load(query); ok {
		return known.(*sql.Stmt), nil
	}
	statement, err := r.statements.prepare(r.ctx, query)
	if err != nil {
		return nil, err
	}
	known, lost := r.statements.byQuery.LoadOrStore(query, statement)
	if lost {
		_ = statement.Close() // it was never run
	}
	return known.(*sql.Stmt), nil
}

func (s *statements) close() {
	for _, statement := range s.byQuery.Range {
		_ = statement.(*sql.Stmt).Close() // closing its connection reports any fault
	}
	s.byQuery.Clear()
}

// Each scans every row into the same places, calling visit after each.
func (r Reader) Each(query string, args, into values, visit func() error) error {
	// A query has its lock, and its first row, when it returns.
	var rows *sql.Rows
	err := r.file.await(r.ctx, func() error {
		statement, err := r.statement(query)
		if err == nil {
			rows, err = statement.QueryContext(r.ctx, args...) //nolint:rowserrcheck // that is done below
		}
		return err
	})
	if errors.Is(err, errNoFile) {
		return nil
	} else if err != nil {
		return r.file.explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return r.file.explain(rows.Err())
}

// gather is Each for a visit that does not use the file. A program that never reads while it writes then needs only
// the writer's connection, and opening another would be much of a short command's time.
func (r Reader) gather(query string, args, into values, visit func()) error {
	each := func(r Reader) error {
		return r.Each(query, args, into, func() error {
			visit()
			return nil
		})
	}
	f := r.file
	if r.statements != f.statements || f.pooled.Load() {
		return each(r)
	}
	err := f.use(r.ctx, false, func() error {
		if f.writer != nil && f.writer.takeFreeTurn() {
			defer f.writer.endTurn()
			r.statements = f.writer.statements
		}
		return each(r)
	})
	if errors.Is(err, errNoFile) {
		return nil
	}
	return err
}

// One scans the only row, if there is one.
func (r Reader) One(query string, args, into values) (found bool, err error) {
	err = r.gather(query, args, into, func() { found = true })
	return found, err
}

// List returns a copy of row after each has been scanned into its fields. With an error it returns none.
func List[T any](r Reader, query string, args values, row *T, fields values) (all []T, err error) {
	err = r.gather(query, args, fields, func() { all = append(all, *row) })
	if err != nil {
		return nil, err
	}
	return all, nil
}

// Column is [List] for a query of one column.
func Column[T any](r Reader, query string, args ...any) ([]T, error) {
	value := new(T)
	return List(r, query, args, value, values{value})
}
