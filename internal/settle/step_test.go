package settle

import (
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
)

func TestSettlingAgainGivesTheSameVerdictWhateverItIsTold(t *testing.T) {
	t.Parallel()
	const limit = 3000
	tube := testkit.Must(life.NewSpace(life.Size{H: 30}, "wrap"))
	worlds := []life.Space{{}, life.Torus(life.Size{W: 24, H: 24}), tube}
	var p Prover
	for seed := range int64(18) {
		rule, world := []string{"B3/S23", "B3/S2-i34q"}[seed%2], worlds[seed%3]
		soup := life.Soup{Size: life.Size{W: 12, H: 12}, Density: 0.5, Seed: seed}
		start := life.Setup{Law: testkit.Law(rule, 2), Space: world, Cells: testkit.Must(soup.Cells(world, 0))}
		want := testkit.Must(p.Settle(t.Context(), start, limit))
		hints := []int64{0, 256, 257, limit}
		if want != nil {
			for _, delay := range []int64{0, usualDelay - 1, usualDelay, usualDelay + 1} {
				hints = append(hints, min(want.SettledAt+delay, limit))
			}
		}
		for _, proved := range hints {
			got := testkit.Must(p.SettleAgain(t.Context(), start, limit, proved))
			if (got == nil) != (want == nil) {
				t.Fatalf("seed %d, told %d: got %+v, want %+v", seed, proved, got, want)
			}
			if got != nil && got.Difference(*want) != "" {
				t.Errorf("seed %d, told %d: %s", seed, proved, got.Difference(*want))
			}
		}
	}
}
