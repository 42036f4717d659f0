package db

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/internal/input/refusal"
)

// BytesPerMeasurement is about what a row of measures takes on disk.
const BytesPerMeasurement = 30

// A Measure is one that a run is to have: at those of its rows whose generation is a multiple of Every,
// at its last, and where each of its sweeps ends it.
type Measure struct {
	Name  string
	Every int64
	// Version is that of the measure's definition. The lab fills it in.
	Version int64
}

// ofStep is the measure of the step to a generation, which generation 0 does not have.
const ofStep = "activity"

// CanHave reports whether there is such a thing as the measure's value at a generation.
func (m Measure) CanHave(generation int64) bool { return generation > 0 || m.Name != ofStep }

// DueAt reports whether a row is to have the measure even if nothing ends there.
func (m Measure) DueAt(generation int64) bool {
	return generation%m.Every == 0 && m.CanHave(generation)
}

// A Measurement is a measure's value at one generation.
type Measurement struct {
	Generation int64
	Name       string
	Value      float64
}

// dueMeasures has two queries, for the values that run ?1 is to have at its rows and at its sweeps' ends.
// They select the generation and name of those that meet a condition on due.generation and asked.name.
func dueMeasures(condition string) []string {
	const form = `SELECT due.generation, asked.name, 0.0 FROM runs r
			CROSS JOIN %s due ON due.run_id = ?1 CROSS JOIN run_measures asked ON asked.run_id = ?1
		WHERE r.id = ?1 AND (%s) AND (due.generation > 0 OR asked.name != '` + ofStep + `') AND %s`
	const onRow = "due.generation % asked.every = 0 OR due.generation = r.last_generation"
	return []string{
		fmt.Sprintf(form, "generations", onRow, condition),
		fmt.Sprintf(form, "sweep_runs", "due.generation <= r.last_generation", condition),
	}
}

// isDue is the SQL for whether any value that meets a condition is due.
func isDue(condition string) string {
	return "(EXISTS (" + strings.Join(dueMeasures(condition), ") OR EXISTS (") + "))"
}

const lacking = `due.generation >= ?2 AND (due.generation, asked.name) > (?2, ?3) AND NOT EXISTS (
	SELECT 1 FROM measures m WHERE run_id = ?1 AND m.generation = due.generation AND m.name = asked.name)`

var (
	selectUnmeasured = strings.Join(dueMeasures(lacking), " UNION ") + " ORDER BY 1, 2 LIMIT ?4"
	insertIfDue      = "INSERT OR IGNORE INTO measures (run_id, generation, name, value) SELECT ?1, ?2, ?3, ?4 WHERE " +
		isDue("due.generation = ?2 AND asked.name = ?3")
	deleteUndue = "DELETE FROM measures WHERE run_id = ?1 AND generation BETWEEN ?2 AND ?3 AND NOT " +
		isDue("due.generation = measures.generation AND asked.name = measures.name")
)

// Measures lists those that a run is to have, by name. One may be there with several intervals.
func (v *view) Measures(runID int64) ([]Measure, error) {
	var m Measure
	const query = "SELECT name, every, version FROM run_measures WHERE run_id = ? AND every > 0 ORDER BY name, every"
	return list(v, query, values{runID}, &m, values{&m.Name, &m.Every, &m.Version})
}

// Measurements yields a run's stored values from one generation to another, both included, by generation and name.
// They are those of one measure, or of all if the name is empty.
func (v *view) Measurements(runID int64, name string, from, to int64) iter.Seq2[Measurement, error] {
	return v.measurements(`SELECT generation, name, value FROM measures
		WHERE run_id = ?1 AND (generation, name) > (?2, ?3) AND generation <= ?5 AND ?6 IN ('', name)
		ORDER BY generation, name LIMIT ?4`, runID, from, to, name)
}

// Unmeasured yields, in the same order but without values, those that a run is to have and has not.
func (v *view) Unmeasured(runID int64) iter.Seq2[Measurement, error] {
	return v.measurements(selectUnmeasured, runID, 0)
}

// measurements pages through a query of a run, the generation and name to go on after, a limit, and any more.
func (v *view) measurements(query string, runID, from int64, more ...any) iter.Seq2[Measurement, error] {
	return paged(Measurement{Generation: from}, pageRows, func(m Measurement) ([]Measurement, error) {
		args := append(values{runID, m.Generation, m.Name, pageRows}, more...)
		return list(v, query, args, &m, values{&m.Generation, &m.Name, &m.Value})
	})
}

// MeasurementAt returns a measure's last value at or before a generation, if it has one.
func (v *view) MeasurementAt(runID int64, name string, generation int64) (m Measurement, found bool, err error) {
	const query = `SELECT generation, name, value FROM measures
		WHERE run_id = ? AND name = ? AND generation <= ? ORDER BY generation DESC LIMIT 1`
	found, err = v.one(query, values{runID, name, generation}, values{&m.Generation, &m.Name, &m.Value})
	return m, found, err
}

// MeasuredAt returns a run's values at one generation, by name.
func (v *view) MeasuredAt(runID, generation int64) (map[string]float64, error) {
	measured := map[string]float64{}
	for m, err := range v.Measurements(runID, "", generation, generation) {
		if err != nil {
			return nil, err
		}
		measured[m.Name] = m.Value
	}
	return measured, nil
}

