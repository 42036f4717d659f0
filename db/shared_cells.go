package db

import "lifelab/db/internal/sqlfile"

// SharedCells are a pattern that any number of edited runs may start from or add. They are stored once.
type SharedCells struct {
	// Key is their [CellsKey].
	Key string
	// Chunks is called if they are not stored yet, and gives them as a [Checkpoint] has them.
	Chunks func() ([][]byte, error)
}

// SharedChunks returns the stored cells that have a [CellsKey], or none if there are none.
func (v *view) SharedChunks(key string) ([][]byte, error) {
	return sqlfile.Column[[]byte](v.reader, "SELECT data FROM start_chunks WHERE cells_key = ? ORDER BY part", key)
}

func (tx *Tx) share(cells SharedCells) {
	if tx.scan("SELECT 1 FROM start_chunks WHERE cells_key = ? LIMIT 1", values{cells.Key}, new(int)) {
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

// sharedKeys are those of the cells that a run needs.
func (r *Run) sharedKeys() (keys []string) {
	for _, key := range []string{r.BaseCells, r.Edits.Add.Cells} {
		if key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}
