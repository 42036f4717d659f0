package life_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"lifelab/internal/engine"
	"lifelab/internal/testkit"
	"lifelab/internal/testkit/golly"
	"lifelab/life"
	"lifelab/rulebook"
)

func TestSuffixesAndEdgesNameTheSameSpaces(t *testing.T) {
	for _, c := range []struct{ typed, suffix, sides, edge string }{
		{":T30,20", ":T30,20", "30x20", "wrap"},
		{":p30", ":P30,30", "30x30", "dead"},
		{":T30+5,20", ":T30+5,20", "30x20", "wrap,wrap+5"},
		{":T30,20+35", ":T30,20-5", "30x20", "wrap-5,wrap"},
		{":T30+30,20", ":T30,20", "30x20", "wrap"},
		{":K30*,20", ":K30*,20", "30x20", "wrap,twist"},
		{":K30,20", ":K30,20*", "30x20", "twist,wrap"},
		{":K30*+7,20", ":K30*+1,20", "30x20", "wrap,twist+1"},
		{":K31*+1,20", ":K31*,20", "31x20", "wrap,twist"},
		{":C30,20", ":C30,20", "30x20", "twist"},
		{":S30", ":S30", "30x30", "sphere"},
		{":T0,20", ":T0,20", "infx20", "wrap"},
		{":P30,0", ":P30,0", "30xinf", "dead"},
		{":T0,0", "", "none", "wrap"},
	} {
		space := testkit.Must(rulebook.ParseLaw("B3/S23"+c.typed, 0)).Space
		suffix, ok := space.Suffix()
		if !ok || suffix != c.suffix || space.Sides() != c.sides || space.Edge() != c.edge {
			t.Errorf("%s is %s, or %s with edge %s; want %+v", c.typed, suffix, space.Sides(), space.Edge(), c)
		}
		if again := testkit.Must(life.NewSpace(space.Size(), c.edge)); again != space {
			t.Errorf("%s is a %s, but its edge gives a %s", c.typed, space, again)
		}
	}
}

func TestSeamsThatMakeNoShapeAreRefused(t *testing.T) {
	plane, volume := life.Size{W: 8, H: 6}, life.Size{W: 8, H: 6, D: 4}
	for _, c := range []struct {
		size       life.Size
		edge, want string
	}{
		{plane, "sphere", "is square"},
		{plane, "twist,dead", "no dead edge"},
		{plane, "wrap+1,wrap+1", "the other must be a plain wrap"},
		{plane, "wrap,wrap,dead", "2 axes, not 3"},
		{plane, "round", "must be wrap or dead"},
		{plane, "dead+1", "no dead edge"},
		{volume, "klein", "only a 2D world"},
		{volume, "wrap,dead", "3 axes, not 2"},
		{life.Size{H: 6}, "wrap,wrap+1", "two ends to each side"},
		{life.Size{H: 6, D: 4}, "wrap", "from 1 to 2^62"},
	} {
		_, err := life.NewSpace(c.size, c.edge)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with edge %s gives %v, want %q", c.size, c.edge, err, c.want)
		}
	}
}

func randomSuffix(random *rand.Rand) string {
	w, h, shift := 2+random.IntN(12), 2+random.IntN(12), random.IntN(31)-15
	forms := []string{
		":T%[1]d,%[2]d", ":P%[1]d,%[2]d", ":T%[1]d%+[3]d,%[2]d", ":T%[1]d,%[2]d%+[3]d", ":C%[1]d,%[2]d", ":S%[1]d",
		":K%[1]d*,%[2]d", ":K%[1]d,%[2]d*", ":K%[1]d*%+[3]d,%[2]d", ":K%[1]d,%[2]d*%+[3]d",
		":T0,%[2]d", ":T%[1]d,0", ":P0,%[2]d", ":P%[1]d,0",
	}
	return fmt.Sprintf(forms[random.IntN(len(forms))], w, h, shift)
}

