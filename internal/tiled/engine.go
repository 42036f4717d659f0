package tiled

import (
	"context"
	"fmt"
	"math/bits"

	"lifelab/internal/stepping"
	"lifelab/life"
)

const (
	// workBetweenLooks is about how many tiles are stepped between looks at the context.
	workBetweenLooks = 1 << 13
	// slabsBetweenLulls, over a tile's depth, is the generations between searches for tiles that can sleep.
	slabsBetweenLulls = 16
)

type engine struct {
	grid
	kernels kernels
	jobs    [2]job // by phase
	threads int

	generation int64
	population int64 // kept up to date only between calls, and while tallying
	phase      int   // that holds the current generation
	untilLull  int
}

// New returns an engine at the given state, which must be unbounded and have so many dimensions.
func New(state life.State, options life.Options, dimensions int) (life.Engine, error) {
	if err := state.Validate(); err != nil {
		return nil, err
	}
	if state.World.Bounded() || state.Rule.Dimensions() != dimensions {
		return nil, fmt.Errorf("this tiled engine runs unbounded %dD worlds, not a %dD one that is %s",
			dimensions, state.Rule.Dimensions(), state.World)
	}
	e := &engine{
		grid:    grid{shape: shapeOf(state.Rule), maxMemory: max(options.MaxMemory, 0)},
		kernels: kernelsFor(state.Rule, options),
		threads: options.Threads,

		generation: state.Generation,
		population: state.Cells.Population(),
	}
	e.untilLull = slabsBetweenLulls / e.depth
	if err := e.load(state.Cells); err != nil {
		return nil, err
	}
	return e, nil
}

func (e *engine) Advance(ctx context.Context, n int64, each []life.Tally) (life.Tally, error) {
	first := e.generation
	err := stepping.CheckAdvance(first, n, each)
	if err == nil {
		err = e.advance(ctx, first+n, each)
	}
	if e.generation > first {
		if each != nil {
			return each[e.generation-first-1], err
		}
		e.population = e.recount()
	}
	return life.Tally{Generation: e.generation, Population: e.population}, err
}

func (e *engine) advance(ctx context.Context, end int64, each []life.Tally) error {
	var crew crew
	defer crew.dismiss()
	for credit := 0; e.generation < end; credit -= len(e.active) + 1 {
		if credit <= 0 {
			if err := ctx.Err(); err != nil {
				return err
			}
			credit = workBetweenLooks
		}
		if len(e.missing) > 0 {
			if err := e.makeMissing(); err != nil {
				return err
			}
		}
		if len(e.active) == 0 && each == nil {
			e.generation += (end - e.generation - 1) &^ 1 // nothing will ever differ from two generations before
		}
		j := &e.jobs[e.phase&1]
		if len(j.reports) != len(e.places) {
			e.prepare()
		}
		asleep := &e.phases[e.phase&1].asleep
		j.tiles, j.alarms, j.counting, j.population, j.births = e.active, j.alarms[:0], 0, asleep.population, asleep.births
		if each != nil || e.untilLull <= 2 { // a tile takes its counts for both phases to sleep with it
			j.counting = 1
		}
		if e.threads > 1 && len(j.tiles)*e.depth >= slabsToShare {
			crew.run(e, j)
		} else {
			e.run(j)
		}
		if e.nearLimit {
			if _, err := e.cells(1-e.phase, e.active); err != nil {
				return err
			}
		}

		if e.untilLull--; e.untilLull == 0 {
			e.lull(e.phase)
			e.untilLull = slabsBetweenLulls / e.depth
		}
		for _, tile := range j.alarms {
			e.alarm(e.phase, tile, j.reports[tile].changes)
		}
		e.phase ^= 1
		e.generation++
		if each != nil {
			each[0] = life.Tally{Generation: e.generation, Population: j.population, Births: j.births, Deaths: e.population + j.births - j.population}
			e.population, each = j.population, each[1:]
		}
	}
	return nil
}

// recount returns the population after a step that may not have counted it.
func (e *engine) recount() int64 {
	population := e.phases[1-e.phase].asleep.population
	for _, tile := range e.active {
		for z := range e.depth {
			for _, word := range e.occupied(e.phase, tile, z) {
				population += int64(bits.OnesCount64(word))
			}
		}
	}
	return population
}

func (e *engine) Snapshot() *life.Cells {
	cells, _ := e.cells(e.phase, e.index) // step keeps every cell within the limits
	return cells
}
