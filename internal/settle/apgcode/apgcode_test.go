package apgcode

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lifelab/internal/engine/reference"
	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

func list(cells *life.Cells) (listed []Cell) {
	for p, state := range cells.All() {
		listed = append(listed, Cell{p.Sub(cells.Bounds().Min), state})
	}
	return listed
}

func decoded(t *testing.T, code string) *life.Cells {
	t.Helper()
	cells, _, err := Decode(code)
	if err != nil {
		t.Fatal(err)
	}
	return cells
}

// Life's codes are Catagolue's, so this holds both directions to them.
func TestNamedObjectsHaveTheirCodes(t *testing.T) {
	for text, objects := range names {
		rule := testkit.Law(text, 0)
		for code, name := range objects {
			first := decoded(t, code)
			engine := testkit.Must(reference.New(life.Setup{Law: rule, Cells: first}, life.Options{}))
			var phases [][]Cell
			for phase := list(first); len(phases) == 0 || !slices.Equal(phase, phases[0]); {
				phases = append(phases, phase)
				if len(phases) > 30 {
					t.Fatalf("%s does not recur", name)
				}
				testkit.Must(engine.Advance(t.Context(), 1, nil))
				phase = list(engine.Snapshot())
			}
			got := NewCoder(rule).Encode(phases, !engine.Snapshot().Equal(first))
			if got != code || Name(rule, got) != name {
				t.Errorf("%s is %s, not %s", name, got, code)
			}
			if home := Home(code); home != text {
				t.Errorf("%s is at home in %s and %s", code, home, text)
			}
		}
	}
	if name := Name(testkit.Law("B2/S", 2), "xs4_33"); name != "" {
		t.Errorf("another rule's object is called %s", name)
	}
}

func TestRunsOfZeros(t *testing.T) {
	for gap, want := range map[int64]string{0: "", 1: "0", 2: "w", 3: "x", 4: "y0", 39: "yz", 40: "yz0", 43: "yzy0",
		78: "yzyz"} {
		if got := string(appendZeros(nil, int(gap))); got != want {
			t.Errorf("%d zeros are %q, not %q", gap, got, want)
		}
		if cells := decoded(t, "xs2_1"+want+"1"); !cells.Equal(testkit.Cells(life.Point{}, life.Point{X: gap + 1})) {
			t.Errorf("%q gives %v", want, list(cells))
		}
	}
}

func TestPlanesAndLayers(t *testing.T) {
	cells, dimensions, err := Decode("xp3_1--2+1z1")
	want := []Cell{{life.Point{}, 3}, {life.Point{Y: 5}, 2}, {life.Point{Y: 1, Z: 2}, 1}}
	if err != nil || dimensions != 3 || !slices.Equal(list(cells), want) {
		t.Errorf("got %v in %d dimensions, %v", list(cells), dimensions, err)
	}
	if _, dimensions, _ := Decode("xp2_77"); dimensions != 0 {
		t.Errorf("a flat code has %d dimensions", dimensions)
	}
}

func coderFor(n rulebook.Neighbourhood) *Coder {
	return NewCoder(rulebook.Counting{Neighbourhood: n, States: 2}.Law())
}

func TestOrientations(t *testing.T) {
	for rule, want := range map[string]int{
		"B3/S23": 8, "B2/S013V": 8, "B2/S34H": 12, "4555": 48, "3D2,3/3F": 48, "3D3,4/4H": 48,
		"B2-a/S12": 8, "W22": 2, "W30": 1, "WireWorld": 8,
		"R2,C0,S5-9,B7-8,NH": 12, "R2,C0,S2,B2,N3": 6, "R2,C0,S9-15,B10-12,NL": 4, "3DR2,C0,S16-26,B21-27": 48,
	} {
		c := NewCoder(testkit.Law(rule, 0))
		if got := len(c.turns) * (1 + len(c.twists)); got != want {
			t.Errorf("%s has %d orientations, not %d", rule, got, want)
		}
	}
}

