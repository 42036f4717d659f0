package rulebook_test

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

// rangeSpellings has, for each canonical spelling, others that mean the same.
var rangeSpellings = map[string][]string{
	"R5,C0,S33-57,B34-45": {
		"R5,C2,S33-57,B34-45,NM", "R5,C0,M1,S34..58,B34..45,NM", "r5,c1,m0,s33..57,b34..45,nm", "5,34,45,34,58",
		"R5, C0, S33–57, B34–45", "R5,B34-45,S40-57,33-41", "R5,C0,S33-57,B34-45,", "R5,C0,S33-57,B34-45:T64,64",
	},
	"R2,C3,S,B,N#":                 {"r2,c3,s,b,n#"},
	"R2,C0,S1,3-4,7-9,B5":          {"R2,C0,S9,8,7,3,4,1,B5-5"},
	"R2,C0,S24,B24":                {"R2,C0,M1,S25..25,B24..25,NM"},
	"R2,C0,S1,B":                   {"R2,C0,M1,S2..2,B25..25,NM"},
	"R1,C0,S2,B3,NX":               {"r1,c2,s2,b3,nx"},
	"R2,C0,S2,B3,N@A8815AH":        {"r2,c0,s2,b3,n@a8815ah"},
	"R1,C3,S2,B3,NW12F040100,01AL": {"R1,C3,M1,S2..2,B3..3,Nw12f040100,01al"},
	"R1,C3,S2,B3,NW111101111,011":  nil,
	"R1,C0,S2,B3,N@DBL":            nil,
	"3DR4,C0,S101-141,B102-133":    {"3DR4,C0,M1,S102..142,B102..133,NM", "3d4,102,133,102,142"},
	"3DR1,C0,S4-5,B5,NB":           {"3D4,5/5FC", "4555FC", "4-5/5/2/FC"},
	"3DR1,C4,S4-5,B5,N@F7D2FBC":    {"3D4,5/5/4EC"},
	"B3/S23":                       {"R1,C0,S2-3,B3", "1,3,3,3,4", "R1,C0,S2-3,B3,NC", "R1,C0,S2-3,B3,N*"},
	"B36/S23":                      {"R1,C0,S2-3,B3,6,N#", "R1,C0,S2-3,B3,6,N@FFL", "R2,C0,S2-3,B3,6,N@0399C0"},
	"B3/S2":                        {"R1,C0,S3,B3,NW111111111", "R1,C0,S12-13,B18,NW333303333,02"},
	"2/3/4V":                       {"R1,C4,S2,B3,NN", "R1,C4,S2,B3,N2", "R1,C4,S2,B3,N+", "R1,C4,S2,B3,NB"},
	"B2/S34H":                      {"R1,C0,S3-4,B2,NH", "R1,C0,S3-4,B2,NA", "R1,C0,S3-4,B2,N@DBH"},
	"3D4,5/5":                      {"3DR1,C0,S4-5,B5", "3DR1,C0,S4-5,B5,N@FFFFFFC", "4 5 5 5", "(4,5,5,5)"},
	"3D4/3F":                       {"3DR1,C0,S4,B3,NN", "3DR1,C0,S4,B3,N2", "3DR1,C0,S4,B3,N+", "4433F"},
	"3D4/3FE":                      {"3DR1,C0,S4,B3,NC", "4433 FE"},
	"3D4/3E":                       {"3DR1,C0,S4,B3,ND", "4433E"},
	"3D4/3C":                       {"3DR1,C0,S4,B3,NX", "4433C"},
	"3D4..6/3H":                    {"4633H", "Life 4633 H", "4 6 3 3 h"},
	"3D10..21/10..21":              {"10 21 10 21", "Life 10 21 10 21"},
}

