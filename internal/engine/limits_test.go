package engine

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"

	"lifelab/engine2d"
	"lifelab/engine3d"
	"lifelab/internal/testkit"
	"lifelab/life"
)

var planeEngines = []string{"auto", "tiled", "bytewise", "hashlife"}

func within(name string, bytes int64) Choice {
	return Choice{Name: name, MaxMemory: bytes}
}

// carpet is a square of a level, filled with copies of one block.
func carpet(row uint64, level int) *life.Cells {
	var layer life.Layer
	for y := 0; y < life.BlockSide; y += 4 {
		layer[y], layer[y+1] = row, row
	}
	quad := life.NewLeaf([]life.Layer{layer})
	for range level - life.BlockLevel {
		quad = life.Join([4]*life.Quad{quad, quad, quad, quad})
	}
	return testkit.Must(life.FromQuad(quad))
}

// stillLifes makes a carpet of blocks, a quarter of whose cells live.
const stillLifes = 0x3333333333333333

func heapBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestWrongEnginesNameTheRemedy(t *testing.T) {
	torus := fromRLE(gliderRLE)
	torus.Space = life.Torus(life.Size{W: 8, H: 8})
	for _, c := range []struct {
		name   string
		state  life.Setup
		remedy string
	}{
		{"tiled", torus, "--size none"}, {"hashlife", torus, "--size none"}, {"dense", fromRLE(gliderRLE), "--size"},
		{"hashlife", fromDigits("4555", glider3D), "--engine auto"}, {"quick", torus, "auto, reference"},
		{"hashlife", life.Setup{Law: testkit.Law("R2,C0,S2,B3", 2)}, "2D rules of range 1"},
	} {
		if _, err := (Choice{Name: c.name}).New(c.state); err == nil || !strings.Contains(err.Error(), c.remedy) {
			t.Errorf("%s: got %v, want a mention of %s", c.name, err, c.remedy)
		}
	}
}

func TestExplosionsStopIntactWithinTheLimit(t *testing.T) {
	const limit = 3 << 20
	flat := fromSoup("B2/S", life.Size{W: 300, H: 300}, 0.2, 1)
	solid := fromSoup("B3/S23", life.Size{W: 16, H: 16, D: 16}, 0.2, 1)
	decaying := fromSoup("3D2..6/2/20", life.Size{W: 16, H: 16, D: 16}, 0.2, 1)
	for _, c := range []struct {
		name  string
		start life.Setup
	}{
		{"tiled", flat}, {"hashlife", flat}, {"auto", flat}, {"auto", solid}, {"auto", decaying},
		{"bytewise", flat}, {"bytewise", decaying},
	} {
		if testing.Short() && c.start.Law.Dimensions() == 2 {
			continue
		}
		before := heapBytes()
		engine := testkit.Must(within(c.name, limit).New(c.start))
		tally, err := engine.Advance(t.Context(), 1e6, nil)
		if !errors.Is(err, life.ErrMemory) || tally.Generation == 0 {
			t.Fatalf("%s, %s: got %+v, %v", c.name, c.start.Law, tally, err)
		}
		cells := engine.Snapshot()
		used := heapBytes() - before
		if used > limit {
			t.Errorf("%s, %s: the engine and its snapshot take %d bytes", c.name, c.start.Law, used)
		}
		want, population := leap(t, Choice{Name: "tiled"}, c.start, tally.Generation)
		if !cells.Equal(want) || tally.Population != population {
			t.Errorf("%s, %s: the cells are not those of %+v", c.name, c.start.Law, tally)
		}
		runtime.KeepAlive(engine)
	}
}

func TestGlidersRunInConstantMemory(t *testing.T) {
	generations := int64(2_000_000)
	if testing.Short() {
		generations = 40_000
	}
	for i, start := range []life.Setup{fromRLE(gliderRLE), fromDigits("4555", glider3D)} {
		got, _ := leap(t, within("tiled", 256<<10), start, generations)
		move := life.Point{X: generations / 4, Y: generations / 4 * int64(1-2*i)}
		if want := testkit.Must(start.Cells.Translate(move)); !got.Equal(want) {
			t.Errorf("the glider is at %s, want %s", got.Bounds(), want.Bounds())
		}
	}
}

func TestTreesTooLargeToList(t *testing.T) {
	start := life.Setup{Law: conway, Cells: carpet(stillLifes, 30)}
	for _, limit := range []int64{0, 1 << 30} {
		for _, name := range []string{"tiled", "bytewise"} {
			if _, err := within(name, limit).New(start); !errors.Is(err, life.ErrMemory) {
				t.Errorf("the %s engine gave %v", name, err)
			}
		}
	}
	engine, each := testkit.Must(Choice{Stride: 1}.New(start)), make([]life.Tally, 3)
	got, want := testkit.Must(engine.Advance(t.Context(), 3, each)), life.Tally{Generation: 3, Population: 1 << 58}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if !engine.Snapshot().Equal(start.Cells) {
		t.Error("still lifes changed")
	}
}

