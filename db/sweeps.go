package db

import "lifelab/life"

// A Sweep is a named set of runs.
type Sweep struct {
	Name string
	// Definition is its flags, when it was last run.
	Definition string
}

// A Membership is a run's place in a sweep.
type Membership struct {
	Sweep
	// End is the generation at which the sweep ends the run, and its population there.
	End life.Tally
}

// Join puts a run in a sweep, or moves its end there.
func (tx *Tx) Join(runID int64, m Membership) error {
	id, known := tx.sweepIDs[m.Sweep]
	if !known {
		tx.scan(`INSERT INTO sweeps (name, definition) VALUES (?, ?)
			ON CONFLICT (name) DO UPDATE SET definition = excluded.definition RETURNING id`, values{m.Name, m.Definition}, &id)
		tx.sweepIDs[m.Sweep] = id
	}
	tx.exec("INSERT OR REPLACE INTO sweep_runs VALUES (?, ?, ?, ?)", id, runID, m.End.Generation, m.End.Population)
	return tx.err
}

// Memberships lists the sweeps that a run is in, by name.
func (v *view) Memberships(runID int64) ([]Membership, error) {
	var m Membership
	return list(v, `SELECT s.name, s.definition, m.generation, m.population
		FROM sweeps s CROSS JOIN sweep_runs m ON m.sweep_id = s.id AND m.run_id = ? ORDER BY s.name`,
		values{runID}, &m, values{&m.Name, &m.Definition, &m.End.Generation, &m.End.Population})
}
