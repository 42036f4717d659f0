package invent

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"lifelab/internal/engine/reference"
	"lifelab/internal/input/refusal"
	"lifelab/internal/settle"
	"lifelab/internal/settle/apgcode"
	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

func between(least, greatest string) Settings {
	return Settings{MinRule: testkit.Law(least, 0), MaxRule: testkit.Law(greatest, 0)}
}

// recurrence steps the reference engine within some limits, and returns a phase of the cycle that it falls into,
// with its least population, period and move. The period is 0 if there is none.
func recurrence(t *testing.T, law life.Law, cells *life.Cells, limits Settings) (*life.Cells, settle.Object) {
	engine := testkit.Must(reference.New(life.Setup{Law: law, Cells: cells}, life.Options{}))
	var shapes []*life.Cells
	var corners []life.Point
	for range limits.MaxGenerations + 1 {
		now := engine.Snapshot()
		size, corner := now.Bounds().Size(), now.Bounds().Min
		if now.Population() == 0 || now.Population() > limits.MaxPopulation || max(size.W, size.H, size.D) > widest {
			break
		}
		shape := testkit.Must(now.Translate(life.Point{}.Sub(corner)))
		if first := slices.IndexFunc(shapes, shape.Equal); first >= 0 {
			move := apgcode.NewCoder(law).Sizes(corner.Sub(corners[first]))
			o := settle.Object{Period: int64(len(shapes) - first), DX: move[0], DY: move[1], DZ: move[2]}
			o.Population = shape.Population()
			for _, phase := range shapes[first:] {
				o.Population = min(o.Population, phase.Population())
			}
			return shape, o
		}
		shapes, corners = append(shapes, shape), append(corners, corner)
		testkit.Must(engine.Advance(t.Context(), 1, nil))
	}
	return nil, settle.Object{}
}

func figures(o settle.Object) settle.Object {
	o.Code, o.Name, o.Kind = "", "", ""
	return o
}

func TestFindsStepOnTheReferenceEngine(t *testing.T) {
	t.Parallel()
	for least, greatest := range map[string]string{
		"B/S": "B2345678/S012345678", "B/SH": "B123456/S0123456H", "B/SV": "B01234/S01234V",
		"B2e/S": "B2-a345678/S012345678", "B3/S23": "B34c/S234ak",
		"3D/": "3D0..26/5..26", "3D/F": "3D0..6/1..6F", "3D/E": "3D0..12/1..12E", "3D/C": "3D0..8/1..8C",
		"3D/H": "3D0..12/1..12H", "3D/FE": "3D0..18/1..18FE",
	} {
		t.Run(least, func(t *testing.T) {
			t.Parallel()
			settings := between(least, greatest)
			settings.MaxBranches = 5000
			s := testkit.Must(New(settings))
			proved := map[settle.Object]bool{}
			for number := int64(0); number < 200 && len(proved) < 12; number++ {
				for _, c := range s.Try(number) {
					if proved[c.Object] {
						continue
					}
					if find := testkit.Must(s.Prove(t.Context(), c)); find != nil {
						proved[c.Object] = true
						checkFind(t, s.settings, c, find)
					}
				}
			}
			if len(proved) == 0 {
				t.Error("nothing was found")
			}
		})
	}
}

func checkFind(t *testing.T, settings Settings, c Candidate, find *Find) {
	if find.Kind != c.Kind || figures(find.Object) != figures(c.Object) || find.Growth > settings.MaxGrowth {
		t.Errorf("the candidate %+v was proved as %+v", c, find)
	}
	if !testkit.Must(rulebook.Between(settings.MinRule, settings.MaxRule)).Has(find.Rule) {
		t.Errorf("%s is not among the rules searched", find.Rule)
	}
	settings.MaxGenerations = find.Period
	decoded, _, _ := apgcode.Decode(find.Code)
	phases := []*life.Cells{find.Cells, decoded}
	for i, law := range []life.Law{find.MinRule, find.MaxRule, find.Rule} {
		if _, got := recurrence(t, law, phases[i%2], settings); got != figures(find.Object) {
			t.Errorf("%+v is %+v in %s", find.Object, got, law)
		}
	}
}

func TestAgreesWithEveryRuleSteppedAlone(t *testing.T) {
	t.Parallel()
	for least, greatest := range map[string]string{
		"B3/S": "B36/S1234", "B3-a/S2-i3": "B2e3/S234ai", "3D5/": "3D4..7/5,6", "B2/SH": "B23/S234H",
	} {
		t.Run(least, func(t *testing.T) {
			t.Parallel()
			settings := between(least, greatest)
			settings.MaxPopulation, settings.MaxGenerations = 24, 16
			s, rules := testkit.Must(New(settings)), testkit.Must(rulebook.Between(settings.MinRule, settings.MaxRule))
			var prover settle.Prover
			describe := func(law life.Law, cells *life.Cells) string {
				return testkit.Must(prover.Whole(t.Context(), life.Setup{Law: law, Cells: cells}, 16)).Code
			}
			cycles := 0
			for number := range int64(12) {
				var got, want []string
				for _, c := range s.Try(number) {
					code := describe(s.family.law(c.rule), testkit.Cells(c.cells...))
					got = append(got, fmt.Sprint(figures(c.Object), code))
				}
				seed := testkit.Cells(s.sower.sow(number)...)
				for i := range rules.Len().Int64() {
					law := rules.At(big.NewInt(i))
					if phase, o := recurrence(t, law, seed, settings); o.Period+o.DX > 1 {
						want = append(want, fmt.Sprint(o, describe(law, phase)))
					}
				}
				slices.Sort(got)
				slices.Sort(want)
				if got, want = slices.Compact(got), slices.Compact(want); !slices.Equal(got, want) {
					t.Errorf("seed %d gave %v, want %v", number, got, want)
				}
				cycles += len(want)
			}
			if cycles == 0 {
				t.Error("no seed has a cycle to compare")
			}
		})
	}
}

