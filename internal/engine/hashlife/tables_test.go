package hashlife

import (
	"math/rand/v2"
	"slices"
	"testing"

	"lifelab/internal/engine/reference"
	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

// The memory is tight, so that small leaves are collected in the middle of strides too.
func TestTablesAndTreesMatchTheReference(t *testing.T) {
	random, collections := rand.New(rand.NewPCG(1, 2)), 0
	for _, states := range []int{2, 3, 6, 256} {
		for _, law := range []life.Law{
			testkit.Law(testkit.RandomHensel(random, states), 2),
			testkit.Law(testkit.RandomMap(random, states), 2),
			testkit.Must(rulebook.ParseRuleFile("Random", testkit.RandomTree(random, states))),
		} {
			start := life.Setup{Law: law, Cells: testkit.RandomCells(random, life.Size{W: 19, H: 9}.Centred(), states)}
			hashing := testkit.Must(New(start, life.Options{MaxMemory: int64(law.Layers()) << 18}))
			plain := testkit.Must(reference.New(start, life.Options{}))
			for _, stride := range []int64{1, 2, 3, 8, 13} {
				got, want := make([]life.Tally, 2), make([]life.Tally, 2)
				testkit.Must(hashing.Advance(t.Context(), 2, got))
				testkit.Must(plain.Advance(t.Context(), 2, want))
				got = append(got, testkit.Must(hashing.Advance(t.Context(), stride, nil)))
				want = append(want, testkit.Must(plain.Advance(t.Context(), stride, nil)))
				if !slices.Equal(got, want) || !hashing.Snapshot().Equal(plain.Snapshot()) {
					t.Fatalf("%s, by %d: got %v, want %v and its cells", law, stride, got, want)
				}
			}
			if law.Source() != "" {
				collections += hashing.(*engine).collections
			}
		}
	}
	if collections == 0 {
		t.Error("nothing was collected")
	}
}
