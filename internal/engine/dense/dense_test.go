package dense

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"lifelab/internal/engine/conformance"
	"lifelab/internal/engine/simd/simdtest"
	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

// A path is a kernel set and a pace, forced on a world however small.
type path struct {
	name    string
	kernels *kernelSet
	pace
}

func paths(t *testing.T) (all []path) {
	for _, set := range menu.Sets() {
		kernels, runnable := simdtest.Runnable(t, &menu, set)
		for _, p := range []pace{{1, 1}, {2, 1}, {5, 2}, {1, 3}} {
			if runnable {
				all = append(all, path{fmt.Sprintf("%s at %+v", set, p), kernels, p})
			}
		}
	}
	return all
}

func (p path) start(state life.Setup) (life.Engine, error) {
	if err := state.Validate(); err != nil {
		return nil, err
	}
	return newEngine(state, p.kernels, p.pace)
}

func TestConformance(t *testing.T) {
	simdtest.Check(t, &menu)
	simdtest.Each(t, &menu, func(t *testing.T, kernels *kernelSet) {
		for _, threads := range []int{1, 3} {
			for _, dimensions := range []int{2, 3} {
				t.Run(fmt.Sprintf("%dD on %d threads", dimensions, threads), func(t *testing.T) {
					start := path{kernels: kernels, pace: pace{threads, threads}}.start
					conformance.Run(t, conformance.Subject{New: start, Dimensions: dimensions, Bounded: true})
				})
			}
		}
	})
}

// compare holds the plainest path to the reference engine, which is slow, and the other paths to that one.
func compare(t *testing.T, paths []path, start life.Setup, generations int) {
	t.Helper()
	conformance.Compare(t, paths[0].start, start, generations)
	agree(t, paths, start, generations)
}

// agree holds some paths to the first.
func agree(t *testing.T, paths []path, start life.Setup, generations int) {
	t.Helper()
	var want *life.Cells
	var wantTallies []life.Tally
	for i, p := range paths {
		e, tallies := testkit.Must(p.start(start)), make([]life.Tally, generations)
		testkit.Must(e.Advance(t.Context(), int64(generations), tallies))
		if i == 0 {
			want, wantTallies = e.Snapshot(), tallies
		}
		if !slices.Equal(tallies, wantTallies) || !e.Snapshot().Equal(want) {
			t.Errorf("%s, %s: %s differs from %s, with %+v against %+v",
				start.Law, start.Space, p.name, paths[0].name, tallies, wantTallies)
		}
	}
}

// striped gives each x its own density, so that every count arises, and from every kind of parts.
func striped(random *rand.Rand, rule rulebook.Counting, world life.Space) life.Setup {
	var b life.Builder
	box := world.Box()
	for p := box.Min; p.X < box.Max.X; p.X++ {
		density := []float64{0, 0, 0.1, 0.2, 0.3, 0.5, 0.8, 0.95, 1}[random.IntN(9)]
		for p.Z = box.Min.Z; p.Z < box.Max.Z; p.Z++ {
			for p.Y = box.Min.Y; p.Y < box.Max.Y; p.Y++ {
				if random.Float64() < density {
					b.Set(p, uint8(max(1, rule.States-1-random.IntN(2*rule.States))))
				}
			}
		}
	}
	return life.Setup{Law: rule.Law(), Space: world, Cells: testkit.Must(b.Cells())}
}

