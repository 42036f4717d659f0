package settle

import (
	"fmt"
	"slices"
	"testing"

	"lifelab/internal/settle/apgcode"
	"lifelab/internal/testkit"
	"lifelab/life"
)

func TestObjectsAreSeparated(t *testing.T) {
	for _, c := range []struct{ name, rle, want string }{
		{"blocks side by side", "2ob2o$2ob2o!", "still at 0, period 1: 2 block"},
		{"ships that touch", "2o$obo$b2o$3b2o$3bobo$4b2o!", "still at 0, period 1: 1 ship-tie"},
		{"halves that need each other", "2o$o2bo$2b2o!", "still at 0, period 1: 1 aircraft carrier"},
		{"a beacon when apart", "2o$o$3bo$2b2o!", "oscillating at 0, period 2: 1 beacon"},
		{"a traffic light", "2b3o2$o5bo$o5bo$o5bo2$2b3o!", "oscillating at 0, period 2: 4 blinker"},
		{"a pulsar", "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$" +
			"2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
			"oscillating at 0, period 3: 1 pulsar"},
		{"a table and the block that it needs", "2o$2o2$4o$o2bo!", "still at 0, period 1: 1 xs10_32qr"},
		{"and a block that it does not", "2o$2o2$2o$2o2$4o$o2bo!", "still at 0, period 1: 1 xs10_32qr 1 block"},
		{"a ship with a spark", "3b2o$bo4bo$o$o5bo$6o!", "escaping at 0, period 1: 1 HWSS"},
	} {
		t.Run(c.name, func(t *testing.T) { expect(t, onPlane(drawn(c.rle, 62, -2)), 10, c.want) })
	}
}

func TestObjectsAreDescribed(t *testing.T) {
	v := settled(&Prover{}, onPlane(drawn("2o$2o$2b2o$2b2o!", 0, 0), drawn(lwssWest, -20, 0), drawn(block, 20, 0)), 10)
	const want = "[{{xp2_318c beacon oscillator 6 2 0 0 0} 1} {{xq4_6frc LWSS spaceship 9 4 2 0 0} 1} " +
		"{{xs4_33 block still 4 1 0 0 0} 1}]"
	if got := fmt.Sprint(v.Census); got != want {
		t.Errorf("got %s", got)
	}
}

// A hexagonal lattice has turns that the square lacks. These are worked out by hand, and each is
// first held to the neighbourhood.
func TestTurningAHexagonalSoupKeepsItsCensus(t *testing.T) {
	sixth := func(p life.Point) life.Point { return life.Point{X: p.X - p.Y, Y: p.X} }
	mirror := func(p life.Point) life.Point { return life.Point{X: p.X, Y: p.Y, Z: -p.X - p.Y - p.Z} }
	for _, c := range []struct {
		rule string
		size life.Size
		turn func(life.Point) life.Point
	}{
		{"B2/S34H", life.Size{W: 16, H: 16}, sixth},
		{"B3/S012H", life.Size{W: 8, H: 8}, sixth},
		{"R2,C0,S4-7,B6-7,NH", life.Size{W: 12, H: 12}, sixth},
		{"R2,C0,S2-4,B4,NA", life.Size{W: 12, H: 12}, sixth},
		{"R2,C0,S1-3,B3,N3", life.Size{W: 12, H: 12}, func(p life.Point) life.Point { return sixth(sixth(p)) }},
		{"3D3,4/4H", life.Size{W: 5, H: 5, D: 5}, mirror},
		{"3D0..2/5H", life.Size{W: 4, H: 4, D: 4}, mirror},
	} {
		rule := testkit.Law(c.rule, c.size.Dimensions())
		offsets, objects := rule.Offsets(), 0
		for _, offset := range offsets {
			if !slices.Contains(offsets, c.turn(offset)) {
				t.Fatalf("%s: the turn takes %s out of the neighbourhood", rule, offset)
			}
		}
		for seed := range int64(20) {
			first := soupOf(rule, life.Space{}, life.Soup{Size: c.size, Seed: seed, Density: 0.3})
			cells := list(first.Cells)
			for i := range cells {
				cells[i].Point = c.turn(cells[i].Point)
			}
			a, b := settled(&Prover{}, first, 1024), settled(&Prover{}, start(rule, life.Space{}, cells), 1024)
			if a == nil || b == nil {
				continue
			}
			objects += len(a.Census)
			if !slices.Equal(a.Census, b.Census) {
				t.Errorf("%s, seed %d: %s, but turned it is %s", rule, seed, summary(a), summary(b))
			}
		}
		if objects == 0 {
			t.Errorf("%s left no objects to compare", rule)
		}
	}
}

