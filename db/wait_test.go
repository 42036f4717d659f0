package db

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"lifelab/internal/testkit"
)

// whileRead opens a file without a log a second time, and calls do while the first holds a read open.
func whileRead(ctx context.Context, t *testing.T, notify func(string), do func(*DB)) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "lab.db")
	d := testkit.Must(Open(ctx, path, Options{Mode: CreateShared, Notify: notify}))
	t.Cleanup(func() { testkit.Must(0, d.Close()) })
	testkit.Must(0, record(t, d, newRecording(1, Goal{}), Update{Status: Done, Rows: rows(0, 0)}))
	testkit.Must(0, open(t, path).Query(t.Context(), "SELECT id FROM runs", nil, rowSink(func() { do(d) })))
}

func removeFirst(tx *Tx) error { return tx.Remove(1) }

func TestAWriterSaysThatItWaitsAndLetsOthersRead(t *testing.T) {
	notes, written := make(chan string, 1), make(chan error)
	whileRead(t.Context(), t, func(note string) { notes <- note }, func(d *DB) {
		go func() { written <- d.Write(t.Context(), removeFirst) }()
		if note := <-notes; !strings.HasPrefix(note, "waiting for another process") {
			t.Errorf("the note is %q", note)
		}
		testkit.Must(d.Run("1"))
	})
	if err := <-written; err != nil {
		t.Errorf("once the reader had gone, the write gave %v", err)
	}
}

func TestAnInterruptedProgramStopsWaiting(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	whileRead(ctx, t, func(string) { interrupt() }, func(d *DB) {
		if err := d.Write(context.Background(), removeFirst); !errors.Is(err, context.Canceled) {
			t.Errorf("the write gave %v", err)
		}
	})
}
