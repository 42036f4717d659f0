package life_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"lifelab/internal/engine/reference"
	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

// A move takes a cell, counted in halves from the soup's middle, to one that must equal it.
type move func(x, y, z int64) (_, _, _ int64)

var (
	half      move = func(x, y, z int64) (_, _, _ int64) { return -x, -y, z }
	quarter   move = func(x, y, z int64) (_, _, _ int64) { return -y, x, z }
	flipX     move = func(x, y, z int64) (_, _, _ int64) { return -x, y, z }
	flipY     move = func(x, y, z int64) (_, _, _ int64) { return x, -y, z }
	swap      move = func(x, y, z int64) (_, _, _ int64) { return y, x, z }
	otherSwap move = func(x, y, z int64) (_, _, _ int64) { return -y, -x, z }
	sixth     move = func(x, y, z int64) (_, _, _ int64) { return x - y, x, z }
	third     move = func(x, y, z int64) (_, _, _ int64) { return -y, x - y, z }
	invert    move = func(x, y, z int64) (_, _, _ int64) { return -x, -y, -z }
	aboutEdge move = func(x, y, z int64) (_, _, _ int64) { return y, x, -z }
	cycle     move = func(x, y, z int64) (_, _, _ int64) { return y, z, x }
)

var symmetryCases = map[string]struct {
	size  life.Size
	moves []move
}{
	"C2_1": {life.Size{W: 69, H: 5}, []move{half}}, "C2_2": {life.Size{W: 69, H: 6}, []move{half}},
	"C2_4": {life.Size{W: 70, H: 6}, []move{half}}, "C4_1": {life.Size{W: 5, H: 5}, []move{quarter}},
	"C4_4": {life.Size{W: 6, H: 6}, []move{quarter}}, "D2_+1": {life.Size{W: 70, H: 5}, []move{flipY}},
	"D2_+2": {life.Size{W: 70, H: 6}, []move{flipY}}, "D2_x": {life.Size{W: 6, H: 6}, []move{swap}},
	"D4_+1": {life.Size{W: 69, H: 5}, []move{flipX, flipY}}, "D4_+2": {life.Size{W: 69, H: 6}, []move{flipX, flipY}},
	"D4_+4": {life.Size{W: 70, H: 6}, []move{flipX, flipY}}, "D4_x1": {life.Size{W: 5, H: 5}, []move{swap, otherSwap}},
	"D4_x4": {life.Size{W: 6, H: 6}, []move{swap, otherSwap}}, "D8_1": {life.Size{W: 5, H: 5}, []move{swap, flipX}},
	"D8_4": {life.Size{W: 6, H: 6}, []move{swap, flipX}}, "C3_1": {life.Size{W: 5, H: 5}, []move{third}},
	"C6": {life.Size{W: 5, H: 5}, []move{sixth}}, "D12": {life.Size{W: 5, H: 5}, []move{sixth, swap}},

	"inversion": {life.Size{W: 70, H: 6, D: 5}, []move{invert}}, "turn2": {life.Size{W: 70, H: 6, D: 5}, []move{half}},
	"turn2-edge":    {life.Size{W: 6, H: 6, D: 5}, []move{aboutEdge}},
	"turn3":         {life.Size{W: 5, H: 5, D: 5}, []move{cycle}},
	"turn4":         {life.Size{W: 6, H: 6, D: 5}, []move{quarter}},
	"diagonal":      {life.Size{W: 6, H: 6, D: 5}, []move{swap}},
	"turn3-mirrors": {life.Size{W: 5, H: 5, D: 5}, []move{cycle, swap}},
	"turn4-mirrors": {life.Size{W: 6, H: 6, D: 5}, []move{flipX, swap}},
	"cube-turns":    {life.Size{W: 5, H: 5, D: 5}, []move{cycle, quarter}},
	"cube":          {life.Size{W: 5, H: 5, D: 5}, []move{cycle, swap, flipX}},
}

func (m move) about(box life.Box, p life.Point) life.Point {
	sum := box.Min.Add(box.Max).Sub(life.Point{X: 1, Y: 1, Z: 1})
	x, y, z := m(2*p.X-sum.X, 2*p.Y-sum.Y, 2*p.Z-sum.Z)
	return life.Point{X: (x + sum.X) / 2, Y: (y + sum.Y) / 2, Z: (z + sum.Z) / 2}
}