// scatter fills half of the cells of a space that lie near the origin.
func scatter(random *rand.Rand, space life.Space) *life.Cells {
	var points []life.Point
	for i := range int64(16 * 16) {
		p := life.Point{X: i%16 - 8, Y: i/16 - 8}
		if space.Box().Contains(p) && random.IntN(2) == 0 {
			points = append(points, p)
		}
	}
	return testkit.Cells(points...)
}

// stepByNeighbours takes one step in a bounded world with nothing but Setup.Neighbours and Law.Next.
func stepByNeighbours(setup life.Setup) *life.Cells {
	var next life.Builder
	box := setup.Space.Box()
	for i := range box.Size().W * box.Size().H {
		p := box.Min.Add(life.Point{X: i % box.Size().W, Y: i / box.Size().W})
		around := make([]uint8, setup.Law.Neighbours())
		for j, neighbour := range setup.Neighbours(p) {
			if neighbour.Exists {
				around[j] = setup.Cells.At(neighbour.At)
			}
		}
		next.Set(p, setup.Law.Next(setup.Cells.At(p), around))
	}
	return testkit.Must(next.Cells())
}

func TestEverySpaceStepsAsInGolly(t *testing.T) {
	const generations = 7
	rules := []string{"B3/S23", "B36/S125", "B2/S34H", "B13/S02V", "345/2/4"}
	cases := uint64(200)
	if testing.Short() {
		cases = 30
	}
	for seed := range cases {
		random := rand.New(rand.NewPCG(seed, 14))
		rule := rules[random.IntN(len(rules))] + randomSuffix(random)
		parsed := testkit.Must(rulebook.ParseLaw(rule, 0))
		start := life.Setup{Law: parsed.Law, Space: parsed.Space, Cells: scatter(random, parsed.Space)}
		run := golly.Run{Algorithm: "QuickLife", Rule: rule, Cells: start.Cells, Generations: generations}
		if start.Law.States() > 2 {
			run.Algorithm = "Generations"
		}
		want := run.Result(t)
		for _, name := range []string{"reference", "auto"} {
			stepper := testkit.Must(engine.Choice{Name: name}.New(start))
			testkit.Must(stepper.Advance(t.Context(), generations, nil))
			if !golly.AtOrigin(stepper.Snapshot()).Equal(want) {
				t.Errorf("seed %d: the %s engine differs from Golly in %s", seed, name, rule)
			}
		}
		if !start.Space.Bounded() {
			continue
		}
		for range generations {
			start.Cells = stepByNeighbours(start)
		}
		if !golly.AtOrigin(start.Cells).Equal(want) {
			t.Errorf("seed %d: Locate differs from Golly in %s", seed, rule)
		}
	}
}

func TestEachAxisOfAVolumeHasItsOwnEdge(t *testing.T) {
	space := testkit.Must(life.NewSpace(life.Size{W: 4, H: 4, D: 4}, "wrap,dead,wrap"))
	if at, found := space.Locate(life.Point{X: 2, Y: 1, Z: -7}); !found || at != (life.Point{X: -2, Y: 1, Z: 1}) {
		t.Errorf("crossing both wrapping seams ends at %v, %t", at, found)
	}
	if at, found := space.Locate(life.Point{Y: 2}); found {
		t.Errorf("crossing the dead edge ends at %v", at)
	}
}

func FuzzSuffix(f *testing.F) {
	for _, seed := range []string{"T30+5,20", "K30*+1,20", "S9", "P0,4", "C4611686018427387904,1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		parsed, err := rulebook.ParseLaw("B3/S23:"+typed, 0)
		if err != nil {
			return
		}
		suffix, _ := parsed.Space.Suffix()
		again, err := rulebook.ParseLaw("B3/S23"+suffix, 0)
		if err != nil || again.Space != parsed.Space {
			t.Errorf("%q is written %q, which gives %v, %v", typed, suffix, again.Space, err)
		}
	})
}
