package dense

import (
	"fmt"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
)

var (
	cube100   = life.Size{W: 100, H: 100, D: 100}
	cube256   = life.Size{W: 256, H: 256, D: 256}
	square64  = life.Size{W: 64, H: 64}
	square4k  = life.Size{W: 4096, H: 4096}
	oneThread = life.Options{Threads: 1}
)

func soupState(rule string, size life.Size) life.Setup {
	world := life.Torus(size)
	cells := testkit.Must(life.Soup{Size: size, Seed: 1, Density: 0.3}.Cells(world, 0))
	return life.Setup{Law: testkit.Law(rule, size.Dimensions()), Space: world, Cells: cells}
}

func BenchmarkAdvance(b *testing.B) {
	for _, c := range []struct {
		name, rule string
		size       life.Size
		options    life.Options
	}{
		{"life", "B3/S23", life.Size{W: 16, H: 16, D: 16}, oneThread},
		{"life", "B3/S23", life.Size{W: 40, H: 40, D: 40}, oneThread},
		{"life", "B3/S23", cube100, oneThread},
		{"bays", "5766", cube100, oneThread},
		{"states", "3D4..7/6..8/10", cube100, oneThread},
		{"life", "B3/S23", cube256, oneThread},
		{"bays", "5766", cube256, oneThread},
		{"any", "3D13..26/13,14,17..19", cube256, oneThread},
		{"faces-edges", "3D4,5/5FE", cube256, oneThread},
		{"threads", "B3/S23", cube256, life.Options{Threads: 16}},
		{"threads", "B3/S23", cube100, life.Options{Threads: 16}},
		{"portable", "B3/S23", cube256, life.Options{Portable: true}},
		{"life", "B3/S23", square64, oneThread},
		{"life", "B3/S23", life.Size{W: 1024, H: 1024}, oneThread},
		{"life", "B3/S23", square4k, oneThread},
		{"life", "B3/S23", life.Size{W: 16384, H: 16384}, oneThread},
		{"any", "B3678/S34678", square4k, oneThread},
		{"hexagonal", "B2/S34H", square4k, oneThread},
		{"portable", "B3/S23", square4k, life.Options{Portable: true}},
	} {
		b.Run(fmt.Sprintf("%s/%s", c.size, c.name), func(b *testing.B) {
			e := testkit.Must(New(soupState(c.rule, c.size), c.options))
			each := make([]life.Tally, 32)
			for b.Loop() {
				testkit.Must(e.Advance(b.Context(), int64(len(each)), each))
			}
			b.ReportMetric(float64(c.size.Volume())*float64(b.N*len(each))/float64(b.Elapsed()), "Gcells/s")
		})
	}
}

func BenchmarkCells(b *testing.B) {
	for _, size := range []life.Size{square64, square4k, cube256} {
		start := soupState("B3/S23", size)
		b.Run(fmt.Sprintf("%s/new", size), func(b *testing.B) {
			for b.Loop() {
				testkit.Must(New(start, oneThread))
			}
		})
		b.Run(fmt.Sprintf("%s/snapshot", size), func(b *testing.B) {
			e := testkit.Must(New(start, oneThread))
			for b.Loop() {
				e.Snapshot()
			}
		})
	}
}
