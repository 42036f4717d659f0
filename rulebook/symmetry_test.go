package rulebook_test

import (
	"fmt"
	"slices"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

// Stored runs name a turn by its number. These are where it takes a step right and a step down.
func TestHexagonalTurnsKeepTheirNumbers(t *testing.T) {
	want := [][4]int64{
		{1, 0, 0, 1}, {-1, 0, 0, -1}, {0, 1, 1, 0}, {0, -1, -1, 0},
		{0, 1, -1, -1}, {0, -1, 1, 1}, {1, 0, -1, -1}, {-1, 0, 1, 1},
		{-1, -1, 1, 0}, {1, 1, -1, 0}, {-1, -1, 0, 1}, {1, 1, 0, -1},
	}
	for _, rule := range []string{"B2/S34H", "R2,C0,S4-7,B6-7,NH", "R9,C3,S2,B2,NA", "R1,C0,S2,B2,NW220212022H"} {
		var got [][4]int64
		for _, turn := range testkit.Law(rule, 2).Symmetries() {
			got = append(got, [4]int64{turn.X.X, turn.X.Y, turn.Y.X, turn.Y.Y})
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has the turns %v", rule, got)
		}
	}
}

// hexagonalTable has births on two neighbours that are side by side, and deaths on one.
func hexagonalTable(symmetry, birth string) life.Law {
	const form = "@RULE T\n@TABLE\nn_states:2\nneighborhood:hexagonal\nsymmetries:%s\n0,%s,1\n1,1,0,0,0,0,0,0\n"
	return testkit.Must(rulebook.ParseRuleFile("T", fmt.Sprintf(form, symmetry, birth)))
}

func TestTablesOnHexagonsHaveTheHexagonsTurns(t *testing.T) {
	for _, c := range []struct {
		symmetry, birth string
		want            int
	}{
		{"rotate6reflect", "1,1,0,1,0,0", 12}, {"rotate6", "1,1,0,1,0,0", 6}, {"rotate3", "1,1,0,1,0,0", 3},
		{"rotate3", "1,0,0,0,0,0", 6}, {"none", "1,0,0,0,0,0", 2}, {"none", "1,1,0,1,0,0", 1},
	} {
		file := hexagonalTable(c.symmetry, c.birth)
		if got := len(file.Symmetries()); got != c.want {
			t.Errorf("%s of %s has %d turns, not %d", c.symmetry, c.birth, got, c.want)
		}
		// The MAP is spelt for all eight neighbours, so only a third of a turn shows that it is on hexagons.
		table, _ := rulebook.AsBlockTable(file)
		if asMap := table.Law(); c.want%3 == 0 && !slices.Equal(asMap.Symmetries(), file.Symmetries()) {
			t.Errorf("%s has other turns than its table", asMap)
		}
	}
}

// A rule that sees only along a line is kept by shears too, which are no orientations.
func TestOrientationsAreAGroup(t *testing.T) {
	for _, rule := range []string{
		"R1,C0,S1,B1,N@18", "R1,C0,S1,B1,N@18H", "R1,C0,S1,B1,N@81", "R1,C0,S1,B1,N@C0H", "R2,C0,S1,B2,N3",
		"W60", "W90", "3D3,4/4H", "3DR1,C0,S1,B1,N@000C000",
	} {
		turns := testkit.Law(rule, 0).Symmetries()
		for _, a := range turns {
			for _, b := range turns {
				both := life.Transform{X: b.Apply(a.X), Y: b.Apply(a.Y), Z: b.Apply(a.Z)}
				if !slices.Contains(turns, both) {
					t.Fatalf("%s lacks %v", rule, both)
				}
			}
		}
	}
}
