package engine2d

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"lifelab/internal/pattern/format"
	"lifelab/internal/testkit"
	"lifelab/life"
)

var conway = testkit.Law("B3/S23", 2)

const gunRLE = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"

var gun = life.Setup{Law: conway, Cells: testkit.Must(format.Read(strings.NewReader(gunRLE), 0)).Cells}

func fromSoup(size life.Size, density float64, seed int64) life.Setup {
	soup := life.Soup{Size: size, Density: density, Seed: seed}
	return life.Setup{Law: conway, Cells: testkit.Must(soup.Cells(life.Space{}, 0))}
}

// carpet is one row of blocks, doubled each way so many times.
func carpet(level int) *life.Cells {
	square := life.NewLeaf([]life.Layer{{0x3333_3333, 0x3333_3333}})
	for range level {
		square = life.Join([4]*life.Quad{square, square, square, square})
	}
	return testkit.Must(life.FromQuad(square))
}

// The clock decides when auto changes engine, so here it is made to, all through a run.
func TestChangingEngineChangesNothing(t *testing.T) {
	start := fromSoup(life.Size{W: 64, H: 64}, 0.4, 3)
	want := make([]life.Tally, 300)
	tiled := testkit.Must(New(start, life.Options{Name: "tiled"}))
	testkit.Must(tiled.Advance(t.Context(), int64(len(want)), want))

	a, each := testkit.Must(New(start, life.Options{})).(*auto), make([]life.Tally, len(want))
	for done := 0; done < len(want); done += 25 {
		a.handOver(a.state(), nil)
		a.term = 0 // so that the call is interrupted too
		got := testkit.Must(a.Advance(t.Context(), 25, each[done:]))
		if got != want[done+24] {
			t.Fatalf("reached %+v, want %+v", got, want[done+24])
		}
	}
	if !slices.Equal(each, want) || !a.Snapshot().Equal(tiled.Snapshot()) {
		t.Error("the tallies or the cells differ")
	}
}

func TestFirstGuesses(t *testing.T) {
	soup := fromSoup(life.Size{W: 512, H: 512}, 0.5, 1)
	for _, c := range []struct {
		start   life.Setup
		stride  int64
		hashing bool
	}{
		{soup, 1, false}, {soup, 1000, false}, {soup, 1 << 30, true},
		{life.Setup{Law: conway, Cells: carpet(10)}, 1, true},
	} {
		if got := testkit.Must(New(c.start, life.Options{Stride: c.stride})).(*auto).hashing; got != c.hashing {
			t.Errorf("%d cells by %d: HashLife is %t", c.start.Cells.Population(), c.stride, got)
		}
	}
}

// Recording calls with short deadlines, so a trial has to last from one call to the next.
func TestTrialsOutliveTheirContext(t *testing.T) {
	a := testkit.Must(New(gun, life.Options{})).(*auto)
	testkit.Must(a.Advance(t.Context(), 10, nil))
	a.spent = time.Hour // for those generations, which any rival beats
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	a.challenge(ended, 1<<40, 1<<40, false)
	if a.trial == nil || a.hashing {
		t.Fatal("a trial that could not run came to an end")
	}
	a.challenge(t.Context(), 1<<40, 1<<40, false)
	if a.trial != nil || !a.hashing {
		t.Error("the trial did not go on")
	}
}

func TestAutoOutlastsTheTiledEngine(t *testing.T) {
	const limit, generations = 512 << 10, 1_000_000
	tiled := testkit.Must(New(gun, life.Options{Name: "tiled", MaxMemory: limit}))
	if _, err := tiled.Advance(t.Context(), generations, nil); !errors.Is(err, life.ErrMemory) {
		t.Fatalf("the tiled engine gave %v", err)
	}
	engine := testkit.Must(New(gun, life.Options{Name: "auto", MaxMemory: limit}))
	engine.(*auto).term = 1 << 62 // no trials
	tally, err := engine.Advance(t.Context(), generations, nil)
	if err != nil || tally.Population != 166713 {
		t.Errorf("got %+v, %v", tally, err)
	}
}
