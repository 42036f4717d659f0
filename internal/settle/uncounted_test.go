package settle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

func TestWhatIsCountedAndWhatIsNot(t *testing.T) {
	in := func(world life.Space, parts ...[]cell) life.Setup {
		for _, part := range parts {
			wrap(part, world)
		}
		return start(conway, world, parts...)
	}
	sphere, cross := worldOf(40, 40, "sphere"), worldOf(40, 40, "cross-surface")
	ship := drawn(gliderSE, 10, -10)
	const shuttle = "oscillating at 0, period 30: 1 xp30_w33z8kqrqk8zzzw33"
	for _, c := range []struct {
		name      string
		first     life.Setup
		limit     int64
		want      string
		uncounted int64
	}{
		{"a ship round a sphere", in(sphere, ship), 400, "oscillating at 0, period 320: 1 glider", 0},
		{"round a cross-surface", in(cross, drawn(lwssWest, 0, 8)), 400, "oscillating at 0, period 160: 1 LWSS", 0},
		{"two that take each other's places", in(sphere, ship, list(after(in(sphere, ship), 160).Cells)), 400,
			"oscillating at 0, period 160: 2 glider", 0},
		{"a ship that grazes", start(testkit.Must(rulebook.ParseRuleFile("Sparks", sparks)), torus(9, 9, 0),
			[]cell{{Point: life.Point{Y: -4}, State: 1}, {Point: life.Point{X: 1}, State: 2}}), 64,
			"oscillating at 0, period 9: 1 xq1_1 1 xs1_+1", 0},
		{"a shuttle across a fold", in(sphere, drawn(queenBee, 16, 0)), 64, shuttle, 0},
		{"across a twist", in(cross, drawn(queenBee, 16, 0)), 64, shuttle, 0},
		{"nearly round a torus", in(torus(25, 20, 0), drawn(queenBee, 0, 0)), 64, shuttle, 0},
		{"a quarter of a block at a pole", in(sphere, drawn("o!", -20, -20), drawn(block, 0, 0)), 0,
			"still at 0, period 1: 1 block", 1},
		{"a shape that needs the wall", in(walled(20, 20, 0), drawn("2o$o$o$2o!", -10, 0), drawn(block, 0, 0)), 0,
			"still at 0, period 1: 1 block", 6},
		{"and in a tube", in(worldOf(20, 0, "dead"), drawn("2o$o$o$2o!", -10, 0), drawn(block, 0, 0)), 0,
			"still at 0, period 1: 1 block", 6},
		{"a rule with B0", start(testkit.Law("B0/S8", 2), torus(4, 4, 0), drawn("4o$4o$4o$4o!", -2, -2)), 0,
			"still at 0, period 1:", 16},
	} {
		t.Run(c.name, func(t *testing.T) {
			if v := expect(t, c.first, c.limit, c.want); v.Uncounted != c.uncounted {
				t.Errorf("%d cells are uncounted, not %d", v.Uncounted, c.uncounted)
			}
		})
	}
}

func TestACycleOfAnyLengthIsCounted(t *testing.T) {
	if testing.Short() {
		t.Skip("it goes round a long lap")
	}
	const lap = 4 * 16 * 33 * 32
	first := start(conway, torus(528, 512, 0), drawn(gliderSE, 0, 0), drawn(block, 8, 0))
	found := testkit.Must(new(Prover).cycleContents(t.Context(), first, lap))
	got := summary(&Verdict{Census: found.Census})
	if got != " at 0, period 0: 1 glider 1 block" || found.Uncounted != 0 {
		t.Errorf("got%s, and %d cells more", got, found.Uncounted)
	}
}

func TestAStateOfAnySizeIsCounted(t *testing.T) {
	const side, squares = 64, 52 * 52
	var b life.Builder
	for p := range (life.Size{W: 52, H: 52}).Centred().Points() {
		b.AddRows(times(p, side), 0, slices.Repeat([]uint64{1<<40 - 1}, 40))
	}
	first := start(testkit.Law("B/S358", 2), torus(54*side, 54*side, 0)).At(0, testkit.Must(b.Cells()))
	found := testkit.Must(new(Prover).Count(t.Context(), MomentOf(first), 1))
	if first.Cells.Population() <= maxCells || len(found.Census) != 1 || found.Census[0].Count != squares {
		t.Errorf("of %d cells, %d are uncounted", first.Cells.Population(), found.Uncounted)
	}
}

