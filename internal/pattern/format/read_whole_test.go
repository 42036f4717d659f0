package format

import (
	"strings"
	"testing"
)

func TestEveryPartOfALineCounts(t *testing.T) {
	const empty = "x = 1, y = 1\nb!\n"
	for _, c := range []struct{ text, rule, want string }{
		{"#P -1 2 3\n.*\n*\n\n0\n\n\n.O\n", "3D2,3/3", "0,2,3 -1,3,3 -1,2,4 0,2,6"},
		{"#C two blocks\n#P 0 0 0 S45/B5\n\n0.0\n\n#P 5 5 5\n\n*", "3D4,5/5", "0,0,0 2,0,0 5,5,5"},
		{"#P 1 1 B36/S23\n**", "B36/S23", "1,1 2,1"},
		{"x = 1, y = 1, rule = g4r2b7t9s6t8\no!", "R2,C4,S5-7,B7-9", "0,0"},
		{"#R 10 21 10 21\no!", "3D10..21/10..21", "0,0"},
		{"!Position: 1,1\n.O\n\nO", conway, "2,1 1,3"},
		{"x = 1, y = 1, rule = B2/S34 hexagonal\no!", "B2/S34H", "0,0"},
		{"x = 1, y = 1, h = 3, v = -2\no!\nRule: Life", conway, "0,0"},
		{"\tx\t\nx\t\t\n\t\tx\n", conway, "1,0 0,1 2,2"},
		{"x,y\n2^3,1_0\n", conway, "8,10"},
		{"x = 2, y = 1\n2o!\n#C [[ ZOOM 4 PASTE o$\n#C bo! 3 1 ]]", conway, "0,0 1,0 3,1 4,2"},
		{"#C [[ RLE dot o! 1 0 ]] so PASTE it\n" + empty + "[[ PASTE dot paste dot -1 2 ]]", conway, "1,0 0,2"},
		{"o!\n[[ LABEL 0 0 4 \"a PASTE o! 5 5\" ]]", conway, "0,0"},
	} {
		got, err := load(c.text, "")
		if err != nil || got.Law.String() != c.rule || !got.Cells.Equal(cellsAt(c.want)) {
			t.Errorf("%q: %s with cells at %s (%v), want %s", c.text, got.Law, got.Cells.Bounds(), err, c.want)
		}
	}
}

func TestALineThatIsNotReadWholeIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"x;y\n1.000;2":         "line 2: column x: \"1.000\" may be thousands",
		"#P 1 2 3 4\n*":        "line 1: only a rule may follow",
		"#P 1 2 the glider\n*": "line 1: only a rule may follow",
		"#P 0 0 0\n*\n. *":     "line 3: ' ' is not a cell",
		"x = 1, y = 1, rule = B2/S34, grid = hex\no!":            "line 1: the header has \"grid = hex\"",
		"x = 1, y = 1, fps = 2, states = 4\no!":                  "line 1: the header has",
		"x = 1, y = 1\no!\nrule = B36/S23":                       "line 3: this rule comes after the cells",
		"o!\n[[ PASTET 10 PASTE o! 5 5 ]]":                       "PASTET is not supported",
		"o!\n[[ PASTE o! 5 5 FLIPX ]]":                           "PASTE with FLIPX",
		"o!\n[[ RLE a o! PASTE a[4] ]]":                          "PASTE of \"a[4]\"",
		"#C [[ RANDOMIZE ]]\no!":                                 "RANDOMIZE",
		"#CXRLE Pos=1,1\no!\n[[ PASTE o! 5 5 ]]":                 "PASTE in a pattern with a position",
		"o!\n[[ " + strings.Repeat("GRID ", 999) + "PASTET 1 ]]": "PASTET",
	} {
		if _, err := load(text, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %v, want %q", text, err, want)
		}
	}
}

func TestPastedCellsAreNotPastedAgainInACopy(t *testing.T) {
	p, err := Read(strings.NewReader("#C mine\no!\n#C [[ PASTE o!\n#C 5 5 ]]"), 0)
	if err != nil || len(p.Credits) != 1 || p.Credits[0].text != "mine" {
		t.Errorf("got %+v and %v", p, err)
	}
}

func Fuzz3DLife(f *testing.F) { fuzz(f, "#P ", "-1 -1 0 B6/S567\n.*\n\n0O\n#P 1 2 3\n*") }
func FuzzScript(f *testing.F) {
	fuzz(f, "o!\n[[ ", "RLE a 2o$ 2o! 1 1 PASTE a -3 4 ]]\n#C [[ PASTE o! ]]")
}
func FuzzNpz(f *testing.F) {
	fuzz(f, "", npzFile("a", npyFile("|u1", "False", "1, 2, 1", "\x01\x00"), "b", npyFile("|u1", "False", "", "\x01")))
}
