package sqlfile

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
	for i, options := range []Options{creating, creating, sharing, creating} {
		f := open(t, path, options)
		testkit.Must(0, addNote(t.Context(), f, 1))
		if _, err := os.Stat(path + "-wal"); (err == nil) != (i < 2) {
			t.Errorf("at opening %d, looking for the log gave %v", i, err)
		}
		testkit.Must(0, f.Close())
	}
}

func TestLeavingWALDoesNotWaitForEver(t *testing.T) {
	t.Parallel()
	f := openWithNote(t, creating)
	_, err := tryOpen(t.Context(), f.Path(), sharing)
	if err == nil || !strings.Contains(err.Error(), "cannot leave WAL") {
		t.Errorf("sharing a file in use gave %v", err)
	}
}

func TestTheLogIsEmptiedWhenSQLiteDoesNot(t *testing.T) {
	f := openWithNote(t, creating)
	testkit.Must(0, f.writer.script("PRAGMA wal_autocheckpoint = 0"))
	for range 12 {
		testkit.Must(0, addNote(t.Context(), f, logLimit/4))
		if size := f.writer.logSize(); size > logLimit*3/2 {
			t.Fatalf("the log has %d bytes", size)
		}
	}
}

func TestAFileReadWithoutLocksMustNotChange(t *testing.T) {
	f := openWithNote(t, creating)
	path := f.Path()
	// Permissions do not bind root, so the file is frozen by hand.
	f.frozen = testkit.Must(os.Stat(path))
	defer func() { f.frozen = nil }()
	testkit.Must(0, f.Snapshot(t.Context(), func(Reader) error { return nil }))
	later := time.Now().Add(time.Hour)
	err := f.Snapshot(t.Context(), func(Reader) error { return os.Chtimes(path, time.Time{}, later) })
	if err == nil || !strings.Contains(err.Error(), "changed while") {
		t.Errorf("reading a file that changed gave %v", err)
	}
}

func TestALongWriteIsFoldedInBehindTheWriter(t *testing.T) {
	t.Parallel()
	const bytes = logLimit / 4 // too few for SQLite to fold in by itself
	f := openWithNote(t, creating)
	testkit.Must(0, f.Write(t.Context(), func(tx Tx) error {
		time.Sleep(2 * longWrite)
		_, _, err := tx.Exec("INSERT INTO memos (note) VALUES (zeroblob(?))", bytes)
		return err
	}))
	f.writer.folding.Lock()
	defer f.writer.folding.Unlock()
	if size := sizeOf(f.path); size < bytes {
		t.Errorf("the file has %d bytes", size)
	}
}

func TestTheWriterDoesNotOutrunASlowFold(t *testing.T) {
	t.Parallel()
	f := openWithNote(t, creating)
	// A reader keeps the log from being emptied, just as a fold does on a slow disk.
	reading := testkit.Must(f.readers.Begin())
	testkit.Must(0, reading.QueryRow("SELECT count(*) FROM memos").Scan(new(int)))
	f.writer.folding.Lock()
	testkit.Must(0, addNote(t.Context(), f, logLimit))
	time.AfterFunc(time.Second, func() {
		testkit.Must(0, reading.Rollback())
		f.writer.folding.Unlock()
	})
	testkit.Must(0, addNote(t.Context(), f, 1))
	if size := f.writer.logSize(); size > logLimit {
		t.Errorf("the log has %d bytes", size)
	}
}

func TestASharedFileStaysSoWhateverItHolds(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "lab.db")
	for _, options := range []Options{sharing, creating} {
		f := open(t, path, options)
		testkit.Must(0, f.Write(t.Context(), func(tx Tx) error {
			_, _, err := tx.Exec("CREATE TABLE IF NOT EXISTS without_ids AS SELECT 1")
			return err
		}))
		if exists(path + logSuffix) {
			t.Errorf("opened with %+v, it has a log", options)
		}
		testkit.Must(0, f.Close())
	}
}
