package db

import (
	"math"
	"slices"
	"strings"

	"lifelab/db/internal/capi"
)

// fewValues are quicker to check one at a time than by reading their run's plan.
const fewValues = 4

// insertMeasurements stores together the values that the run's plan shows to be due, as checking each against the
// tables takes several times as long.
func (tx *Tx) insertMeasurements(runID int64, taken []Measurement) {
	var asked []Measure
	var run Run
	const schedule = "SELECT every, coalesce(per_decade, 0), last_generation FROM runs WHERE id = ?"
	if len(taken) > fewValues && tx.scan(schedule, values{runID}, &run.Every, &run.PerDecade, &run.LastGeneration) {
		var err error
		asked, err = tx.Measures(runID)
		tx.note(err)
	}
	var names string
	for _, m := range asked {
		names += m.Name
	}
	for page := range slices.Chunk(taken, pageRows) {
		quads := tx.db.quads[:0]
		var doubtful []Measurement
		for _, m := range page {
			g := m.Generation
			isDue := func(a Measure) bool { return a.Name == m.Name && a.DueAt(g) }
			if !slices.ContainsFunc(asked, isDue) || g > run.LastGeneration || run.LastRow(g) != g {
				doubtful = append(doubtful, m)
				continue
			}
			from, length := int64(strings.Index(names, m.Name)), int64(len(m.Name))
			quads = append(quads, capi.Quad{g, from + 1, length, int64(math.Float64bits(m.Value))})
		}
		if tx.db.quads = quads; len(quads) > 0 {
			tx.exec(`INSERT OR IGNORE INTO measures (run_id, generation, name, value)
				SELECT ?, a, substr(?, b, c), d_real FROM quads(?)`, runID, names, capi.Blob(quads))
		}
		for _, m := range doubtful {
			tx.exec(insertIfDue, runID, m.Generation, m.Name, m.Value)
		}
	}
}
