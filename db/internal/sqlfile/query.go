package sqlfile

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"lifelab/db/internal/capi"
	"lifelab/internal/input/lazy"
	"lifelab/internal/input/refusal"
)

// A Query is a user's SQL, and the place for its result.
type Query struct {
	Text   string
	Params []sql.NamedArg
	// Overlay returns a script to run first, which may make and fill temporary tables and views.
	Overlay func(Reader, StandIns) (string, error)
	Columns func(names []string) error
	Row     func(row []any) error
}

// Query runs one on a connection that can change no file. When it returns, cancelled or not, nothing is left running.
func (f *File) Query(ctx context.Context, q Query) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(f.lifetime, cancel)()
	err := f.use(ctx, false, func() error {
		err := f.query(ctx, q)
		switch {
		case err != nil && f.lifetime.Err() != nil:
			return f.closedError()
		case ctx.Err() != nil:
			return ctx.Err()
		}
		return cmp.Or(f.checkUnchanged(), f.explainQuery(err))
	})
	if errors.Is(err, errNoFile) {
		return refusal.Errorf("%s has nothing in it yet; record a run first", f.name)
	}
	return err
}

func (f *File) query(ctx context.Context, q Query) error {
	// This read says so if the file is busy. The user's statements cannot be tried twice, so SQLite waits for them.
	overlay, err := q.Overlay(Reader{file: f, ctx: ctx, statements: f.statements}, f.standIns)
	if err != nil {
		return err
	}
	options := maps.Clone(f.reading)
	options.Set("mode", "ro")
	var handle capi.Handle
	pool := f.pool(statisticsDriver(), options, func(opened capi.Handle) error {
		handle = opened
		return nil
	})
	defer pool.Close()
	conn, err := pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	// The driver heeds ctx only as far as the first row.
	defer handle.WaitAndRunUntil(ctx)()
	// Read-only mode alone would let ATTACH and VACUUM INTO write other files.
	if _, err := sqlite.Limit(conn, sqlite3.SQLITE_LIMIT_ATTACHED, 0); err != nil {
		return err
	}
	handle.Confine()
	if _, err := conn.ExecContext(ctx, overlay); err != nil {
		return err
	}
	return conn.Raw(func(raw any) error {
		return q.stream(ctx, raw.(driver.QueryerContext), handle)
	})
}

// stream goes straight to the driver, so that no other goroutine ends the query while its handle is read.
func (q Query) stream(ctx context.Context, conn driver.QueryerContext, handle capi.Handle) error {
	args := make([]driver.NamedValue, len(q.Params))
	for i, param := range q.Params {
		value, err := driver.DefaultParameterConverter.ConvertValue(param.Value)
		if err != nil {
			return refusal.Of(err)
		}
		args[i] = driver.NamedValue{Name: param.Name, Ordinal: i + 1, Value: value}
	}
	rows, err := conn.QueryContext(ctx, q.Text, args)
	if err != nil {
		return refusal.Of(err)
	}
	defer rows.Close()
	names := rows.Columns()
	scanned, row := make([]driver.Value, len(names)), make([]any, len(names))
	for err = q.Columns(names); err == nil; err = cmp.Or(ctx.Err(), q.Row(row)) {
		if err := rows.Next(scanned); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		for i, value := range scanned {
			row[i] = value
			// The driver parses the text in a column that is declared as a date, and has no way not to.
			if _, parsed := value.(time.Time); parsed {
				row[i] = handle.ColumnText(i)
			}
		}
	}
	return err
}

var (
	driverDecoration = lazy.Regexp(`^SQL logic error: | \(\d+\)$`)
	attemptedWrite   = lazy.Regexp(`too many attached|because it is a view`)
)

func (f *File) explainQuery(err error) error {
	if err == nil || errors.As(err, new(explained)) {
		return err
	}
	code, message := resultCode(err), driverDecoration.ReplaceAllString(err.Error(), "")
	switch {
	case code == sqlite3.SQLITE_READONLY || code == sqlite3.SQLITE_AUTH || attemptedWrite.MatchString(message):
		return refusal.Errorf("a query can only read; use `lab rm`, `lab merge` or `lab export` to change or copy runs")
	case strings.HasPrefix(message, "missing "):
		return refusal.Errorf("the query has a %s; write it as :name, and give it with --param name=value", message)
	case strings.HasPrefix(message, "no such"):
		const listing = `lab query "SELECT sql FROM sqlite_schema"`
		return refusal.Errorf("in the query: %s; `%s` lists the tables and columns", message, listing)
	case code == sqlite3.SQLITE_ERROR:
		return refusal.Errorf("in the query: %s", message)
	case code != 0:
		return fmt.Errorf("%s: %s", f.name, message)
	}
	return err
}
