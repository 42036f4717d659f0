package settle

import (
	"maps"
	"math/rand/v2"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

// Moves are added up one at a time, within a box that is roomy enough to go round anything.
func TestALatticeHasTheSumsOfItsOffsets(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	roomy, near := life.Size{W: 25, H: 25, D: 25}.Centred(), life.Size{W: 7, H: 7, D: 7}.Centred()
	for range 60 {
		offsets := make([]life.Point, random.IntN(5))
		for i := range offsets {
			offsets[i] = life.Point{X: random.Int64N(5) - 2, Y: random.Int64N(5) - 2, Z: random.Int64N(5) - 2}
		}
		sums, reached := []life.Point{{}}, map[life.Point]bool{{}: true}
		for i := 0; i < len(sums); i++ {
			for _, offset := range offsets {
				for _, p := range []life.Point{sums[i].Add(offset), sums[i].Sub(offset)} {
					if roomy.Contains(p) && !reached[p] {
						sums, reached[p] = append(sums, p), true
					}
				}
			}
		}
		l := latticeOf(offsets)
		for p := range near.Points() {
			if l.has(p) != reached[p] {
				t.Fatalf("it is %t that %v add up to %s", reached[p], offsets, p)
			}
		}
	}
}

func TestAHeapIsNotAnObject(t *testing.T) {
	const p18, p32 = "xp18_0gx1-8x2zw1--w8-0k0k", "xp32_04-2-010g01-w8x2-x404"
	const want = "oscillating at 0, period 288: 2 " + p18 + " 2 " + p32
	law, heap := testkit.Law("3D1..3/3,4C", 3), coded("xp288_1xiz1-0ic1ccczx1-0ixi0c-w1ci0izw1-wuuuc")
	for _, c := range expect(t, start(law, life.Space{}, heap), 4096, want).Census {
		checkObject(t, law, c.Object)
	}
	// An odd side joins the lattices only the long way round.
	odd := torus(21, 21, 20)
	expect(t, start(law, odd, wrap(appendMoved(nil, heap, life.Point{X: 7, Y: 8, Z: 8}), odd)), 4096, want)

	whole := testkit.Must(new(Prover).Whole(t.Context(), start(law, life.Space{}, heap), 300))
	if whole.Period != 288 || whole.Code != "" {
		t.Errorf("as a whole it is %+v", whole)
	}
}

// spreadLife is Life among the cells that are a step apart, so that it has the square of that many lattices.
func spreadLife(step int64) life.Law {
	ring := turned(drawn("3o$obo$3o!", -1, -1), func(p life.Point) life.Point { return times(p, step) })
	return testkit.Must(rulebook.ParseLawOver("B3/S23", 2, testkit.Must(gather(ring, life.Point{}))))
}

// The second glider is half a period ahead of the first and half a move behind, so the two recur twice as often.
func TestShipsThatSwapLatticesAreApart(t *testing.T) {
	glider := turned(drawn(gliderSE, 0, 0), func(p life.Point) life.Point { return times(p, 2) })
	one := start(spreadLife(2), life.Space{}, glider)
	other := appendMoved(nil, list(after(one, 2).Cells), life.Point{X: -1, Y: -1})
	code := expect(t, one, 0, "escaping at 0, period 1: 1 xq4_...").Census[0].Code
	expect(t, start(one.Law, life.Space{}, glider, other), 0, "escaping at 0, period 1: 2 "+code)
}

func totalsOf(v *Verdict, into map[string]int64) map[string]int64 {
	for _, c := range v.Census {
		into[c.Code] += c.Count
	}
	return into
}

// Each lattice is named by hand, and run by itself from the origin's.
func TestACensusIsThatOfEachLatticeAlone(t *testing.T) {
	evenSum := func(p life.Point) life.Point { return life.Point{X: (p.X + p.Y + p.Z) & 1} }
	corners := func(p life.Point) life.Point { return life.Point{X: (p.X + p.Z) & 1, Y: (p.Y + p.Z) & 1} }
	evenBoth := func(p life.Point) life.Point { return life.Point{X: p.X & 1, Y: p.Y & 1} }
	row := func(p life.Point) life.Point { return life.Point{Y: p.Y} }
	// Under this table a cell is born on three of its four corners, and dies if it has just the north-west one.
	diagonal := rulebook.BlockTable{States: 2}
	for index := range diagonal.Live {
		seen := index & 0b101_000_101
		diagonal.Live[index] = index&16 != 0 && seen != 256 || seen == 0b101_000_100
	}
	const pairs = "@RULE Pairs\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:reflect\n1,1,0,2\n2,2,0,1\n"
	flat, solid := life.Size{W: 12, H: 12}, life.Size{W: 6, H: 6, D: 6}
	for _, c := range []struct {
		law     life.Law
		size    life.Size
		world   life.Space
		lattice func(life.Point) life.Point
	}{
		{testkit.Law("3D2..4/5E", 3), solid, life.Space{}, evenSum},
		{testkit.Law("3D1..3/4C", 3), solid, life.Space{}, corners},
		{testkit.Law("3D1..3/4C", 3), solid, torus(6, 8, 8), corners},
		{testkit.Law("R2,C0,S2-4,B5,ND", 2), flat, life.Space{}, evenSum},
		{testkit.Law("R2,C3,S1-3,B3,NX", 2), flat, walled(13, 13, 0), evenSum},
		{testkit.Law("R32,C0,S0-999,B999,ND", 2), flat, life.Space{}, evenSum},
		{spreadLife(2), flat, life.Space{}, evenBoth},
		{diagonal.Law(), flat, life.Space{}, evenSum},
		{diagonal.Law(), flat, worldOf(12, 0, "wrap"), evenSum},
		{testkit.Must(rulebook.ParseRuleFile("Pairs", pairs)), flat, life.Space{}, row},
	} {
		var p Prover
		compared := 0
	soups:
		for seed := range int64(6) {
			first := soupOf(c.law, c.world, life.Soup{Size: c.size, Seed: seed, Density: 0.35})
			v := settled(&p, first, 256)
			if v == nil {
				continue
			}
			lattices, want := map[life.Point][]cell{}, map[string]int64{}
			for _, each := range list(first.Cells) {
				lattices[c.lattice(each.Point)] = append(lattices[c.lattice(each.Point)], each)
			}
			for from, cells := range lattices {
				if c.world.Unbounded() {
					cells = appendMoved(nil, cells, times(from, -1))
				}
				alone := settled(&p, start(c.law, c.world, cells), 256)
				if alone == nil {
					continue soups
				}
				totalsOf(alone, want)
			}
			compared += len(want)
			if !maps.Equal(totalsOf(v, map[string]int64{}), want) {
				t.Errorf("%s, %s, seed %d: got %.300s, want %v", c.law, c.world, seed, summary(v), want)
			}
		}
		if compared == 0 {
			t.Errorf("%s in the %s left no objects to compare", c.law, c.world)
		}
	}
}

func TestADominoOfHexagonsHasOneCode(t *testing.T) {
	for _, rule := range []string{"R2,C0,S1,B9,NH", "R3,C0,S1,B9,NA", "R2,C0,S0-1,B5,N3", "R40,C0,S1,B9,NH"} {
		for _, p := range rulebook.Hexagonal.Offsets() {
			domino := start(testkit.Law(rule, 2), life.Space{}, []cell{{State: 1}, {Point: p, State: 1}})
			expect(t, domino, 0, "still at 0, period 1: 1 xs2_3")
		}
	}
}

// All cells within reach are one object at this range, and reach must be the same in every orientation.
func TestWideHexagonsJoinTheSameEveryWayRound(t *testing.T) {
	law := testkit.Law("R40,C0,S0-1,B9,NH", 2)
	for _, turn := range law.Symmetries() {
		for apart, want := range map[int64]string{40: "1 xs2_...", 41: "2 xs1_1"} {
			other := cell{Point: turn.Apply(life.Point{X: apart, Y: -apart}), State: 1}
			expect(t, start(law, life.Space{}, []cell{{State: 1}, other}), 0, "still at 0, period 1: "+want)
		}
	}
}