func TestRangeSpellings(t *testing.T) {
	for canonical, texts := range rangeSpellings {
		for _, text := range append(texts, canonical) {
			if parsed, err := rulebook.ParseLaw(text, 0); err != nil || parsed.Law.String() != canonical {
				t.Errorf("%q is %s (%v), want %s", text, parsed.Law, err, canonical)
			}
		}
		_, totalistic := rulebook.AsCounting(testkit.Law(canonical, 0))
		if totalistic == strings.Contains(canonical, "R") {
			t.Errorf("that %s is a Rule is %t", canonical, totalistic)
		}
	}
}

var rangeRefusals = map[string]string{
	"R0,C0,S,B":                    "R0: the range in 2D is from 1 to 500",
	"R501,C0,S,B":                  "R501: the range in 2D is from 1 to 500",
	"R99999999999999999999,C0,S,B": "from 1 to 500",
	"3DR51,C0,S,B":                 "R51: the range in 3D is from 1 to 50",
	"R51,C0,S,B,NG":                "NG: a gaussian neighbourhood has a range of at most 50",
	"R251,C0,S,B,NL":               "NL: a triangular neighbourhood has a range of at most 250",
	"R2,C257,S,B":                  "C257: the number of states",
	"R2,C0,M2,S1..2,B1..2,NM":      "M2: ",
	"R2,C0,S25,B3":                 "S25: 25 is more than 24",
	"R2,C0,S2,B3-13,NN":            "B3-13: 13 is more than 12",
	"R2,C0,M1,S2..3,B3..26,NM":     "26 is more than 25",
	"R2,C0,M1,S0..3,B3..4,NM":      "S0..3: under M1",
	"R2,C0,S5-3,B3":                "S5-3: the range 5..3 runs backwards",
	"R2,C0,S1 2,B3":                `S1 2: "1 2" is neither`,
	"R2,C0,S-1,B3":                 `"-1" is neither`,
	"R2,C0,S2":                     "no B part",
	"R2,C0,S2,S3,B3":               "two S parts",
	"R2,C0,S2,B3,Q4":               `"Q4" is no part`,
	"R2,C0,S2,B3,NQ":               "NQ: the neighbourhood comes last, and is one of",
	"R2,C0,S2,B3,N":                "N: the neighbourhood",
	"R2,C0,NM,S2,B3":               "comes last",
	"3DR2,C0,S2,B3,NH":             "NH: the neighbourhood comes last, and in 3D is one of",
	"R2,C0,S2,B3,N@FFFF":           "range 2 needs 6 hexadecimal digits, not 4",
	"R1,C0,S2,B3,N@FG":             `"G" is not a hexadecimal digit`,
	"3DR1,C0,S2,B3,N@FFFFFFF":      "the last 2 bits",
	"3DR1,C0,S2,B3,N@FFFFFFCL":     "is for 2D rules",
	"R1,C0,S2,B3,NW1111":           "9 weights need 9 or 18 hexadecimal digits, not 4",
	"R1,C0,S2,B3,NW999909999":      "2 is more than 0",
	"R1,C3,S2,B3,NW111111111,01":   "3 states need 3 multipliers",
	"R1,C0,S2,B3,NW111111111,11":   "multiplier of state 0",
	"R2,C0,S2,B3:T0,50":            "no side of 0",
	"R2,C0,S2,B3:T0,0":             "no side of 0",
	"3D15/4FC":                     "15 is more than 14",
	"3D4/21EC":                     "21 is more than 20",
	"10 27 10 21":                  "27 is more than 26",
	"4733F":                        "7 is more than the 6 neighbours",
}

func TestRangeRefusalsNameThePart(t *testing.T) {
	for text, want := range rangeRefusals {
		if parsed, err := rulebook.ParseLaw(text, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %s and %v, want an error with %q", text, parsed.Law, err, want)
		}
	}
	if _, err := rulebook.ParseLaw("R2,C0,S2,B3", 3); err == nil || !strings.Contains(err.Error(), "starts with 3DR") {
		t.Errorf("a 2D rule in a 3D world gives %v", err)
	}
}