func TestPopulationsAreNeverWrapped(t *testing.T) {
	// Under this rule a cell becomes a solid square, of side 2g+1 at generation g.
	start := life.Setup{Law: testkit.Law("B12345678/S012345678", 2), Cells: testkit.Cells(life.Point{})}
	const last = (3037000499 - 1) / 2 // from the square root of 2⁶³
	engine := testkit.Must(Choice{Stride: 1 << 40}.New(start))
	got, err := engine.Advance(t.Context(), 1<<40, nil)
	want := life.Tally{Generation: last, Population: (2*last + 1) * (2*last + 1)}
	if !errors.Is(err, life.ErrOverflow) || got != want || engine.Snapshot().Population() != want.Population {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestCoordinatesStopWhereTheReferenceDoes(t *testing.T) {
	const near = life.Limit - 40
	for _, c := range []struct {
		start life.Setup
		at    life.Point
		names []string
	}{
		{fromRLE(gliderRLE), life.Point{X: near}, planeEngines},
		{fromRLE(gliderRLE), life.Point{X: -life.Limit, Y: near}, planeEngines},
		{fromRLE("3o$o$bo!"), life.Point{X: -near, Y: life.Limit - 3}, planeEngines},
		{fromRLE("3o$o$bo!"), life.Point{Y: -near}, planeEngines},
		{fromDigits("4555", glider3D), life.Point{Y: -near, Z: near}, []string{"tiled", "bytewise"}},
		{fromDigits("3D/1F", "000"), life.Point{Z: life.Limit - 9}, []string{"tiled", "bytewise"}},
	} {
		c.start.Cells = testkit.Must(c.start.Cells.Translate(c.at))
		reference := testkit.Must(Choice{Name: "reference"}.New(c.start))
		want, _ := reference.Advance(t.Context(), 1000, nil)
		for _, name := range c.names {
			engine := testkit.Must(Choice{Name: name}.New(c.start))
			for range 2 {
				got, err := engine.Advance(t.Context(), 1000, nil)
				if !errors.Is(err, life.ErrOverflow) || got != want || !engine.Snapshot().Equal(reference.Snapshot()) {
					t.Errorf("%s from %s: got %+v, %v; want %+v", name, c.at, got, err, want)
				}
			}
		}
	}
}

func TestTheLastGenerationIsInReach(t *testing.T) {
	start := fromRLE(gliderRLE)
	got, _ := leap(t, Choice{}, start, life.Limit)
	if !got.Equal(testkit.Must(start.Cells.Translate(life.Point{X: life.Limit / 4, Y: life.Limit / 4}))) {
		t.Errorf("the glider is at %s", got.Bounds())
	}
	start = fromDigits("5766", "000 010 100 110 200 210") // of period 2
	for _, n := range []int64{life.Limit - 1, life.Limit} {
		if got, _ = leap(t, Choice{}, start, n); got.Equal(start.Cells) != (n%2 == 0) {
			t.Errorf("the oscillator is in the wrong phase at %d", n)
		}
	}
}

func TestCancellingInsideAStride(t *testing.T) {
	start := fromSoup("B2/S", life.Size{W: 64, H: 64}, 0.2, 1)
	for _, name := range planeEngines {
		engine := testkit.Must(Choice{Name: name}.New(start))
		tally, err := engine.Advance(testkit.CancelledAfter(t, 20), 1<<50, nil)
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("%s: got %+v, %v", name, tally, err)
		}
		tally = testkit.Must(engine.Advance(t.Context(), 100, nil))
		if want, _ := leap(t, Choice{Name: "tiled"}, start, tally.Generation); !engine.Snapshot().Equal(want) {
			t.Errorf("%s went astray after being cancelled", name)
		}
	}
}

func TestConstructorsRefuseOtherDimensions(t *testing.T) {
	for _, name := range Names {
		_, err := engine2d.New(fromDigits("4555", glider3D), life.Options{Name: name})
		if err == nil || !strings.Contains(err.Error(), "is 3D, but this engine is 2D") {
			t.Errorf("%s in 2D gave %v", name, err)
		}
		_, err = engine3d.New(fromRLE(gliderRLE), life.Options{Name: name})
		if err == nil || !strings.Contains(err.Error(), "is 2D, but this engine is 3D") {
			t.Errorf("%s in 3D gave %v", name, err)
		}
	}
}
