package rulebook_test

import (
	"math/big"
	"regexp"
	"slices"
	"testing"

	"lifelab/internal/engine/reference"
	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

func rulesBetween(least, greatest string) rulebook.LawRange {
	return testkit.Must(rulebook.Between(testkit.Law(least, 0), testkit.Law(greatest, 0)))
}

func TestIntervalsAreTheRulesOfBaysForm(t *testing.T) {
	unbroken := func(law life.Law) bool {
		sum, _ := rulebook.AsSum(law)
		return len(sum.Birth) == 1 && len(sum.Survival) == 1
	}
	for _, ends := range [][2]string{
		{"3D/", "3D2..6/4..8"}, {"B3/S2", "B2346/S01234678"}, {"B/S24", "B345/S124"}, {"/2/3", "0123/234/3"},
		{"R2,C0,S7,B", "R2,C0,S5-9,B6-8,23-24"},
	} {
		all := rulesBetween(ends[0], ends[1])
		var want, got []string
		for i := range all.Len().Int64() {
			if law := all.At(big.NewInt(i)); unbroken(law) {
				want = append(want, law.String())
			}
		}
		intervals := testkit.Must(all.Intervals())
		for i := range intervals.Len().Int64() {
			got = append(got, intervals.At(big.NewInt(i)).String())
		}
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%v: got %v, want %v", ends, got, want)
		}
	}
	if n := testkit.Must(rulesBetween("3D/", "3D2..9/4..9").Intervals()).Len().Int64(); n != 36*21 {
		t.Errorf("Bays's form has %d rules", n)
	}
	if _, err := rulesBetween("B3/S2a", "B3/S23").Intervals(); err == nil {
		t.Error("Hensel rules were taken for runs of counts")
	}
}

func generations(t *testing.T, law life.Law, cells *life.Cells, n int) (all []*life.Cells) {
	engine := testkit.Must(reference.New(life.Setup{Law: law, Cells: cells}, life.Options{}))
	for range n + 1 {
		all = append(all, engine.Snapshot())
		testkit.Must(engine.Advance(t.Context(), 1, nil))
	}
	return all
}

// Each family is given by a rule, and by its least and greatest without birth on no neighbours.
func TestAnEvolutionsRulesAreThoseThatBruteForceFinds(t *testing.T) {
	weights := ",NW" + "0102010" + "0000000" + "1000003" + "00F1000" + "1000000" + "0000200" + "0101010"
	for _, family := range [][3]string{
		{"B3/S23", "B/S", "B12345678/S012345678"},
		{"345/2/4", "//4", "012345678/12345678/4"},
		{"B2/S34H", "B/SH", "B123456/S0123456H"},
		{"3D4,5/5", "3D/", "3D0..26/1..26"},
		{"B2-a/S12", "B/S", "B12345678/S012345678"},
		{"R2,C0,S5-9,B7-8", "R2,C0,S,B", "R2,C0,S0-24,B1-24"},
		{"R2,C3,S3-5,B4-5,NL", "R2,C3,S,B,NL", ""},
		{"R3,C0,S2-6,B3-5" + weights, "R3,C0,S,B" + weights, ""},
	} {
		law := testkit.Law(family[0], 0)
		for seed := range int64(3) {
			size := life.Size{W: 4, H: 4, D: int64(law.Dimensions()-2) * 3}
			recipe := life.Soup{Size: size, Density: 0.4, Seed: seed}
			start := testkit.Must(recipe.Cells(life.Space{}, 0))
			seen := generations(t, law, start, 2)
			evolution, _ := rulebook.NewEvolution(law)
			evolution.See(seen[0])
			evolution.See(seen[1])
			least, greatest := evolution.Range().Ends()
			found := testkit.Must(rulebook.Between(least, greatest))
			for _, other := range oneConditionFrom(law, family[1], family[2], greatest) {
				same := slices.EqualFunc(seen, generations(t, other, start, 2), (*life.Cells).Equal)
				if same != found.Has(other) {
					t.Errorf("%s, seed %d: %s to %s is wrong about %s", law, seed, least, greatest, other)
				}
			}
			for _, end := range []life.Law{least, greatest} {
				if testkit.Law(end.String(), 0) != end {
					t.Errorf("%s does not read back", end)
				}
			}
		}
	}
}

var births = regexp.MustCompile(`S.*,B.*,N`)

// oneConditionFrom returns every rule that has one condition more or one less than the law.
func oneConditionFrom(law life.Law, least, greatest string, like life.Law) (others []life.Law) {
	if greatest == "" {
		sum, _ := rulebook.AsSum(like)
		most := big.NewInt(int64(sum.Most())).String()
		greatest = births.ReplaceAllString(least, "S0-"+most+",B1-"+most+",N")
	}
	below, above := rulesBetween(least, law.String()), rulesBetween(law.String(), greatest)
	for i := range below.Choices() {
		all := new(big.Int).Sub(below.Len(), big.NewInt(1))
		others = append(others, below.At(all.SetBit(all, i, 0)))
	}
	for i := range above.Choices() {
		others = append(others, above.At(new(big.Int).Lsh(big.NewInt(1), uint(i))))
	}
	return others
}