// The sizes of the solid shapes at range 3 are lattice counts: OEIS A001845 and A117609, less the centre.
func TestShapesHaveTheirSizesAndSymmetries(t *testing.T) {
	for _, c := range []struct {
		rule, name             string
		neighbours, symmetries int
	}{
		{"R3,S,B", "moore", 48, 8}, {"R3,S,B,NH", "hexagonal", 36, 12}, {"R3,S,B,NA", "asterisk", 18, 12},
		{"R3,S,B,N3", "tripod", 9, 6}, {"R3,S,B,NL", "triangular", 72, 2}, {"R3,S,B,NG", "gaussian", 48, 8},
		{"R1,S,B,N@C0", "custom", 2, 1}, {"R1,S,B,N@80", "custom", 1, 2}, {"R1,S,B,N@80L", "custom", 1, 1},
		{"R1,S,B,NW121101121", "weighted", 8, 4}, {"R1,S,B,N@00", "custom", 0, 8},
		{"3DR3,S,B", "moore", 342, 48}, {"3DR3,S,B,NN", "von-neumann", 62, 48}, {"3DR3,S,B,N2", "euclidean", 122, 48},
		{"3DR3,S,B,NC", "circular", 178, 48}, {"3DR3,S,B,NB", "checkerboard", 172, 48},
		{"3DR3,S,B,ND", "aligned", 170, 48}, {"3DR3,S,B,N+", "cross", 18, 48}, {"3DR3,S,B,NX", "saltire", 24, 48},
		{"3DR3,S,B,N*", "star", 42, 48}, {"3D/FC", "faces-corners", 14, 48}, {"3D/EC", "edges-corners", 20, 48},
		{"3DR1,S,B,N@0800000", "custom", 1, 8},
	} {
		law := testkit.Law(c.rule, 0)
		if law.Neighbourhood() != c.name || law.Neighbours() != c.neighbours || len(law.Symmetries()) != c.symmetries {
			const form = "%s is %s, with %d neighbours and %d symmetries; want %v"
			t.Errorf(form, c.rule, law.Neighbourhood(), law.Neighbours(), len(law.Symmetries()), c)
		}
	}
}

func TestSolidDrawingsGoByPlanesOfAscendingZ(t *testing.T) {
	want := []life.Point{{X: 0, Y: -1, Z: -1}, {X: 1}, {X: 1, Y: 1, Z: 1}}
	for _, rule := range []string{"3DR1,S,B,N@4004004", "3DR1,S,B,NW010000000" + "00002B000" + "000000007"} {
		if got := testkit.Law(rule, 0).Offsets(); !slices.Equal(got, want) {
			t.Errorf("%s has the offsets %v, want %v", rule, got, want)
		}
	}
}

func TestFilesSpellRulesAsOlderGollyDoes(t *testing.T) {
	for rule, want := range map[string]string{
		"5,34,45,34,58":     "R5,C0,M0,S33..57,B34..45,NM",
		"R2,C5,S3,B4-5,NN":  "R2,C5,M0,S3..3,B4..5,NN",
		"R2,C0,S3,5,B4":     "R2,C0,S3,5,B4",
		"R2,C0,S,B4":        "R2,C0,S,B4",
		"3DR2,C0,S3-4,B4-5": "3DR2,C0,S3-4,B4-5",
		"R1,C0,S2-3,B3":     "B3/S23",
	} {
		if got := testkit.Law(rule, 0).FileSpelling(); got != want {
			t.Errorf("%s is written %s, want %s", rule, got, want)
		}
	}
}