func TestAnObjectTooWideForACodeIsUncounted(t *testing.T) {
	const length = 1<<18 + 1
	line := drawn(fmt.Sprint(length, "o2$o!"), 0, 0)
	v := expect(t, start(testkit.Law("B/S012", 2), life.Space{}, line), 1<<20, "still at 0, period 1: 1 xs1_1")
	if v.Uncounted != length {
		t.Errorf("%d cells are uncounted", v.Uncounted)
	}
}

func randomSoup(random *rand.Rand) life.Setup {
	counts := func(least, most int, chance float64) (text string) {
		for n := least; n <= most; n++ {
			if random.Float64() < chance {
				text += fmt.Sprint(n)
			}
		}
		return text
	}
	w, h := 5+random.Int64N(12), 5+random.Int64N(12)
	rule := fmt.Sprintf("B3%s/S2%s", counts(5, 8, 0.3), counts(3, 4, 0.6))
	worlds := []life.Space{torus(w, h, 0), walled(w, h, 0), worldOf(w, h, "wrap,dead")}
	switch random.IntN(8) {
	case 0:
		rule, worlds = fmt.Sprintf("R2,C0,S2-%d,B5,N%c", 3+random.IntN(3), "DHAX"[random.IntN(4)]), worlds[:2]
	case 1:
		rule = fmt.Sprintf("3D2..%d/%s", 3+random.IntN(2), []string{"5E", "4C", "5H"}[random.IntN(3)])
		worlds = []life.Space{torus(w/2+2, h/2+2, 7), walled(w/2+2, h/2+2, 6)}
	case 2:
		rule = fmt.Sprintf("B3%s/S%s%s", counts(4, 4, 0.5), counts(0, 3, 0.7), []string{"H", "V", "/3"}[random.IntN(3)])
		fallthrough
	default:
		worlds = append(worlds, worldOf(w, w, "sphere"), worldOf(w, h, "cross-surface"), worldOf(w, h, "klein"),
			worldOf(w, h, "wrap+2,wrap"), worldOf(w, 0, "wrap"), worldOf(0, h, "dead"))
	}
	world := worlds[random.IntN(len(worlds))]
	size := world.Size()
	size.W, size.H = max(size.W, min(w, 5)), max(size.H, min(h, 5))
	if size.D > 0 {
		size = world.Size()
	}
	return soupOf(testkit.Law(rule, 0), world, life.Soup{Size: size, Seed: random.Int64(), Density: 0.35})
}

// populations adds up those of so many generations, on the reference engine.
func populations(first life.Setup, generations int64) (sum int64) {
	stepper := testkit.Must(plainEngine.New(first))
	for range generations {
		sum += testkit.Must(stepper.Advance(background, 1, nil)).Population
	}
	return sum
}

// A census does not say which phase each object is in. But over a period of them all, each goes through every one.
func TestObjectsAndUncountedCellsMakeUpThePopulation(t *testing.T) {
	random := rand.New(rand.NewPCG(22, 2))
	var p Prover
	var whole, partial, unsteady int
trials:
	for trial := range 300 {
		first := randomSoup(random)
		v := settled(&p, first, 256)
		if v == nil {
			continue
		}
		period := v.Period
		for _, c := range v.Census {
			period = lcm(period, c.Period)
		}
		if period > 24 || v.Outcome == Escaping {
			continue
		}
		ash := first.At(0, v.Cells)
		missing := populations(ash, period)
		for _, c := range v.Census {
			missing -= c.Count * populations(start(first.Law, life.Space{}, coded(c.Code)), period)
		}
		missing -= v.Uncounted
		for later := int64(1); later < period; later++ {
			w := settled(&p, first.At(0, after(ash, later).Cells), 256)
			if !slices.Equal(w.Census, v.Census) {
				// An object as large as its world may be laid flat in one phase and not in another.
				unsteady++
				continue trials
			}
			missing -= w.Uncounted
		}
		if missing != 0 {
			t.Errorf("trial %d, %s in the %s: %s misses %d cells", trial, first.Law, first.Space, summary(v), missing)
		}
		if v.Uncounted > 0 {
			partial++
		} else if len(v.Census) > 0 {
			whole++
		}
	}
	if whole < 40 || partial < 40 || unsteady > 3 {
		t.Errorf("%d censuses were whole, %d were not, and %d changed with the phase", whole, partial, unsteady)
	}
}
