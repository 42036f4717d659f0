package db

import (
	"context"
	"iter"
	"strings"
	"time"

	"lifelab/db/internal/sqlfile"
)

// A view runs reads. Its exported methods are those of [DB], [Snapshot] and [Tx].
type view struct {
	db     *DB
	reader sqlfile.Reader
}

// values are a statement's arguments, or the places that a row is scanned into.
type values = []any

// one scans the only row, if there is one.
func (v *view) one(query string, args, into values) (found bool, err error) {
	return v.reader.One(query, args, into)
}

// list is [sqlfile.List].
func list[T any](v *view, query string, args values, row *T, fields values) ([]T, error) {
	return sqlfile.List(v.reader, query, args, row, fields)
}

// texts is [list] for a query of one column.
func (v *view) texts(query string, args ...any) ([]string, error) {
	return sqlfile.Column[string](v.reader, query, args...)
}

// chunks lists the parts of something large, given a table and the condition that chooses them.
func (v *view) chunks(from string, args ...any) ([][]byte, error) {
	return sqlfile.Column[[]byte](v.reader, "SELECT data FROM "+from+" ORDER BY part", args...)
}

// Pages keep each read short, since an open read stops the log from being emptied. A run or a rule is a long row.
const pageRows, pageRuns = 8192, 512

// paged yields the rows of one page after another, until one has fewer than size. Each is read given the last row
// before it, which for the first is start. Others may write meanwhile.
func paged[T any](start T, size int, read func(last T) ([]T, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for last := start; ; {
			page, err := read(last)
			if err != nil {
				yield(*new(T), err)
				return
			}
			for _, last = range page {
				if !yield(last, nil) {
					return
				}
			}
			if len(page) < size {
				return
			}
		}
	}
}

func timestamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000000Z") }

// asText replaces bytes that are not UTF-8, as a file's name may have, since other tools refuse them.
func asText(raw string) string { return strings.ToValidUTF8(raw, "\uFFFD") }

// orNull stores a zero value as NULL.
func orNull[T comparable](value T) Value {
	var zero T
	return nullUnless(value != zero, value)
}

func nullUnless[T any](valid bool, value T) Value {
	if !valid {
		return nil
	}
	return value
}

func quoted(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// literal is [quoted] for a column in which no text is NULL.
func literal(text string) string { return "nullif(" + quoted(text) + ", '')" }

// A Snapshot reads a database as it stood at one instant, even while it is being written.
type Snapshot struct {
	view
	// membershipsByRun is filled in by membershipsOf.
	membershipsByRun map[int64][]Membership
	// only, unless empty, is the one experiment whose name comes with what is imported.
	only string
}

// Only returns the snapshot such that the runs and searches that are imported from it join no other experiment
// than the one with this name, and bring no seeds that it does not ask for.
func (s *Snapshot) Only(name string) *Snapshot { return &Snapshot{view: s.view, only: name} }

func (s *Snapshot) shows(name string) bool { return s.only == "" || s.only == name }

// Snapshot calls read with the database as it is at its first read. They all fail once ctx has ended.
// Read must not close the database.
func (d *DB) Snapshot(ctx context.Context, read func(*Snapshot) error) error {
	return d.file.Snapshot(ctx, func(r sqlfile.Reader) error { return read(&Snapshot{view: view{d, r}}) })
}
