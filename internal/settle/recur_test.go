package settle

import (
	"errors"
	"math/rand/v2"
	"testing"

	"lifelab/internal/engine"
	"lifelab/internal/settle/apgcode"
	"lifelab/internal/testkit"
	"lifelab/life"
)

// firstReturn steps the reference engine until the cells are some earlier ones, perhaps moved without bounds.
func firstReturn(t *testing.T, first life.Setup, limit int64) (onset, period int64, moved bool) {
	stepper := testkit.Must(engine.Choice{Name: "reference"}.New(first))
	type sighting struct {
		generation int64
		corner     life.Point
	}
	seen := map[life.Digest]sighting{}
	for generation := range limit {
		cells, corner := stepper.Snapshot(), life.Point{}
		if first.Space.Unbounded() {
			corner = cells.Bounds().Min
		}
		digest := testkit.Must(cells.Translate(times(corner, -1))).Digest()
		if before, ok := seen[digest]; ok {
			return before.generation, generation - before.generation, corner != before.corner
		}
		seen[digest] = sighting{generation, corner}
		testkit.Must(stepper.Advance(t.Context(), 1, nil))
	}
	return 0, 0, false
}

// heardUpTo returns a prover that has heard a run's rows, and where the run then stands.
func heardUpTo(t *testing.T, first life.Setup, generation int64) (*Prover, life.Setup) {
	stepper, rows := testkit.Must(engine.Choice{}.New(first)), make([]life.Tally, generation)
	testkit.Must(stepper.Advance(t.Context(), generation, rows))
	p := &Prover{Echo: &Echo{}}
	p.Echo.Hear(life.Tally{Population: first.Cells.Population()})
	p.Echo.Hear(rows...)
	return p, first.At(generation, stepper.Snapshot())
}

func bar(width int64) *life.Cells {
	var cells life.Builder
	for p := range (life.Size{W: width, H: 2}).At(life.Point{}).Points() {
		cells.Set(p, 1)
	}
	return testkit.Must(cells.Cells())
}

// In 2x2, a bar of 2 by 4n cells has period 2(2^k - 1), where 2^k is the first power that is ±1 modulo 2n + 1.
func TestABarIsProvedAtItsVeryFirstReturn(t *testing.T) {
	const period = 1022
	for _, world := range []life.Space{
		{},
		testkit.Must(life.NewSpace(life.Size{W: 200, H: 200}, "wrap")),
		testkit.Must(life.NewSpace(life.Size{H: 90}, "wrap")),
	} {
		first := life.Setup{Law: testkit.Law("B36/S125", 2), Space: world, Cells: bar(36)}
		p, now := heardUpTo(t, first, period)
		v := testkit.Must(p.Look(t.Context(), now, pastOf(first)))
		if v == nil || v.Outcome != Oscillating || v.Period != period || v.SettledAt != 0 {
			t.Fatalf("in %v: got %+v", world, v)
		}
		if err := check(t, pastOf(first), *v); err != nil {
			t.Errorf("in %v: %v", world, err)
		}
		v.Period *= 2
		if _, wrong := errors.AsType[*Contradiction](check(t, pastOf(first), *v)); !wrong {
			t.Errorf("in %v: twice the period passes", world)
		}
		if !world.Unbounded() {
			continue
		}
		if len(v.Census) != 1 || v.Census[0].Period != period || v.Uncounted != 0 {
			t.Fatalf("the census is %+v", v.Census)
		}
		first.Cells, _, _ = apgcode.Decode(v.Census[0].Code)
		if again := testkit.Must(p.Whole(t.Context(), first, period)); again != v.Census[0].Object {
			t.Errorf("%+v is decoded as %+v", v.Census[0], again)
		}
	}
}

// Each is proved by recurrence alone, and must get the verdict that taking it apart gives.
func TestWhateverRecursIsProvedAsAWhole(t *testing.T) {
	const watched = 160
	random, outcomes := rand.New(rand.NewPCG(3, 3)), map[string]int{}
	for _, rule := range []string{"B3/S23", "B2/S34H", "B2-a/S12", "345/2/4", "R2,C0,S5-9,B7-8", "3D4,5/5"} {
		law := testkit.Law(rule, 0)
		for range 25 {
			soup := life.Soup{Size: life.Size{W: 4, H: 4}, Density: 0.45, Seed: random.Int64N(1 << 30)}
			if law.Dimensions() == 3 {
				soup.Size.D, soup.Mirror = 4, 1
			}
			first := life.Setup{Law: law, Cells: testkit.Must(soup.Cells(life.Space{}, 0))}
			p, now := heardUpTo(t, first, watched)
			if now.Cells.Population() == 0 || now.Cells.Population() > 100 {
				continue
			}
			onset, period, moved := firstReturn(t, first, watched-16)
			if period == 0 {
				continue
			}
			v := testkit.Must(p.recurVerdict(history{t.Context(), p.Engine, pastOf(first)}, now, p.Echo.lag()))
			if v == nil || v.SettledAt != onset || moved != (v.Outcome == Escaping) || !moved && v.Period != period {
				t.Fatalf("%s, seed %d, has period %d from %d: got %+v", rule, soup.Seed, period, onset, v)
			}
			if err := check(t, pastOf(first), *v); err != nil {
				t.Errorf("%s, seed %d: %v", rule, soup.Seed, err)
			}
			outcomes[v.Outcome]++
		}
	}
	if len(outcomes) < 3 {
		t.Errorf("the soups gave only %v", outcomes)
	}
}
