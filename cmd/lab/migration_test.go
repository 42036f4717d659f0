//go:build unix

package main

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// A sweep that was deleted in the sqlite3 shell leaves such rows. The migration indexes them, which outgrows
// SQLite's cache, so that it writes to the disk long before it commits.
const manySweepRuns = `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300000)
	INSERT INTO sweep_runs (sweep_id, run_id, target_generation, until_settled) SELECT 9, i << 40, 1, 0 FROM n`

const (
	schema    = "SELECT group_concat(sql, char(10)) FROM (SELECT sql FROM sqlite_schema ORDER BY name)"
	formatNow = "PRAGMA user_version"
)

func (f folder) size(file string) int64 {
	info, err := os.Stat(filepath.Join(f.path, file))
	if err != nil {
		return 0
	}
	return info.Size()
}

// killMigration copies old.db to lab.db, and kills a command once it has written part of the migration there.
// It recovers a copy, seen.db, so that what the kill left is still the lab's to find. It reports whether the
// kill came before the commit.
func (f folder) killMigration() bool {
	f.expect(0, f.shell("rm -f lab.db* seen.db*; cp old.db lab.db; touch -t 202001010000 lab.db"))
	halfWay := f.size("old.db") + 1<<19
	p := f.start("run blinker --generations 1e12 --every 1e6 --engine reference")
	for deadline := time.Now().Add(3 * time.Minute); f.size("lab.db")+f.size("lab.db-wal") < halfWay; {
		if time.Now().After(deadline) {
			f.Fatal("the migration wrote too little")
		}
		time.Sleep(time.Millisecond)
	}
	f.signal(p, syscall.SIGKILL)
	f.expect(-1, p)
	f.expect(0, f.shell(`for file in lab.db*; do cp "$file" "seen${file#lab}"; done`))
	return f.value("seen.db", formatNow) == "1"
}

func TestAMigrationThatIsKilledHalfWayLeavesTheFileWhole(t *testing.T) {
	t.Parallel()
	for journal, left := range map[string]string{"WAL": "lab.db-wal", "DELETE": "lab.db-journal"} {
		t.Run(journal, func(t *testing.T) {
			t.Parallel()
			f := newFolder(t)
			f.copyReleased("1.db", "old.db")
			f.value("old.db", manySweepRuns)
			f.value("old.db", "PRAGMA journal_mode = "+journal)
			for tries := 1; !f.killMigration(); tries++ {
				if tries == 10 {
					t.Fatal("every kill came after the commit")
				}
			}
			if f.size(left) == 0 {
				t.Fatalf("the kill left no %s", left)
			}
			for _, query := range []string{schema, results, findings, "PRAGMA integrity_check"} {
				if got, want := f.value("seen.db", query), f.value("old.db", query); got != want {
					t.Fatalf("after the kill\n%s\nbut before it\n%s", got, want)
				}
			}

			f.expectText(f.lab("reproduce --all"), "run 13 (killed) reproduces")
			f.expectText(f.lab("resume flat --generations 200"), ": 1,033 cells")
			f.expectNothingBeside()
			f.expectValue("PRAGMA integrity_check", "ok")
			f.expectValue("SELECT count(*) FROM sweep_runs INDEXED BY lab_sweep_runs_by_run", "300002")
			f.lab("reproduce --all")

			f.copyReleased("1.db", "direct.db")
			f.lab("resume flat --generations 200 --db direct.db")
			f.lab("ls")
			for _, query := range []string{formatNow, schema, results, findings} {
				f.expectAsDirect(query)
			}
		})
	}
}
