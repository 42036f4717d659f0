package db

import (
	"database/sql"
	"errors"
	"strings"
	"sync"
	"time"
)

// A view runs reads, preparing each statement once. Its exported methods are those of [DB] and [Tx].
type view struct {
	db         *DB
	prepare    func(query string) (*sql.Stmt, error)
	statements sync.Map // query to *sql.Stmt
}

// values are a statement's arguments, or the places that a row is scanned into.
type values = []any

func (v *view) statement(query string) (*sql.Stmt, error) {
	if known, ok := v.statements.Load(query); ok {
		return known.(*sql.Stmt), nil
	}
	statement, err := v.prepare(query)
	if err != nil {
		return nil, err
	}
	known, lost := v.statements.LoadOrStore(query, statement)
	if lost {
		_ = statement.Close() // it was never run
	}
	return known.(*sql.Stmt), nil
}

// each scans every row into the same places, calling visit after each.
func (v *view) each(query string, args, into values, visit func() error) error {
	statement, err := v.statement(query)
	if errors.Is(err, errNoFile) {
		return nil
	} else if err != nil {
		return v.db.explain(err)
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return v.db.explain(err)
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
	return v.db.explain(rows.Err())
}

// one scans the only row, if there is one.
func (v *view) one(query string, args, into values) (found bool, err error) {
	err = v.each(query, args, into, func() error {
		found = true
		return nil
	})
	return found, err
}

// list returns a copy of row after each has been scanned into its fields.
func list[T any](v *view, query string, args values, row *T, fields values) (all []T, err error) {
	err = v.each(query, args, fields, func() error {
		all = append(all, *row)
		return nil
	})
	return all, err
}

func (v *view) closeStatements() {
	for _, statement := range v.statements.Range {
		_ = statement.(*sql.Stmt).Close() // closing its connection reports any fault
	}
	v.statements.Clear()
}

func timestamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000000Z") }

// asText replaces bytes that are not UTF-8, as a file's name may have, since other tools refuse them.
func asText(raw string) string { return strings.ToValidUTF8(raw, "\uFFFD") }

// orNull stores a zero value as NULL.
func orNull[T comparable](value T) sql.Null[T] {
	var zero T
	return sql.Null[T]{V: value, Valid: value != zero}
}
