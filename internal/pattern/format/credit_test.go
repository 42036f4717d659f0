package format

import (
	"io"
	"slices"
	"strings"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

func TestCreditsSurviveEveryFormatWithComments(t *testing.T) {
	const file = "#N Dot\n#O A. Finder\n#C Rule: none\n#CXRLE Pos=1,2\nx = 1, y = 1\no! 1970\n#N Another\nx = 1, y " +
		"= 1\no!"
	p := testkit.Must(Read(strings.NewReader(file), 0))
	want := []Credit{{patternName, "Dot"}, {author, "A. Finder"}, {remark, "Rule: none"}, {remark, "1970"}}
	if !slices.Equal(p.Credits, want) {
		t.Fatalf("the credits are %v", p.Credits)
	}
	rules := map[string]string{"rle": conway, "macrocell": conway, "plaintext": conway, "life106": conway,
		"rle3": "4555"}
	for name, rule := range rules {
		series := seriesOf(rule, p.Cells)
		series.Credits = p.Credits
		text := mustWrite(t, name, series)
		back := testkit.Must(Read(strings.NewReader(text), 0))
		kept := slices.EqualFunc(back.Credits, want,
			func(a, b Credit) bool { return strings.HasSuffix(a.text, b.text) })
		if got, err := start(back, nil); err != nil || !kept || got.Law != series.Law {
			t.Errorf("%s has the credits %v (%v):\n%s", name, back.Credits, err, text)
		}
	}
}

func TestExportsNoteWhatGollyCannotPlace(t *testing.T) {
	for _, name := range []string{"rle", "life106"} {
		for cells, tooWide := range map[string]bool{
			"2147483647,0": false, "0,-2147483648": false, "2147483648,0": true, "0,-2147483649": true,
			"-1500000000,0 1500000000,0": true,
		} {
			notes, err := testkit.Must(Named(name)).Write(t.Context(), io.Discard, seriesOf(conway, cellsAt(cells)))
			if err != nil || strings.Contains(strings.Join(notes, ""), "32-bit") != tooWide {
				t.Errorf("%s of %s has the notes %q (%v)", name, cells, notes, err)
			}
		}
	}
}

func TestEveryFormatTakesEveryKindOfRuleAndWorld(t *testing.T) {
	for _, rule := range []string{
		"B2-a/S12", "B2/S34H:T8,6", "R3,C4,M1,S9..20,B8..12,NN:P20,20", "B3/S23:K8*,6", "B3/S23:C8,6", "B3/S23:S8",
		"B3/S23:T8+2,6", "B3/S23:T0,6", "B3/S23:P6,0", "W30", "WireWorld",
	} {
		parsed := testkit.Must(rulebook.ParseLaw(rule, 2))
		state := life.Setup{Law: parsed.Law, Space: parsed.Space, Cells: cellsAt("-1,-1 0,-1 2,1")}
		for _, f := range formats {
			var text strings.Builder
			_, err := f.Write(t.Context(), &text, only(state))
			unfit := f.dimensions == 3 || f.Name == "macrocell" && state.Law.Family() == "range"
			if (err != nil) != unfit {
				t.Errorf("%s as %s: %v", rule, f.Name, err)
			}
			if unfit || f.dimensions != 2 {
				continue
			}
			back, err := load(text.String(), "")
			if err != nil || back.Law != state.Law || back.Space != state.Space || back.Cells.Population() != 3 {
				t.Errorf("%s as %s reads back as %s in a %s (%v)", rule, f.Name, back.Law, back.Space, err)
			}
		}
	}
}
