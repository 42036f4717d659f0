package rulebook_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"lifelab/rulebook"
)

var spellings = []struct {
	dimensions int
	canonical  string
	texts      []string
}{
	{0, "B3/S23", []string{
		"B3/S23", "b3s23", "S23/B3", "B3/23", "23/3", " B3 / S32 ", "Life", "conway's life", "B3/S23/2", "B3/S23:T0,0",
	}},
	{0, "B2/S", []string{"B2/S", "/2", "seeds", "B2"}},
	{0, "B234/S", []string{"B234"}},
	{0, "B/S", []string{"/", "B/S"}},
	{0, "B6/S16", []string{"16/6"}},
	{0, "B3678/S34678", []string{"day-and-night", "Day & Night"}},
	{0, "B2/S34H", []string{"B2/S34H", "34/2h"}},
	{0, "B13/S012V", []string{"b13s012v"}},
	{0, "345/2/4", []string{"345/2/4", "B2/S345/4", "B2/S345/C4", "B2/S345/G4", "g4b2s345", "star-wars"}},
	{0, "/2/3", []string{"brians-brain", "B2/S/C3"}},
	{0, "1/2/3H", []string{"1/2/3H"}},
	{0, "3D4,5/5", []string{"3D4,5/5", "4555", "Life 4555", "B5/S4,5", "4,5/5", "4-5/5/2/M", "3d4..5/5"}},
	{0, "3D5..7/6", []string{"3D5..7/6", "5766", "B6/S5-7", "3D5,6,7/6", "5–7/6"}},
	{0, "3D4/4/5", []string{"4/4/5/M", "4/4/5/Moore"}},
	{0, "3D13/14", []string{"13/14/2/M", "3D13/14"}},
	{0, "3D9..26/5..7,12,13,15/5", []string{"9-26/5-7,12-13,15/5/M", "9-26/5-7, 12-13, 15/5/m"}},
	{0, "3D0..6/1,3F", []string{"0-6/1,3/2/N", "0-6/1,3/2/VN", "0-6/1,3/2/von Neumann"}},
	{0, "3D2,3/3C", []string{"3D2,3/3C"}},
	{0, "3D2,3/3/4C", []string{"3D2,3/3/4C"}},
	{0, "3D4..6/5FE", []string{"3D4..6/5FE"}},
	{0, "3D3,4/4H", []string{"3D3,4/4H"}},
	{0, "3D/", []string{"3D/"}},
	{3, "3D2,3/3", []string{"B3/S23", "23/3", "life"}},
	{3, "3D4,5/5", []string{"B5/S45"}},
}

func TestSpellings(t *testing.T) {
	for _, s := range spellings {
		for _, text := range s.texts {
			if parsed, err := rulebook.ParseLaw(text, s.dimensions); err != nil || parsed.Law.String() != s.canonical {
				t.Errorf("%q is %s (%v), want %s", text, parsed.Law, err, s.canonical)
			}
		}
	}
}

func TestWorldSuffixesAndNotes(t *testing.T) {
	for text, want := range map[string]string{"B3/S23:T30,20": "30x20 torus", "b3/s23:p9": "9x9 dead edge"} {
		if parsed, err := rulebook.ParseLaw(text, 0); err != nil || parsed.Space.String() != want {
			t.Errorf("%q gives %s (%v), want %s", text, parsed.Space, err, want)
		}
	}
	for text, noted := range map[string]bool{"B3/S23": true, "B4/S13": true, "B5/S45": false, "3D13/4": false} {
		if parsed, _ := rulebook.ParseLaw(text, 3); (parsed.Note != "") != noted {
			t.Errorf("%q has the note %q", text, parsed.Note)
		}
	}
}

func TestTheFamilyOfASpelling(t *testing.T) {
	for family, texts := range map[string]string{
		"hensel": "B2-a/S12 B2ce3/S23 B3/S23c B2/S2e B3/S2-i34q B3/S23n B3/S2c3 B2c3/S B3_S23-a4ei6",
		"range":  "R2,C0,M0,S2..3,B3..3,NM", "table": "WireWorld", "wolfram": "W110",
	} {
		for text := range strings.FieldsSeq(texts) {
			if parsed, err := rulebook.ParseLaw(text, 0); err != nil || parsed.Law.Family() != family {
				t.Errorf("%q is %s (%v), want a %s rule", text, parsed.Law, err, family)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		text       string
		dimensions int
		reason     string
	}{
		{"MAPARYXfhZofugWaH7oaIDogBZofuho", 0, "MAP"},
		{"B9/S", 0, "8 neighbours"}, {"B5/SV", 0, "4 neighbours"}, {"3D27/4", 0, "26"}, {"3D7..5/4", 0, "backwards"},
		{"2/2/257", 0, "256"}, {"2/2/1", 0, "256"}, {"B3/S10", 3, "3D spelling"}, {"4555", 2, "3D rule"},
		{"B2/S34H", 3, "2D rule"}, {"", 0, "no known"}, {"3D1 2/3", 0, "no known"}, {"0555x", 0, "no known"},
	} {
		parsed, err := rulebook.ParseLaw(c.text, c.dimensions)
		if err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%q gives %s and %v, want an error with %q", c.text, parsed.Law, err, c.reason)
		}
	}
}

func checkRoundTrip(t *testing.T, rule rulebook.Counting) {
	t.Helper()
	parsed, err := rulebook.ParseLaw(rule.String(), 0)
	if err != nil || parsed != (rulebook.ParsedLaw{Law: rule.Law()}) {
		t.Fatalf("%s parses to %+v (%v)", rule, parsed, err)
	}
}

func TestCanonicalSpellingsParseBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 3000 {
		n := rulebook.Neighbourhood(i % 9)
		set := func() uint32 { return random.Uint32N(2<<n.Size()) & (random.Uint32() >> random.IntN(33)) }
		rule := rulebook.Counting{Neighbourhood: n, Birth: set(), Survival: set(), States: 2 + i%2*random.IntN(255)}
		checkRoundTrip(t, rule)
	}
}

func FuzzCountingRules(f *testing.F) {
	for _, s := range spellings {
		f.Add(s.texts[0], s.dimensions == 3)
	}
	f.Fuzz(func(t *testing.T, text string, solid bool) {
		if parsed, err := rulebook.ParseLaw(text, map[bool]int{true: 3}[solid]); err == nil {
			if rule, counts := rulebook.AsCounting(parsed.Law); counts {
				checkRoundTrip(t, rule)
			}
		}
	})
}
