package grid

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lifelab/internal/config"
)

func listOf(t testing.TB, content string) ([]string, error) {
	path := filepath.Join(t.TempDir(), "rules")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return readRuleList(config.Value{}, path, ruleSet{}, nil)
}

func TestTheRuleIsFoundBesideItsName(t *testing.T) {
	for line, want := range map[string]string{
		"B36/S23 HighLife":             "B36/S23",
		"HighLife: B36/S23":            "B36/S23",
		"B36/S23 - replicates":         "B36/S23",
		"B2/S013 von Neumann":          "B2/S013V",
		"HighLife (B36/S23)":           "B36/S23",
		"Game of Life variant B36/S23": "B36/S23",
		"Long Life B345/S5":            "B345/S5",
		"Day & Night\tB3678/S34678":    "B3678/S34678",
		"B3/S23 Rain":                  "B3/S23",
		"B3 / S23 Conway's":            "B3 / S23",
		"B2-a/S12 Just Friends":        "B2-a/S12",
		"Bays,\"3D4,5/5\"":             "3D4,5/5",
		"3D4,5/5,Bays":                 "3D4,5/5",
		"3D4, 5/5 Bays":                "3D4, 5/5",
		"Bosco R5,C0,S33-57,B34-45":    "R5,C0,S33-57,B34-45",
		"Bosco,R5,C0,S33-57,B34-45,NM": "R5,C0,S33-57,B34-45,NM",
		"R2,C0,S2-3,B3,N# # hash":      "R2,C0,S2-3,B3,N#",
		"R2, C0, S2-3, B3, NN Diamond": "R2, C0, S2-3, B3, NN",
		"R2,C0,S2-3,B3,NN Diamond":     "R2,C0,S2-3,B3,NN",
		"R2,C0,S2-3,B3,Diamond":        "R2,C0,S2-3,B3",
		"B2/S34 hexagonal":             "B2/S34H",
		"day and night":                "day and night",
		"Small B3/S23:T10,8 # trial":   "B3/S23:T10,8",
	} {
		if got, err := listOf(t, line); err != nil || !slices.Equal(got, []string{want}) {
			t.Errorf("%q gives %q (%v), want %q", line, got, err, want)
		}
	}
}

func TestARuleIsNeverGuessedFromAPart(t *testing.T) {
	for _, line := range []string{
		"Long Life", "Maze with Mice", "Life B3/S2x3", "B3/S2 3", "B3/S23 B36/S23", "B3/S23,B36/S23",
		"4555 5766", "highlife; seeds", "Hexagonal B2/S34", "B2/S34\tH", "B2/S34 - on a hex grid", "B2/S345 (4 states)",
		"B2/S345,4", "B3/S23 torus", "B5/S45 in 3D", "R2,C0,S2-3,B3 von Neumann", "R2, C0, S2-3, B3, NZ Diamond",
		"R2,C0,S2-3,B3,N@54422 Knight", "99,4,5/5", "4/4/5/Q", "B2/S34;H",
		"3D4,5/99", "3D4x, 5/5", "B3/S23\t4", "34 Life B34/S34", "B3/S23 Rain 4", "B3/S23 in", "B3/S23:Plane",
		"R5, C0, S33-57, B34-4x5", "R5,C0,S13-17,B34-4500", "10 21 10 99", "B3 S2x", "B3/S23 :T10,x",
	} {
		if got, err := listOf(t, "seeds\n"+line); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") {
			t.Errorf("%q gives %q (%v), want a refusal of its line", line, got, err)
		}
	}
}

func TestARuleSpeltTwiceCountsOnce(t *testing.T) {
	got, err := listOf(t, "```csv\rsep=,\rname,rule\rLife,B3/S23\r,\rAgain,23/3\rconway\rB3/S23:T9\r")
	if want := []string{"B3/S23", "B3/S23:T9"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestOnlyAHeaderIsPassedOver(t *testing.T) {
	for _, first := range []string{"Drip.rule", "rules/Drip", "rule,states", "Rule: highlife"} {
		if got, err := listOf(t, first+"\nB3/S23"); err == nil || !strings.HasPrefix(err.Error(), "line 1: ") {
			t.Errorf("%q gives %q (%v), want a refusal of its line", first, got, err)
		}
	}
}

func FuzzRuleLine(f *testing.F) {
	f.Add("Bosco,R2,C0,S3-5,B4,N# (a b)")
	f.Add("34 Life: B34/S34")
	f.Fuzz(func(t *testing.T, line string) {
		text, rule, err := ruleOnLine(line, nil)
		if err != nil {
			return
		}
		if again, err := ParseRule(text, nil); err != nil || meaningOf(again) != meaningOf(rule) {
			t.Errorf("%q gives %q, which is another rule or none (%v)", line, text, err)
		}
	})
}