// copied is the recipe as its documentation gives it, from the plain soup's cells.
func copied(plain *life.Cells, box life.Box, moves []move) *life.Cells {
	var b life.Builder
	for first := range plain.All() {
		orbit := []life.Point{first}
		for i := 0; i < len(orbit); i++ {
			for _, m := range moves {
				if next := m.about(box, orbit[i]); !slices.Contains(orbit, next) {
					orbit = append(orbit, next)
				}
			}
		}
		disqualifies := func(p life.Point) bool {
			return !box.Contains(p) || cmp.Or(p.Z-first.Z, p.Y-first.Y, p.X-first.X) < 0
		}
		if !slices.ContainsFunc(orbit, disqualifies) {
			for _, p := range orbit {
				b.Set(p, 1)
			}
		}
	}
	return testkit.Must(b.Cells())
}

func TestASymmetricSoupCopiesTheFirstCellOfEachOrbit(t *testing.T) {
	for dimensions, room := range map[int]life.Size{2: {W: 70, H: 6}, 3: {W: 70, H: 6, D: 5}} {
		for _, name := range life.SoupSymmetries(dimensions) {
			want := symmetryCases[name]
			recipe := life.Soup{Size: room, Density: 0.4, Seed: 7, Symmetry: name}
			if got := recipe.SymmetricSize(); got != want.size {
				t.Errorf("%s fits %s into %s, want %s", name, got, room, want.size)
			}
			larger := life.Size{W: want.size.W + 62, H: want.size.H + 62}
			for _, size := range []life.Size{want.size, larger}[:4-dimensions] {
				recipe.Size = size
				unmirrored := recipe
				unmirrored.Symmetry = ""
				plain := testkit.Must(unmirrored.Cells(life.Space{}, 0))
				got, err := recipe.Cells(life.Space{}, 0)
				if err != nil || got.Population() == 0 || !got.Equal(copied(plain, size.At(life.Point{}), want.moves)) {
					t.Errorf("%s at %s has other cells (%v)", name, size, err)
				}
			}
		}
	}
}

func TestASizeThatCannotHaveTheSymmetry(t *testing.T) {
	for name, want := range map[string]string{
		"D8_1": "a width that equals its height, and odd sides", "C2_2": "one odd side and one even",
		"D2_+1": "needs an odd height", "cube": "no symmetry of a 2D soup", "d8_4": "no symmetry",
	} {
		recipe := life.Soup{Size: life.Size{W: 8, H: 8}, Symmetry: name}
		if err := recipe.Validate(life.Space{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", name, err, want)
		}
	}
}

// lasts steps soups with the reference engine, and reports whether they all stay symmetric.
func lasts(t *testing.T, recipe life.Soup, rule rulebook.ParsedLaw, moves []move) bool {
	for recipe.Seed = range 3 {
		setup := life.Setup{Law: rule.Law, Space: rule.Space, Cells: testkit.Must(recipe.Cells(rule.Space, 0))}
		engine := testkit.Must(reference.New(setup, life.Options{}))
		for range 8 {
			testkit.Must(engine.Advance(t.Context(), 1, nil))
			cells := engine.Snapshot()
			for p := range cells.All() {
				for _, m := range moves {
					if image, exists := rule.Space.Locate(m.about(recipe.Box(rule.Space), p)); !exists ||
						cells.At(image) == 0 {
						return false
					}
				}
			}
		}
	}
	return true
}

// The rules grow at once, so their soups soon meet the edges.
func TestASymmetryIsSaidToLastJustWhenItDoes(t *testing.T) {
	for _, text := range []string{
		"B12/S2", "B12/S2H", "R1,C0,S1-3,B1-3,NL", "R2,C0,S1-3,B1-3,NH", "B12/S2:T10,10", "B12/S2:T11,10",
		"B12/S2:P10,10",
		"B12/S2:P9,10", "B12/S2:T0,10", "B12/S2:T10+3,10", "B12/S2:K10*,10", "B12/S2:C10,10", "B12/S2:S10",
		"B12/S2H:T11,11",
	} {
		rule := testkit.Must(rulebook.ParseLaw(text, 2))
		for _, name := range life.SoupSymmetries(2) {
			recipe := life.Soup{Size: life.Size{W: 8, H: 8}, Density: 0.4, Symmetry: name}
			recipe.Size = recipe.SymmetricSize()
			err := recipe.CheckLasting(rule.Law, rule.Space)
			if got := lasts(t, recipe, rule, symmetryCases[name].moves); got != (err == nil) {
				t.Errorf("under %s it is %v that %s lasts, but the check gives %v", text, got, name, err)
			}
		}
	}
}
