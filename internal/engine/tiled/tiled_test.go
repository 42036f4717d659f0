package tiled

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"lifelab/internal/engine/conformance"
	"lifelab/internal/engine/simd"
	"lifelab/internal/engine/simd/simdtest"
	"lifelab/internal/testkit"
	"lifelab/life"
)

func TestConformance(t *testing.T) {
	simdtest.Check(t, &menu)
	simdtest.Each(t, &menu, func(t *testing.T, set kernelSet) {
		start := func(s life.Setup) (life.Engine, error) { return set.start(s, life.Options{}) }
		for _, dimensions := range []int{2, 3} {
			t.Run(fmt.Sprintf("%dD", dimensions), func(t *testing.T) {
				conformance.Run(t, conformance.Subject{New: start, Dimensions: dimensions})
			})
		}
		conformance.RunLaws(t, start, Admits)
	})
}

func TestTheCheckAtFirstUseMissesNoUncountedAlarms(t *testing.T) {
	t.Parallel()
	sets := slices.DeleteFunc(menu.Sets(), func(s simd.Set) bool { return s == simd.Portable || !s.Present() })
	if len(sets) == 0 {
		t.Skip("there are only the plain Go kernels")
	}
	sound := menu.For(sets[0])
	silenced := func(pair [2]kernel, phase int) [2]kernel {
		run := pair[phase]
		pair[phase] = func(j *job) {
			if run(j); j.counting == 0 {
				j.alarms = j.alarms[:0]
			}
		}
		return pair
	}
	for phase := range 2 {
		for class := range portableFlat {
			faulty := kernelSet{maps.Clone(sound.steps), sound.decays}
			faulty.steps[class] = silenced(sound.steps[class], phase)
			if menu.Check(faulty) == nil {
				t.Errorf("%s passed without its alarms from phase %d", class, phase)
			}
		}
		faulty := kernelSet{sound.steps, maps.Clone(sound.decays)}
		faulty.decays[1] = silenced(sound.decays[1], phase)
		if menu.Check(faulty) == nil {
			t.Errorf("decay passed without its alarms from phase %d", phase)
		}
	}
}

func soup(rule string, size life.Size) life.Setup {
	cells := testkit.Must(life.Soup{Size: size, Seed: 1, Density: 0.3}.Cells(life.Space{}, 0))
	return life.Setup{Law: testkit.Law(rule, size.Dimensions()), Cells: cells}
}

func started(setup life.Setup, options life.Options) *engine {
	return testkit.Must(New(setup, options)).(*engine)
}

func tallies(t *testing.T, e life.Engine, generations int) []life.Tally {
	each := make([]life.Tally, generations)
	testkit.Must(e.Advance(t.Context(), int64(generations), each))
	return each
}

func conway(cells ...life.Point) life.Setup {
	return life.Setup{Law: testkit.Law("B3/S23", 2), Cells: testkit.Cells(cells...)}
}

func TestBlinkersSleepAndAreStillCounted(t *testing.T) {
	var row []life.Point
	for i := range int64(100) {
		row = append(row, life.Point{X: 5 * i}, life.Point{X: 5*i + 1}, life.Point{X: 5*i + 2})
	}
	e := started(conway(row...), life.Options{})
	for i, got := range tallies(t, e, 4*sheetsBetweenLulls) {
		if want := (life.Tally{Generation: int64(i + 1), Population: 300, Births: 200, Deaths: 200}); got != want {
			t.Fatalf("tallied %+v, want %+v", got, want)
		}
	}
	if len(e.active) != 0 {
		t.Errorf("%d tiles are awake", len(e.active))
	}
}

func TestAGliderReusesTheTilesThatItLeaves(t *testing.T) {
	start := conway(drawnGlider...)
	e := started(start, life.Options{})
	e.mayEscape = false
	testkit.Must(e.Advance(t.Context(), 40_000, nil))
	if !e.Snapshot().Equal(testkit.Must(start.Cells.Translate(life.Point{X: 10_000, Y: 10_000}))) {
		t.Errorf("the glider is at %s", e.Snapshot().Bounds())
	}
	if len(e.places) != fewestTiles {
		t.Errorf("it has room for %d tiles, want %d", len(e.places), fewestTiles)
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	for _, start := range []life.Setup{
		soup("B3/S23", life.Size{W: 1100, H: 1100}), soup("345/2/4", life.Size{W: 1100, H: 1100}),
		soup("B3/S23", life.Size{W: 130, H: 130, D: 64}),
	} {
		alone, together := started(start, life.Options{Threads: 1}), started(start, life.Options{Threads: 5})
		if sheets := len(together.active) * together.depth; sheets < sheetsToShare {
			t.Fatalf("%s: %d sheets are too few to share", start.Law, sheets)
		}
		sameTallies := slices.Equal(tallies(t, alone, 50), tallies(t, together, 50))
		if !sameTallies || !alone.Snapshot().Equal(together.Snapshot()) {
			t.Errorf("%s: five threads differ from one", start.Law)
		}
	}
}

func TestRunningOutOfMemoryStopsAtAWholeGeneration(t *testing.T) {
	start := soup("B2/S", life.Size{W: 16, H: 16})
	limited, free := started(start, life.Options{MaxMemory: 200 << 10}), started(start, life.Options{})
	got, err := limited.Advance(t.Context(), 10_000, nil)
	if !errors.Is(err, life.ErrMemory) || got.Generation == 0 {
		t.Fatalf("it reached %+v, with error %v", got, err)
	}
	want := testkit.Must(free.Advance(t.Context(), got.Generation, nil))
	if got != want {
		t.Errorf("it stopped at %+v, want %+v", got, want)
	}
	if !limited.Snapshot().Equal(free.Snapshot()) {
		t.Error("it stopped with other cells")
	}
}

func TestRestartingIsStartingAfresh(t *testing.T) {
	for _, before := range []life.Size{{W: 100, H: 100}, {W: 800, H: 800}} {
		used, start := started(soup("345/2/4", before), life.Options{}), soup("345/2/4", life.Size{W: 40, H: 30})
		tallies(t, used, 33)
		if err := used.Restart(start); err != nil {
			t.Fatal(err)
		}
		fresh := started(start, life.Options{})
		if !slices.Equal(tallies(t, used, 50), tallies(t, fresh, 50)) || !used.Snapshot().Equal(fresh.Snapshot()) {
			t.Errorf("an engine that had stepped a %s soup differs from a new one", before)
		}
	}
}

func TestOtherSetupsAreRefused(t *testing.T) {
	bounded := conway()
	bounded.Space = life.Torus(life.Size{W: 8, H: 8})
	for _, setup := range []life.Setup{bounded, soup("R2,C0,S5-9,B7-8", life.Size{W: 8, H: 8})} {
		if _, err := New(setup, life.Options{}); err == nil || Admits(setup) {
			t.Errorf("%s was accepted in a world that is %s", setup.Law, setup.Space)
		}
	}
}