var measureName = lazy.Regexp(`^[a-z][a-z0-9_]*$`)

// StoreMeasures adds to the measures that a run is to have, and to their values.
// It passes over a value that is stored already or is not due, such as one for a row that a verdict has cut.
// A later version of a measure takes the place of an earlier, whose values go.
func (tx *Tx) StoreMeasures(runID int64, measures []Measure, taken []Measurement) error {
	if slices.ContainsFunc(measures, func(m Measure) bool { return !measureName.MatchString(m.Name) || m.Every < 1 }) {
		return refusal.Errorf("cannot store measures: a measure needs a plain name, and an Every of at least 1")
	}
	for _, m := range measures {
		const renew = `UPDATE run_measures SET version = ?3
			WHERE run_id = ?1 AND name = ?2 AND version < ?3 RETURNING 1`
		if tx.scan(renew, values{runID, m.Name, m.Version}, new(int)) {
			tx.exec("DELETE FROM measures WHERE run_id = ? AND name = ?", runID, m.Name)
		}
		tx.exec(`INSERT OR IGNORE INTO run_measures (run_id, name, every, version)
			SELECT id, ?2, ?3, coalesce((SELECT max(version) FROM run_measures WHERE run_id = ?1 AND name = ?2), ?4)
			FROM runs WHERE id = ?1`, runID, m.Name, m.Every, m.Version)
		tx.showAsColumn(m.Name)
	}
	tx.insertMeasurements(runID, taken)
	return tx.err
}

// RemoveMeasure deletes a measure's values from a run that is not being recorded, which takes no more of them.
// It returns how many there were.
func (tx *Tx) RemoveMeasure(runID int64, name string) (removed int64, err error) {
	run, _, err := tx.selectRun("WHERE id = ?", runID)
	if err := cmp.Or(err, tx.CheckIdle(run)); err != nil {
		return 0, err
	}
	tx.exec("DELETE FROM run_measures WHERE run_id = ? AND name = ?", runID, name)
	removed = tx.exec("DELETE FROM measures WHERE run_id = ? AND name = ?", runID, name)
	return removed, tx.err
}

// measureViews have a column for each measure, whose form this is, just before the end.
var measureViews = []struct{ name, column, end string }{
	{"generation_measures", `max(value) FILTER (WHERE name = '%s') AS "%[1]s"`, "\nFROM measures"},
	{"sweep_results", `(SELECT value FROM measures WHERE run_id = r.id AND generation = m.generation AND name = '%s')
           AS "final_%[1]s"`, "\nFROM sweep_runs"},
}

// showAsColumn widens the views of measures for one that is newer than the schema.
func (tx *Tx) showAsColumn(name string) {
	const query = `SELECT sql FROM sqlite_schema WHERE type = 'view' AND name = ?
		AND NOT instr(sql, 'name = ' || quote(?))`
	for _, v := range measureViews {
		var definition string
		if tx.scan(query, values{v.name, name}, &definition) {
			wider := strings.Replace(definition, v.end, ",\n       "+fmt.Sprintf(v.column, name)+v.end, 1)
			tx.note(tx.writer.ApplyStep("DROP VIEW " + v.name + "; " + wider))
		}
	}
}

// trimMeasures deletes the values, from one generation to another, that are no longer due.
func (tx *Tx) trimMeasures(runID, from, to int64) { tx.exec(deleteUndue, runID, from, to) }

// copyMeasures adds another copy's measures to a run whose rows have been merged, and fails if the two disagree.
// Of two versions of a measure, only the later one's values are kept.
func (tx *Tx) copyMeasures(ctx context.Context, from *Snapshot, theirID int64, to *Run) {
	ours, errOurs := tx.Measures(to.ID)
	theirs, errTheirs := from.Measures(theirID)
	tx.note(cmp.Or(errOurs, errTheirs))
	if len(ours) > 0 {
		tx.trimMeasures(to.ID, 0, anyGeneration)
	}
	if len(theirs) == 0 {
		return
	}
	tx.note(tx.StoreMeasures(to.ID, theirs, nil))
	for m, err := range from.Measurements(theirID, "", 0, to.LastGeneration) {
		tx.note(cmp.Or(err, ctx.Err()))
		if versionOf(theirs, m.Name) < versionOf(ours, m.Name) {
			continue
		}
		const differing = "measures WHERE run_id = ? AND generation = ? AND name = ? AND value != ?"
		if len(ours) > 0 && tx.has(differing, to.ID, m.Generation, m.Name, m.Value) {
			tx.note(tx.disagreement(from, theirID, to.ID, m.Generation, m.Name))
		}
		if tx.StoreMeasures(to.ID, nil, []Measurement{m}) != nil {
			return
		}
	}
}

// versionOf is 0 for a measure that is not among these.
func versionOf(measures []Measure, name string) int64 {
	if i := slices.IndexFunc(measures, func(m Measure) bool { return m.Name == name }); i >= 0 {
		return measures[i].Version
	}
	return 0
}