func TestKnownShipsAreFoundByDefault(t *testing.T) {
	t.Parallel()
	for _, ship := range []struct{ least, greatest, want string }{
		{"B/S", "B2345678/S012345678", "xq4_153 B3/S23 B3678/S0235678 116"},
		{"3D4,5/5", "3D4,5/5", "xq4_66-996 3D4,5/5 3D0..2,4..6,8..26/5,7,9..26 132"},
	} {
		s, found := testkit.Must(New(between(ship.least, ship.greatest))), map[string]bool{}
		for number := int64(0); number < 5000 && !found[ship.want]; number++ {
			for _, c := range s.Try(number) {
				if c.Period != 4 || c.DY != 1 {
					continue
				}
				if f := testkit.Must(s.Prove(t.Context(), c)); f != nil {
					found[fmt.Sprint(f.Code, " ", f.MinRule, f.MaxRule, f.Growth)] = true
				}
			}
		}
		if !found[ship.want] {
			t.Errorf("found %v, want %s", found, ship.want)
		}
	}
}

func TestSeparatePiecesAreNoFind(t *testing.T) {
	t.Parallel()
	s := testkit.Must(New(between("B3/S23", "B3/S23")))
	blinker := []life.Point{{X: 9}, {X: 9, Y: 1}, {X: 9, Y: 2}}
	glider := []life.Point{{X: 1}, {X: 2, Y: 1}, {Y: 2}, {X: 1, Y: 2}, {X: 2, Y: 2}}
	flotilla := slices.Clone(glider)
	for _, p := range glider {
		flotilla = append(flotilla, p.Add(life.Point{X: 5}))
	}
	for _, cells := range [][]life.Point{flotilla, append(blinker, life.Point{}, life.Point{X: 1}, life.Point{Y: 1})} {
		if found := s.from(cells); len(found) != 1 || testkit.Must(s.Prove(t.Context(), found[0])) != nil {
			t.Errorf("%v gave %v, want one candidate that is refused", cells, found)
		}
	}
}

func TestVersionIsFrozenAndSeedsStandAlone(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	for _, settings := range []Settings{
		between("3D/", "3D0..26/5..26"), between("B/S", "B2-a345678/S012345678"), between("B/SH", "B23456/S0123456H"),
	} {
		s := testkit.Must(New(settings))
		fmt.Fprintln(&text, s.settings)
		for number := range int64(10) {
			found := fmt.Sprint(s.Try(number))
			if alone := fmt.Sprint(testkit.Must(New(settings)).Try(number)); found != alone {
				t.Errorf("seed %d from %s depends on those before it", number, settings.MinRule)
			}
			fmt.Fprintln(&text, s.sower.sow(number), found)
		}
	}
	if got, want := testkit.Fingerprint(text.String()), map[int]string{1: "7ae3d0f0ef59"}[Version]; got != want {
		t.Errorf("got %s, want %s: a change to the seeds or their candidates needs a new Version", got, want)
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	conway := testkit.Law("B3/S23", 0)
	for want, settings := range map[string]Settings{
		"needs both":          {MinRule: conway},
		"has 3 states":        between("/2/3", "/23/3"),
		"is a range rule":     between("R2,C2,S,B7", "R2,C2,S5-9,B7"),
		"is a wolfram rule":   between("B/S", "W110"),
		"maximum lacks":       between("B36/S23", "B3/S23"),
		"same range":          between("B3/S23", "4555"),
		"fills empty space":   between("B0/S", "B03/S"),
		"--max-population is": {MinRule: conway, MaxRule: conway, MaxPopulation: -1},
		"--generations is":    {MinRule: conway, MaxRule: conway, MaxGenerations: 1001},
		"has a growth of 116": {MinRule: conway, MaxRule: conway, MaxGrowth: 115},
	} {
		if _, err := New(settings); !refusal.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal with %q", err, want)
		}
	}
}

func BenchmarkTry(b *testing.B) {
	s := testkit.Must(New(between("3D/", "3D0..26/5..26")))
	var branches int64
	for b.Loop() {
		for number := range int64(100) {
			s.Try(number)
			branches += s.settings.MaxBranches - s.branchesLeft
		}
	}
	b.ReportMetric(float64(branches)/b.Elapsed().Seconds(), "branches/s")
}
