//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"lifelab/internal/testkit"
)

const (
	endlessRun  = "run blinker --engine reference --every 1000 --generations 1e9"
	secondRunOn = "SELECT count(*) FROM runs WHERE id = 2 AND last_generation > 0"
)

func (f folder) shell(script string) *process { return f.startProgram("sh", "-c", script) }

// startSecondRun leaves a finished run and part of a live one in the log.
func (f folder) startSecondRun() *process {
	f.lab("run glider --generations 8")
	p := f.start(endlessRun)
	f.awaitTrue(secondRunOn)
	return p
}

func TestARecorderNoticesItsFileGoing(t *testing.T) {
	t.Parallel()
	for script, says := range map[string]string{
		"mv lab.db kept.db":                  "kept.db",
		"mv lab.db kept.db && lab run block": "kept.db",
		"rm lab.db*":                         "has been copied to",
	} {
		t.Run(script, func(t *testing.T) {
			t.Parallel()
			f := newFolder(t)
			p := f.startSecondRun()
			f.expect(0, f.shell(script))
			f.expectText(f.expect(1, p).stderr.String(), says)
			f.expect(0, f.shell("[ -e kept.db ] || mv lab.rescued-*.db kept.db"))
			const kept = "SELECT group_concat(status || (last_generation > 0)) FROM runs"
			f.expectText(f.lab("query --db kept.db --format csv", kept), "done1,interrupted1")
			f.lab("reproduce --all --db kept.db")
			f.lab("run block")
			f.expectValue("SELECT group_concat(pattern) FROM runs", "block")
			f.expectValue("PRAGMA integrity_check", "ok")
		})
	}
}

func TestAWaitingRecorderSaysSoAndObeysASignal(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.lab("sweep --pattern blinker --generations 50000 --no-wal")
	reader := f.shell(`lab query --format csv 'SELECT * FROM generations' |
		{ head -n 1 > begun; until [ -e finished ]; do sleep 0.1; done; }`)
	f.await("the query", func() bool { return f.text("begun") != "" })
	p := f.shell("exec lab run block 2> notes")
	f.await("a note", func() bool { return strings.Contains(f.text("notes"), "waiting for another process") })
	f.lab("show 1")
	f.signal(p, syscall.SIGTERM)
	f.expect(143, p)
	f.expect(0, f.shell("touch finished"))
	f.expect(0, reader)
	f.lab("run block")
}

func (f folder) text(file string) string {
	text, _ := os.ReadFile(filepath.Join(f.path, file))
	return string(text)
}

func TestAFullDiskCanBeRead(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.lab("run glider --generations 8")
	const full = "trap '' XFSZ; ulimit -f 0; "
	p := f.expect(0, f.shell(full+"lab ls && lab reproduce 1 && lab query 'SELECT pattern FROM runs'"))
	f.expectText(p.stdout.String(), "glider")
	f.expectText(f.expect(1, f.shell(full+"lab rm 1")).stderr.String(), "make room")
}

func TestCommitsThatAFullDiskLeavesInTheLogAreMentioned(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.lab("run block --generations 1e5")
	// There is room for the log, but the end of the file cannot be written to.
	p := f.expect(0, f.shell("ulimit -f 1500; exec lab run glider --generations 8"))
	f.expectText(p.stderr.String(), "lab.db-wal, as the file cannot take them")
	f.expectValue("SELECT count(*) FROM runs WHERE status = 'done'", "2")
}

// asGuest runs a script in the folder as a user whom permissions bind, which they do not root.
func (f folder) asGuest(script string) *process {
	if os.Getuid() != 0 {
		return f.shell(script)
	}
	const nobody = "--reuid 65534 --regid 65534 --clear-groups"
	testkit.Need(f.T, "setpriv")
	f.expect(0, f.shell(`chmod a+rx ..; [ -e ../lab ] || cp "$(command -v lab)" ../lab`))
	return f.startProgram("sh", "-c", `PATH=$PWD/..:$PATH exec setpriv `+nobody+` sh -c "$0"`, script)
}

func (f folder) makeReadOnly() {
	f.expect(0, f.shell("chmod -R a=rX ."))
	f.Cleanup(func() { testkit.Must(0, os.Chmod(f.path, 0o700)) })
}

func TestReadOnlyFilesCanBeRead(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	p := f.startSecondRun()
	f.signal(p, syscall.SIGKILL)
	f.expect(-1, p)
	f.expect(0, f.shell("cp lab.db bare.db; cp lab.db-wal bare.db-wal; lab run block --db clean.db; cp "+
		testkit.Path(t, "cmd/lab/testdata/formats/1.db")+" old.db"))
	f.makeReadOnly()
	for file, has := range map[string]string{
		"lab.db": "interrupted", "bare.db": "interrupted", "clean.db": "block", "old.db": "decaying",
	} {
		const reads = "lab ls && lab show 1 && lab reproduce 1 && lab query 'SELECT * FROM sweep_results, rule_counts'"
		use := "export LAB_DB=" + file + "; "
		f.expectText(f.expect(0, f.asGuest(use+reads)).stdout.String(), has)
		f.expectText(f.expect(2, f.asGuest(use+"lab run glider")).stderr.String(), "read-only")
	}
}

func TestAnotherAccountsReaderDoesNotShutTheOwnerOut(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	testkit.Need(t, "sqlite3")
	f.expect(0, f.shell("chmod a=rwx ."))
	f.expect(0, f.asGuest("lab run glider --generations 8"))
	// The owner cannot write to the files that such a reader leaves.
	f.expect(0, f.shell("sqlite3 -readonly lab.db 'SELECT id FROM runs' && chmod a-w lab.db-wal lab.db-shm"))
	f.expect(0, f.asGuest("lab run block"))
	f.expectNothingBeside()
}
