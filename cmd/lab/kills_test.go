//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"syscall"
	"testing"
	"time"
)

// A job is work that comes to an end, and so can be killed in any of its stages.
type job struct {
	// before are commands that make its inputs, and resume one that finishes it once it has been stored.
	before          []string
	input           string
	command, resume string
}

func jobs() map[string]job {
	all := map[string]job{
		"chances": {command: "run --size 96x96 --chances B3=0.9,B2=0.1 --synchrony 0.9 --seed 1 --generations 2e4 " +
			"--every 10 --measure activity --name dp", resume: "resume dp"},
		"avalanches": {command: "run --size 48x48 --seed 1 --avalanches 500 --every 20 --name dp", resume: "resume dp"},
		"catalogue":  {input: manyShips(), command: "catalogue input.txt --source 5S"},
	}
	merge := job{input: weeks["collide"].input, command: "merge part-1.db part-2.db"}
	for kind, week := range weeks {
		all[kind] = job{input: week.input, command: kind + " --name dp " + week.flags, resume: "resume dp"}
	}
	for _, kind := range []string{"collide", "find", "invent"} {
		for i := 1; i <= 2; i++ {
			const shard = "%s --name %[1]s --db part-%d.db --shard %[2]d/2 %s"
			merge.before = append(merge.before, fmt.Sprintf(shard, kind, i, weeks[kind].flags))
		}
	}
	all["merge"] = merge
	return all
}

// manyShips is a 5S list of the glider, in some of the rules that it flies in.
func manyShips() (list string) {
	for births := range 4 {
		for survivals := range 5 {
			list += fmt.Sprintf("5, B3%s/S23%s, 1, 1, 4, bo$2bo$3o!\n", "678"[:births], "5678"[:survivals])
		}
	}
	return list
}

const progress = "SELECT coalesce((SELECT sum(done) FROM experiments), (SELECT last_generation FROM runs), 0)"

func TestKillsAtRandomMomentsChangeNoJob(t *testing.T) {
	t.Parallel()
	for name, j := range jobs() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			t.Logf("-kill-seed %d", *killSeed)
			f := &trial{folder: newFolder(t), Rand: rand.New(rand.NewPCG(uint64(len(j.command)), *killSeed))}
			f.write("input.txt", j.input)
			for _, command := range j.before {
				f.lab(command)
			}
			began := time.Now()
			f.lab(j.command + " --db direct.db")
			span, want := time.Since(began)/3, f.stored("direct.db")
			check := func() {
				got := f.stored("lab.db")
				f.expectSame("after kills", got, want)
				f.expectSame("besides, after kills", want, got)
				f.expectValue("SELECT group_concat(name) FROM experiments WHERE status != 'done'", "")
				f.expectNothingBeside()
			}
			// The span grows until the job ends before its kill, whatever the machine's pace.
			for left := kills(2); left > 0 && !t.Failed(); {
				if !f.killWithin(f.start(j.next(f)), span) {
					check()
					f.expect(0, f.shell("rm lab.db"))
					span /= 3
					continue
				}
				left, span = left-1, span*3/2
				if f.size("lab.db") > 0 {
					f.expectValue("PRAGMA integrity_check", "ok")
					t.Log("killed with this much done:", f.value("lab.db", progress))
				}
			}
			f.lab(j.next(f))
			check()
		})
	}
}

// next is a command that carries the job on.
func (j job) next(t *trial) string {
	const stored = "SELECT 1 FROM experiments UNION SELECT 1 FROM runs"
	if j.resume != "" && t.value("lab.db", stored) == "1" && t.IntN(2) == 0 {
		return j.resume
	}
	return j.command
}

// killWithin kills a process within about a span of its own time, and reports whether it had yet to end.
// It is first held up until a commit is due, so that many kills fall in one.
func (t *trial) killWithin(p *process, span time.Duration) bool {
	moment := func() time.Duration { return time.Duration(t.Int64N(int64(span) + 1)) }
	time.Sleep(moment())
	_ = p.Process.Signal(syscall.SIGSTOP) // it may have ended
	time.Sleep(time.Second)
	_ = p.Process.Signal(syscall.SIGCONT)
	time.Sleep(moment() >> t.IntN(7))
	_ = p.Process.Kill()
	if p.status() != -1 {
		t.expect(0, p)
	}
	return p.status() == -1
}
