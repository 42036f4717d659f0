package dense

import (
	"context"
	"fmt"
	"runtime"

	"lifelab/internal/pool"
	"lifelab/internal/stepping"
	"lifelab/life"
)

type engine struct {
	layout
	generation, population int64

	// now and next are grids of the cells in state 1.
	now, next []byte
	// states is a grid for each layer of the state, or nil if there are only two states.
	states    []byte
	layers    int
	lastState []byte
	// masks are for the slices that the last slab reaches, and for the rest.
	masks [2][]byte

	kernels *kernelSet
	decide  decider
	age     ageKernel

	division
	workers  []worker
	counting bool
}

// A division says how a generation is shared out: in tasks of some slices each, among threads.
type division struct{ taskSlices, threads int }

const (
	// taskBytes is enough work to outweigh taking a task, and little enough to stay in cache.
	taskBytes = 16 << 10
	// threadBytes is the least work in a generation that pays for another thread.
	threadBytes = 32 << 10
)

func divide(l layout, options life.Options) division {
	threads := min(options.Threads, runtime.GOMAXPROCS(0), l.slices, l.slices*l.slice/threadBytes)
	return division{taskSlices: max(taskBytes/l.slice, 1), threads: max(threads, 1)}
}

// New returns an engine for a bounded world that has so many dimensions.
func New(dimensions int, state life.State, options life.Options) (life.Engine, error) {
	if err := state.Validate(); err != nil {
		return nil, err
	}
	switch {
	case !state.World.Bounded():
		return nil, fmt.Errorf("the dense engine needs a bounded world")
	case state.Rule.Dimensions() != dimensions:
		return nil, fmt.Errorf("rule %s is %dD, but this engine is %dD", state.Rule, state.Rule.Dimensions(), dimensions)
	}
	if err := checkMemory(state, options); err != nil {
		return nil, err
	}
	l := newLayout(state.World)
	return newEngine(state, l, chooseKernels(options), divide(l, options)), nil
}

func newEngine(state life.State, l layout, kernels *kernelSet, d division) *engine {
	e := &engine{
		layout: l, kernels: kernels, division: d, workers: make([]worker, d.threads),
		generation: state.Generation, population: state.Cells.Population(),
		now: alignedBytes(l.bytes), next: alignedBytes(l.bytes),
	}
	e.decide = e.newDecider(state.Rule)
	chunk := min(chunkBytes, l.slices*l.slice)
	e.masks[0] = l.newMask(0, l.slice+chunk)
	if l.lastSlices < l.slices {
		e.masks[1] = l.newMask(l.lastSlices, l.slice+chunk)
	}
	if state.Rule.States > 2 {
		e.layers = state.Rule.Layers()
		e.age = smallest(kernels.age, e.layers)
		e.states, e.lastState = alignedBytes(e.layers*l.bytes), alignedBytes(e.layers*vectorBytes)
		for i := range e.lastState {
			e.lastState[i] = -byte((state.Rule.States - 1) >> (i / vectorBytes) & 1)
		}
	}
	for i := range e.workers {
		w := &e.workers[i]
		if state.Rule.Neighbourhood == life.Moore3D {
			w.sums = alignedBytes(4 * sumsStride)
		}
		if e.states != nil {
			w.was, w.is = alignedBytes(chunk), alignedBytes(chunk)
		}
	}
	e.place(state.Cells)
	return e
}

func (e *engine) layer(k int) []byte { return e.states[k*e.bytes:][:e.bytes] }

func (e *engine) Advance(ctx context.Context, n int64, each []life.Tally) (life.Tally, error) {
	tally := life.Tally{Generation: e.generation, Population: e.population}
	if err := stepping.CheckAdvance(e.generation, n, each); err != nil || n == 0 {
		return tally, err
	}
	var helpers *pool.Pool
	if e.threads > 1 {
		helpers = pool.Start(e.threads)
		defer helpers.Stop()
	}
	err := ctx.Err()
	for i := int64(0); i < n && err == nil; i++ {
		// The last generation must be counted, so cancellation is heard of before that one.
		if i < n-1 {
			err = ctx.Err()
		}
		e.counting = each != nil || i == n-1 || err != nil
		if tally = e.step(helpers); each != nil {
			each[i] = tally
		}
	}
	if each == nil {
		tally.Births, tally.Deaths = 0, 0
	}
	return tally, err
}

// step runs a generation. Its counts hold only if e.counting, and Deaths only if the last were counted too.
func (e *engine) step(helpers *pool.Pool) life.Tally {
	tasks := (e.slices + e.taskSlices - 1) / e.taskSlices
	if helpers != nil {
		helpers.Run(tasks, e.stepTask)
	} else {
		for task := range tasks {
			e.stepTask(0, task)
		}
	}
	e.joinSlabs(e.next)
	e.now, e.next = e.next, e.now
	var population, stayed int64
	for i := range e.workers {
		w := &e.workers[i]
		population, stayed = population+int64(w.population), stayed+int64(w.stayed)
		w.population, w.stayed = 0, 0
	}
	deaths := e.population - stayed
	e.generation, e.population = e.generation+1, population
	return life.Tally{Generation: e.generation, Population: population, Births: population - stayed, Deaths: deaths}
}