// All six neighbours lie a step away, and the cells between two of them a step and a turn.
func TestHexagonalMovesHaveOneSize(t *testing.T) {
	for want, shifts := range map[string][]life.Point{
		"[1 0 0]": {{X: 1}, {Y: -1}, {X: 1, Y: 1}},
		"[1 1 0]": {{X: 1, Y: -1}, {X: 2, Y: 1}, {X: -1, Y: -2}},
	} {
		for _, shift := range shifts {
			if got := fmt.Sprint(apgcode.NewCoder(testkit.Law("B2/S34H", 2)).Sizes(shift)); got != want {
				t.Errorf("%s has sizes %s, not %s", shift, got, want)
			}
		}
	}
}

func TestLeavingShips(t *testing.T) {
	for _, c := range []struct {
		name string
		now  life.Setup
		want string
	}{
		{"a gun's stream", after(onPlane(drawn(gosperGun, 0, 0)), 315), " 10 glider"},
		{"one each way", onPlane(drawn(rPentomino, 0, 0), drawn(gliderSE, 62, 62), drawn(lwssWest, -30, 0)),
			" 1 glider 1 LWSS"},
		{"one coming in", onPlane(drawn(rPentomino, 0, 0), drawn(gliderNW, 30, 30)), ""},
		{"one among the ash", onPlane(drawn(block, -30, -30), drawn(gliderSW, 0, 0), drawn(block, 30, 30)), ""},
	} {
		census, err := new(Prover).Leaving(t.Context(), MomentOf(c.now))
		if got := summary(&Verdict{Census: census}); err != nil || got != " at 0, period 0:"+c.want {
			t.Errorf("%s: got %s, %v", c.name, got, err)
		}
	}
}

func TestTheCensusCanBeSkipped(t *testing.T) {
	for _, world := range []life.Space{{}, torus(20, 20, 0)} {
		got := summary(settled(&Prover{SkipCensus: true}, start(conway, world, drawn(blinker, 0, 0)), 5))
		if got != "oscillating at 0, period 2:" {
			t.Errorf("%s: got %s", world, got)
		}
	}
}

// However a torus is rolled, it holds the same objects.
func TestSeamsDoNotChangeTheCensus(t *testing.T) {
	var p Prover
	for _, c := range []struct {
		rule  string
		world life.Space
	}{{"B3/S23", torus(30, 26, 0)}, {"B2/S34H", torus(24, 24, 0)}, {"345/3/6", torus(20, 20, 0)},
		{"5766", torus(24, 22, 20)}} {
		objects := 0
		for seed := range int64(8) {
			rule := testkit.Law(c.rule, c.world.Size().Dimensions())
			v := settled(&p, soupOf(rule, c.world, life.Soup{Size: c.world.Size(), Seed: seed, Density: 0.3}), 1000)
			if v == nil {
				continue
			}
			objects += len(v.Census)
			for roll := int64(3); roll < 20; roll += 4 {
				cells := list(v.Cells)
				for i := range cells {
					cells[i].Point = locate(c.world, cells[i].Add(margin(rule, roll)))
				}
				rolled := settled(&p, start(rule, c.world, cells), 1000)
				if fmt.Sprint(rolled.Census) != fmt.Sprint(v.Census) {
					t.Errorf("%s, seed %d, rolled by %d: %s, but %s", rule, seed, roll, summary(v), summary(rolled))
				}
			}
		}
		if objects == 0 {
			t.Errorf("%s left no objects to compare", c.rule)
		}
	}
}
