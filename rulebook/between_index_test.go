package rulebook_test

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

func TestAnIndexOfRangesAgreesWithAskingEach(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 1))
	member := func(r rulebook.LawRange) life.Law {
		index := new(big.Int)
		for n := range r.Choices() {
			index.SetBit(index, n, random.UintN(2))
		}
		return r.At(index)
	}
	var ranges []rulebook.LawRange
	laws := []life.Law{testkit.Law("WireWorld", 0)}
	for _, c := range []struct {
		least, greatest string
		ranges          int
	}{
		{"B3/S2", "B34678/S0234", 6},
		{"B3/S2", "B34-a678/S0234", 6},
		{"B3/S2a", "B3/S234", 6},
		{"B3/S2/C3", "B346/S0234/C3", 6},
		{"B3/S2/C3", "B34a/S234/C3", 6},
		{"B2/SH", "B234/S234H", 6},
		{"B2/SV", "B234/S234V", 6},
		{"B2/SV", "MAPf///+w", 6},
		{"W2", "W126", 6},
		{"3D4/5", "3D2,3,4,5,26/4,5,6,26", 150},
		{"3D1/2F", "3D0,1,2,3/1,2,3F", 6},
		{"R2,C0,S5,B6,NM", "R2,C0,S4-7,B5-8,NM", 6},
		{"R2,C0,S5,B6,NN", "R2,C0,S4-7,B5-8,NN", 6},
		{"R5,C0,S34,B34,NM", "R5,C0,S33-36,B34-36,100,NM", 6},
	} {
		whole := testkit.Must(rulebook.Between(testkit.Law(c.least, 0), testkit.Law(c.greatest, 0)))
		least, greatest := whole.Ends()
		ranges = append(ranges, whole)
		for range c.ranges / 2 {
			law := member(whole)
			laws = append(laws, law)
			ranges = append(ranges, testkit.Must(rulebook.Between(least, law)))
			ranges = append(ranges, testkit.Must(rulebook.Between(law, greatest)))
		}
		laws = append(laws, least, greatest)
	}
	random.Shuffle(len(ranges), func(i, j int) { ranges[i], ranges[j] = ranges[j], ranges[i] })
	index := rulebook.IndexRanges(ranges)
	for _, law := range laws {
		var want []int
		for place, r := range ranges {
			if r.Has(law) {
				want = append(want, place)
			}
		}
		if got := index.Having(law); !slices.Equal(got, want) {
			t.Errorf("%s is in ranges %v, want %v", law, got, want)
		}
	}
}
