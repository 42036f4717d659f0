package db

import (
	"math"
	"slices"
)

const anyGeneration = math.MaxInt64

// A run keeps at most maxCheckpoints, and fewer, down to minCheckpoints, once they pass checkpointBudget bytes.
const (
	maxCheckpoints   = 128
	minCheckpoints   = 8
	checkpointBudget = 256 << 20
)

// A Checkpoint is the digest of a run's cells at one generation, and usually the cells too.
type Checkpoint struct {
	Generation int64  `json:"generation"`
	Digest     string `json:"digest"`
	// Bytes is the size of the stored cells, or 0 if only the digest is kept.
	Bytes int64 `json:"bytes"`
	// Chunks are the cells to store. Reading leaves them to [DB.Chunks].
	Chunks [][]byte `json:"-"`
}

// Checkpoints lists a run's checkpoints, by generation.
func (v *view) Checkpoints(runID int64) ([]Checkpoint, error) {
	var c Checkpoint
	return list(v, "SELECT generation, digest, bytes FROM checkpoints WHERE run_id = ? ORDER BY generation",
		values{runID}, &c, values{&c.Generation, &c.Digest, &c.Bytes})
}

// Chunks returns a checkpoint's stored cells, or none if it has been thinned out since it was listed.
func (v *view) Chunks(runID, generation int64) ([][]byte, error) {
	return v.chunks("checkpoint_chunks WHERE run_id = ? AND generation = ?", runID, generation)
}

func (tx *Tx) insertCheckpoint(runID int64, c Checkpoint) {
	bytes := 0
	for part, chunk := range c.Chunks {
		bytes += len(chunk)
		tx.exec("INSERT OR FAIL INTO checkpoint_chunks (run_id, generation, part, data) VALUES (?, ?, ?, ?)",
			runID, c.Generation, part, chunk)
	}
	tx.exec("INSERT OR FAIL INTO checkpoints (run_id, generation, digest, bytes) VALUES (?, ?, ?, ?)",
		runID, c.Generation, c.Digest, bytes)
}

// ReplaceCheckpoint stores a checkpoint in the place of a damaged one.
func (tx *Tx) ReplaceCheckpoint(runID int64, c Checkpoint) error {
	tx.dropCheckpoints(runID, c.Generation, c.Generation)
	tx.insertCheckpoint(runID, c)
	return tx.err
}

// DropCells removes the checkpoints after a run's start that hold cells. Those that are only a digest stay.
func (tx *Tx) DropCells(runID int64) error {
	tx.dropCellsAfter(runID, 0)
	return tx.err
}

func (tx *Tx) dropCheckpoints(runID, from, to int64) {
	tx.exec("DELETE FROM checkpoint_chunks WHERE run_id = ? AND generation BETWEEN ? AND ?", runID, from, to)
	tx.exec("DELETE FROM checkpoints WHERE run_id = ? AND generation BETWEEN ? AND ?", runID, from, to)
}

// dropCellsAfter spares a bare digest, which is what a run that came as a recipe is checked against.
func (tx *Tx) dropCellsAfter(runID, generation int64) {
	tx.exec("DELETE FROM checkpoint_chunks WHERE run_id = ? AND generation > ?", runID, generation)
	tx.exec("DELETE FROM checkpoints WHERE run_id = ? AND generation > ? AND bytes > 0", runID, generation)
}

// thin drops the checkpoints that leave the smallest gaps, so that the rest stay evenly spread.
// The first stays, and the last two: one may be the expected final digest and the other the place to resume.
func (tx *Tx) thin(runID int64) {
	kept, err := tx.Checkpoints(runID)
	tx.note(err)
	var bytes int64
	for _, c := range kept {
		bytes += c.Bytes
	}
	for len(kept) > maxCheckpoints || len(kept) > minCheckpoints && bytes > checkpointBudget {
		gap := func(i int) int64 { return kept[i+1].Generation - kept[i-1].Generation }
		victim := 1
		for i := 2; i < len(kept)-2; i++ {
			if gap(i) < gap(victim) {
				victim = i
			}
		}
		tx.dropCheckpoints(runID, kept[victim].Generation, kept[victim].Generation)
		bytes -= kept[victim].Bytes
		kept = slices.Delete(kept, victim, victim+1)
	}
}

// SharedCells are a pattern that any number of edited runs may start from or add. They are stored once.
type SharedCells struct {
	// Key is their [CellsKey].
	Key string
	// Chunks is called if they are not stored yet, and gives them as a [Checkpoint] has them.
	Chunks func() ([][]byte, error)
}

// SharedChunks returns the stored cells that have a [CellsKey], or none if there are none.
func (v *view) SharedChunks(key string) ([][]byte, error) {
	return v.chunks("start_chunks WHERE cells_key = ?", key)
}

func (tx *Tx) share(cells SharedCells) {
	if tx.has("start_chunks WHERE cells_key = ?", cells.Key) {
		return
	}
	chunks, err := cells.Chunks()
	tx.note(err)
	for part, chunk := range chunks {
		tx.exec("INSERT INTO start_chunks (cells_key, part, data) VALUES (?, ?, ?)", cells.Key, part, chunk)
	}
}

// ReplaceShared stores cells afresh, in place of a copy that is damaged.
func (tx *Tx) ReplaceShared(all []SharedCells) error {
	for _, cells := range all {
		tx.exec("DELETE FROM start_chunks WHERE cells_key = ?", cells.Key)
		tx.share(cells)
	}
	return tx.err
}