// Each kernel gets a random rule within its span of counts and then the opposite one, so that every
// count in the span both gives life and denies it.
func TestEveryClassOfRule(t *testing.T) {
	all, random := paths(t), rand.New(rand.NewPCG(1, 1))
	try := func(neighbourhood rulebook.Neighbourhood, size life.Size, low, high int) {
		counts, possible := uint32(2<<high-1<<low), uint32(2<<neighbourhood.Size()-1)
		// Using both ends of the span keeps the rules from a quicker kernel.
		birth, survival := random.Uint32()|1<<low, random.Uint32()|1<<high
		for _, flip := range []uint32{0, counts} {
			rule := rulebook.Counting{Neighbourhood: neighbourhood, States: 2}
			rule.Birth = ((birth^flip)&counts | flip&(1<<high)) & possible
			rule.Survival = ((survival^flip)&counts | flip&(1<<low)) >> 1
			compare(t, all, striped(random, rule, life.Torus(size)), 1)
		}
	}
	flat := life.Size{W: 150, H: 8 * squareBand}
	for _, k := range portableKernels.square {
		try(rulebook.Moore, flat, k.low, k.high)
	}
	compare(t, all, striped(random, testkit.Rule("B3/S23", 2), life.Torus(flat)), 2)
	spans := map[[2]int]bool{}
	for _, set := range menu.Sets() {
		for _, k := range menu.For(set).cube {
			spans[[2]int{k.low, k.high}] = true
		}
		for _, k := range menu.For(set).column {
			spans[[2]int{k.low, k.high}] = true
		}
	}
	inOrder := func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }
	for _, span := range slices.SortedFunc(maps.Keys(spans), inOrder) {
		try(rulebook.Moore3D, life.Size{W: 200, H: 3, D: 8*2 + 1}, span[0], span[1])
	}
}

func TestEveryNumberOfLayers(t *testing.T) {
	all, random := paths(t), rand.New(rand.NewPCG(2, 2))
	for _, states := range []int{3, 4, 5, 8, 9, 16, 17, 32, 33, 64, 65, 128, 129, 255, 256} {
		rule := rulebook.Counting{Birth: 1<<2 | 1<<3, Survival: 1<<3 | 1<<4, States: states}
		compare(t, all, striped(random, rule, life.Torus(life.Size{W: 33, H: 17})), 4)
	}
}

// The conformance suite's worlds are small. These have bands, chunks and tasks, whole and left over.
func TestLayouts(t *testing.T) {
	sizes := []life.Size{
		{W: 30, H: 8*squareBand + 1}, {W: 31, H: 16*squareBand + 13}, {W: chunkBytes + 50, H: 9},
		{W: 1, H: 5000}, {W: 5000, H: 1},
		{W: 260, H: 2, D: 19}, {W: 260, H: 19, D: 2}, {W: 700, H: 1, D: 17}, {W: 1, H: 1, D: 1200},
		{W: 5, H: 3, D: 8*(columnBand+3) - 2},
	}
	if !testing.Short() {
		sizes = append(sizes,
			life.Size{W: 46, H: 24, D: 27}, life.Size{W: joinBytes / 3, H: 1, D: 10}, life.Size{W: 100000, H: 1})
	}
	all, random := paths(t), rand.New(rand.NewPCG(3, 3))
	for i, size := range sizes {
		for j, world := range []life.Space{life.Torus(size), life.Walled(size)} {
			// B0 shows up any ghost or padding that is taken for a cell.
			text := map[int]string{2: "B0356/S1238", 3: "3D2..4,8,9,17/0,3,6,9..12"}[size.Dimensions()]
			rule := testkit.Rule(text, size.Dimensions())
			rule.States = 2 + (i+j)%2*3
			compare(t, all, striped(random, rule, world), 2)
		}
	}
}

