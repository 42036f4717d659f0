package db

import (
	"context"

	"lifelab/db/internal/sqlfile"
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
	return d.file.Snapshot(ctx, func(r sqlfile.Reader) error { return read(&Snapshot{view: view{d, r}}) })
}
