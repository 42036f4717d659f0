package settle

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"lifelab/internal/engine"
	"lifelab/internal/testkit"
	"lifelab/life"
)

var (
	background  = context.Background()
	plainEngine = engine.Choice{Name: "reference"}
)

// audit holds a run's verdict to the definition: stepping one generation at a time, the cells equal
// the model from settled_at on, for so long after the proof, and not the generation before.
func audit(t *testing.T, name string, p *Prover, first life.Setup, limit, onward int64) *Verdict {
	t.Helper()
	v := settled(p, first, limit)
	if v == nil {
		return nil
	}
	end := after(first, limit)
	m, ok := p.attempt(background, first.Law, first.Space, lastAllowance, limit).decompose(fixed{end.Cells})
	if !ok {
		t.Fatalf("%s: %s, but there is no model at %d", name, summary(v), limit)
	}
	outcome, period := m.outcome()
	census := testkit.Must(p.catalogue.census(background, m))
	if outcome != v.Outcome || period != v.Period || !reflect.DeepEqual(census, v.Census) {
		t.Errorf("%s: %s, but a later look differs", name, summary(v))
	}
	from := max(v.SettledAt-1, 0)
	engine := testkit.Must(engine.Choice{}.New(after(first, from)))
	for g := from; g <= limit+onward; {
		if follows := testkit.Must(m.matches(engine.Snapshot(), g-limit)); follows != (g >= v.SettledAt) {
			t.Fatalf("%s: %s, but following the model at %d is %t", name, summary(v), g, follows)
		}
		// Well after settling, a prime stride visits every phase at less cost.
		stride := int64(1)
		if g > v.SettledAt+100 {
			stride = 97
		}
		g = testkit.Must(engine.Advance(background, stride, nil)).Generation
	}
	return v
}

func TestSettledSoupsDoAsPredicted(t *testing.T) {
	flat := life.Soup{Size: life.Size{W: 12, H: 12}, Density: 0.4}
	cube := life.Soup{Size: life.Size{W: 8, H: 8, D: 8}, Density: 0.3, Mirror: 1}
	for _, c := range []struct {
		rule         string
		soup         life.Soup
		soups, limit int64
		escapes      bool
	}{
		{"B3/S23", flat, 80, 3000, true},
		{"B36/S23", flat, 30, 1500, true},
		{"B368/S245", flat, 30, 500, false},
		{"B3678/S34678", flat, 20, 500, false},
		{"B2/S34H", flat, 20, 500, false},
		{"B2/S013V", flat, 20, 500, false},
		{"345/3/6", flat, 20, 300, false},
		{"/2/3", life.Soup{Size: life.Size{W: 3, H: 3}, Density: 0.3}, 30, 100, true},
		{"4555", cube, 150, 200, true},
		{"5766", cube, 60, 200, false},
		{"6855", cube, 60, 200, false},
		{"3D4/4/5", life.Soup{Size: life.Size{W: 4, H: 4, D: 4}, Density: 0.2}, 30, 40, false},
		{"3D3,4/4H", cube, 20, 100, false},
	} {
		t.Run(c.rule, func(t *testing.T) {
			var p Prover
			outcomes := map[string]int64{}
			if testing.Short() {
				c.soups, c.escapes = c.soups/5, false
			}
			for c.soup.Seed = range c.soups {
				first := soupOf(testkit.Law(c.rule, c.soup.Size.Dimensions()), life.Space{}, c.soup)
				if v := audit(t, fmt.Sprint("seed ", c.soup.Seed), &p, first, c.limit, 3000); v != nil {
					outcomes[v.Outcome]++
					outcomes["any"]++
				}
			}
			t.Log(outcomes)
			if outcomes["any"] < c.soups/3 || c.escapes && outcomes[Escaping] == 0 {
				t.Errorf("too little was tested: %v", outcomes)
			}
		})
	}
}

// closest is the least distance between two patterns, each run alone, over so many generations.
func closest(a, b life.Setup, generations int) int64 {
	least := int64(life.Limit)
	engineA, engineB := testkit.Must(plainEngine.New(a)), testkit.Must(plainEngine.New(b))
	for range generations {
		cellsB := list(engineB.Snapshot())
		for p := range engineA.Snapshot().All() {
			for _, c := range cellsB {
				least = min(least, max(abs(p.X-c.X), abs(p.Y-c.Y), abs(p.Z-c.Z)))
			}
		}
		testkit.Must(engineA.Advance(background, 1, nil))
		testkit.Must(engineB.Advance(background, 1, nil))
	}
	return least
}

