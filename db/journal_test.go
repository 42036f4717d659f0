package db

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"lifelab/internal/testkit"
)

func TestAFileThatHasBeenSharedNeverHasALogAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lab.db")
	for i, mode := range []Mode{Create, Create, CreateShared, Create} {
		d := testkit.Must(Open(t.Context(), path, Options{Mode: mode}))
		testkit.Must(0, record(t, d, newRecording(int64(i), Goal{}), Update{Status: Done, Rows: rows(0, 0)}))
		if _, err := os.Stat(path + "-wal"); (err == nil) != (i < 2) {
			t.Errorf("at opening %d, looking for the log gave %v", i, err)
		}
		testkit.Must(0, d.Close())
	}
}

func TestLeavingWALDoesNotWaitForEver(t *testing.T) {
	t.Parallel()
	d := open(t, filepath.Join(t.TempDir(), "lab.db"))
	testkit.Must(0, record(t, d, newRecording(1, Goal{}), Update{Status: Done, Rows: rows(0, 0)}))
	if _, err := Open(t.Context(), d.Path(), Options{Mode: CreateShared}); err == nil || !strings.Contains(err.Error(), "cannot leave WAL") {
		t.Errorf("sharing a file in use gave %v", err)
	}
}

func TestTheLogIsEmptiedWhenSQLiteDoesNot(t *testing.T) {
	d, r := open(t, filepath.Join(t.TempDir(), "lab.db")), newRecording(1, Goal{Generations: 99})
	testkit.Must(0, record(t, d, r, Update{Status: Running, Rows: rows(0, 0)}))
	testkit.Must(0, d.connection.writer.script("PRAGMA wal_autocheckpoint = 0"))
	chunk := make([]byte, logLimit/4)
	for g := range int64(12) {
		large := Checkpoint{Generation: g, Digest: "d", Chunks: [][]byte{chunk}}
		testkit.Must(0, record(t, d, r, Update{Status: Running, Checkpoints: []Checkpoint{large}}))
		if size := d.connection.writer.logSize(); size > logLimit*3/2 {
			t.Fatalf("the log has %d bytes", size)
		}
	}
}

func TestAFileReadWithoutLocksMustNotChange(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lab.db")
	d := open(t, path)
	testkit.Must(0, record(t, d, newRecording(1, Goal{}), Update{Status: Done, Rows: rows(0, 0)}))
	// Permissions do not bind root, so the file is frozen by hand.
	d.connection.frozen = testkit.Must(os.Stat(path))
	defer func() { d.connection.frozen = nil }()
	testkit.Must(0, d.Snapshot(t.Context(), func(*Snapshot) error { return nil }))
	err := d.Snapshot(t.Context(), func(*Snapshot) error { return os.Chtimes(path, time.Time{}, time.Now().Add(time.Hour)) })
	if err == nil || !strings.Contains(err.Error(), "changed while") {
		t.Errorf("reading a file that changed gave %v", err)
	}
}
