//go:build linux

package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"lifelab/internal/engine/simd"
)

// peer returns the path of a program that was built for an instruction set, or nothing if it is not at hand.
func (b *bench) peer(name string, set simd.Set) string {
	path := filepath.Join(b.peers, set.String(), name)
	if _, err := os.Stat(path); b.peers == "" || err != nil {
		return ""
	}
	return path
}

// A source makes or finds a file for the lab and its peers to read alike, and returns its path.
type source func(*bench) string

// soup saves the start that some flags make.
func soup(flags string) source {
	return func(b *bench) string {
		b.afresh(b.quickest("run --generations 0 " + flags))
		b.once(program(b.lab, "export", "last", "--at", "0", "-o", "soup.rle"))
		return "soup.rle"
	}
}

// pattern finds one of Golly's files, which move between folders from version to version.
func pattern(name string) source {
	return func(b *bench) (found string) {
		must(0, filepath.WalkDir(b.patterns, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Name() == name {
				found = path
			}
			return err
		}))
		if found == "" {
			fail("%s is not under %s", name, b.patterns)
		}
		return found
	}
}

func labPopulation(t timing) string { return find(`"final_population": (\d+)`, t.output) }

func gollyPopulation(t timing) string {
	return strings.ReplaceAll(find(`(?m)^[\d,.e+]+: ([\d,]+)$`, t.output), ",", "")
}

// stepping has the lab and Golly count every generation.
func stepping(algorithm string, from source, generations int) contest {
	return againstGolly(algorithm, from, generations, 1)
}

// leaping asks them for the last one only.
func leaping(algorithm string, from source, generations int) contest {
	return againstGolly(algorithm, from, generations, generations)
}

func againstGolly(algorithm string, from source, generations, every int) contest {
	return func(b *bench, set simd.Set) heat {
		file, rules := from(b), filepath.Join(b.patterns, "..", "Rules")+"/"
		golly := func(more ...string) command {
			common := []string{"-a", algorithm, "-s", rules, "-M", "4000", "-m", strconv.Itoa(generations)}
			return program(b.peer("bgolly", set), slices.Concat(common, more, []string{file})...)
		}
		line := fmt.Sprintf("run --generations %d --every %d --max-memory 4000MiB", generations, every)
		leap := golly("-i", strconv.Itoa(generations))
		rival := entrant{name: algorithm, command: leap, result: gollyPopulation}
		if every == 1 {
			// Golly is spared printing each count, so its result comes from another run.
			rival.command = golly("-i", "1", "--popcount", "-q", "-q")
			rival.result = func(timing) string { return gollyPopulation(b.once(leap)) }
		} else {
			line += " --engine hashlife"
		}
		return heat{entrant{command: b.verb(set, line, file), result: labPopulation}, rival}
	}
}

// againstLifealg uses a dead edge, as lifealg keeps the top and bottom rows of its 4096² grid empty.
func againstLifealg(flags string) contest {
	return func(b *bench, set simd.Set) heat {
		file := soup("--size 4096x4094 --edge dead --density 0.37 --seed 1")(b)
		lab := entrant{command: b.verb(set, "run --generations 10000 "+flags, file), result: labPopulation}
		return heat{lab, entrant{
			name:    "lifealg",
			command: program(b.peer("lifealgo", set), "-w", "4096", "-h", "4096", "-m", "10000", "-f", file, "avx23"),
			result:  func(t timing) string { return find(`Final pop is (\d+)`, t.output) },
		}}
	}
}

func recording(b *bench, set simd.Set) heat {
	const sum = "SELECT sum(generation + population) FROM generations"
	insert := program("sqlite3", "lab.db", `PRAGMA journal_mode = WAL;
		CREATE TABLE generations (run_id INTEGER, generation INTEGER, population INTEGER NOT NULL,
			births INTEGER, deaths INTEGER, PRIMARY KEY (run_id, generation)) STRICT, WITHOUT ROWID;
		INSERT INTO generations SELECT 1, value, 3, 2, 2 FROM generate_series(0, 3000000)`)
	return heat{
		entrant{command: b.verb(set, "run blinker --generations 3e6").asking(sum), result: answer},
		entrant{name: "sqlite3", command: insert.asking(sum), result: answer},
	}
}
