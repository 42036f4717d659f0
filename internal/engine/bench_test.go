package engine

import (
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
)

// tallyEach runs in batches, as recording does.
func tallyEach(b *testing.B, c Choice, start life.Setup, generations int64, each []life.Tally) life.Engine {
	engine := testkit.Must(c.New(start))
	for ; generations > 0; generations -= int64(len(each)) {
		testkit.Must(engine.Advance(b.Context(), min(generations, int64(len(each))), each))
	}
	return engine
}

func BenchmarkEveryGeneration(b *testing.B) {
	square, cube := life.Size{W: 1024, H: 1024}, life.Size{W: 64, H: 64, D: 64}
	for _, c := range []struct {
		name        string
		start       life.Setup
		generations int64
	}{
		{"soup", fromSoup("B3/S23", square, 0.5, 1), 10_000},
		{"gun", fromRLE(gunRLE), 100_000},
		{"glider", fromRLE(gliderRLE), 1_000_000},
		{"highlife", fromSoup("B36/S23", square, 0.5, 1), 10_000},
		{"brain", fromSoup("/2/3", square, 0.5, 1), 1000},
		{"glider3D", fromDigits("4555", glider3D), 1_000_000},
		{"explosion3D", fromSoup("B3/S23", cube, 0.1, 1), 100},
	} {
		for name, choice := range map[string]Choice{
			"auto": {Stride: 1}, "tiled": {Name: "tiled"}, "hashlife": {Name: "hashlife"},
			"portable": {Name: "tiled", Portable: true},
		} {
			b.Run(c.name+"/"+name, func(b *testing.B) {
				for b.Loop() {
					tallyEach(b, choice, c.start, c.generations, make([]life.Tally, 1024))
				}
			})
		}
	}
}

// BenchmarkSmallSoups does for one soup what a search asks of an engine.
func BenchmarkSmallSoups(b *testing.B) {
	for _, c := range []struct {
		rule        string
		size        life.Size
		density     float64
		generations int64
	}{
		{"B3/S23", life.Size{W: 16, H: 16}, 0.5, 2000},
		{"4555", life.Size{W: 16, H: 16, D: 16}, 0.3, 64},
	} {
		b.Run(c.size.String(), func(b *testing.B) {
			var starts []life.Setup
			for seed := range int64(1000) {
				starts = append(starts, fromSoup(c.rule, c.size, c.density, seed))
			}
			each := make([]life.Tally, 64)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				tallyEach(b, Choice{Stride: 1}, starts[i%len(starts)], c.generations, each).Snapshot()
			}
		})
	}
}

func BenchmarkOneStride(b *testing.B) {
	for _, c := range []struct {
		name   string
		start  func() life.Setup
		stride int64
	}{
		{"turing", func() life.Setup {
			return fromGolly(b, "Life/Signal-Circuitry/Turing-Machine-3-state.rle")
		}, 1 << 30},
		{"metapixel", func() life.Setup { return fromGolly(b, "HashLife/metapixel-galaxy.mc.gz") }, 1 << 20},
		{"soup", func() life.Setup { return fromSoup("B3/S23", life.Size{W: 1024, H: 1024}, 0.5, 1) }, 1 << 14},
	} {
		start := c.start()
		for _, name := range []string{"hashlife", "auto"} {
			b.Run(c.name+"/"+name, func(b *testing.B) {
				for b.Loop() {
					engine := testkit.Must(Choice{Name: name, Stride: c.stride}.New(start))
					testkit.Must(engine.Advance(b.Context(), c.stride, nil))
				}
			})
		}
	}
}
