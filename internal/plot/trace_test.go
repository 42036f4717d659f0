package plot

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A plot up to 1024 pixels wide must reach, near each pixel, as high and as low as all the rows do.
func TestThinningKeepsEveryPeakAndTrough(t *testing.T) {
	rows := 10_000_000
	if testing.Short() {
		rows /= 10
	}
	const pixels = 1024
	for name, c := range map[string]struct {
		log, falling bool
		rows         int
	}{"linear": {rows: rows}, "log": {log: true, rows: rows / 10}, "falling": {falling: true, rows: rows / 10}} {
		random := rand.New(rand.NewPCG(1, 1))
		line := trace{logX: c.log}
		x := axis{min: 1, max: float64(c.rows), log: c.log}
		var lowest, highest [pixels + 1]point
		for i := range c.rows {
			p := point{float64(i + 1), random.NormFloat64()}
			if c.falling {
				p.x = float64(c.rows - i)
			}
			line.add(p)
			if pixel := int(x.fraction(p.x) * pixels); p.y < lowest[pixel].y {
				lowest[pixel] = p
			} else if p.y > highest[pixel].y {
				highest[pixel] = p
			}
		}
		kept := line.points()
		if len(kept) > 4*maxColumns || line.scattered() || kept[0].x != x.min || kept[len(kept)-1].x != x.max {
			t.Fatalf("%s: kept %d points, from %v to %v", name, len(kept), kept[0], kept[len(kept)-1])
		}
		for _, peak := range append(lowest[:], highest[:]...) {
			if peak.y != 0 && !slices.ContainsFunc(kept, func(p point) bool {
				return p.y/peak.y >= 1 && math.Abs(x.fraction(p.x)-x.fraction(peak.x)) < 1.0/pixels
			}) {
				t.Errorf("%s: the peak at %v is lost", name, peak)
			}
		}
	}
}

func TestAShortLineIsKeptWhole(t *testing.T) {
	var line trace
	var want []point
	for i := range maxColumns {
		want = append(want, point{1<<60 + 1024*float64(i), float64(i % 7)})
		line.add(want[i])
	}
	line.add(want[len(want)-1])
	if line.scattered() || !slices.Equal(line.points(), want) {
		t.Errorf("%d points became %d", len(want), len(line.points()))
	}
}

func TestAScatterKeepsItsOutliersInBoundedMemory(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	outliers := []point{{-3, 0.5}, {0.5, 1.5}, {2, 2}, {0.25, -1}, {-1, -0.5}}
	var cloud trace
	for i := range 500_000 {
		cloud.add(point{random.Float64(), random.Float64()})
		if i%100_000 == 7 {
			cloud.add(outliers[i/100_000])
		}
	}
	kept := cloud.points()
	if !cloud.scattered() || len(kept) > gridSide*gridSide/10 || len(kept) < 2000 {
		t.Errorf("kept %d points", len(kept))
	}
	for _, p := range outliers {
		if !slices.Contains(kept, p) {
			t.Errorf("%v is lost", p)
		}
	}
}

func BenchmarkThinning(b *testing.B) {
	var line trace
	for i := 0; b.Loop(); i++ {
		line.add(point{float64(i), float64(i * i % 1009)})
	}
}
