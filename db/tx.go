package db

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lifelab/db/internal/sqlfile"
)

// A Tx is a write transaction, and can read what it has written. It is for one goroutine,
// and for the function that [DB.Write] gave it to.
type Tx struct {
	*view
	writer sqlfile.Tx
	// err is the first failure. Nothing runs after it, as a full disk ends the transaction
	// and later statements would commit one by one.
	err error
	// undo puts back what the transaction changed in its callers' values, if it is not committed.
	undo         []func()
	lastID       int64 // of the row last inserted
	invocationID int64
	sweepIDs     map[Sweep]int64
	objectIDs    map[objectKey]int64
}

// Write runs body in a transaction, and stores all that it did, or nothing if it fails or panics.
// It waits for other writes for as long as ctx lasts, but tries once even if ctx has ended.
// Body must not call the database's Write or Close.
func (d *DB) Write(ctx context.Context, body func(*Tx) error) error {
	tx := &Tx{sweepIDs: map[Sweep]int64{}, objectIDs: map[objectKey]int64{}}
	defer func() {
		for _, undo := range slices.Backward(tx.undo) {
			undo()
		}
	}()
	err := d.file.Write(ctx, func(writer sqlfile.Tx) error {
		tx.view, tx.writer = &view{d, writer.Reader}, writer
		err := body(tx)
		if err == nil && d.working.Load() {
			tx.dateWork()
		}
		return cmp.Or(tx.err, err)
	})
	if err == nil {
		tx.undo = nil
	}
	return err
}

// remember notes a value of the caller's, to be put back unless the transaction is committed.
func remember[T any](tx *Tx, value *T) {
	before := *value
	tx.undo = append(tx.undo, func() { *value = before })
}

// exec runs a statement unless one has failed, and returns how many rows it has changed.
func (tx *Tx) exec(query string, args ...any) (rows int64) {
	if tx.err == nil {
		rows, tx.lastID, tx.err = tx.writer.Exec(query, args...)
	}
	return rows
}

// insertWithID adds a row, and returns its id.
func (tx *Tx) insertWithID(insertion string, args ...any) (id int64) {
	tx.exec(insertion, args...)
	return tx.lastID
}

// withNextID is the statement that adds a row to a table with ids. SQLite's own choice could be the id of a row
// that a user has deleted, and that others still refer to.
func withNextID(table, columns string) string {
	const form = `INSERT OR FAIL INTO %[1]s (id, %[2]s) VALUES (1 + max(coalesce((SELECT max(id) FROM %[1]s), 0),
		coalesce((SELECT id FROM retired_ids WHERE table_name = '%[1]s'), 0)), %[3]s)`
	return fmt.Sprintf(form, table, columns, placeholders(strings.Count(columns, ",")+1))
}

// scan is [view.one] with the transaction's way of failing.
func (tx *Tx) scan(query string, args values, into ...any) (found bool) {
	if tx.err == nil {
		found, tx.err = tx.one(query, args, into)
	}
	return found
}

// has reports whether there is any row, given a table and a condition.
func (tx *Tx) has(from string, args ...any) bool {
	return tx.scan("SELECT 1 FROM "+from+" LIMIT 1", args, new(int))
}

func (tx *Tx) note(err error) { tx.err = cmp.Or(tx.err, err) }
