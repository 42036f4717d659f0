package rulebook_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lifelab/internal/engine"
	"lifelab/internal/testkit"
	"lifelab/internal/testkit/golly"
	"lifelab/life"
	"lifelab/rulebook"
)

// A rangeTrial makes random range rules and starts, in spellings that both the lab and Golly read.
type rangeTrial struct {
	*rand.Rand
	// dotted asks for the one form that Golly 3 knows.
	dotted bool
}

func (r rangeTrial) hex(digits int64, from string) string {
	var text strings.Builder
	for range digits {
		text.WriteByte(from[r.IntN(len(from))])
	}
	return text.String()
}

func (r rangeTrial) shape(letter rune, radius int64, states int) string {
	cells, grid := (2*radius+1)*(2*radius+1), []string{"", "H", "L"}[r.IntN(3)]
	switch {
	case letter == '@':
		return "@F" + r.hex(cells/4-1, "0123456789ABCDEF") + grid
	case letter != 'W':
		return string(letter)
	}
	weights := "7" + r.hex(cells*(1+r.Int64N(2))-1, "000111223459A")
	if r.IntN(2) == 0 {
		weights += ",01" + r.hex(int64(states-2), "0123")
	}
	return "W" + weights + grid
}

// totals picks spans among the totals that a soup reaches, so that it neither dies nor freezes at once.
func (r rangeTrial) totals(most int) string {
	span := func(join string) string {
		first := 1 + r.IntN(max(most/3, 1))
		return fmt.Sprint(first, join, min(first+r.IntN(most/3+1), most))
	}
	if r.dotted {
		return span("..")
	}
	return span("-") + "," + span("-")
}

func (r rangeTrial) rule(letter rune) string {
	radius, states := 1+r.Int64N(4), []int{2, 2, 3, 6}[r.IntN(4)]
	shape := r.shape(letter, radius, states)
	sum, _ := rulebook.AsSum(testkit.Law(fmt.Sprintf("R%d,C%d,S,B,N%s", radius, states, shape), 0))
	middle := ""
	if r.dotted {
		middle = fmt.Sprint(",M", r.IntN(2))
	}
	return fmt.Sprintf("R%d,C%d%s,S%s,B%s,N%s", radius, states, middle, r.totals(sum.Most()), r.totals(sum.Most()),
		shape)
}

func (r rangeTrial) soup(size life.Size, space life.Space) *life.Cells {
	return testkit.Must(life.Soup{Size: size, Seed: r.Int64(), Density: 0.35}.Cells(space, 0))
}

const rangeGenerations = 4

func steppedBy(t *testing.T, name string, setup life.Setup) *life.Cells {
	t.Helper()
	stepper := testkit.Must(engine.Choice{Name: name}.New(setup))
	testkit.Must(stepper.Advance(t.Context(), rangeGenerations, nil))
	return stepper.Snapshot()
}

// eachRangeRule tries random rules of every shape that the bgolly on PATH has. Check returns what the rule left.
func eachRangeRule(t *testing.T, check func(trial rangeTrial, rule string) *life.Cells) {
	letters, rounds, old := "MNC2BD+X*#HA3LG@W", 6, golly.Version(t) < 5
	if old {
		letters = "MNC"
	}
	if testing.Short() {
		rounds = 2
	}
	for _, letter := range letters {
		lively := false
		for round := 0; round < rounds || !lively && round < 30; round++ {
			trial := rangeTrial{rand.New(rand.NewPCG(uint64(letter), uint64(round))), old || round%2 == 0}
			lively = check(trial, trial.rule(letter)).Population() > 0 || lively
		}
		if !lively {
			t.Errorf("every rule of shape %c died out, which shows nothing", letter)
		}
	}
}

