//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"lifelab/internal/engine/simd"
)

// A command is a program to time. The zero one is none.
type command struct {
	program   string
	arguments []string
	godebug   string
	// query, if there is one, is put to the database that the command leaves.
	query string
	// twins is how many more processes run it at the same time, each in a folder of its own.
	twins int
}

func (c command) asking(query string) command {
	c.query = query
	return c
}

func program(path string, arguments ...string) command {
	return command{program: path, arguments: arguments}
}

// verb runs the lab with nothing quicker than a set, on one thread unless its flags say otherwise.
func (b *bench) verb(set simd.Set, line string, more ...string) command {
	c := program(b.lab, slices.Concat([]string{"--threads", "1", "--json"}, strings.Fields(line), more)...)
	if quicker := slices.Index(presentSets(), set) - 1; quicker >= 0 {
		c.godebug = presentSets()[quicker].Off()
	}
	return c
}

func (b *bench) quickest(line string) command { return b.verb(presentSets()[0], line) }

// A timing is one whole command: its wall time, its peak resident memory, what it printed and the query's answer.
type timing struct {
	seconds, megabytes float64
	output, answer     string
}

func answer(t timing) string { return t.answer }

func (t timing) String() string { return fmt.Sprintf("%.3g s, %.0f MB", t.seconds, t.megabytes) }

// timings are by the text of the command.
type timings map[string]timing

func (t timings) of(c command) timing { return t[fmt.Sprint(c)] }

func (b *bench) once(c command) timing {
	process := func(folder string) *exec.Cmd {
		cmd := exec.Command(c.program, c.arguments...)
		cmd.Dir, cmd.Env = folder, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + folder, "GODEBUG=" + c.godebug}
		return cmd
	}
	began := time.Now()
	var twins errgroup.Group
	for range c.twins {
		twins.Go(process(must(os.MkdirTemp(b.folder, "*.db"))).Run)
	}
	cmd := process(b.folder)
	output, err := cmd.CombinedOutput()
	if err = errors.Join(err, twins.Wait()); err != nil {
		fail("%s: %v\n%s", cmd, err, output)
	}
	seconds, kibibytes := time.Since(began).Seconds(), cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	return timing{seconds: seconds, megabytes: float64(kibibytes) * 1024 / 1e6, output: string(output)}
}

// afresh runs a command from no database.
func (b *bench) afresh(c command) timing {
	for _, path := range must(filepath.Glob(filepath.Join(b.folder, "*.db*"))) {
		must(0, os.RemoveAll(path))
	}
	t := b.once(c)
	if c.query != "" {
		t.answer = b.once(program("sqlite3", "lab.db", c.query)).output
	}
	return t
}

// inTurn returns each command's mean time and peak memory. They take turns, as a shared machine flips between
// speeds, for as many rounds as fit in the time that a case is allowed. Equal commands are timed once.
func (b *bench) inTurn(commands ...command) timings {
	means, began := timings{}, time.Now()
	for round := 1.0; ; round++ {
		done := map[string]bool{}
		for _, c := range commands {
			key := fmt.Sprint(c)
			if done[key] || c.program == "" {
				continue
			}
			t, mean := b.afresh(c), means[key]
			t.seconds = mean.seconds + (t.seconds-mean.seconds)/round
			t.megabytes = max(t.megabytes, mean.megabytes)
			means[key], done[key] = t, true
		}
		if round == mostRounds || time.Since(began).Seconds()/round*(round+1) > b.allowed.Seconds() {
			return means
		}
	}
}

const mostRounds = 20
