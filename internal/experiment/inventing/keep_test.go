package inventing

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"lifelab/db"
	"lifelab/internal/experiment/survey/protocol"
)

// classDue stands for the protocol with a class that a rule's spelling gives.
func classDue(kept []db.Invention) []db.Invention {
	for n := slices.IndexFunc(kept, isDue); n >= 0; n = slices.IndexFunc(kept, isDue) {
		kept[n].Class, kept[n].Protocol = protocol.Explodes, protocol.Version
		if kept[n].Rule[0] == '7' {
			kept[n].Class = protocol.Settles
		}
		kept = keep(kept)
	}
	return kept
}

func TestWhatIsKeptDependsOnNoOrderOrGrouping(t *testing.T) {
	t.Parallel()
	for trial := range uint64(300) {
		random := rand.New(rand.NewPCG(trial, 1))
		finds := make([]db.Invention, 1+random.IntN(120))
		for n := range finds {
			i := &finds[n]
			i.Fingerprint, i.RuleGrowth, i.Seed = random.Int64N(60), random.Int64N(9), int64(n)
			i.Population, i.Rule = i.Fingerprint%7, fmt.Sprint(i.RuleGrowth, "/", n%3)
		}
		want := classDue(keep(finds))
		if len(want) > 2*places {
			t.Fatalf("trial %d keeps %d", trial, len(want))
		}
		// Heaps are joined at random, some of them twice, and some are classed on the way.
		heaps := slices.Collect(slices.Chunk(finds, 1+random.IntN(20)))
		for len(heaps) > 1 {
			random.Shuffle(len(heaps), func(i, j int) { heaps[i], heaps[j] = heaps[j], heaps[i] })
			if heaps[1] = keep(slices.Concat(heaps[0], heaps[1])); random.IntN(2) == 0 {
				heaps[1] = classDue(heaps[1])
			}
			heaps = heaps[min(random.IntN(4), 1):]
		}
		if got := classDue(keep(heaps[0])); !slices.Equal(got, want) {
			t.Fatalf("trial %d keeps\n%v\nwant\n%v", trial, got, want)
		}
	}
}
