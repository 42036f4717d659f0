package db

import (
	"iter"
	"slices"

	"lifelab/db/internal/capi"
	"lifelab/life"
)

// NotCounted stands for NULL in a stored row's births and deaths.
const NotCounted = -1

// BytesPerRow is about what a row of generations takes on disk.
const BytesPerRow = 24

const selectRows = "SELECT generation, population, coalesce(births, -1), coalesce(deaths, -1) FROM generations "

func rowFields(row *life.Tally) values {
	return values{&row.Generation, &row.Population, &row.Births, &row.Deaths}
}

// Rows yields a run's stored rows from one generation to another, both included.
func (v *view) Rows(runID, from, to int64) iter.Seq2[life.Tally, error] {
	const query = selectRows + "WHERE run_id = ? AND generation BETWEEN ? AND ? ORDER BY generation LIMIT ?"
	return paged(life.Tally{Generation: from - 1}, pageRows, func(row life.Tally) ([]life.Tally, error) {
		return list(v, query, values{runID, row.Generation + 1, to, pageRows}, &row, rowFields(&row))
	})
}

// RowAt returns the run's last row at or before a generation.
func (v *view) RowAt(runID, generation int64) (row life.Tally, err error) {
	const query = selectRows + "WHERE run_id = ? AND generation <= ? ORDER BY generation DESC LIMIT 1"
	_, err = v.one(query, values{runID, generation}, rowFields(&row))
	return row, err
}

// CountRows counts those of all runs.
func (v *view) CountRows() (rows int64, err error) {
	_, err = v.one("SELECT count(*) FROM generations", nil, values{&rows})
	return rows, err
}

// AsStored returns a tally as it reads back from a plan's rows.
func AsStored(p Plan, t life.Tally) life.Tally {
	if t.Generation == 0 || p.Every > 1 || p.PerDecade > 0 {
		t.Births, t.Deaths = NotCounted, NotCounted
	}
	return t
}

func (tx *Tx) insertRows(run *Run, rows []life.Tally) {
	counted := run.CountsChanges() // spares most rows a copy of the plan
	for page := range slices.Chunk(rows, pageRows) {
		quads := tx.db.quads[:0]
		for _, row := range page {
			if !counted || row.Generation == 0 {
				row = AsStored(run.Plan, row)
			}
			quads = append(quads, capi.Quad{row.Generation, row.Population, row.Births, row.Deaths})
		}
		tx.db.quads = quads
		// Selecting from a virtual table is the fastest way in. OR FAIL spares SQLite a journal
		// for the statement; a failure ends the whole transaction anyway.
		tx.exec(`INSERT OR FAIL INTO generations (run_id, generation, population, births, deaths)
			SELECT ?, rowid, b, c, d FROM quads(?)`, run.ID, capi.Blob(quads))
	}
}
