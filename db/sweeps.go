package db

import (
	"database/sql"

	"lifelab/life"
)

// A Sweep is a named set of runs.
type Sweep struct {
	Name string
	// Definition is its flags, when it was last run.
	Definition string
}

// A Membership is a run's place in a sweep.
type Membership struct {
	Sweep
	Goal Goal
	// Ended says whether the run has met that goal, and End at what generation and population.
	Ended bool
	End   life.Tally
}

// Join puts a run in a sweep, or moves its end there.
func (tx *Tx) Join(runID int64, m Membership) error {
	id, known := tx.sweepIDs[m.Sweep]
	if !known {
		tx.scan(`INSERT INTO sweeps (name, definition) VALUES (?, ?)
			ON CONFLICT (name) DO UPDATE SET definition = excluded.definition RETURNING id`, values{m.Name, asText(m.Definition)}, &id)
		tx.sweepIDs[m.Sweep] = id
	}
	tx.exec("INSERT OR REPLACE INTO sweep_runs VALUES (?, ?, ?, ?, ?, ?)", id, runID, m.Goal.Generations, m.Goal.UntilSettled,
		sql.Null[int64]{V: m.End.Generation, Valid: m.Ended}, sql.Null[int64]{V: m.End.Population, Valid: m.Ended})
	return tx.err
}

// endInSweeps completes a finished run's place in the sweeps that were stopped before it was.
func (tx *Tx) endInSweeps(run *Run) {
	tx.exec(`UPDATE sweep_runs SET (generation, population) = (SELECT g.generation, g.population FROM generations g
			WHERE g.run_id = ?1 AND g.generation = iif(until_settled AND ?2, min(target_generation, ?3), target_generation))
		WHERE sweep_id IN (SELECT id FROM sweeps) AND run_id = ?1 AND generation IS NULL
			AND (NOT until_settled OR ?2 OR target_generation <= ?4)`, run.ID, run.Proved(), run.SettledAt, run.Looked)
}

// Memberships lists the sweeps that a run is in, by name.
func (v *view) Memberships(runID int64) ([]Membership, error) {
	var m Membership
	return list(v, `SELECT s.name, s.definition, m.target_generation, m.until_settled,
			m.generation IS NOT NULL, coalesce(m.generation, 0), coalesce(m.population, 0)
		FROM sweeps s CROSS JOIN sweep_runs m ON m.sweep_id = s.id AND m.run_id = ? ORDER BY s.name`, values{runID},
		&m, values{&m.Name, &m.Definition, &m.Goal.Generations, &m.Goal.UntilSettled, &m.Ended, &m.End.Generation, &m.End.Population})
}
