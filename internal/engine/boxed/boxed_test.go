package boxed

import (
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

// The long side of each start is near its walls, which the rules that grow soon pass.
func TestEveryKernelUpToEveryWall(t *testing.T) {
	t.Parallel()
	sizes := []life.Size{{W: 27, H: 4, D: 4}, {W: 4, H: 28, D: 4}, {W: 4, H: 4, D: 30}}
	simdtest.Each(t, &menu, func(t *testing.T, set kernelSet) {
		start := set.constructor()
		for i, law := range circuit.Samples(3) {
			for _, size := range sizes {
				soup := testkit.Must(life.Soup{Size: size, Seed: int64(i), Density: 0.4}.Cells(life.Space{}, 0))
				cells := testkit.Must(soup.Translate(life.Point{X: -3, Y: 61, Z: -2}))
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
