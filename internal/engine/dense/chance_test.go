package dense

import (
	"math/rand/v2"
	"slices"
	"testing"

	"lifelab/internal/engine/bytewise"
	"lifelab/internal/engine/conformance"
	"lifelab/internal/testkit"
	"lifelab/life"
)

// These worlds have several patches to a task, across and down, and are too large for the reference engine.
func TestChanceInLargeWorlds(t *testing.T) {
	for seed, size := range []life.Size{{W: 1100, H: 403}, {W: 260, H: 33, D: 41}, {W: 70, H: 41, D: 33}} {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		start := conformance.LeftToChance(random, soupState("B3/S23", size))
		start.Chance = testkit.Must(testkit.Must(life.NewChance(0.8, 0.01)).WithOdds(start.Chance.Odds()))
		other := testkit.Must(bytewise.New(start, oneThread))
		want := make([]life.Tally, 5)
		testkit.Must(other.Advance(t.Context(), 5, want))
		for _, p := range []pace{{1, 1}, {3, 1}, {2, 3}} {
			e, got := testkit.Must(path{kernels: menu.Choose(oneThread), pace: p}.start(start)), make([]life.Tally, 5)
			testkit.Must(e.Advance(t.Context(), 5, got))
			if !slices.Equal(got, want) || !e.Snapshot().Equal(other.Snapshot()) {
				t.Errorf("%s at %+v under %s: got %v, want %v", size, p, start.Chance, got, want)
			}
		}
	}
}

func BenchmarkChance(b *testing.B) {
	for _, c := range [][2]float64{{0.905, 0}, {0.5, 0}, {1, 0.001}} {
		start := soupState("B3/S23", life.Size{W: 512, H: 512})
		start.Chance = testkit.Must(life.NewChance(c[0], c[1]))
		b.Run(start.Chance.String(), func(b *testing.B) {
			e := testkit.Must(New(start, oneThread))
			for b.Loop() {
				testkit.Must(e.Advance(b.Context(), 100, nil))
			}
		})
	}
}