func TestRulesOverDrawings(t *testing.T) {
	knight := testkit.Cells(
		life.Point{X: -1, Y: -2}, life.Point{X: 1, Y: -2}, life.Point{X: -2, Y: -1}, life.Point{X: 2, Y: -1},
		life.Point{X: -2, Y: 1}, life.Point{X: 2, Y: 1}, life.Point{X: -1, Y: 2}, life.Point{X: 1, Y: 2})
	drawing := func(rule string) *life.Cells { return testkit.Cells(testkit.Law(rule, 0).Offsets()...) }
	for _, c := range []struct {
		rule    string
		drawing *life.Cells
		want    string
	}{
		{"B3/S23", knight, "R2,C0,S2-3,B3,N@54422A"},
		{"345/2/4", knight, "R2,C4,S3-5,B2,N@54422A"},
		{"R5,C0,M1,S3..4,B3..3,NM", knight, "R2,C0,S2-3,B3,N@54422A"},
		{"R1,S2,B3", knight, "its range is at most 1, but the drawing reaches 2"},
		{"B9/S", knight, "9 is more than 8"},
		{"B2-a/S12", knight, "needs plain counts"},
		{"B9/S", drawing("R3,S,B,NC"), "R3,C0,S,B9,NC"},
		{"B2/S34", drawing("B/SH"), "B2/S34H"},
		{"3D30..40/35", drawing("3DR2,S,B"), "3DR2,C0,S30-40,B35"},
		{"B3/S23", drawing("3D/"), "the drawing is 3D"},
		{"B1/S", testkit.Cells(life.Point{X: 1 << 40}), "at most 500"},
	} {
		law, err := rulebook.ParseLawOver(c.rule, 0, c.drawing)
		if law.String() != c.want && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s over %v gives %s and %v, want %s", c.rule, c.drawing.Bounds(), law, err, c.want)
		}
	}
}

func TestRangesOfRangeRules(t *testing.T) {
	least := testkit.Law("R5,C0,S40-50,B34-45", 0)
	rules := testkit.Must(rulebook.Between(least, testkit.Law("R5,C0,S39-51,B34-45,120", 0)))
	var got []string
	for i := range int64(1) << rules.Choices() {
		got = append(got, strings.TrimPrefix(rules.At(big.NewInt(i)).String(), "R5,C0,"))
	}
	want := []string{
		"S40-50,B34-45", "S39-50,B34-45", "S40-51,B34-45", "S39-51,B34-45",
		"S40-50,B34-45,120", "S39-50,B34-45,120", "S40-51,B34-45,120", "S39-51,B34-45,120",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the rules are %q, want %q", got, want)
	}
	widest := rulesBetween("R50,S,B,NG", "R50,S0-6765201,B1-6765201,NG")
	if fifth := widest.At(big.NewInt(5)); widest.Choices() != 2*51*51*51*51+1 || fifth.String() != "R50,C0,S0,2,B,NG" {
		t.Errorf("the widest range has %d choices, and rule 5 is %s", widest.Choices(), fifth)
	}
	for _, other := range []string{
		"R6,S0-99,B0-99", "R5,C3,S0-99,B0-99", "R5,S0-90,B0-90,NC", "3DR5,S0-99,B0-99", "R5,S41-99,B0-99", "B3/S23",
	} {
		if _, err := rulebook.Between(least, testkit.Law(other, 0)); err == nil {
			t.Errorf("there is a range of rules from %s to %s", least, other)
		}
	}
}

func FuzzParseRangeRule(f *testing.F) {
	for canonical, texts := range rangeSpellings {
		f.Add(slices.Max(append(texts, canonical)))
	}
	for text := range rangeRefusals {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := rulebook.ParseLaw(text, 0)
		if err != nil || parsed.Law.Family() != "range" {
			return
		}
		for _, spelling := range []string{parsed.Law.String(), parsed.Law.FileSpelling()} {
			if again, err := rulebook.ParseLaw(spelling, 0); err != nil || again.Law != parsed.Law {
				t.Fatalf("%q is spelt %s, which parses to %s (%v)", text, spelling, again.Law, err)
			}
		}
	})
}
