package db

import (
	"errors"
	"path/filepath"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
)

func open(t *testing.T, path string) *DB {
	d := testkit.Must(Open(t.Context(), path, Options{Mode: Create}))
	t.Cleanup(func() {
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	})
	return d
}

func newRecording(seed int64, goal Goal) *Recording {
	soup := life.Soup{Size: life.Size{W: 4, H: 4}, Seed: seed}
	plan := Plan{Law: testkit.Rule("B3/S23", 2).Law(), Soup: soup, Every: 1}
	return &Recording{Run: Run{Key: plan.Key(nil), Plan: plan, Looked: -1}, Goal: goal}
}

func rows(from, to int64) (tallies []life.Tally) {
	for g := from; g <= to; g++ {
		tallies = append(tallies, life.Tally{Generation: g, Population: 100 + g})
	}
	return tallies
}

func record(t *testing.T, d *DB, r *Recording, u Update) error {
	if r.Run.ID == 0 && u.Checkpoints == nil {
		u.Checkpoints = []Checkpoint{{Digest: "start"}}
	}
	return d.Write(t.Context(), func(tx *Tx) error { return tx.Record(r, u) })
}

// edit changes the tables as a user might.
func edit(t testing.TB, d *DB, statement string) {
	testkit.Must(0, d.Write(t.Context(), func(tx *Tx) error {
		tx.exec(statement)
		return nil
	}))
}

func removeFirst(tx *Tx) error { return tx.Remove(1) }

func TestCheckpointsStayFewAndEvenlySpread(t *testing.T) {
	d, r := open(t, filepath.Join(t.TempDir(), "lab.db")), newRecording(1, Goal{Generations: 1e6})
	const last = 600
	testkit.Must(0, d.Write(t.Context(), func(tx *Tx) (err error) {
		for g := int64(0); g <= last && err == nil; g++ {
			c := Checkpoint{Generation: g, Digest: "d", Chunks: [][]byte{{1}, {2}}}
			err = tx.Record(r, Update{Status: Running, Rows: rows(g, g), Checkpoints: []Checkpoint{c}})
		}
		return err
	}))
	kept := testkit.Must(d.Checkpoints(r.Run.ID))
	if len(kept) != maxCheckpoints || kept[0].Generation != 0 || kept[len(kept)-1].Generation != last {
		t.Fatalf("kept %v", kept)
	}
	for i := 1; i < len(kept); i++ {
		if gap := kept[i].Generation - kept[i-1].Generation; gap > 2*last/maxCheckpoints {
			t.Errorf("a gap of %d before generation %d", gap, kept[i].Generation)
		}
	}
	var chunks int
	if testkit.Must(d.one("SELECT count(*) FROM checkpoint_chunks", nil, values{&chunks})); chunks != 2*maxCheckpoints {
		t.Errorf("%d chunks remain", chunks)
	}
}

func TestOnlyOneOfTwoRivalsGetsARun(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lab.db")
	first, second, goal := open(t, path), open(t, path), Goal{Generations: 9}
	winner, rival := newRecording(1, goal), Update{Status: Running, Rows: rows(0, 5)}
	testkit.Must(0, record(t, first, winner, Update{Status: Running, Rows: rows(0, 3)}))
	if err := record(t, second, newRecording(1, goal), rival); !errors.Is(err, ErrLive) {
		t.Errorf("claiming a live run gave %v", err)
	}
	testkit.Must(0, record(t, first, winner, Update{Status: Interrupted, Rows: rows(4, 6)}))
	if err := record(t, second, newRecording(1, goal), rival); !errors.Is(err, ErrStale) {
		t.Errorf("claiming a run that was stored meanwhile gave %v", err)
	}
	if run := testkit.Must(second.Run("1")); run.LastGeneration != 6 || run.PeakPopulation != 106 {
		t.Errorf("the run is %+v", run)
	}
}

func TestMergingPrefersAVerdictToRowsThatLookedPastIt(t *testing.T) {
	folder, goal := t.TempDir(), Goal{Generations: 99, UntilSettled: true}
	start := []Checkpoint{{Digest: "same"}}
	for _, order := range [][]string{{"ahead", "settled"}, {"settled", "ahead"}} {
		target := open(t, filepath.Join(folder, order[0]+"-first.db"))
		for _, name := range order {
			source := open(t, filepath.Join(t.TempDir(), name))
			update := Update{Status: Interrupted, Rows: rows(0, 20), Checkpoints: start}
			if name == "settled" {
				update.Status, update.End, update.Verdict = Done, &rows(7, 7)[0], Verdict{"still", 7, 1, 64, 0}
			}
			testkit.Must(0, record(t, source, newRecording(1, goal), update))
			testkit.Must(0, target.Write(t.Context(), func(tx *Tx) error {
				return source.Snapshot(t.Context(), func(from *Snapshot) error {
					_, err := tx.ImportRun(t.Context(), from, testkit.Must(from.Run("1")), false)
					return err
				})
			}))
		}
		run, last := testkit.Must(target.Run("1")), testkit.Must(target.RowAt(1, 99))
		if run.Status != Done || run.SettledAt != 7 || run.PeakPopulation != 107 || last.Generation != 7 {
			t.Errorf("%v gives %+v, ending at %+v", order, run, last)
		}
	}
}

func TestMergingKeepsHowFarAVerdictWasSought(t *testing.T) {
	plain := Run{Status: Done, LastGeneration: 99, Kept: 99, Looked: -1, Goal: Goal{Generations: 99}}
	examined := plain
	examined.Looked, examined.Goal.UntilSettled = 99, true
	if merged, _ := mergeCopies(plain, examined); merged.Looked != 99 {
		t.Errorf("the merged run is %+v", merged)
	}
}
