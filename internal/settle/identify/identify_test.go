package identify

import (
	"fmt"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"

	"lifelab/internal/engine"
	"lifelab/internal/pattern/format"
	"lifelab/internal/pattern/library"
	"lifelab/internal/settle"
	"lifelab/internal/settle/apgcode"
	"lifelab/internal/testkit"
	"lifelab/internal/testkit/golly"
	"lifelab/life"
	"lifelab/rulebook"
)

// setupOf takes a code or a name from the library.
func setupOf(rule, pattern string) life.Setup {
	setup := life.Setup{Law: testkit.Law(rule, 0)}
	if entry, listed := library.Lookup(pattern); listed {
		setup.Cells = entry.Pattern().Cells
	} else {
		setup.Cells, _, _ = apgcode.Decode(pattern)
	}
	return setup
}

func identityOf(t *testing.T, setup life.Setup) Identity {
	return testkit.Must(Identify(t.Context(), setup, engine.Choice{}))
}

// The figures are LifeWiki's.
func TestPublishedObjects(t *testing.T) {
	for pattern, want := range map[string]string{
		"block":          "block: still p1, heat 0.0, D8, B/S3 to B345678/S012345678",
		"blinker":        "blinker: oscillator p2, heat 4.0, D4, B3/S2 to B345678/S02345678",
		"glider":         "glider: spaceship p4, heat 4.0, C1, B3/S23 to B3678/S0235678",
		"pulsar":         "pulsar: oscillator p3, heat 42.7, D8",
		"pentadecathlon": "pentadecathlon: oscillator p15, heat 22.4, D4",
		"lwss":           "LWSS: spaceship p4, heat 11.0, C1",
		"xp2_2a54":       "clock: oscillator p2, heat 8.0, C2",
	} {
		id := identityOf(t, setupOf("B3/S23", pattern))
		got := fmt.Sprintf("%s: %s p%d, heat %.1f, %s, %s to %s",
			id.Name, id.Kind, id.Period, id.Heat, id.Symmetry, id.MinRule, id.MaxRule)
		if got[:min(len(got), len(want))] != want || id.Verdict == nil {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheRulesOfBayssGliders(t *testing.T) {
	for _, c := range [][4]string{
		{"3D4,5/5", "xq4_66-996", "3D4,5/5", "3D0..2,4..6,8..26/5,7,9..26"},
		{"3D6..8/5", "xq2_66-f66", "3D8/5", "3D0..3,6..9,11..26/5,8..26"},
	} {
		if id := identityOf(t, setupOf(c[0], c[1])); id.MinRule.String() != c[2] || id.MaxRule.String() != c[3] {
			t.Errorf("%s flies from %s to %s", c[1], id.MinRule, id.MaxRule)
		}
	}
}

func TestNamesFollowAnObjectThroughItsRules(t *testing.T) {
	for _, c := range [][3]string{
		{"B36/S23", "xs4_33", "block"},
		{"3D8/5", "xq2_66-f66", "6855 glider"},
		{"B3/S2-i34q", "xq4_153", "glider"},
		// Three in a row have period 2 here as well, but their other phase is no blinker's.
		{"B3/S1", "xp2_7", ""},
	} {
		if id := identityOf(t, setupOf(c[0], c[1])); id.Name != c[2] {
			t.Errorf("%s in %s is called %q", c[1], c[0], id.Name)
		}
	}
}

func TestRangesEqualBruteForceOnWhatSoupsLeave(t *testing.T) {
	evolves := func(setup life.Setup, generations int64) (phases []*life.Cells) {
		stepper := testkit.Must(engine.Choice{Name: "reference"}.New(setup))
		for range generations {
			testkit.Must(stepper.Advance(t.Context(), 1, nil))
			phases = append(phases, stepper.Snapshot())
		}
		return phases
	}
	// Each of the family's rules is tried: two states over the six hexagonal neighbours, without B0.
	family := testkit.Must(rulebook.Between(testkit.Law("B/SH", 2), testkit.Law("B123456/S0123456H", 2)))
	law, tried := testkit.Law("B2/S34H", 2), map[string]bool{}
	for seed := int64(0); len(tried) < 2; seed++ {
		soup := life.Soup{Size: life.Size{W: 8, H: 8}, Density: 0.5, Seed: seed}
		ash := identityOf(t, life.Setup{Law: law, Cells: testkit.Must(soup.Cells(life.Space{}, 0))}).Verdict.Census
		i := slices.IndexFunc(ash, func(c settle.Count) bool { return !tried[c.Code] && c.Period <= 4 })
		if i < 0 {
			continue
		}
		tried[ash[i].Code] = true
		object := setupOf(law.String(), ash[i].Code)
		id, own := identityOf(t, object), evolves(object, ash[i].Period)
		found := testkit.Must(rulebook.Between(id.MinRule, id.MaxRule))
		for n := range family.Len().Int64() {
			object.Law = family.At(big.NewInt(n))
			if slices.EqualFunc(own, evolves(object, id.Period), (*life.Cells).Equal) != found.Has(object.Law) {
				t.Fatalf("%s: %s to %s is wrong about %s", id.Code, id.MinRule, id.MaxRule, object.Law)
			}
		}
	}
}

func TestAMethuselahHasItsLifespan(t *testing.T) {
	id := identityOf(t, setupOf("B3/S23", "r-pentomino"))
	if v := id.Verdict; id.Kind != Settles || v.SettledAt != 1103 || v.Cells.Population() != 116 || id.Code != "" {
		t.Errorf("got %+v", id)
	}
}

func describe(id Identity) string {
	text := fmt.Sprintf("%s %s (%d,%d)/%d", id.Kind, id.Order, id.DX, id.DY, id.Period)
	for _, c := range id.Emits {
		text += fmt.Sprintf(", %d %s", c.Count, c.Name)
	}
	return text
}

func TestGunsAndPuffersHaveTheirPublishedPeriods(t *testing.T) {
	for pattern, want := range map[string]string{
		"gosper-gun": "gun linear (0,0)/30, 1 glider",
		"growth-5x5": "puffer linear (24,24)/288, 8 block",
		"puffer":     "puffer linear (70,0)/140",
	} {
		id := identityOf(t, setupOf("B3/S23", pattern))
		if !strings.HasPrefix(describe(id), want) || id.Verdict != nil {
			t.Errorf("%s is %q, want %q", pattern, describe(id), want)
		}
	}
	for file, want := range map[string]string{
		"Guns/period-52-glider-gun.rle": "gun linear (0,0)/52, 1 glider",
		"Breeders/breeder.lif":          "grows quadratic (0,0)/0",
	} {
		opened := testkit.Must(os.Open(golly.File(t, "Patterns/Life/"+file)))
		defer opened.Close()
		setup := life.Setup{Law: testkit.Law("B3/S23", 2), Cells: testkit.Must(format.Read(opened, 0)).Cells}
		if got := describe(identityOf(t, setup)); got != want {
			t.Errorf("%s is %q, want %q", file, got, want)
		}
	}
}

func TestALineThatGrowsForEver(t *testing.T) {
	soup := life.Soup{Size: life.Size{W: 8, H: 8, D: 8}, Density: 0.3, Mirror: 1, Seed: 15}
	id := identityOf(t, life.Setup{Law: testkit.Law("3D8/4/4", 3), Cells: testkit.Must(soup.Cells(life.Space{}, 0))})
	if id.Kind != Grows || id.Growth != 6 || id.Symmetry != "Cs" {
		t.Errorf("got %+v", id)
	}
}

func TestEverySubgroupOfTheCubesHasAName(t *testing.T) {
	law := testkit.Law("4555", 3)
	all, names := law.Symmetries(), map[string]bool{}
	// Three generators are enough for any subgroup, and the orbits of two points have no other symmetry.
	for i, a := range all {
		for j, b := range all[:i+1] {
			for _, c := range []life.Transform{all[0], all[4], all[7], all[j/2]} {
				points := []life.Point{{X: 1, Y: 2, Z: 3}, {X: 4, Y: 9, Z: -7}, {X: -11, Y: 5, Z: 13}}
				for n := 0; n < len(points); n++ {
					for _, turn := range []life.Transform{a, b, c} {
						if p := turn.Apply(points[n]); !slices.Contains(points, p) {
							points = append(points, p)
						}
					}
				}
				if key := fmt.Sprint(testkit.Cells(points...).Digest()); !names[key] {
					names[key] = true
					names[symmetryOf(life.Setup{Law: law, Cells: testkit.Cells(points...)})] = true
				}
			}
		}
	}
	for _, name := range schoenflies {
		if !names[name] || names[""] {
			t.Errorf("no group is %s, or one has no name", name)
		}
	}
}

func TestAPufferOnHexagonsHasOneSpeedWhicheverWayItFlies(t *testing.T) {
	t.Parallel()
	for _, move := range []life.Point{{X: 2}, {Y: -2}, {X: 2, Y: 2}} {
		var id Identity
		id.setEngine(testkit.Law("B2/S34H", 2), 8, move)
		if id.Kind != Puffer || id.DX != 2 || id.DY != 0 {
			t.Errorf("a move of %s gives %+v", move, id.Object)
		}
	}
}
