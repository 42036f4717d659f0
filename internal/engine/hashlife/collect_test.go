package hashlife

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"lifelab/internal/engine/tiled"
	"lifelab/internal/testkit"
	"lifelab/life"
)

func TestCollectingInsideStridesChangesNothing(t *testing.T) {
	for _, rule := range []string{"B3/S23", "3458/37/4"} {
		for _, stride := range []int64{1, 37, 1024} {
			t.Run(fmt.Sprint(rule, " by ", stride), func(t *testing.T) {
				soup := life.Soup{Size: life.Size{W: 150, H: 150}, Density: 0.5, Seed: 1}
				start := life.Setup{Law: testkit.Law(rule, 2), Cells: testkit.Must(soup.Cells(life.Space{}, 0))}
				tight := testkit.Must(New(start, life.Options{MaxMemory: int64(start.Law.States()) << 18}))
				other := testkit.Must(tiled.New(start, life.Options{}))
				var each []life.Tally
				if stride == 1 {
					each = make([]life.Tally, 1)
				}
				for range 1024 / stride {
					got := testkit.Must(tight.Advance(t.Context(), stride, each))
					want := testkit.Must(other.Advance(t.Context(), stride, each))
					if got != want {
						t.Fatalf("got %+v, want %+v", got, want)
					}
				}
				if !tight.Snapshot().Equal(other.Snapshot()) {
					t.Error("the cells differ")
				}
				if collections := tight.(*engine).collections; collections < 2 {
					t.Errorf("there were only %d collections", collections)
				}
			})
		}
	}
}

func TestCancellingACollectionLosesNothing(t *testing.T) {
	soup := life.Soup{Size: life.Size{W: 2048, H: 2048}, Density: 0.5, Seed: 1}
	start := life.Setup{Law: testkit.Law("B3/S23", 2), Cells: testkit.Must(soup.Cells(life.Space{}, 0))}
	e := testkit.Must(New(start, life.Options{})).(*engine)
	e.cancelled = func() error { return context.Canceled }
	e.collect(false)
	if !errors.Is(e.err, context.Canceled) || e.collections != 0 {
		t.Fatalf("got %v after %d collections", e.err, e.collections)
	}
	other := testkit.Must(tiled.New(start, life.Options{}))
	got, want := testkit.Must(e.Advance(t.Context(), 2, nil)), testkit.Must(other.Advance(t.Context(), 2, nil))
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestFuturesLastFromCallToCall(t *testing.T) {
	blinker := testkit.Cells(life.Point{}, life.Point{X: 1}, life.Point{X: 2})
	e := testkit.Must(New(life.Setup{Law: testkit.Law("B3/S23", 2), Cells: blinker}, life.Options{})).(*engine)
	testkit.Must(e.Advance(t.Context(), 1_000_000, nil))
	records := e.nodes.used
	testkit.Must(e.Advance(t.Context(), 1_000_000, nil))
	if e.nodes.used != records {
		t.Errorf("the same stride again made %d more records", e.nodes.used-records)
	}
}
