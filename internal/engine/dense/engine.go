package dense

import (
	"cmp"
	"context"
	"errors"

	"lifelab/internal/engine/draws"
	"lifelab/internal/engine/pool"
	"lifelab/internal/engine/simd"
	"lifelab/internal/engine/stepping"
	"lifelab/life"
	"lifelab/rulebook"
)

type engine struct {
	layout
	generation, population int64

	// grids are of the cells in state 1, and take turns. Between passes the first is the current one.
	grids [2][]byte
	// masks are for the slices that the last slab reaches, and for the rest.
	masks [2][]byte

	// If cells decay, states is a grid for each layer, and lastState is what age needs.
	layers            int
	states, lastState []byte

	kernels *kernelSet
	// deciders has those of each of the events' laws. All but the first write to otherFates.
	deciders []deciders
	age      ageKernel

	byChance   bool
	events     draws.Events
	otherFates []byte

	pace
	tasks   []span
	workers []worker
	// helpers are there only if there are several workers.
	helpers *pool.Pool
	// bound has the methods that are shared among them, bound once so that a generation allocates nothing.
	bound struct{ sweep, mend, sink, joinPart func(worker, task int) }

	// The pass in hand has depth generations, which are counted from firstCounted on.
	depth, firstCounted int
	// seam is the generation that mend is to run, and joining the grid for joinPart.
	seam    int
	joining []byte
	// scanned is the block that Scan has in hand.
	scanned life.Layer
}

// Admits reports whether a setup has a counting rule and a plain bounded world.
// With chance no cells may decay, and a mere line of cells would waste too many draws on empty slabs.
func Admits(setup life.Setup) bool {
	_, counts := rulebook.AsCounting(setup.Law)
	size := setup.Space.Size()
	suitsChance := setup.Chance.None() || setup.Law.States() == 2 && max(size.H, size.D) > slabs/4
	return counts && setup.Space.Bounded() && setup.Space.Plain() && suitsChance
}

// New returns an engine at a setup that it admits.
func New(setup life.Setup, options life.Options) (life.Engine, error) {
	if err := setup.Validate(); err != nil {
		return nil, err
	}
	if err := checkMemory(setup, options); err != nil {
		return nil, err
	}
	kernels := kernelsFor(setup.Space, options)
	return newEngine(setup, kernels, usefulPace(setup, kernels, options))
}

func newEngine(setup life.Setup, kernels *kernelSet, p pace) (life.Engine, error) {
	events, err := draws.Of(setup)
	if err != nil {
		return nil, err
	}
	rule, _ := rulebook.AsCounting(setup.Law)
	l := newLayout(setup, kernels, p.threads)
	if l.shafts > 0 {
		p.deepest = 1
	}
	e := &engine{
		layout: l, kernels: kernels, pace: p, layers: setup.Law.Layers(),
		byChance: !setup.Chance.None(), events: events,
	}
	e.grids[0], e.grids[1] = l.newGrids()
	// A run may start anywhere in a slice.
	maskBytes := l.slice + min(chunkBytes, l.slices*l.slice)
	e.masks[0] = l.newMask(0, maskBytes)
	if l.lastSlices < l.slices {
		e.masks[1] = l.newMask(l.lastSlices, maskBytes)
	}
	if e.decays() {
		e.age = byNumber(kernels.age, e.layers)
		e.states, e.lastState = simd.Aligned(e.layers*l.bytes), simd.Aligned(e.layers*widestBytes)
		for i := range e.lastState {
			e.lastState[i] = 0xff * byte((rule.States-1)>>(i/widestBytes)&1)
		}
	}
	for _, law := range events.Laws {
		rung, _ := rulebook.AsCounting(law)
		e.deciders = append(e.deciders, e.newDeciders(rung))
	}
	if len(events.Follows) > 0 {
		e.otherFates = simd.Aligned(l.bytes)
	}
	e.tasks = l.divide(p, e.deciders[0].bandSlices)
	for range min(p.threads, cmp.Or(l.shafts, len(e.tasks))) {
		e.workers = append(e.workers, e.newWorker(rule))
	}
	e.helpers = pool.New(len(e.workers))
	e.bound.sweep, e.bound.mend, e.bound.sink, e.bound.joinPart = e.sweep, e.mend, e.sink, e.joinPart
	e.place(setup)
	return e, nil
}

// Restart makes the engine a stepping.Restarter.
func (e *engine) Restart(setup life.Setup) error {
	if e.byChance || !setup.Chance.None() {
		return errors.New("an engine keeps the draws that it was made with")
	}
	clear(e.grids[0])
	clear(e.states)
	e.place(setup)
	return nil
}

func (e *engine) decays() bool { return e.layers > 1 }

// layer returns the grid of bit k of every cell's state.
func (e *engine) layer(k int) []byte {
	if !e.decays() {
		return e.grids[0]
	}
	return e.states[k*e.bytes:][:e.bytes]
}

// Advance hears of cancellation between passes. It can only stop after a generation that was counted,
// so with a nil each it runs one more.
func (e *engine) Advance(ctx context.Context, n int64, each []life.Tally) (life.Tally, error) {
	tally := life.Tally{Generation: e.generation, Population: e.population}
	if err := stepping.CheckAdvance(e.generation, n, each); err != nil {
		return tally, err
	}
	for done, counted := int64(0), true; done < n; {
		depth := min(int64(e.deepest), n-done)
		err := ctx.Err()
		if err != nil && counted {
			return tally, err
		}
		if err != nil {
			depth = 1
		}
		counted = each != nil || done+depth == n || err != nil
		switch {
		case each != nil:
			e.firstCounted = 0
		case counted:
			e.firstCounted = int(depth) - 1
		default:
			e.firstCounted = int(depth)
		}
		e.pass(int(depth))
		for g := range int(depth) {
			tally = e.tally(g)
			if each != nil {
				each[done] = tally
			} else {
				tally.Births, tally.Deaths = 0, 0
			}
			done++
		}
	}
	return tally, nil
}
