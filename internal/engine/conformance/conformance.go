// Package conformance is the one test suite that holds every engine to the reference engine,
// cell for cell, and to results computed outside the project.
package conformance

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"lifelab/internal/engine/reference"
	"lifelab/internal/testkit"
	"lifelab/life"
)

// A Subject is an engine with its kernel and threads chosen, and the worlds in which it runs every counting rule.
type Subject struct {
	New        Constructor
	Dimensions int
	Bounded    bool
}

type Constructor = func(life.Setup) (life.Engine, error)

// Run tests the subject. Subjects for the same worlds share the reference engine's work.
func Run(t *testing.T, s Subject) {
	t.Run("random", func(t *testing.T) {
		for seed, c := range randomCases(s.Dimensions, s.Bounded) {
			c.check(t, s.New, uint64(seed))
		}
	})
	t.Run("contract", func(t *testing.T) { checkContract(t, s) })
	if s.Bounded {
		t.Run("soups", func(t *testing.T) { SoupRuns(t, s, 1<<40) })
	}
}

// RunLaws tests an engine on those that it admits of random laws of every family, in every kind of space.
func RunLaws(t *testing.T, newEngine Constructor, admits func(life.Setup) bool) {
	checked := 0
	for seed, c := range lawCases() {
		if admits(c.start) {
			c.history().check(t, newEngine, uint64(seed))
			checked++
		}
	}
	if checked == 0 {
		t.Error("no case was admitted")
	}
	checkContract(t, Subject{New: newEngine, Dimensions: 2})
}

// Compare holds one engine to the reference for some generations from one start.
func Compare(t *testing.T, newEngine Constructor, start life.Setup, generations int) {
	t.Helper()
	record(start, generations).check(t, newEngine, 0)
}

// A history is what the reference engine made of a start, by generations run.
type history struct {
	start   life.Setup
	tallies []life.Tally
	cells   []*life.Cells
}

func record(start life.Setup, generations int) history {
	engine := testkit.Must(reference.New(start, life.Options{}))
	h := history{start: start}
	for i := range generations + 1 {
		tally := testkit.Must(engine.Advance(context.Background(), int64(min(i, 1)), make([]life.Tally, 1)))
		h.tallies, h.cells = append(h.tallies, tally), append(h.cells, engine.Snapshot())
	}
	return h
}

// check advances in batches of random length, with and without tallies, and now and then
// resumes from a snapshot. Snapshots are compared last, to show that later steps leave them alone.
func (h history) check(t *testing.T, newEngine Constructor, seed uint64) {
	t.Helper()
	name := fmt.Sprintf("seed %d, %.99s, %s %s", seed, h.start.Law, h.start.Space, h.start.Chance)
	random := rand.New(rand.NewPCG(seed, 1))
	engine, err := newEngine(h.start)
	snapshots := map[int]*life.Cells{}
	for done := 0; err == nil && done < len(h.tallies)-1; {
		snapshots[done] = engine.Snapshot()
		n := min(random.IntN(2+len(h.tallies)/2), len(h.tallies)-1-done)
		var each []life.Tally
		if random.IntN(4) > 0 {
			each = make([]life.Tally, n)
		}
		want := h.tallies[done+n]
		if len(each) == 0 {
			want.Births, want.Deaths = 0, 0
		}
		var got life.Tally
		got, err = engine.Advance(t.Context(), int64(n), each)
		if err != nil {
			break
		}
		for i, tally := range each {
			if tally != h.tallies[done+1+i] {
				t.Fatalf("%s: tallied %+v, want %+v", name, tally, h.tallies[done+1+i])
			}
		}
		if got != want {
			t.Fatalf("%s: advancing by %d reached %+v, want %+v", name, n, got, want)
		}
		done += n
		snapshots[done] = engine.Snapshot()
		if random.IntN(6) == 0 {
			engine, err = newEngine(h.start.At(got.Generation, snapshots[done]))
		}
	}
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	for i, want := range h.cells {
		if got, taken := snapshots[i]; taken && !got.Equal(want) {
			t.Fatalf("%s: after %d generations %s", name, i, difference(got, want))
		}
	}
}

func difference(got, want *life.Cells) string {
	for _, cells := range []*life.Cells{got, want} {
		for p := range cells.All() {
			if got.At(p) != want.At(p) {
				return fmt.Sprintf("the cell at %s is %d, want %d", p, got.At(p), want.At(p))
			}
		}
	}
	return "the cells' trees differ"
}

func checkContract(t *testing.T, s Subject) {
	start := life.Setup{Law: testkit.Law("B/S0", s.Dimensions)}.At(life.Limit-3, testkit.Cells(life.Point{}))
	if s.Bounded {
		start.Space = life.Torus(life.Size{W: 8, H: 8, D: int64(8 * (s.Dimensions - 2))})
	}
	engine := testkit.Must(s.New(start))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	unmoved := life.Tally{Generation: start.Generation, Population: 1}
	tally, err := engine.Advance(cancelled, 2, nil)
	if !errors.Is(err, context.Canceled) || tally != unmoved {
		t.Errorf("a cancelled Advance gave %+v, %v", tally, err)
	}
	tally, err = engine.Advance(t.Context(), 4, nil)
	if !errors.Is(err, life.ErrOverflow) || tally != unmoved {
		t.Errorf("an Advance past the last generation gave %+v, %v", tally, err)
	}
	tally, err = engine.Advance(t.Context(), 3, nil)
	if err != nil || tally.Generation != life.Limit {
		t.Errorf("an Advance to the last generation gave %+v, %v", tally, err)
	}
	var b life.Builder
	b.Set(life.Point{}, 2)
	start.Cells = testkit.Must(b.Cells())
	if _, err := s.New(start); err == nil {
		t.Error("a cell in state 2 was accepted under a two-state rule")
	}
}
