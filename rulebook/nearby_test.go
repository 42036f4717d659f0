package rulebook_test

import (
	"math/rand/v2"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

// Each count is that of the rule's conditions, less birth on 0. A Hensel rule has 51 a side.
func TestNearbyRulesDifferInOneCondition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for rule, want := range map[string]int{
		"B3/S23": 17, "B02/S3H": 13, "345/2/4": 17, "4555": 53, "B2-a/S12": 101, "W22": 7,
		"R5,C0,S33-57,B34-45": 8, "3DR2,C0,S,B0-124": 4,
	} {
		law, seen := testkit.Law(rule, 0), map[life.Law]bool{}
		for range 12 * want {
			near, _ := rulebook.Nearby(law, random)
			seen[near] = true
		}
		for near := range seen {
			between, err := rulebook.Between(law, near)
			if err != nil {
				between, err = rulebook.Between(near, law)
			}
			if err != nil || between.Choices() != 1 || near.KeepsEmpty() != law.KeepsEmpty() {
				t.Errorf("%s is not next to %s (%v)", near, law, err)
			}
		}
		if len(seen) != want {
			t.Errorf("%s has %d rules near it, want %d", law, len(seen), want)
		}
	}
}
