//go:build linux

package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A timing is one whole command: its wall time, its peak resident memory and what it printed.
type timing struct {
	seconds   float64
	megabytes float64
	output    string
}

func (t timing) String() string { return fmt.Sprintf("%.3g s, %.0f MB", t.seconds, t.megabytes) }

func (t timing) number(pattern string) float64 {
	return must(strconv.ParseFloat(strings.ReplaceAll(find(pattern, t.output), ",", ""), 64))
}

func (b *bench) once(program string, args ...string) timing {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = b.folder, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + b.folder}
	began := time.Now()
	output, err := cmd.CombinedOutput()
	if err != nil {
		log.Panicf("%s: %v\n%s", cmd, err, output)
	}
	return timing{time.Since(began).Seconds(), float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) * 1024 / 1e6, string(output)}
}

// A command is a program and its arguments.
type command []string

// inTurn returns each command's mean time and peak memory, from no database each time. They take turns,
// as a shared machine flips between speeds. One that takes long is timed only once.
func (b *bench) inTurn(commands ...command) []timing {
	const longSeconds = 20
	means := make([]timing, len(commands))
	for round := range b.repeat {
		for i, c := range commands {
			if mean := means[i]; mean.seconds < longSeconds {
				t := b.afresh(c)
				means[i] = timing{mean.seconds + (t.seconds-mean.seconds)/float64(round+1), max(mean.megabytes, t.megabytes), t.output}
			}
		}
	}
	return means
}

func (b *bench) afresh(c command) timing {
	for _, path := range must(filepath.Glob(filepath.Join(b.folder, "*.db*"))) {
		must(0, os.Remove(path))
	}
	return b.once(c[0], c[1:]...)
}

// verb runs the lab on one thread, unless its flags say otherwise.
func (b *bench) verb(line string, more ...string) command {
	return slices.Concat(command{b.lab, "--threads", "1", "--json"}, strings.Fields(line), more)
}

const (
	labPopulation   = `"final_population": (\d+)`
	gollyPopulation = `(?m)^[\d,.e+]+: ([\d,]+)$`
)

func agree(what string, lab, peer float64) {
	if lab != peer {
		log.Panicf("%s: the lab has %.0f and its peer %.0f", what, lab, peer)
	}
}

// soupFile saves a soup as RLE, for the lab and a peer to read alike.
func (b *bench) soupFile(flags string) string {
	b.once(b.lab, strings.Fields("run --generations 0 "+flags)...)
	b.once(b.lab, "export", "last", "--at", "0", "-o", "soup.rle")
	return "soup.rle"
}
