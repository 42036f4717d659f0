package circuit

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"lifelab/rulebook"
)

func lives(tree Tree, count int, centre uint8) (next uint8) {
	functions := [4]uint8{0, centre, 1 - centre, 1}
	for leaf, offset := range tree {
		if leaf&^count == 0 {
			next ^= functions[offset/8]
		}
	}
	return next
}

func randomRule(random *rand.Rand, sets uint32) rulebook.Counting {
	birth, survival := random.Uint32N(sets), random.Uint32N(sets)
	return rulebook.Counting{Neighbourhood: rulebook.Moore3D, Birth: birth, Survival: survival, States: 2}
}

func TestTreesAgreeWithTheRule(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 200 {
		sets := uint32(2) << (i % 27)
		rule := randomRule(random, sets)
		for added, circuit := range []Rule{OfNeighbours(rule), WithCentre(rule)} {
			highest := 0
			for neighbours := range 27 {
				for centre := range uint8(2) {
					count, want := neighbours+added*int(centre), rule.Next(centre, bytes.Repeat([]byte{1}, neighbours))
					if got := lives(circuit.Tree(), count, centre); got != want {
						t.Fatalf("%s: state %d with count %d became %d, want %d", rule, centre, count, got, want)
					}
					highest = max(highest, count*int(want))
				}
			}
			if !circuit.Within(0, highest) || highest > 0 && circuit.Within(0, highest-1) {
				t.Fatalf("%s: Within does not end at count %d", rule, highest)
			}
			if circuit.Highest() != highest {
				t.Fatalf("%s: the highest count is %d, want %d", rule, circuit.Highest(), highest)
			}
		}
	}
}

func TestModuloFoldsASpanOfCounts(t *testing.T) {
	// Bays's 5766 lives on with 6, 7 or 8 of the 27 cells, and is born with 6.
	rule := WithCentre(rulebook.Counting{Birth: 1 << 6, Survival: 7 << 5})
	if !rule.Within(5, 8) || rule.Within(7, 10) || rule.Within(4, 7) {
		t.Error("5766 must lie within counts 5 to 8, and not 7 to 10 or 4 to 7")
	}
	tree := rule.Modulo(2).Tree()
	for count, want := range map[int][2]uint8{5: {0, 0}, 6: {1, 1}, 7: {0, 1}, 8: {0, 1}} {
		if got := [2]uint8{lives(tree, count%4, 0), lives(tree, count%4, 1)}; got != want {
			t.Errorf("count %d gives %v for an empty and a live cell, want %v", count, got, want)
		}
	}
}

func TestAWidenedTreeDecidesAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 20 {
		rule := randomRule(random, 1<<27)
		var low, high Tree
		for k, leaf := range OfNeighbours(rule).Tree().Widened() {
			low[k], high[k] = leaf/8%4*8, leaf/32*8
		}
		for count := range 27 {
			for centre := range uint8(2) {
				got := lives(low, count/2, centre) ^ uint8(count%2)&lives(high, count/2, centre)
				if got != rule.Next(centre, bytes.Repeat([]byte{1}, count)) {
					t.Fatalf("%s: state %d with count %d became %d", rule, centre, count, got)
				}
			}
		}
	}
}
