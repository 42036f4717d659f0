package db

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"lifelab/db/internal/sqlfile"
	"lifelab/internal/input/lazy"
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
	overlay := func(r sqlfile.Reader, under sqlfile.StandIns) (string, error) {
		script, err := (&view{d, r}).deadRunsOverlay(under)
		if err == nil && mentionsExperiments.MatchString(query) {
			var table string
			table, err = d.experimentsOverlay()
			script += table
		}
		if d.options.BuiltIn != nil && mentionsCatalogue.MatchString(query) {
			script += catalogueOverlay(d.options.BuiltIn())
		}
		if err != nil || !mentionsMasks.MatchString(query) { // reading each rule of a large survey takes a while
			return script, err
		}
		masks, err := masksLacking(r, under.Lacking)
		return masks + script, err
	}
	q := sqlfile.Query{Text: query, Params: params, Overlay: overlay, Columns: sink.Columns, Row: sink.Row}
	return d.file.Query(ctx, q)
}

// deadRunsOverlay returns a script that lays a view over runs, in which those whose process has died are interrupted.
func (v *view) deadRunsOverlay(under sqlfile.StandIns) (string, error) {
	status, err := v.statusNow()
	if err != nil || status == "status" {
		return "", err
	}
	columns, err := v.texts("SELECT name FROM pragma_table_xinfo('runs') ORDER BY cid")
	for i, column := range columns {
		columns[i] = sqlfile.QuoteName(column)
		if column == "status" {
			columns[i] = status + " AS status"
		}
	}
	const form = "DROP VIEW IF EXISTS temp.runs; CREATE TEMP VIEW runs AS SELECT %s FROM %s"
	return fmt.Sprintf(form, strings.Join(columns, ", "), under.Source("runs")), err
}

var (
	mentionsMasks       = lazy.Regexp(`(?i)rule_counts|rule_masks`)
	mentionsExperiments = lazy.Regexp(`(?i)\bexperiments\b`)
	mentionsCatalogue   = lazy.Regexp(`(?i)\bcatalogue\b`)
)
