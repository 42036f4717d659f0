package db

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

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

func TestRecordRefusesWhatCouldNotBeReproduced(t *testing.T) {
	d := openWithRun(t)
	for complaint, spoil := range map[string]func(*Run, *Update){
		"no rule":              func(r *Run, _ *Update) { *r = Run{} },
		"its key":              func(r *Run, _ *Update) { r.Key = "" },
		"Plan.Key gives":       func(r *Run, _ *Update) { r.Soup.Seed++ },
		"no start":             func(r *Run, _ *Update) { r.Soup = life.Soup{} },
		"Every is 0":           func(r *Run, _ *Update) { r.Every = 0 },
		"no row":               func(_ *Run, u *Update) { u.Rows = nil },
		"where the next is 0":  func(_ *Run, u *Update) { u.Rows = rows(1, 3) },
		"where the next is 4":  func(_ *Run, u *Update) { u.Rows = append(u.Rows, rows(5, 5)...) },
		"negative count":       func(_ *Run, u *Update) { u.Rows[2].Births = -1 },
		"cannot end":           func(_ *Run, u *Update) { u.End = &life.Tally{Generation: 4} },
		`status ""`:            func(_ *Run, u *Update) { u.Status = "" },
		"needs a digest":       func(_ *Run, u *Update) { u.Checkpoints = []Checkpoint{{}} },
		"its goal":             func(_ *Run, u *Update) { u.Goal = &Goal{Generations: -1} },
		"of an object with th": func(_ *Run, u *Update) { u.Census = []Count{{Count: 1}} },
	} {
		r, u := newRecording(2, Goal{Generations: 3}), Update{Status: Done, Rows: rows(0, 3)}
		spoil(&r.Run, &u)
		// The transaction is committed, to show that the refusal came before any writing.
		testkit.Must(0, d.Write(t.Context(), func(tx *Tx) error {
			err := tx.Record(r, u)
			if !refusal.Is(err) || !strings.Contains(err.Error(), complaint) {
				t.Errorf("got %v, want a refusal with %q", err, complaint)
			}
			return nil
		}))
	}
	if runs, generations := countOf(d, "runs"), countOf(d, "generations"); runs != 1 || generations != 1 {
		t.Errorf("there are %d runs with %d rows", runs, generations)
	}
}

func TestTheOtherWritesRefuseWhatIsNotWhole(t *testing.T) {
	d := openWithRun(t)
	testkit.Must(0, d.Write(t.Context(), func(tx *Tx) error {
		_, errSearch := tx.StoreSearch(SearchPlan{}, "")
		for what, err := range map[string]error{
			"a nil recording":      tx.Record(nil, Update{}),
			"a nil run":            tx.Ask(nil, "", 0, true),
			"a sweep with no name": tx.Join(1, Membership{}),
			"a run that is absent": tx.Join(2, Membership{Sweep: Sweep{Name: "s"}}),
			"a search of nothing":  errSearch,
			"an absent search":     tx.StoreTotals(StoredSearch{ID: 1}, SoupTotals{}),
		} {
			if !refusal.Is(err) {
				t.Errorf("%s gave %v", what, err)
			}
		}
		return nil
	}))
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

// A rowSink calls itself for each row.
type rowSink func()

func (rowSink) Columns([]string) error { return nil }

func (each rowSink) Row([]Value) error {
	each()
	return nil
}

const endlessAfterOneRow = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) " +
	"SELECT (SELECT count(*) FROM runs) FROM n WHERE i = 1"

func TestACancelledQueryLetsGoOfTheFile(t *testing.T) {
	d := testkit.Must(Open(t.Context(), filepath.Join(t.TempDir(), "lab.db"), Options{Mode: CreateShared}))
	testkit.Must(0, record(t, d, newRecording(1, Goal{}), Update{Status: Done, Rows: rows(0, 0)}))
	ctx, cancel := context.WithCancel(t.Context())
	err := d.Query(ctx, endlessAfterOneRow, nil, rowSink(func() { time.AfterFunc(20*time.Millisecond, cancel) }))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("the query gave %v", err)
	}
	// Without a log, a reader that was still there would fail this one try.
	testkit.Must(0, d.Write(ctx, func(tx *Tx) error { return tx.Remove(1) }))

	closed := make(chan error)
	closeSoon := func() { time.AfterFunc(20*time.Millisecond, func() { closed <- d.Close() }) }
	err = d.Query(t.Context(), endlessAfterOneRow, nil, rowSink(closeSoon))
	if closing := <-closed; !errors.Is(err, errClosed) || closing != nil {
		t.Errorf("closing gave %v, and the query %v", closing, err)
	}
}

func TestNothingWorksAfterItsEnd(t *testing.T) {
	d := openWithRun(t)
	var tx *Tx
	var snapshot *Snapshot
	testkit.Must(0, d.Write(t.Context(), func(given *Tx) error { tx = given; return nil }))
	testkit.Must(0, d.Snapshot(t.Context(), func(given *Snapshot) error { snapshot = given; return nil }))
	_, errSnapshot := snapshot.Run("1")
	errTx := tx.Remove(1)
	testkit.Must(0, d.Close())
	_, errRead := d.Run("1")
	for what, err := range map[string]error{
		"a kept snapshot": errSnapshot, "a kept transaction": errTx, "a read": errRead,
		"a write":    d.Write(t.Context(), func(*Tx) error { return nil }),
		"a snapshot": d.Snapshot(t.Context(), func(*Snapshot) error { return nil }),
		"a query":    d.Query(t.Context(), "SELECT 1", nil, rowSink(func() {})),
	} {
		if !errors.Is(err, errClosed) {
			t.Errorf("%s gave %v", what, err)
		}
	}
	if files := testkit.Must(os.ReadDir(filepath.Dir(d.Path()))); len(files) != 1 {
		t.Errorf("the folder has %v", files)
	}
}

func TestASnapshotsReadsHeedItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := openWithRun(t).Snapshot(ctx, func(s *Snapshot) error {
		testkit.Must(s.Run("1"))
		cancel()
		_, err := s.Run("1")
		return err
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("the read gave %v", err)
	}
}

func TestCommitsReachTheDiskOnMacOSToo(t *testing.T) {
	var full, synchronous int
	const query = "SELECT fullfsync, synchronous FROM pragma_fullfsync, pragma_synchronous"
	testkit.Must(openWithRun(t).connection.writer.one(query, nil, values{&full, &synchronous}))
	if full != 1 || synchronous != 2 {
		t.Errorf("fullfsync is %d, and synchronous %d", full, synchronous)
	}
}
