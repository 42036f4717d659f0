package db

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"lifelab/internal/input/refusal"
	"lifelab/internal/testkit"
	"lifelab/life"
)

// openWithRun returns a database that has one finished run.
func openWithRun(t *testing.T) *DB {
	d := open(t, filepath.Join(t.TempDir(), "lab.db"))
	testkit.Must(0, record(t, d, newRecording(1, Goal{}), Update{Status: Done, Rows: rows(0, 0)}))
	return d
}

func countOf(d *DB, table string) (n int) {
	testkit.Must(d.one("SELECT count(*) FROM "+table, nil, values{&n}))
	return n
}

func TestRecordRefusesAPlanThatCouldNotBeReadBack(t *testing.T) {
	d, r := openWithRun(t), newRecording(2, Goal{})
	r.Run.Every = -1
	if err := record(t, d, r, Update{Status: Done, Rows: rows(0, 0)}); !refusal.Is(err) || countOf(d, "runs") != 1 {
		t.Errorf("recording gave %v", err)
	}
}

func TestMergingRefusesWhatAUserHasSpoilt(t *testing.T) {
	for spoiling, complaint := range map[string]string{
		"UPDATE sweeps SET name = ' '":                   "the sweep has no name",
		"UPDATE sweep_runs SET target_generation = -1":   "its goal",
		"UPDATE run_measures SET name = 'it''s'":         "a plain name",
		"UPDATE searches SET generations = 7":            "from its settings",
		"UPDATE searches SET soups = 7":                  "soups stored 7, computed 0",
		"UPDATE searches SET name = 'last'":              "would read as a run",
		"UPDATE runs SET soup_depth = 4, soup_width = 4": "3D",
	} {
		source, target := openWithRun(t), open(t, filepath.Join(t.TempDir(), "lab.db"))
		run := testkit.Must(source.Run("1"))
		testkit.Must(0, source.Write(t.Context(), func(tx *Tx) error {
			soup := life.Soup{Size: run.Soup.Size, Density: 0.5}
			testkit.Must(tx.StoreSearch(SearchPlan{Law: run.Law, Soup: soup}, ""))
			testkit.Must(0, tx.StoreMeasures(1, []Measure{{Name: "live", Every: 1}}, nil))
			return tx.Join(1, Membership{Sweep: Sweep{Name: "s"}})
		}))
		edit(t, source, spoiling)
		err := target.Write(t.Context(), func(tx *Tx) error {
			return source.Snapshot(t.Context(), func(from *Snapshot) error {
				_, errRun := tx.ImportRun(t.Context(), from, testkit.Must(from.Run("1")), false)
				_, _, errSearch := tx.MergeSearch(from, testkit.Must(from.StoredSearches())[0], false)
				return errors.Join(errRun, errSearch)
			})
		})
		if !refusal.Is(err) || !strings.Contains(err.Error(), complaint) || countOf(target, "runs") != 0 {
			t.Errorf("after %s, merging gave %v", spoiling, err)
		}
	}
}

func TestAPanicUndoesTheTransactionAndTheRecording(t *testing.T) {
	d, r, u := openWithRun(t), newRecording(2, Goal{}), Update{Status: Done, Rows: rows(0, 0)}
	func() {
		defer func() { _ = recover() }()
		_ = d.Write(t.Context(), func(tx *Tx) error { panic(tx.Record(r, u)) })
	}()
	if runs := countOf(d, "runs"); runs != 1 || r.Run.ID != 0 {
		t.Errorf("there are %d runs, and the recording has id %d", runs, r.Run.ID)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, writer := range []*DB{open(t, d.Path()), d} {
		if err := writer.Write(ended, func(*Tx) error { return nil }); err != nil {
			t.Errorf("the lock is still held: %v", err)
		}
	}
	testkit.Must(0, record(t, d, r, u))
}
