package engine

import (
	"errors"
	"slices"
	"testing"

	"lifelab/internal/engine/stepping"
	"lifelab/internal/testkit"
	"lifelab/life"
)

// Each start finds what the one before left: tiles asleep, the other phase, or arrays too large to keep.
func TestARecycledEngineIsAsGoodAsNew(t *testing.T) {
	var recycler Recycler
	reused, scanned := 0, 0
	for _, rule := range []string{
		"B3/S23", "345/2/4", "4555", "3D8/4/4", "B2-a/S12", "R2,C3,S4-9,B7-9", "3DR2,C0,S16-26,B21-27",
	} {
		law := testkit.Law(rule, 0)
		var last life.Engine
		for seed, side := range []int64{9, 5, 24, 3, 200, 8, 9} {
			soup := life.Soup{Size: life.Size{W: side, H: side}, Seed: int64(seed), Density: 0.3}
			if law.Dimensions() == 3 {
				soup.Size.D = min(side, 12)
			}
			cells := testkit.Must(soup.Cells(life.Space{}, 0))
			recycled := testkit.Must(recycler.StartSoup(law, life.Space{}, soup))
			if seed%2 == 1 {
				recycled = testkit.Must(recycler.StartScan(law, life.Space{}, cells.Bounds(), cells.Scan))
			}
			fresh := testkit.Must(Choice{}.New(life.Setup{Law: law, Cells: cells}))
			generations := int64(20 + seed)
			got, want := make([]life.Tally, generations), make([]life.Tally, generations)
			testkit.Must(recycled.Advance(t.Context(), generations, got))
			testkit.Must(fresh.Advance(t.Context(), generations, want))
			if !slices.Equal(got, want) || !recycled.Snapshot().Equal(fresh.Snapshot()) {
				t.Fatalf("%s, seed %d: got %v, want %v", rule, seed, got, want)
			}
			if scanner, ok := recycled.(stepping.Scanner); ok {
				var b life.Builder
				scanner.Scan(b.AddRows)
				scanned++
				if !testkit.Must(b.Cells()).Equal(fresh.Snapshot()) {
					t.Fatalf("%s, seed %d: the scan is not the snapshot", rule, seed)
				}
			}
			if recycled == last {
				reused++
			}
			last = recycled
		}
	}
	if reused < 36 || scanned < 42 {
		t.Errorf("only %d engines were reused, and %d scanned", reused, scanned)
	}
}

// The soups pass from the box to the same tiles in odd and even generations, or never, or are too long for the box.
func TestSoupsOfEveryLengthLeaveTheBoxUnchanged(t *testing.T) {
	t.Parallel()
	var recycler Recycler
	for _, rule := range []string{"3D2,3/3", "3D1,2/1F", "5766"} {
		law := testkit.Law(rule, 3)
		for seed := range int64(27) {
			sides := [3]int64{3, 4, 3}
			sides[seed%3] = 23 + seed/3
			soup := life.Soup{Size: life.Size{W: sides[0], H: sides[1], D: sides[2]}, Seed: seed, Density: 0.4}
			setup := life.Setup{Law: law, Cells: testkit.Must(soup.Cells(life.Space{}, 0))}
			recycled := testkit.Must(recycler.StartSoup(law, life.Space{}, soup))
			reference := testkit.Must(Choice{Name: "reference"}.New(setup))
			for range 2 {
				got := testkit.Must(recycled.Advance(t.Context(), 3, nil))
				want := testkit.Must(reference.Advance(t.Context(), 3, nil))
				if got != want || !recycled.Snapshot().Equal(reference.Snapshot()) {
					t.Fatalf("%s, %s, seed %d: got %v, want %v", rule, soup.Size, seed, got, want)
				}
			}
		}
	}
}

func TestARecyclerOutlivesARefusal(t *testing.T) {
	recycler := Recycler{Choice: Choice{MaxMemory: 64 << 10}}
	soup := func(side int64) life.Soup { return life.Soup{Size: life.Size{W: side, H: side}, Density: 0.5} }
	start := func(side int64) (life.Engine, error) {
		return recycler.StartSoup(testkit.Law("B3/S23", 2), life.Space{}, soup(side))
	}
	testkit.Must(start(8))
	// This one's cells fit, and its tiles do not.
	if _, err := start(500); !errors.Is(err, life.ErrMemory) {
		t.Errorf("got %v", err)
	}
	if !testkit.Must(start(9)).Snapshot().Equal(testkit.Must(soup(9).Cells(life.Space{}, 0))) {
		t.Error("the next start has other cells")
	}
}
