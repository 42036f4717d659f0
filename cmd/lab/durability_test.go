//go:build unix

package main

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"lifelab/internal/testkit"
)

func (f folder) signal(p *process, s syscall.Signal) {
	f.Helper()
	if err := p.Process.Signal(s); err != nil {
		f.Fatalf("%s had ended: %v\n%s", p, err, &p.stderr)
	}
}

func (f folder) expectNothingBeside() {
	f.Helper()
	if beside := testkit.Must(filepath.Glob(filepath.Join(f.path, "*.db-*"))); len(beside) > 0 {
		f.Errorf("left behind: %v", beside)
	}
}

var (
	campaign = flag.Int("kills", 0, "kill each kind of work this many times")
	killSeed = flag.Uint64("kill-seed", 6, "the seed of the moments of the kills")
)

// kills is how often to kill work that a whole test run kills the usual number of times.
func kills(usual int) int {
	if testing.Short() {
		usual = 2
	}
	return cmp.Or(*campaign, usual)
}

// moments returns a function that sleeps until a process is starting up, or is up to a commit and a half further on.
func (f folder) moments(stream int) (sleep func()) {
	f.Logf("-kill-seed %d", *killSeed)
	random := rand.New(rand.NewPCG(uint64(stream), *killSeed))
	return func() { time.Sleep(time.Duration(random.Int64N(int64(1500*time.Millisecond))) >> (3 * random.IntN(2))) }
}

// torn finds a run whose summary or measures are out of step with its rows. Row 0 is stored before it is measured.
const torn = `SELECT 1 FROM runs WHERE last_generation != (SELECT max(generation) FROM generations)
	OR (SELECT count(*) FROM measures WHERE generation > 0)
		!= (SELECT count(*) FROM generations, run_measures WHERE generation > 0)`

// These runs are large enough for a kill to fall within a checkpoint; TestCombinations kills small ones of every
// kind. Each has a goal that it cannot reach, so that every kill finds it at work.
func TestKillsAtRandomMomentsChangeNoResult(t *testing.T) {
	t.Parallel()
	for stream, c := range []struct{ name, flags, goal string }{
		{"bounded", "run --size 80x80x80 --density 0.1 --seed 3", "--generations 1e7"},
		{
			"bounded, few rows", "run --size 700x700 --rule B2/S --seed 3 --every 700",
			"--generations 1e9 --until settled",
		},
		{"unbounded", "run gosper-gun", "--generations 1e7 --until settled"},
		{"hashlife", "run gosper-gun --engine hashlife --every 2^10", "--generations 2^34"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			f, kills := newFolder(t), kills(5)
			sleep := f.moments(stream)
			for i := range kills {
				command := c.flags + " " + c.goal
				if i%3 == 2 && f.value("lab.db", "SELECT count(*) FROM runs") == "1" {
					command = "resume"
				}
				p := f.start(command)
				if i == kills/2 {
					f.awaitTrue("SELECT last_generation > 0 FROM runs")
				}
				sleep()
				f.signal(p, syscall.SIGKILL)
				f.expect(-1, p)
				f.expectValue(torn, "")
				t.Log("killed at generation", f.value("lab.db", "SELECT last_generation FROM runs"))
			}
			f.expectText(f.lab("query --format csv", "SELECT status FROM runs"), "interrupted")
			f.expectText(f.lab("ls"), "interrupted")
			f.expectValue("SELECT status FROM runs", "interrupted")
			f.expectValue("PRAGMA integrity_check", "ok")
			f.expectNothingBeside()

			end := " --generations " + f.value("lab.db", "SELECT last_generation + 1234 FROM runs")
			f.lab(c.flags + " --db direct.db" + end)
			f.lab("resume 1" + end)
			f.expectAsDirect(results)
			f.expectValue("SELECT final_population > 0 FROM runs", "1")
			late := f.value("lab.db", "SELECT last_generation - 5000 * (last_generation > 5000) FROM runs")
			f.lab("reproduce 1 --from " + late)
		})
	}
}