func TestRangeRulesEqualGolly(t *testing.T) {
	eachRangeRule(t, func(trial rangeTrial, rule string) (want *life.Cells) {
		for _, kind := range []string{":T", ":P", ""} {
			text, size := rule, life.Size{W: 16 + trial.Int64N(9), H: 16 + trial.Int64N(9)}
			if kind != "" {
				text += fmt.Sprint(kind, size.W, ",", size.H)
			}
			parsed := testkit.Must(rulebook.ParseLaw(text, 0))
			setup := life.Setup{Law: parsed.Law, Space: parsed.Space, Cells: trial.soup(size, parsed.Space)}
			// Golly's unbounded grid grows by the range, and an odd one turns its triangles over.
			if kind == "" && parsed.Law.Triangular() && parsed.Law.Neighbourhood() != "triangular" {
				continue
			}
			want = gollyRange(t, text, setup.Cells)
			for _, name := range []string{"reference", "auto"} {
				if !golly.AtOrigin(steppedBy(t, name, setup)).Equal(want) {
					t.Errorf("%s differs from Golly under the %s engine", text, name)
				}
			}
		}
		return want
	})
}

func gollyRange(t *testing.T, rule string, cells *life.Cells) *life.Cells {
	t.Helper()
	return golly.Run{Algorithm: "Larger than Life", Rule: rule, Cells: cells, Generations: rangeGenerations}.Result(t)
}

// Golly enlarges a world that is smaller than the range, but a small torus evolves as a large one tiled with it.
func TestToriSmallerThanTheRangeEqualGollysTiledOnes(t *testing.T) {
	eachRangeRule(t, func(trial rangeTrial, rule string) *life.Cells {
		law := testkit.Law(rule, 0)
		size := life.Size{W: 1 + trial.Int64N(6), H: 1 + trial.Int64N(6)}
		if law.Triangular() {
			size.W, size.H = size.W+size.W%2, size.H+size.H%2
		}
		space := life.Torus(size)
		setup := life.Setup{Law: law, Space: space, Cells: trial.soup(size, space)}
		large := life.Size{W: 16 * size.W, H: 16 * size.H}
		text := fmt.Sprint(rule, ":T", large.W, ",", large.H)
		want := gollyRange(t, text, tiled(setup.Cells, size, large))
		for _, name := range []string{"reference", "auto"} {
			if !golly.AtOrigin(tiled(steppedBy(t, name, setup), size, large)).Equal(want) {
				t.Errorf("%s on a %s torus differs from Golly under the %s engine", rule, size, name)
			}
		}
		return want
	})
}

func tiled(cells *life.Cells, tile, whole life.Size) *life.Cells {
	var b life.Builder
	corner := whole.Centred().Min.Sub(tile.Centred().Min)
	for p, state := range cells.All() {
		for y := int64(0); y < whole.H; y += tile.H {
			for x := int64(0); x < whole.W; x += tile.W {
				b.Set(p.Add(corner).Add(life.Point{X: x, Y: y}), state)
			}
		}
	}
	return testkit.Must(b.Cells())
}

func TestRangeRulesHaveJustTheSymmetriesThatTheyClaim(t *testing.T) {
	turned := func(cells *life.Cells, turn life.Transform) *life.Cells {
		var b life.Builder
		for p, state := range cells.All() {
			b.Set(turn.Apply(p), state)
		}
		return testkit.Must(b.Cells())
	}
	trial := rangeTrial{Rand: rand.New(rand.NewPCG(1, 1))}
	for _, shape := range []string{"M", "H", "A", "3", "L", "#", "@54422B", "@54422BL", "@D4422BL"} {
		law := testkit.Law("R2,C0,S1-3,B2,N"+shape, 0)
		start := life.Setup{Law: law, Cells: trial.soup(life.Size{W: 9, H: 8}, life.Space{})}
		end := steppedBy(t, "reference", start)
		for _, turn := range testkit.Law("B3/S23", 0).Symmetries() {
			kept := steppedBy(t, "reference", start.At(0, turned(start.Cells, turn))).Equal(turned(end, turn))
			if kept != slices.Contains(law.Symmetries(), turn) {
				t.Errorf("that %s is the same under %v is %t, but it claims otherwise", law, turn, kept)
			}
		}
	}
}
