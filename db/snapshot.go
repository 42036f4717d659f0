package db

import (
	"context"
	"database/sql"
	"errors"
)

// A Snapshot reads a database as it stood at one instant, even while it is being written.
type Snapshot struct{ view }

// Snapshot calls read with the database as it is now.
func (d *DB) Snapshot(read func(*Snapshot) error) error {
	readers, err := d.connect(false)
	if errors.Is(err, errNoFile) {
		return read(&Snapshot{view{db: d, prepare: func(string) (*sql.Stmt, error) { return nil, errNoFile }}})
	} else if err != nil {
		return err
	}
	tx, err := readers.BeginTx(context.Background(), &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return d.explain(err)
	}
	return errors.Join(read(&Snapshot{view{db: d, prepare: tx.Prepare}}), tx.Rollback(), d.checkUnchanged())
}
