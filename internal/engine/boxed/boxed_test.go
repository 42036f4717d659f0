package boxed

import (
	"slices"
	"testing"

	"lifelab/internal/engine/circuit"
	"lifelab/internal/engine/conformance"
	"lifelab/internal/engine/simd/simdtest"
	"lifelab/internal/engine/tiled"
	"lifelab/internal/testkit"
	"lifelab/life"
)

func spillFor(law life.Law) Spill {
	return func(generation int64, bounds life.Box, scan func(func(life.Point, int, []uint64))) (life.Engine, error) {
		var b life.Builder
		scan(b.AddRows)
		cells := testkit.Must(b.Cells()).Crop(bounds)
		return tiled.New(life.Setup{Law: law}.At(generation, cells), life.Options{})
	}
}

// constructor loads each start over what the last one of its law left.
func (set kernelSet) constructor() conformance.Constructor {
	used := map[life.Law]*Engine{}
	return func(s life.Setup) (life.Engine, error) {
		if !Admits(s.Law, s.Space) || s.Validate() != nil || !Fits(s.Cells.Bounds()) {
			return tiled.New(s, life.Options{})
		}
		if used[s.Law] == nil {
			used[s.Law] = set.start(s.Law, spillFor(s.Law))
		}
		used[s.Law].Load(s.Generation, s.Cells.Bounds(), s.Cells.Scan)
		return used[s.Law], nil
	}
}

func TestConformance(t *testing.T) {
	t.Parallel()
	simdtest.Check(t, &menu)
	simdtest.EachNative(t, &menu, func(t *testing.T, set kernelSet) {
		conformance.Run(t, conformance.Subject{New: set.constructor(), Dimensions: 3})
	})
}

// Loose bounds put a small soup beside just one wall, or in a corner, so that no other wall can hide a fault.
func TestEveryKernelUpToEveryWall(t *testing.T) {
	t.Parallel()
	const low, middle, high = 0, 13, side - 2 - 4
	loose := life.Size{W: side - 2, H: side - 2, D: side - 2}.At(life.Point{X: -3, Y: 61, Z: -2})
	places := [][3]int64{
		{low, middle, middle}, {middle, low, middle}, {middle, middle, low}, {low + 1, low + 1, low + 1},
		{high, middle, middle}, {middle, high, middle}, {middle, middle, high}, {high - 1, high - 1, high - 1},
	}
	laws := slices.DeleteFunc(circuit.Samples(3), func(law life.Law) bool { return !Admits(law, life.Space{}) })
	simdtest.Each(t, &menu, func(t *testing.T, set kernelSet) {
		for i, law := range laws {
			e := set.start(law, spillFor(law))
			start := func(s life.Setup) (life.Engine, error) {
				if !loose.Covers(s.Cells.Bounds()) {
					return tiled.New(s, life.Options{})
				}
				e.Load(s.Generation, loose, s.Cells.Scan)
				return e, nil
			}
			soup := life.Soup{Size: life.Size{W: 4, H: 4, D: 4}, Seed: int64(i), Density: 0.5}
			for _, at := range places {
				corner := loose.Min.Add(life.Point{X: at[0], Y: at[1], Z: at[2]})
				cells := testkit.Must(testkit.Must(soup.Cells(life.Space{}, 0)).Translate(corner))
				conformance.Compare(t, start, life.Setup{Law: law, Cells: cells}, 4)
			}
		}
	})
}

func TestASoupThatDiesDownStaysInTheBox(t *testing.T) {
	t.Parallel()
	soup := life.Soup{Size: life.Size{W: 16, H: 16, D: 16}, Seed: 1, Density: 0.3}
	start := life.Setup{Law: testkit.Law("5766", 3), Cells: testkit.Must(soup.Cells(life.Space{}, 0))}
	simdtest.EachNative(t, &menu, func(t *testing.T, set kernelSet) {
		// Handing over would call a nil spill.
		e := set.start(start.Law, nil)
		conformance.Compare(t, func(s life.Setup) (life.Engine, error) {
			e.Load(s.Generation, s.Cells.Bounds(), s.Cells.Scan)
			return e, nil
		}, start, 40)
	})
}