// A ship is aimed at or near something. There must be a verdict at once exactly when they keep
// 3 apart, unless they keep pace and so may be one body.
func TestAimedAndNearMissShips(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for _, c := range []struct {
		rule          life.Law
		ships, others []string
		trials        int
	}{
		{conway, []string{"xq4_153", "xq4_6frc"}, []string{"xq4_153", "xq4_27dee6", "xs4_33", "xp2_7", "xp15_4r4z4r4"},
			200},
		{testkit.Law("5766", 3), []string{"xq4_153-153"}, []string{"xq4_153-153", "xs8_33-33"}, 40},
	} {
		var p Prover
		misses := 0
		if testing.Short() {
			c.trials /= 4
		}
		for trial := range c.trials {
			// Both are placed about the origin, and then run back.
			var velocities []velocity
			place := func(codes []string) life.Setup {
				cells, turn := coded(codes[random.IntN(len(codes))]), random.Perm(c.rule.Dimensions())
				signs := [3]int64{random.Int64N(2)*2 - 1, random.Int64N(2)*2 - 1, 1}
				for i := range cells {
					from, to := cells[i].Axes(), [3]int64{}
					for axis, source := range turn {
						to[axis] = from[source] * signs[axis]
					}
					cells[i].Point = point(to)
				}
				jitter := margin(c.rule, 1)
				jitter = life.Point{X: random.Int64N(15) - 7, Y: random.Int64N(15) - 7,
					Z: jitter.Z * (random.Int64N(7) - 3)}
				a := p.attempt(background, c.rule, life.Space{}, lastAllowance, 0)
				b, _ := a.bodyOf(sorted(appendMoved(nil, cells, jitter)), 64)
				velocities = append(velocities, b.velocity)
				return start(c.rule, life.Space{}, b.appendCells(nil, -60-random.Int64N(15)))
			}
			a, b := place(c.ships), place(c.others)
			if closest(a, b, 1) < 3 {
				continue
			}
			first := start(c.rule, life.Space{}, list(a.Cells), list(b.Cells))
			name := fmt.Sprint(c.rule, " trial ", trial)
			gap := closest(a, b, 160)
			if v := settled(&p, first, 0); (v != nil) != (gap >= 3) && velocities[0] != velocities[1] {
				t.Errorf("%s: they pass %d apart, but the verdict is %s", name, gap, summary(v))
			}
			if gap >= 3 {
				misses++
			}
			audit(t, name, &p, first, 400, 1000)
		}
		if misses < c.trials/8 || misses > c.trials*7/8 {
			t.Errorf("%s: %d of %d trials were misses", c.rule, misses, c.trials)
		}
	}
}

func TestAnswersDependOnTheRunAlone(t *testing.T) {
	var seasoned Prover
	for seed := range int64(12) {
		for _, world := range []life.Space{{}, torus(24, 24, 0)} {
			first := soupOf(conway, world, life.Soup{Size: life.Size{W: 8, H: 8}, Seed: seed, Density: 0.5})
			trail := []life.Setup{first}
			for range 10 {
				trail = append(trail, after(trail[len(trail)-1], 25))
			}
			for _, now := range slices.Backward(trail[6:]) {
				fresh := Prover{Engine: engine.Choice{Name: "hashlife"}}
				if world.Bounded() {
					fresh.Engine = engine.Choice{Portable: true, Threads: 2}
				}
				a := testkit.Must(seasoned.Look(background, now, pastOf(trail...)))
				b := testkit.Must(fresh.Look(background, now, pastOf(first)))
				if summary(a) != summary(b) || a != nil && !a.Cells.Equal(b.Cells) {
					t.Errorf("%s, seed %d, generation %d: %s, but %s", world, seed, now.Generation, summary(a),
						summary(b))
				}
			}
		}
	}
}

// A ship can ruffle an oscillator's sparks in passing and leave no mark. The run then matches its
// model both before and after, but has settled only after.
func TestAPassingDisturbanceDelaysSettling(t *testing.T) {
	for _, at := range []life.Point{{X: 31, Y: 7}, {X: 41, Y: 6}} {
		oscillator, ship := drawn(pentadecathlon, 0, 0), drawn(lwssWest, at.X, at.Y)
		var want int64
		for g := range int64(200) {
			apart := onPlane(list(after(onPlane(oscillator), g).Cells), list(after(onPlane(ship), g).Cells))
			if !apart.Cells.Equal(after(onPlane(oscillator, ship), g).Cells) {
				want = g + 1
			}
		}
		if want == 0 {
			t.Fatalf("a ship from %s disturbs nothing", at)
		}
		expect(t, onPlane(oscillator, ship), 5000,
			fmt.Sprintf("escaping at %d, period 15: 1 pentadecathlon 1 LWSS", want))
	}
}