func TestACodeKeepsTrianglesTheRightWayUp(t *testing.T) {
	c := NewCoder(testkit.Law("R1,C0,S3,B4,NL", 2))
	code := func(points ...life.Point) string {
		var cells []Cell
		for _, p := range points {
			cells = append(cells, Cell{p, 1})
		}
		return c.Encode([][]Cell{cells}, false)
	}
	// Of two cells one above the other, the upper is on an even triangle or on an odd one.
	even, odd := code(life.Point{}, life.Point{Y: 1}), code(life.Point{X: 1}, life.Point{X: 1, Y: 1})
	if even != "xs2_3" || odd != "xs2_03" || code(life.Point{X: -4, Y: 7}, life.Point{X: -4, Y: 8}) != odd {
		t.Errorf("got %s and %s", even, odd)
	}
	if up, down := code(life.Point{}), code(life.Point{X: 1}); up != down {
		t.Errorf("one triangle is %s, and upside down %s", up, down)
	}
}

func TestACodeIsOneOrientationOfItsCells(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 90 {
		n := rulebook.Neighbourhood(trial) % (rulebook.Hexahedral + 1)
		coder := coderFor(n)
		var b life.Builder
		count, width := 12, int64(90)
		if trial%4 < 2 {
			count, width = 200, 6 // dense enough to be read from a grid
		}
		for range 1 + random.IntN(count) {
			p := life.Point{X: random.Int64N(width), Y: random.Int64N(14),
				Z: random.Int64N(4) * int64(n.Dimensions()-2)}
			b.Set(p, uint8(1+random.IntN(1+trial%2*254)))
		}
		cells := list(testkit.Must(b.Cells()))
		code := coder.Encode([][]Cell{cells}, false)
		back, found := list(decoded(t, code)), false
		for _, turn := range coder.turns {
			for _, c := range cells {
				b.Set(turn.within(Bounds(cells), c.Point), c.State)
			}
			turned := list(testkit.Must(b.Cells()))
			for twist := range coder.twisted([][]Cell{back}) {
				for _, c := range twist {
					b.Set(c.Point, c.State)
				}
				found = slices.Equal(turned, list(testkit.Must(b.Cells()))) || found
			}
			if got := coder.Encode([][]Cell{turned}, false); got != code {
				t.Fatalf("trial %d: %s becomes %s when turned", trial, code, got)
			}
		}
		if !found {
			t.Errorf("trial %d: %s is not %v", trial, code, cells)
		}
	}
}

func TestTooWideForACode(t *testing.T) {
	code := coderFor(rulebook.Moore).Encode([][]Cell{{{life.Point{}, 1}, {life.Point{Y: MaxSide}, 1}}}, false)
	if code != "" {
		t.Errorf("got %.30s", code)
	}
}

func TestBadCodes(t *testing.T) {
	for code, want := range map[string]string{
		"glider":           "not an object code",
		"xs4_33.rle":       "not an object code",
		"xs5_33":           "holds 4 cells, not 5",
		"xq4_":             "no cells",
		"xp2_7y":           "y at character 6",
		"xp2_7y-1":         "y at character 6",
		"xp2_1++++++++1":   "ninth layer",
		"xs99999999999_33": "holds 4 cells",
	} {
		if _, _, err := Decode(code); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", code, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, code := range []string{"xs0_0", "xq4_153", "xq4_66-996", "xq1_03+3", "xp30_w33z8kqrqk8zzzx33",
		"xs2_1yzy01"} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		cells, _, err := Decode(code)
		if err == nil && !Is(code) {
			t.Fatal("decoded, but does not look like a code")
		}
		if cells.Population() == 0 {
			return
		}
		canonical := coderFor(rulebook.Moore3D).Encode([][]Cell{list(cells)}, false)
		if canonical == "" {
			return
		}
		again := coderFor(rulebook.Moore3D).Encode([][]Cell{list(decoded(t, canonical))}, false)
		if again != canonical {
			t.Fatalf("%s comes back as %s", canonical, again)
		}
	})
}
