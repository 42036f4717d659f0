package db

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"lifelab/db/internal/capi"
	"lifelab/internal/input/refusal"
)

// A Value is nil, an int64, a float64, a string or a []byte.
type Value = any

// A Sink takes a query's result as it comes. The row's slice is used again for the next.
type Sink interface {
	Columns(names []string) error
	Row(row []Value) error
}

// Query runs a user's SQL, with median and stddev added, on a connection that can change no file.
// Of several statements, the last gives the result. When it returns, cancelled or not, nothing is left running.
func (d *DB) Query(ctx context.Context, query string, params []sql.NamedArg, sink Sink) error {
	c, err := d.use(ctx, false)
	if errors.Is(err, errNoFile) {
		return refusal.Errorf("%s has nothing in it yet; record a run first", d.name)
	} else if err != nil {
		return err
	}
	defer d.users.Done()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(d.lifetime, cancel)()
	err = c.query(ctx, query, params, sink)
	switch {
	case err != nil && d.ended.Load():
		return d.closedError()
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return cmp.Or(c.checkUnchanged(), d.explainQuery(err))
}

func (c *connection) query(ctx context.Context, query string, params []sql.NamedArg, sink Sink) error {
	// This read says so if the file is busy. The user's statements cannot be tried twice, so SQLite waits for them.
	reads := &view{db: c.db, ctx: ctx, statements: c.db.statements}
	overlay, err := reads.deadRunsOverlay(c.standIns)
	if err == nil && mentionsMasks.MatchString(query) { // reading each rule of a large survey takes a while
		var masks string
		masks, err = reads.masksLacking(c.standIns.lacking)
		overlay = masks + overlay
	}
	if err != nil {
		return err
	}
	options := maps.Clone(c.reading)
	options.Set("mode", "ro")
	var handle capi.Handle
	source := c.connector(statisticsDriver(), options)
	source.opened = func(opened capi.Handle) error {
		handle = opened
		return nil
	}
	pool := sql.OpenDB(source)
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
	if _, err := conn.ExecContext(ctx, overlay); err != nil {
		return err
	}
	return conn.Raw(func(raw any) error {
		return stream(ctx, raw.(driver.QueryerContext), handle, query, params, sink)
	})
}

// stream goes straight to the driver, so that no other goroutine ends the query while its handle is read.
func stream(
	ctx context.Context, conn driver.QueryerContext, handle capi.Handle, query string, params []sql.NamedArg, sink Sink,
) error {
	args := make([]driver.NamedValue, len(params))
	for i, param := range params {
		value, err := driver.DefaultParameterConverter.ConvertValue(param.Value)
		if err != nil {
			return refusal.Of(err)
		}
		args[i] = driver.NamedValue{Name: param.Name, Ordinal: i + 1, Value: value}
	}
	rows, err := conn.QueryContext(ctx, query, args)
	if err != nil {
		return refusal.Of(err)
	}
	defer rows.Close()
	names := rows.Columns()
	scanned, row := make([]driver.Value, len(names)), make([]Value, len(names))
	for err = sink.Columns(names); err == nil; err = cmp.Or(ctx.Err(), sink.Row(row)) {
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

// deadRunsOverlay returns a script that lays a view over runs, in which those whose process has died are interrupted.
func (v *view) deadRunsOverlay(under standIns) (string, error) {
	dead, err := v.deadOwners()
	if err != nil || len(dead) == 0 {
		return "", err
	}
	for i, token := range dead {
		dead[i] = "'" + strings.ReplaceAll(token, "'", "''") + "'"
	}
	var name string
	columns, err := list(v, "SELECT name FROM pragma_table_xinfo('runs') ORDER BY cid", nil, &name, values{&name})
	for i, column := range columns {
		columns[i] = quoteName(column)
		if column == "status" {
			columns[i] = "iif(owner IN (" + strings.Join(dead, ", ") + "), 'interrupted', status) AS status"
		}
	}
	const form = "DROP VIEW IF EXISTS temp.runs; CREATE TEMP VIEW runs AS SELECT %s FROM %s"
	return fmt.Sprintf(form, strings.Join(columns, ", "), under.source("runs")), err
}

var (
	mentionsMasks    = regexp.MustCompile(`(?i)rule_counts|rule_masks`)
	driverDecoration = regexp.MustCompile(`^SQL logic error: | \(\d+\)$`)
	attemptedWrite   = regexp.MustCompile(`too many attached|because it is a view`)
)

func (d *DB) explainQuery(err error) error {
	if err == nil || errors.As(err, new(explained)) {
		return err
	}
	code, message := resultCode(err), driverDecoration.ReplaceAllString(err.Error(), "")
	switch {
	case code == sqlite3.SQLITE_READONLY || attemptedWrite.MatchString(message):
		return refusal.Errorf("a query can only read; use `lab rm`, `lab merge` or `lab export` to change or copy runs")
	case strings.HasPrefix(message, "missing "):
		return refusal.Errorf("the query has a %s; write it as :name, and give it with --param name=value", message)
	case strings.HasPrefix(message, "no such"):
		const listing = `lab query "SELECT sql FROM sqlite_schema"`
		return refusal.Errorf("in the query: %s; `%s` lists the tables and columns", message, listing)
	case code == sqlite3.SQLITE_ERROR:
		return refusal.Errorf("in the query: %s", message)
	case code != 0:
		return fmt.Errorf("%s: %s", d.name, message)
	}
	return err
}
