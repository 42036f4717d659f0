package bytewise

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"lifelab/internal/engine/conformance"
	"lifelab/internal/engine/simd/simdtest"
	"lifelab/internal/testkit"
	"lifelab/life"
)

// eachPath tests each set of kernels, alone and with threads however little work there is.
func eachPath(t *testing.T, test func(*testing.T, conformance.Constructor)) {
	simdtest.Each(t, &menu, func(t *testing.T, kernels *kernelSet) {
		for _, threads := range []int{1, 3} {
			t.Run(fmt.Sprint(threads, " threads"), func(t *testing.T) {
				test(t, func(s life.Setup) (life.Engine, error) {
					return newEngine(s, life.Options{Threads: threads}, kernels, 1)
				})
			})
		}
	})
}

func fastest(s life.Setup) (life.Engine, error) { return New(s, life.Options{Threads: 2}) }

func TestEveryLawInEverySpace(t *testing.T) {
	simdtest.Check(t, &menu)
	eachPath(t, func(t *testing.T, start conformance.Constructor) {
		conformance.RunLaws(t, start, func(life.Setup) bool { return true })
		conformance.RangeRuns(t, start)
	})
}

func TestSoupsMatchResultsFromOutside(t *testing.T) {
	for _, dimensions := range []int{2, 3} {
		conformance.SoupRuns(t, conformance.Subject{New: fastest, Dimensions: dimensions, Bounded: true}, 1e8)
	}
}

// soupIn fills a bounded world, or a box of an unbounded one.
func soupIn(law life.Law, size life.Size, edge string, density float64) life.Setup {
	start := life.Setup{Law: law}
	if edge != "" {
		start.Space = testkit.Must(life.NewSpace(size, edge))
	}
	soup := life.Soup{Size: size, Density: density, Seed: 1}
	return start.At(0, testkit.Must(soup.Cells(start.Space, 0)))
}

// Only wide rules have running sums in every direction and lane.
func TestWideRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var starts []life.Setup
	add := func(law life.Law, size life.Size) {
		edges := []string{"wrap", "dead", ""}
		if !law.KeepsEmpty() {
			edges = edges[:2]
		}
		starts = append(starts, soupIn(law, size, edges[len(starts)%len(edges)], 0.4))
	}
	for _, shape := range conformance.Shapes(2) {
		add(conformance.RandomRange(random, 2, shape, 9+random.IntN(30)), life.Size{W: 150, H: 110})
	}
	for _, shape := range conformance.Shapes(3) {
		add(conformance.RandomRange(random, 3, shape, 3+random.IntN(5)), life.Size{W: 21, H: 19, D: 75})
	}
	if testing.Short() {
		starts = starts[:5]
	} else {
		add(conformance.RandomRange(random, 2, "M", 135), life.Size{W: 300, H: 280})
		add(conformance.RandomRange(random, 2, "N", 190), life.Size{W: 50, H: 400})
		add(conformance.RandomRange(random, 3, "M", 21), life.Size{W: 45, H: 44, D: 43})
	}
	simdtest.EachNative(t, &menu, func(t *testing.T, kernels *kernelSet) {
		for _, start := range starts {
			if kernels == &portableKernels && start.Law.Neighbours() > 3000 {
				continue // for time
			}
			engine := testkit.Must(newEngine(start, life.Options{Threads: 2}, kernels, threadWork))
			conformance.SpotCheck(t, engine, start, 2, 10+40_000/start.Law.Neighbours())
		}
	})
}

// Small boxes are smeared, in worlds that fold them and in ones that do not.
func TestSmallBoxes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	for r := 2; 2*r+1 <= longestSmear; r++ {
		for i, size := range []life.Size{{W: 70, H: 20}, {W: 30, H: 3}, {W: 61, H: 16, D: 24}, {W: 20, H: 19, D: 2}} {
			law := conformance.RandomRange(random, size.Dimensions(), "M", r)
			start := soupIn(law, size, []string{"wrap", "dead"}[(i+r)%2], 0.4)
			simdtest.EachNative(t, &menu, func(t *testing.T, kernels *kernelSet) {
				conformance.SpotCheck(t, testkit.Must(newEngine(start, life.Options{}, kernels, 1)), start, 2, 20)
			})
		}
	}
}

// All the cells of a tile are filled and emptied by turns, which is the most that a kernel's narrow counters must hold.
func TestEveryCellChanges(t *testing.T) {
	start := life.Setup{Law: testkit.Law("R3,C0,S,B0,NM", 2), Space: life.Torus(life.Size{W: 9, H: mostRows + 3})}
	eachPath(t, func(t *testing.T, newEngine conformance.Constructor) { conformance.Compare(t, newEngine, start, 3) })
}

func TestSeamsBetweenTiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	wide := life.Size{W: widestTile + 70, H: 66}
	for _, edge := range strings.Fields("wrap dead klein wrap,twist+1 cross-surface wrap,wrap+700 wrap-9,wrap") {
		start := soupIn(testkit.Law("B2-a3/S12", 2), wide, edge, 0.3)
		conformance.SpotCheck(t, testkit.Must(fastest(start)), start, 3, 10_000)
	}
	start := soupIn(conformance.RandomRange(random, 2, "C", 3), wide, "wrap", 0.3)
	conformance.SpotCheck(t, testkit.Must(fastest(start)), start, 3, 10_000)
}

func TestManyThreadsHaveManyTiles(t *testing.T) {
	for rule, size := range map[string]life.Size{
		"3DR2,C0,S16-30,B18-27": {W: 20, H: 31, D: 33}, "3DR4,C0,S101-141,B102-133": {W: 12, H: 40, D: 37},
		"R9,C0,S50-110,B60-90": {W: 70, H: 250},
	} {
		start := soupIn(testkit.Law(rule, size.Dimensions()), size, "wrap", 0.18)
		for _, threads := range []int{16, 64} {
			e := testkit.Must(newEngine(start, life.Options{Threads: threads}, menu.Choose(life.Options{}), 1))
			if tiles := len(e.(*engine).tiles); tiles < 12 {
				t.Errorf("%s has %d tiles for %d threads", rule, tiles, threads)
			}
			conformance.SpotCheck(t, e, start, 2, 300)
		}
	}
}

// Gliders cross each kind of seam, and wake the tiles beyond it, many times over.
func TestSleepersAreWokenAcrossSeams(t *testing.T) {
	for _, edge := range strings.Fields("wrap klein wrap,twist+1 cross-surface sphere wrap,wrap+30 wrap,dead") {
		start := soupIn(testkit.Law("B3/S23", 2), life.Size{W: 70, H: 70}, edge, 0.06)
		generations := 60
		if testing.Short() {
			generations = 15
		}
		conformance.Compare(t, fastest, start, generations)
	}
}
