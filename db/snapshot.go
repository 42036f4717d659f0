package db

import (
	"context"
	"database/sql"
	"errors"
)

// A Snapshot reads a database as it stood at one instant, even while it is being written.
type Snapshot struct {
	view
	// membershipsByRun is filled in by membershipsOf.
	membershipsByRun map[int64][]Membership
}

// Snapshot calls read with the database as it is at its first read. They all fail once ctx has ended.
// Read must not close the database.
func (d *DB) Snapshot(ctx context.Context, read func(*Snapshot) error) error {
	s := &Snapshot{view: view{db: d, ctx: ctx, statements: new(statements)}}
	defer s.ended.Store(true)
	c, err := d.use(ctx, false)
	if errors.Is(err, errNoFile) {
		s.statements.prepare = func(context.Context, string) (*sql.Stmt, error) { return nil, errNoFile }
		return read(s)
	} else if err != nil {
		return err
	}
	defer d.users.Done()
	var tx *sql.Tx
	err = d.await(ctx, func() (err error) {
		tx, err = c.readers.BeginTx(context.WithoutCancel(ctx), &sql.TxOptions{ReadOnly: true})
		return err
	})
	if err != nil {
		return d.explain(err)
	}
	defer func() { _ = tx.Rollback() }() // it has written nothing
	s.statements.prepare = tx.PrepareContext
	return errors.Join(read(s), c.checkUnchanged())
}
