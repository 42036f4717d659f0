package db

import (
	"path/filepath"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
)

func BenchmarkRecordingRows(b *testing.B) {
	const batch = 1 << 17
	for name, tally := range map[string]life.Tally{
		"blinker": {Population: 3, Births: 2, Deaths: 2},
		"soup":    {Population: 123456, Births: 23456, Deaths: 23457},
	} {
		b.Run(name, func(b *testing.B) {
			d := testkit.Must(Open(b.Context(), filepath.Join(b.TempDir(), "lab.db"), Options{Mode: Create}))
			defer d.Close()
			r, rows := newRecording(1, Goal{Generations: life.Limit}), make([]life.Tally, batch)
			for b.Loop() {
				for i := range rows {
					rows[i] = tally
					tally.Generation++
				}
				store := func(tx *Tx) error { return tx.Record(r, Update{Status: Running, Rows: rows}) }
				testkit.Must(0, d.Write(b.Context(), store))
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*batch), "ns/row")
		})
	}
}