func TestSignalsCheckpointAndLiveRunsAreLeftAlone(t *testing.T) {
	t.Parallel()
	for _, s := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		t.Run(s.String(), func(t *testing.T) {
			t.Parallel()
			f := newFolder(t)
			const command = "run --size 128x128x128 --density 0.1 --seed 1 --generations 1e7"
			p := f.start(command)
			f.awaitTrue("SELECT last_generation > 0 FROM runs")
			for _, other := range []string{command, "resume 1", "rm 1"} {
				refused := f.expect(1, f.start(other))
				f.expectText(refused.stderr.String(), "being recorded by process "+strconv.Itoa(p.Process.Pid))
			}
			f.lab("resume")
			f.expectText(f.lab("ls"), "running")
			f.lab("export 1 -o copy.db")

			f.signal(p, s)
			f.expectText(f.expect(128+int(s), p).stderr.String(), "lab resume 1")
			f.expectValue(`SELECT status || (last_generation = (SELECT max(generation) FROM checkpoints
				WHERE bytes > 0)) FROM runs`, "interrupted1")
			f.expectNothingBeside()
			f.lab("reproduce 1 --db copy.db")
		})
	}
}

func TestResumeFinishesARunAfterTheDiskFills(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	const command = "run blinker --generations 500000"
	// A limit on the size of files fails writes as a full disk does, and needs no privilege.
	p := f.expect(1, f.startProgram("sh", "-c", "trap '' XFSZ; ulimit -f 6000; exec lab "+command))
	f.expectText(p.stderr.String(), "make room on the disk")
	f.expectValue("PRAGMA integrity_check", "ok")
	f.expectText(f.lab("ls"), "interrupted")
	f.expectValue("SELECT count(*) = (SELECT last_generation + 1 FROM runs) FROM generations", "1")
	f.lab("resume")
	f.expectValue("SELECT concat_ws(' ', count(*), sum(population), sum(births)) FROM generations",
		"500001 1500003 1000000")
}

func TestResumeCompletesAKilledSweepsRun(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	p := f.start("sweep --pattern blinker --generations 1e9 --every 1e4 --engine reference --name slow")
	f.awaitTrue("SELECT count(*) FROM runs")
	f.signal(p, syscall.SIGKILL)
	f.expect(-1, p)
	const result = "SELECT concat_ws(' ', status, last_generation, final_population) FROM sweep_results"
	f.expectValue(result, "unfinished")
	f.lab("resume --engine hashlife")
	f.expectValue(result, "done 1000000000 3")
}

func TestCtrlCEndsASlowQuery(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.lab("run block")
	// Enough rows to show that the query has begun, and then none for ever.
	p := f.startProgram("sh", "-c", `exec lab query --format csv "$0" > out.csv`,
		"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n WHERE i < 5000")
	f.await("the first rows", func() bool {
		info, err := os.Stat(filepath.Join(f.path, "out.csv"))
		return err == nil && info.Size() > 0
	})
	f.signal(p, syscall.SIGINT)
	f.expect(130, p)
}

func TestEightProcessesShareANewFileWithReaders(t *testing.T) {
	t.Parallel()
	f, generations := newFolder(t), 200_000
	if testing.Short() {
		generations = 10_000
	}
	var writers []*process
	var ended atomic.Int32
	for seed := range 8 {
		p := f.start(fmt.Sprintf("run --size 16x16 --seed %d --generations %d", seed, generations))
		writers = append(writers, p)
		go func() {
			p.status()
			ended.Add(1)
		}()
	}
	f.awaitTrue("SELECT count(*) > 0 FROM runs")
	for ended.Load() < 8 {
		f.expectText(f.lab("query --format csv", `SELECT count(*) AS torn FROM runs
			WHERE last_generation != (SELECT max(generation) FROM generations WHERE run_id = id)`), "torn\n0\n")
		time.Sleep(50 * time.Millisecond)
	}
	for _, p := range writers {
		f.expect(0, p)
	}
	f.expectValue("SELECT count(*) FROM generations", strconv.Itoa(8*(generations+1)))
}

func TestInterruptedAndRivalExperimentsCountEverythingOnce(t *testing.T) {
	t.Parallel()
	for query, command := range map[string]string{
		results:  "sweep --size 48x48 --until settled --generations 600 --seed 1..",
		findings: "search --soup 8x8 --seed 1..",
	} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			f := newFolder(t)
			const done = `SELECT max(coalesce((SELECT max(seed) FROM runs), 0),
				coalesce((SELECT max(last_seed) FROM seed_ranges), 0))`
			for _, s := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT} {
				before, p := f.value("lab.db", done), f.start(command+"1e7 --name all --jobs 1")
				f.await("progress", func() bool { now := f.value("lab.db", done); return now != before && now != "0" })
				f.signal(p, s)
				p.status()
			}
			command += f.value("lab.db", done+" + 300")
			first, second := f.start(command+" --jobs 3"), f.start(command+" --jobs 2")
			f.expect(0, first)
			f.expect(0, second)
			f.lab(command + " --jobs 1 --db direct.db")
			f.expectAsDirect(query)
		})
	}
}