// The last row of cells ends a shaft, or starts one, or lies within it, along either axis.
func TestShafts(t *testing.T) {
	all, random := paths(t)[:1], rand.New(rand.NewPCG(5, 5))
	for _, set := range menu.Sets() {
		for _, threads := range []int{2, 3, 16} {
			if set.Present() {
				all = append(all, path{fmt.Sprintf("%s on %d threads", set, threads), menu.For(set), pace{threads, 1}})
			}
		}
	}
	for i, size := range []life.Size{
		{W: 9, H: 16, D: 16}, {W: 70, H: 23, D: 29}, {W: 3, H: 35, D: 24}, {W: 300, H: 17, D: 17},
		{W: 1, H: 131, D: 140},
	} {
		for j, rule := range []string{"3D2..4,8,9,17/0,3,6,9..12", "3D4..7/6..8/5", "3D1,2/0,3FE"} {
			world := []life.Space{life.Torus(size), life.Torus(size), life.Walled(size)}[(i+j)%3]
			start := striped(random, testkit.Rule(rule, 3), world)
			if newLayout(start, portableKernels, 16).shafts == 0 {
				t.Errorf("%s has no shafts", size)
			}
			agree(t, all, start, 3)
			if start.Law.States() == 2 {
				agree(t, all, conformance.LeftToChance(random, start), 3)
			}
		}
	}
}

// The race detector cannot see what kernels write. So each task runs alone, on a grid full of litter.
func TestNoTwoTasksWriteOneByte(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for range 200 {
		side := func() int64 { return 1 + 8*random.Int64N(5) + random.Int64N(3)*3 }
		size := life.Size{W: []int64{side(), 62 + random.Int64N(4)}[random.IntN(2)], H: side(), D: side()}
		rule := []string{"4555", "3D4..7/6..8/5", "3D1,2/0,3FE"}[random.IntN(3)]
		start := life.Setup{Law: testkit.Law(rule, 3), Space: life.Torus(size)}
		if start.Law.States() == 2 && random.IntN(2) == 0 {
			start = conformance.LeftToChance(random, start)
		}
		for _, set := range menu.Sets() {
			if !set.Present() {
				continue
			}
			e := testkit.Must(newEngine(start, menu.For(set), pace{2 << random.IntN(6), 1})).(*engine)
			tasks, do := len(e.tasks), e.sweep
			if e.depth = 1; e.shafts > 0 {
				tasks, do = e.shafts, e.sink
			}
			const litter = 0xa5
			written := make([]bool, e.bytes)
			for task := range tasks {
				e.grids[1][0] = litter
				repeat(e.grids[1], 1)
				do(0, task)
				for i, cells := range e.grids[1] {
					if cells != litter && written[i] {
						t.Fatalf("%s, %s, %s: task %d writes byte %d of another's", rule, size, set, task, i)
					}
					written[i] = written[i] || cells != litter
				}
			}
		}
	}
}

// Few digits, many, and the first that are drawn together all take their own ways through a draws.Picker.
func TestExtremeProbabilities(t *testing.T) {
	all, start := paths(t), soupState("B3/S23", life.Size{W: 65, H: 17})
	for _, p := range []float64{math.SmallestNonzeroFloat64, 0x1p-8, 0x1p-7, 0x1p-4, 0x1p-3, 1 - 0x1p-8, 1 - 0x1p-53} {
		start.Chance, start.Generation = testkit.Must(life.NewChance(p, p)), 1<<40
		compare(t, all, start, 2)
	}
}

// The worlds are long enough for every generation of the deepest pass to have inner slices, or end just short of that.
func TestDeepPasses(t *testing.T) {
	deep := paths(t)[:1]
	for _, p := range []pace{{1, deepestPass}, {2, 7}, {3, deepestPass}} {
		deep = append(deep, path{fmt.Sprintf("%+v", p), menu.Choose(life.Options{}), p})
	}
	random := rand.New(rand.NewPCG(4, 4))
	for i, height := range []int64{2 * deepestPass * lag * slabs, 2*deepestPass*lag*slabs + 61, 333, 7} {
		for j, rule := range []string{"B3/S23", "B0356/S1238", "345/2/4", "B2/S34H"} {
			size := life.Size{W: 70, H: height}
			world := []life.Space{life.Torus(size), life.Walled(size)}[(i/2+j)%2]
			agree(t, deep, striped(random, testkit.Rule(rule, 2), world), 2*deepestPass+3)
		}
	}
}
