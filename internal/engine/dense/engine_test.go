package dense

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
)

func TestCancellationLeavesTheEngineIntact(t *testing.T) {
	start := soupState("B3/S23", life.Size{W: 70, H: 70})
	want := make([]life.Tally, 20)
	whole := testkit.Must(New(start, life.Options{}))
	testkit.Must(whole.Advance(t.Context(), 20, want))
	for _, p := range paths(t) {
		for _, each := range [][]life.Tally{nil, make([]life.Tally, 20)} {
			e := testkit.Must(p.start(start))
			got, err := e.Advance(testkit.CancelledAfter(t, 5), 20, each)
			if !errors.Is(err, context.Canceled) || got.Generation/int64(p.deepest) > 6 || got.Generation < 5 {
				t.Fatalf("%s: cancelled after 5 passes, it gave %+v, %v", p.name, got, err)
			}
			if got.Population != want[got.Generation-1].Population {
				t.Errorf("%s: stopped at %+v, want %+v", p.name, got, want[got.Generation-1])
			}
			rest := make([]life.Tally, 20-got.Generation)
			testkit.Must(e.Advance(t.Context(), int64(len(rest)), rest))
			if rest[0] != want[got.Generation] || !e.Snapshot().Equal(whole.Snapshot()) {
				t.Errorf("%s: went on to %+v, want %+v, or ended with other cells",
					p.name, rest[0], want[got.Generation])
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	flat, solid := testkit.Law("B3/S23", 2), testkit.Law("B3/S23", 3)
	for _, c := range []struct {
		rule      life.Law
		size      life.Size
		maxMemory int64
		want      string
	}{
		{flat, life.Size{W: -4, H: 4}, 0, "must be from 1"},
		{flat, life.Size{W: 4096, H: 4096}, 1 << 20, "the limit is 1.0 MiB"},
		{flat, life.Size{W: 1, H: 1 << 40}, 1 << 30, "the limit is 1.0 GiB"},
		{flat, life.Size{W: life.Limit, H: 1}, 0, "needs more than"},
		{flat, life.Size{W: 1 << 32, H: 1 << 32}, 0, "needs more than"},
		{solid, life.Size{W: life.Limit, H: life.Limit, D: life.Limit}, 1 << 62, "needs more than"},
	} {
		start := life.Setup{Law: c.rule, Space: life.Torus(c.size)}
		_, err := New(start, life.Options{MaxMemory: c.maxMemory})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.size, err, c.want)
		}
		aboutMemory := c.maxMemory > 0 || c.want == "needs more than"
		if errors.Is(err, life.ErrMemory) != aboutMemory {
			t.Errorf("%s: %v wraps the wrong error", c.size, err)
		}
	}
}

func heapInUse() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// A limit below what the engine and a snapshot really take must be refused, and twice that accepted.
func TestMemoryEstimate(t *testing.T) {
	for _, size := range []life.Size{
		{W: 2000, H: 2000}, {W: 128, H: 128, D: 100}, {W: 500, H: 3, D: 500}, {W: 1, H: 1, D: 3000},
		{W: 3, H: 3, D: 20_000}, {W: 12, H: 12, D: 10_000}, {W: 600, H: 3, D: 2000}, {W: 3, H: 600, D: 2000},
	} {
		start := life.Setup{Law: testkit.Law("B3/S23", size.Dimensions()), Space: life.Torus(size)}
		start.Cells = testkit.Must(life.Soup{Size: size, Density: 0.7}.Cells(start.Space, 0))
		before := heapInUse()
		e := testkit.Must(New(start, life.Options{}))
		snapshot := e.Snapshot()
		used := heapInUse() - before
		runtime.KeepAlive(e)
		runtime.KeepAlive(snapshot)
		if err := checkMemory(start, life.Options{MaxMemory: used * 9 / 10}); err == nil {
			t.Errorf("%s takes %d bytes, but is accepted in a tenth less", size, used)
		}
		var building int64
		if size.D >= 2000 {
			building = 7 << 20 // a packed snapshot takes so much more while it is being made
		}
		if err := checkMemory(start, life.Options{MaxMemory: 2*used + building}); err != nil {
			t.Errorf("%s takes %d bytes, but: %v", size, used, err)
		}
	}
}

func TestThreadsOnlyWhereTheyPay(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for _, c := range []struct {
		size        life.Size
		asked, want int
	}{{square64, 4, 1}, {cube256, 0, 1}, {cube256, 2, 2}, {cube100, 100, 4}, {life.Size{W: 1e7, H: 8}, 4, 1}} {
		start := life.Setup{Space: life.Torus(c.size)}
		if got := usefulPace(start, portableKernels, life.Options{Threads: c.asked}).threads; got != c.want {
			t.Errorf("%s gets %d of %d threads, want %d", c.size, got, c.asked, c.want)
		}
	}
}

func TestDeepPassesOnlyWhereTheyPay(t *testing.T) {
	for size, want := range map[life.Size]int{
		square4k: 1, {W: 512, H: 512, D: 512}: 1, {W: 16384, H: 16384}: deepestPass, {W: 100_000, H: 100_000}: 5,
	} {
		if got := usefulPace(life.Setup{Space: life.Torus(size)}, portableKernels, oneThread).deepest; got != want {
			t.Errorf("%s takes %d generations a pass, want %d", size, got, want)
		}
	}
}

func TestAThinWorldFitsWhicheverWayItLies(t *testing.T) {
	for _, size := range []life.Size{{W: 1e7, H: 3, D: 3}, {W: 3, H: 1e7, D: 3}, {W: 3, H: 3, D: 1e7}} {
		start := life.Setup{Law: testkit.Law("4555", 3), Space: life.Torus(size)}
		if err := checkMemory(start, life.Options{MaxMemory: 1 << 30}); err != nil {
			t.Error(err)
		}
	}
}
