package collision

import (
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"lifelab/internal/engine"
	"lifelab/internal/settle"
	"lifelab/internal/settle/apgcode"
	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

func objectsOf(t testing.TB, rule string, codes ...string) (law life.Law, objects [2]settle.Object) {
	t.Helper()
	law = testkit.Must(rulebook.ParseLaw(rule, 0)).Law
	for i, code := range codes {
		cells, _, _ := apgcode.Decode(code)
		objects[i] = testkit.Must(new(settle.Prover).Whole(t.Context(), life.Setup{Law: law, Cells: cells}, 200))
		if objects[i].Code == "" {
			t.Fatalf("%s is no object of %s", code, rule)
		}
	}
	return law, objects
}

// The figures are from a separate enumerator. Those of Life's two gliders are also the Life Lexicon's.
func TestKnownCounts(t *testing.T) {
	for _, c := range []struct {
		rule, first, second string
		total               int
		effects             map[string]int
	}{
		{"B3/S23", "xq4_153", "xq4_153", 71, map[string]int{Vanishes: 28, Moves: 2}},
		{"B3/S23", "xs4_33", "xq4_153", 6, map[string]int{Vanishes: 3, Moves: 1}},
		{"4555", "xq4_66-996", "xs8_252-252", 72, map[string]int{Eats: 1}},
	} {
		t.Run(c.rule+" "+c.second, func(t *testing.T) {
			t.Parallel()
			law, objects := objectsOf(t, c.rule, c.first, c.second)
			all := testkit.Must(Between(t.Context(), law, objects, engine.Choice{})).All()
			effects, prover := map[string]int{}, new(settle.Prover)
			for _, each := range all {
				v := testkit.Must(prover.Settle(t.Context(), life.Setup{Law: law, Cells: each.Cells(0)}, 4096))
				settled := life.Setup{Generation: v.SettledAt, Cells: v.Cells}
				effects[testkit.Must(each.Effect(t.Context(), prover, settled))]++
			}
			t.Log(effects)
			maps.DeleteFunc(effects, func(effect string, _ int) bool { return c.effects[effect] == 0 })
			if len(all) != c.total || !maps.Equal(effects, c.effects) {
				t.Errorf("%d collisions with %v, want %d with %v", len(all), effects, c.total, c.effects)
			}
		})
	}
}

// contactOf steps cells on the reference engine, and returns the code of the last generation that two bodies explain.
func contactOf(t *testing.T, c Collision, generations int64) (code string, generation int64) {
	stepper := testkit.Must(engine.Choice{Name: "reference"}.New(life.Setup{Law: c.law, Cells: c.Cells(0)}))
	for ; generation < generations; generation++ {
		tally := testkit.Must(stepper.Advance(t.Context(), 1, nil))
		if tally.Population != int64(len(c.listed(generation+1))) || !stepper.Snapshot().Equal(c.Cells(generation+1)) {
			return apgcode.NewCoder(c.law).Encode([][]apgcode.Cell{c.listed(generation)}, false), generation
		}
	}
	return "", generation
}

// Each collision is one on the reference engine, and random throws find no other.
func TestAgreesWithThrowing(t *testing.T) {
	for _, c := range [][3]string{
		{"B3/S23", "xq4_6frc", "xq4_153"},
		{"B3/S23", "xq4_153", "xp15_4r4z4r4"},
		{"B2/S/3", "xq1_03+3", "xq1_016+16"},
		{"R1,C0,S4-6,B4,NL", "xq3_2373", "xq3_3333"},
		{"3D3/3H", "xq2_61-53", "xq2_61-53"},
		{"B245/S3H", "xq10_hakid", "xq10_hakid"},
	} {
		t.Run(c[0]+" "+c[2], func(t *testing.T) {
			t.Parallel()
			law, objects := objectsOf(t, c[0], c[1], c[2])
			all, codes := testkit.Must(Between(t.Context(), law, objects, engine.Choice{})).All(), map[string]bool{}
			for _, each := range all {
				code, contact := contactOf(t, each, each.Contact+1)
				if contact != each.Contact || codes[code] {
					t.Fatalf("%s is disturbed at %d, not %d, or is listed twice", code, contact, each.Contact)
				}
				codes[code] = true
			}
			random, hits := rand.New(rand.NewPCG(1, 2)), 0
			turns := [2][]*orbit{all[0].pair[0].orientations(law), all[0].pair[1].orientations(law)}
			for range 60 {
				thrown := Collision{law: law}
				for i, each := range turns {
					b := body{each[random.IntN(len(each))], random.Int64N(30), life.Point{}}
					_, gone := b.pose(0)
					b.at = life.Point{X: 2 * random.Int64N(5), Y: 2 * random.Int64N(5)}.Sub(gone)
					b.ahead -= 120 // they are side by side at that generation, unless they have met
					thrown.pair[i] = b
				}
				if thrown.pair[0].velocity == thrown.pair[1].velocity || newReferee(law).near(thrown.pair, 0) {
					continue
				}
				if code, _ := contactOf(t, thrown, 160); code != "" {
					hits++
					if !codes[code] {
						t.Fatalf("%s is not among the %d listed", code, len(all))
					}
				}
			}
			if hits < 10 {
				t.Errorf("only %d throws met", hits)
			}
		})
	}
}

func TestRefusesTooMany(t *testing.T) {
	law, objects := objectsOf(t, "3D6,8/5,8", "xq144_06-6699-f099y06-f6906-6", "xq144_06-6699-f099y06-f6906-6")
	_, err := Between(t.Context(), law, objects, engine.Choice{})
	if err == nil || !strings.Contains(err.Error(), "can meet in about") {
		t.Errorf("got %v", err)
	}
}
