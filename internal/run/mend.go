package run

import (
	"slices"

	"lifelab/db"
	"lifelab/internal/plan"
	"lifelab/life"
)

// shared lists the patterns that an edited run keeps apart from its checkpoints.
func (r Request) shared() (all []db.SharedCells) {
	share := func(cells *life.Cells) {
		chunks := func() ([][]byte, error) { return newCheckpoint(0, cells).Chunks, nil }
		all = append(all, db.SharedCells{Key: plan.CellsKey(cells), Chunks: chunks})
	}
	if r.IsEdited() && !r.IsSoup() {
		share(r.Cells)
	}
	if r.Edits.Add.Cells != "" {
		share(r.Added)
	}
	return all
}

// mendStart stores a run's patterns again if they are damaged, from a request that has the same ones.
func (l *Lab) mendStart(request Request, stored db.Run) error {
	pattern, added, err := l.PatternsOf(l.DB, stored)
	if err == nil {
		err = compareKey(stored, pattern, added)
	}
	if !isMismatch(err) {
		return err
	}
	err = l.submit(func(tx *db.Tx) error {
		if !request.IsEdited() {
			return tx.ReplaceCheckpoint(stored.ID, newCheckpoint(0, request.Cells))
		}
		return tx.ReplaceShared(request.shared())
	}).wait()
	if err == nil {
		l.Notef("the start of run %d was damaged, and has been stored again", stored.ID)
	}
	return err
}

// pass holds the walk to the checkpoint that it stands at, and stores that afresh if it is the one at fault.
// The start and the rows so far outweigh a digest, unless it has cells that bear it out, or lies beyond the rows
// and so is all that there is to check against.
func (r *recorder) pass(c db.Checkpoint) error {
	cells := r.walker.engine.Snapshot()
	wrong := compareDigest(r.stored, c, cells)
	damaged := slices.Contains(r.damaged, c.Generation)
	if wrong != nil && !damaged {
		_, found, err := r.lab.soundCells(r.lab.DB, r.stored, c)
		damaged = isMismatch(err) || !found && err == nil
	}
	if wrong != nil && (!damaged || c.Generation > r.stored.LastGeneration) {
		return wrong
	}
	if wrong != nil {
		r.noteMended(c.Generation)
	}
	if damaged && c.Bytes == 0 {
		r.update.Checkpoints = append(r.update.Checkpoints, digestOnly(c.Generation, cells))
	} else if damaged {
		r.checkpoint()
	}
	return nil
}

func (r *recorder) noteMended(generation int64) {
	const mended = "run %d had a wrong digest at generation %d; its start and rows are sound, so that is stored afresh"
	r.lab.Notef(mended, r.stored.ID, generation)
}
