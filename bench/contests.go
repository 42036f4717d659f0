//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"lifelab/internal/engine/simd"
)

// soupRun steps a soup that fills a torus. Flags may override its density.
func (b *bench) soupRun(set simd.Set, size string, generations int, flags string) entrant {
	if !strings.Contains(flags, "--density") {
		flags += " --density 0.2"
	}
	line := fmt.Sprintf("run --size %s --seed 1 --generations %d %s", size, generations, flags)
	work := volume(size) * float64(generations) / 1e9
	return entrant{command: b.verb(set, line), work: work, unit: "G/s", result: labPopulation}
}

func volume(size string) float64 {
	cells := 1.0
	for side := range strings.SplitSeq(size, "x") {
		cells *= must(strconv.ParseFloat(side, 64))
	}
	return cells
}

// shortened keeps a run on a slower set to about the same time.
func shortened(generations int, set simd.Set) int {
	return generations / map[simd.Set]int{simd.AVX512: 1, simd.AVX2: 2, simd.NEON: 4, simd.Portable: 30}[set]
}

func (b *bench) baselineRun() entrant {
	const steps = 4000
	work := volume("100x100x100") * steps / 1e9
	return entrant{name: "B", command: program(b.baseline, strconv.Itoa(steps)), work: work, unit: "G/s"}
}

// rate compares cell updates a second with the baseline's.
func rate(size string, generations int, flags string) contest {
	return func(b *bench, set simd.Set) heat {
		return heat{b.soupRun(set, size, shortened(generations, set), flags), b.baselineRun()}
	}
}

// checkBaseline makes sure that the baseline does the work that it is credited with.
func (b *bench) checkBaseline() {
	lab := b.afresh(b.quickest("run --size 100x100x100 --cells 10000 --seed 1 --generations 500"))
	agree(labPopulation(lab), find(`population (\d+)`, b.afresh(program(b.baseline, "500")).output))
}

// beyondTheCache leaves out the seconds that so large a world takes to make and to store.
func beyondTheCache(b *bench, set simd.Set) heat {
	run := func(size string, generations int) entrant {
		e := b.soupRun(set, size, shortened(generations, set), "")
		e.name, e.startUp = "4096²", b.soupRun(set, size, 1, "").command
		return e
	}
	small := run("4096x4096", 12_000)
	small.result = nil
	return heat{run("16384x16384", 1200), small}
}

// Queries for what two commands must agree on.
const (
	populations  = `SELECT total(final_population) FROM runs`
	measurements = `SELECT count(*), total(value) FROM measures`
	findings     = `SELECT rule, soups, unsettled FROM searches ORDER BY 1;
		SELECT rule, code, count, escaped, sample_seed FROM search_objects ORDER BY 1, 2`
	rulesSurveyed = `SELECT count(*) FROM survey_rules`
)

func (b *bench) answering(set simd.Set, line, query string) entrant {
	return entrant{command: b.verb(set, line).asking(query), result: answer}
}

// sinceEarlier compares a command with the same one in the earlier release, where no other program does the job.
func sinceEarlier(line, query string) contest {
	return func(b *bench, set simd.Set) heat { return b.againstEarlier(b.answering(set, line, query)) }
}

// looking compares a command with itself when it also seeks a verdict, and finds none.
func looking(line string) contest {
	return func(b *bench, set simd.Set) heat {
		plain := b.answering(set, line, populations)
		plain.name = "not looking"
		return heat{b.answering(set, line+" --until settled", populations), plain}
	}
}

// randomRules3D returns the flags for so many rules, which are born on some of 4 to 9 and survive on some of 2 to 9.
// Most of their soups explode.
func randomRules3D(rules int) string {
	random := rand.New(rand.NewPCG(1, 1))
	someOf := func(least, most int) string {
		counts := []string{fmt.Sprint(least + random.IntN(most-least+1))}
		for count := least; count <= most; count++ {
			if random.IntN(3) == 0 && fmt.Sprint(count) != counts[0] {
				counts = append(counts, fmt.Sprint(count))
			}
		}
		slices.Sort(counts)
		return strings.Join(counts, ",")
	}
	var flags strings.Builder
	for range rules {
		fmt.Fprintf(&flags, " --rule 3D%s/%s", someOf(2, 9), someOf(4, 9))
	}
	return flags.String()
}
