//go:build unix

package main

import (
	"database/sql"
	"path/filepath"
	"testing"
	"time"

	"lifelab/internal/testkit"
)

// The test stands for the older release. With a log it may go silent after a commit, as a slow search does,
// or keep emptying it. Without one it holds no lock between its commits.
func TestNoVerbMigratesAFileThatAnotherProcessIsWriting(t *testing.T) {
	t.Parallel()
	const change = "UPDATE stretches SET seconds = seconds + 1"
	for name, c := range map[string]struct{ journal, often string }{
		"silent":   {"WAL", "SELECT 1"},
		"emptying": {"WAL", change + "; PRAGMA wal_checkpoint(TRUNCATE)"},
		"no log":   {"DELETE", change},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFolder(t)
			f.copyReleased("2.db", "lab.db")
			f.value("lab.db", "PRAGMA journal_mode = "+c.journal)
			older := testkit.Must(sql.Open("sqlite", filepath.Join(f.path, "lab.db")+"?_busy_timeout=60000"))
			defer older.Close()
			commit := func() { testkit.Must(older.Exec(change)) }
			commit()
			f.lab("ls")
			f.expectText(f.lab("query", "SELECT uncounted_cells FROM runs WHERE name = 'settled'"), "0")

			commit()
			writers := []*process{f.shell("lab run block 2>notes"), f.start("rm wide")}
			f.await("the note", func() bool {
				testkit.Must(older.Exec(c.often))
				time.Sleep(100 * time.Millisecond)
				return f.size("notes") > 0
			})
			var format int
			if err := older.QueryRow(formatNow).Scan(&format); err != nil || format != 2 {
				t.Fatalf("the file is in format %d: %v", format, err)
			}
			testkit.Must(0, older.Close())
			f.expect(0, writers[0])
			f.expect(0, writers[1])
			f.expectText(f.expect(0, f.shell("cat notes")).stdout.String(), "another process to finish writing")
			f.expectValue(formatNow, "3")
		})
	}
}
