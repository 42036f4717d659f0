package bytewise

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
)

func TestSamplesUseEveryKernel(t *testing.T) {
	kernels, unused := portableKernels, map[string]bool{}
	var watch func(name string, v reflect.Value)
	watch = func(name string, v reflect.Value) {
		switch {
		case v.Kind() == reflect.Array:
			for i := range v.Len() {
				watch(fmt.Sprintf("%s[%d]", name, i), v.Index(i))
			}
		case v.Kind() == reflect.Struct:
			for field, v := range v.Fields() {
				watch(field.Name, reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem())
			}
		case !v.IsNil():
			kernel := reflect.ValueOf(v.Interface())
			unused[name] = true
			v.Set(reflect.MakeFunc(v.Type(), func(arguments []reflect.Value) []reflect.Value {
				delete(unused, name)
				return kernel.Call(arguments)
			}))
		}
	}
	watch("", reflect.ValueOf(&kernels).Elem())
	for i, e := range testkit.Must(samples(&kernels)) {
		tally := testkit.Must(e.Advance(t.Context(), 2, make([]life.Tally, 2)))
		if tally.Births == 0 || tally.Deaths == 0 || e.Snapshot().Population() == 0 {
			t.Errorf("little happens under %.30s: %+v", sampleRules()[i], tally)
		}
	}
	if len(unused) > 0 {
		t.Errorf("no sample uses %v", unused)
	}
}

// terms is the number of cells that a rule's filter reads for each total.
func terms(rule string) (n int) {
	for _, b := range newRule(testkit.Law(rule, 0), life.Space{}).decider.(sumDecider)[0].batches {
		n += len(b.plus) + len(b.minus)
	}
	return n
}

func TestOrderlyShapesHaveFewTermsAtAnyRange(t *testing.T) {
	for rule, most := range map[string]int{
		"R2,C0,S,B1": 2, "R40,C0,S,B1": 4, "R200,C0,S,B1": 4, "3DR2,C0,S,B1": 4, "3DR20,C0,S,B1": 8,
		"R100,C0,S,B1,NN": 24, "R100,C0,S,B1,NH": 24, "R100,C0,S,B1,N+": 24,
		"R100,C0,S,B1,N*": 80, "R50,C0,S,B1,NG": 24, "R10,C0,S,B1,NC": 42,
	} {
		if got := terms(rule); got > most {
			t.Errorf("%s has %d terms, want at most %d", rule, got, most)
		}
	}
}

func heapBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestABoundedWorldTakesFewBytesACell(t *testing.T) {
	square, cube := life.Size{W: 1024, H: 1024}, life.Size{W: 100, H: 100, D: 100}
	for rule, size := range map[string]life.Size{
		"B2-a/S12": square, "R5,C256,S33-57,B34-45": square, "R100,C0,S1-9000,B1-9000": square,
		"3DR4,C0,S101-141,B102-133": cube, "3DR10,C0,S1-3000,B1-3000": cube,
		"3DR3,C0,S37-60,B36-45": {W: 1000, H: 1000, D: 1},
	} {
		start, limit := soupIn(testkit.Law(rule, size.Dimensions()), size, "wrap", 0.3), 8*size.Volume()
		before := heapBytes()
		e := testkit.Must(New(start, life.Options{Threads: 2, MaxMemory: limit}))
		testkit.Must(e.Advance(t.Context(), 2, nil))
		used := heapBytes() - before
		if counted := e.(*engine).spent; used > limit || used > counted+counted/8 {
			t.Errorf("%s takes %d bytes, and counts %d", rule, used, counted)
		}
		if _, err := New(start, life.Options{MaxMemory: limit / 4}); !errors.Is(err, life.ErrMemory) {
			t.Errorf("%s in a quarter of that gave %v", rule, err)
		}
	}
}

func TestOnlyWhatChangesIsPaidFor(t *testing.T) {
	const far, generations = 1_000_000_000, 4000
	var b life.Builder
	for _, corner := range []life.Point{{X: -far}, {X: far, Y: far}} {
		for _, p := range []life.Point{{X: 1}, {X: 2, Y: 1}, {Y: 2}, {X: 1, Y: 2}, {X: 2, Y: 2}} {
			b.Set(corner.Add(p), 1)
		}
	}
	for x := range int64(100) {
		b.SetRun(life.Point{X: 40 * x}, 3, 1)
	}
	cells := testkit.Must(b.Cells())
	vast := testkit.Must(life.NewSpace(life.Size{W: 1 << 40, H: 1 << 40}, "klein"))
	for _, space := range []life.Space{{}, vast} {
		start := life.Setup{Law: testkit.Law("B3/S23", 2), Space: space, Cells: cells}
		e := testkit.Must(New(start, life.Options{MaxMemory: 2 << 20})).(*engine)
		tally := testkit.Must(e.Advance(t.Context(), generations, make([]life.Tally, generations)))
		want := life.Tally{Generation: generations, Population: 310, Births: 204, Deaths: 204}
		if tally != want || len(e.stepped) > 8 {
			t.Errorf("%s: two gliders and 100 blinkers gave %+v, and kept %d tiles awake", space, tally, len(e.stepped))
		}
	}
}

func TestVastWorldsThatAreAllAwakeAreRefused(t *testing.T) {
	for _, side := range []int64{1 << 20, life.Limit} {
		torus := life.Torus(life.Size{W: side, H: side})
		start := life.Setup{Law: testkit.Law("B02-a/S", 2), Space: torus}
		if _, err := New(start, life.Options{MaxMemory: 1 << 30}); !errors.Is(err, life.ErrMemory) {
			t.Errorf("a side of %d gave %v", side, err)
		}
	}
}
