package circuit

import (
	"math/rand/v2"
	"testing"

	"lifelab/life"
)

func lives(tree Tree, count int, centre uint8) (next uint8) {
	functions := [4]uint8{0, centre, 1 - centre, 1}
	for leaf, offset := range tree {
		if leaf&^count == 0 {
			next ^= functions[offset/32]
		}
	}
	return next
}

func TestTreesAgreeWithTheRule(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 200 {
		sets := uint32(2) << (i % 27)
		rule := life.Rule{Neighbourhood: life.Moore3D, Birth: random.Uint32N(sets), Survival: random.Uint32N(sets), States: 2}
		for added, circuit := range []Rule{OfNeighbours(rule), WithCentre(rule)} {
			highest := 0
			for neighbours := range 27 {
				for centre := range uint8(2) {
					count, want := neighbours+added*int(centre), rule.Next(centre, neighbours)
					if got := lives(circuit.Tree(), count, centre); got != want {
						t.Fatalf("%s: state %d with count %d became %d, want %d", rule, centre, count, got, want)
					}
					highest = max(highest, count*int(want))
				}
			}
			if circuit.Highest() != highest {
				t.Fatalf("%s: the highest count is %d, want %d", rule, circuit.Highest(), highest)
			}
		}
	}
}
