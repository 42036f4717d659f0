package tiled

import (
	"context"
	"fmt"

	"lifelab/internal/stepping"
	"lifelab/life"
)

// workBetweenLooks is about how many tiles are stepped between looks at the context.
const workBetweenLooks = 1 << 13

type engine struct {
	grid
	kernels kernels

	now   life.Tally // without births and deaths
	phase int        // that holds the current generation
	// totals[p] adds up the counts of the last step from phase p, over all tiles.
	totals [2]struct{ population, births int64 }
	// missing lists the places of tiles that the next step needs, and that may not exist yet.
	missing []life.Point
	// fresh is set until the first step. What was loaded did not come from a step, so it may not sleep through the second.
	fresh bool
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
		now:     life.Tally{Generation: state.Generation, Population: state.Cells.Population()},
		fresh:   true,
	}
	if err := e.load(state.Cells); err != nil {
		return nil, err
	}
	return e, nil
}

func (e *engine) Advance(ctx context.Context, n int64, each []life.Tally) (life.Tally, error) {
	reached := e.now
	if err := stepping.CheckAdvance(e.now.Generation, n, each); err != nil {
		return reached, err
	}
	credit := 0
	for done := int64(0); done < n; done++ {
		if credit <= 0 {
			if err := ctx.Err(); err != nil {
				return reached, err
			}
			credit = workBetweenLooks
		}
		awake := len(e.phases[e.phase].queue) + len(e.missing)
		if awake == 0 && each == nil && !e.fresh {
			// Nothing will ever differ from two generations before.
			skipped := (n - done - 1) &^ 1
			done, e.now.Generation = done+skipped, e.now.Generation+skipped
		}
		credit -= awake + 1
		before := e.now.Population
		births, err := e.step()
		if err != nil {
			return reached, err
		}
		if reached = e.now; each != nil {
			reached.Births, reached.Deaths = births, before+births-e.now.Population
			each[done] = reached
		}
	}
	return reached, nil
}

// step runs one generation, or leaves the current one as it is.
func (e *engine) step() (births int64, err error) {
	for last := len(e.missing) - 1; last >= 0; last-- {
		if err := e.wake(e.phase, e.missing[last]); err != nil {
			return 0, err
		}
		e.missing = e.missing[:last]
	}
	from, to := &e.phases[e.phase], &e.phases[1-e.phase]
	e.run(0, len(from.queue))
	if e.nearLimit {
		if _, err := e.cells(1-e.phase, from.queue); err != nil {
			return 0, err
		}
	}
	e.spread(from, to)
	if e.fresh {
		for _, tile := range from.queue {
			to.enqueue(tile)
		}
		e.fresh = false
	}
	from.queue = from.queue[:0]
	total := e.totals[e.phase]
	e.phase = 1 - e.phase
	e.now.Generation++
	e.now.Population = total.population
	return total.births, nil
}

// spread adds the reports to the totals, and queues the tiles that will read what has changed.
func (e *engine) spread(from, to *phase) {
	var population, births int64
	queue, queued, length := to.queue[:cap(to.queue)], to.queued, 0
	reach := reaches[e.phase][:e.corners]
	for i, tile := range from.queue {
		from.queued[tile] = 0
		r, links := e.reports[i], from.links[int(tile)*len(reach):][:len(reach)]
		population += int64(uint16(r)) - int64(uint16(links[0]))
		births += int64(uint16(r>>16)) - int64(links[0]>>16)
		links[0] = tile
		for j, mask := range reach {
			var changed uint8
			if ^uint32(r>>32)&mask != 0 {
				changed = 1
			}
			other := links[j]
			if other == blank && changed != 0 {
				e.missing = append(e.missing, e.places[tile].Add(e.toCorner(e.phase, j)))
			}
			was := queued[other]
			queue[length], queued[other] = other, was|changed
			length += int(changed &^ was)
		}
		links[0] = uint32(r)
	}
	to.queue = queue[:length]
	e.totals[e.phase].population += population
	e.totals[e.phase].births += births
}

func (e *engine) Snapshot() *life.Cells {
	cells, _ := e.cells(e.phase, e.index) // step keeps every cell within the limits
	return cells
}
