package tiled

import (
	"context"
	"fmt"
	"math/bits"

	"lifelab/internal/engine/circuit"
	"lifelab/internal/engine/stepping"
	"lifelab/life"
	"lifelab/rulebook"
)

const (
	// workBetweenLooks is about how many tiles are stepped between looks at the context.
	workBetweenLooks = 1 << 13
	// sheetsBetweenLulls, over a tile's depth, is the generations between searches for tiles that can sleep.
	sheetsBetweenLulls = 16
)

type engine struct {
	grid
	kernels kernels
	// These are by phase. Run writes to no tile but those that its job lists.
	jobs [2]job
	run  [2]kernel
	crew crew

	generation int64
	population int64 // as of the last step that counted
	phase      int   // that holds the current generation
	untilLull  int

	// escaped are the gliders that are in no tile. There are none unless mayEscape is set.
	escaped                []glider
	glidersLead, mayEscape bool
}

// Admits reports whether a setup is unbounded, with a law that counts neighbours or is a table of the 3×3 block.
func Admits(setup life.Setup) bool {
	if _, counts := rulebook.AsCounting(setup.Law); counts {
		return setup.Space.Unbounded()
	}
	_, isBlock := rulebook.AsBlockTable(setup.Law)
	return isBlock && setup.Space.Unbounded()
}

// New returns an engine at a setup that it admits.
func New(setup life.Setup, options life.Options) (life.Engine, error) {
	return menu.Choose(options).start(setup, options)
}

func (set kernelSet) start(setup life.Setup, options life.Options) (life.Engine, error) {
	if err := setup.Validate(); err != nil {
		return nil, err
	}
	rule, isCircuit := circuit.OfLaw(setup.Law)
	if !isCircuit || !setup.Space.Unbounded() {
		return nil, fmt.Errorf("this tiled engine cannot run rule %.60s in a world that is %s", setup.Law, setup.Space)
	}
	e := &engine{
		grid:    grid{shape: shapeOf(rule), maxMemory: max(options.MaxMemory, 0)},
		kernels: kernelsFor(rule),
		crew:    crew{threads: options.Threads},

		glidersLead: glidersLead(setup.Law),
	}
	e.run = [2]kernel{e.wholeStep(set, 0), e.wholeStep(set, 1)}
	if err := e.Restart(setup); err != nil {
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
	switch {
	case e.generation == first:
	case each != nil:
		return each[e.generation-first-1], err
	case err != nil:
		e.population = e.recount()
	}
	return life.Tally{Generation: e.generation, Population: e.population}, err
}

func (e *engine) advance(ctx context.Context, end int64, each []life.Tally) error {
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
		before := e.population
		if err := e.step(each != nil || e.generation == end-1); err != nil {
			return err
		}
		if each != nil {
			births := e.jobs[1-e.phase].births
			deaths := before + births - e.population
			each[0] = life.Tally{Generation: e.generation, Population: e.population, Births: births, Deaths: deaths}
			each = each[1:]
		}
	}
	return nil
}

// step runs one generation, or leaves the current one as it is.
func (e *engine) step(counting bool) error {
	j, asleep := &e.jobs[e.phase&1], &e.phases[e.phase&1].asleep
	if len(j.reports) != len(e.places) {
		e.prepare()
	}
	j.tiles, j.alarms, j.counting = j.tiles[:len(e.active)], j.alarms[:0], 0
	if counting || e.untilLull <= 2 { // a tile takes its counts for both phases to sleep with it
		j.counting, j.population, j.births = 1, asleep.population, asleep.births
	}
	switch run := e.run[e.phase&1]; {
	case len(j.tiles) == 0:
	case e.crew.threads > 1 && e.large():
		e.crew.share(run, j, sheetsInTask/e.depth)
	default:
		run(j)
	}
	if e.nearLimit {
		if err := e.checkLimits(); err != nil {
			return err
		}
	}

	if counting {
		e.population = j.population
	}
	e.phase ^= 1
	e.generation++
	e.untilLull--
	if e.untilLull == 0 {
		e.lull(1 - e.phase)
		e.releaseGliders()
		e.untilLull = sheetsBetweenLulls / e.depth
		if e.large() {
			e.untilLull *= e.crew.patience()
		}
	}
	for _, tile := range j.alarms {
		e.alarm(1-e.phase, tile, j.reports[tile].changes)
	}
	return nil
}

func (e *engine) large() bool { return len(e.active)*e.depth >= sheetsToShare }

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
