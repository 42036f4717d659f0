// Package avalanche steps a [life.Chain] on engines that know nothing of it.
//
// When the next flip is due cannot be told from the cells so far: the first generation of a cycle is known only once it
// has come again. So at each flip a scout runs ahead until the cells recur, beside a twin that lacks the flip, and
// the whole avalanche is known from its start. The chain's own engine then follows.
package avalanche

import (
	"context"

	"lifelab/internal/engine/stepping"
	"lifelab/life"
)

// Shares is how many parts the memory is cut into: for three engines, and for the rasters of two.
const Shares = 5

// An Engine is a [life.Engine] for a setup that has a chain.
type Engine struct {
	life.Engine
	// plain is the setup without its chain or cells.
	plain     life.Setup
	chain     life.Chain
	newEngine func(life.Setup) (life.Engine, error)

	scout, twin track
}

// New is given the means to make an engine for the setup without its chain.
func New(setup life.Setup, newEngine func(life.Setup) (life.Engine, error)) (life.Engine, error) {
	if err := setup.Validate(); err != nil {
		return nil, err
	}
	e := &Engine{plain: setup.At(0, nil), chain: setup.Chain, newEngine: newEngine}
	e.plain.Chain = life.Chain{}
	return e, e.stand(&e.Engine, setup.Generation, setup.Cells)
}

func (e *Engine) stand(engine *life.Engine, generation int64, cells *life.Cells) (err error) {
	setup := e.plain.At(generation, cells)
	if used, reusable := (*engine).(stepping.Restarter); !reusable || used.Restart(setup) != nil {
		*engine, err = e.newEngine(setup)
	}
	return err
}

// Avalanche returns the last to have begun. At generation 0 that is none until the engine has been advanced, if by 0.
func (e *Engine) Avalanche() life.Avalanche { return e.chain.Current }

// Crowded makes the engine a stepping.Reader, if the one that steps it is.
func (e *Engine) Crowded() bool {
	reader, reads := e.Engine.(stepping.Reader)
	return reads && reader.Crowded()
}

func (e *Engine) Read(corner life.Point, layer int, rows []uint64) {
	e.Engine.(stepping.Reader).Read(corner, layer, rows)
}

func (e *Engine) Advance(ctx context.Context, n int64, each []life.Tally) (life.Tally, error) {
	tally, err := e.Engine.Advance(ctx, 0, nil)
	if err == nil {
		err = stepping.CheckAdvance(tally.Generation, n, each)
	}
	if err == nil && e.chain.Current.Number == 0 {
		err = e.scoutFirst(ctx)
	}
	for from := tally.Generation; err == nil && tally.Generation < from+n; {
		var rest []life.Tally
		if each != nil {
			rest = each[tally.Generation-from:]
		}
		steps, now := from+n-tally.Generation, e.chain.Current
		if now.Number < e.chain.Avalanches {
			steps = min(steps, now.End()-tally.Generation)
		}
		if steps > 0 {
			tally, err = e.Engine.Advance(ctx, steps, rest)
			continue
		}
		flipped, err := e.flip(ctx)
		if err != nil {
			return tally, err
		}
		tally = life.Tally{Generation: flipped.Generation, Population: flipped.Population}
		if each != nil {
			tally, rest[0] = flipped, flipped
		}
	}
	return tally, err
}

// scoutFirst has only the cells with their flip. Flipping again undoes that, but for a cell that was decaying.
func (e *Engine) scoutFirst(ctx context.Context) error {
	cells, first := e.Snapshot(), life.Avalanche{Number: 1, At: e.chain.Flip.At}
	unflipped, err := cells.Flip(first.At)
	if err == nil {
		err = e.stand(&e.twin.engine, 0, unflipped)
	}
	if err != nil {
		return err
	}
	return e.scoutFrom(ctx, first, cells)
}

// flip takes the step into the next avalanche, or else leaves the engine as it is.
func (e *Engine) flip(ctx context.Context) (life.Tally, error) {
	last, before := e.chain.Current, e.Snapshot()
	if err := e.stand(&e.twin.engine, last.End(), before); err != nil {
		return life.Tally{}, err
	}
	tally, err := e.twin.engine.Advance(ctx, 1, make([]life.Tally, 1))
	if err != nil {
		return tally, err
	}
	next, unflipped := life.Avalanche{Number: last.Number + 1, Generation: tally.Generation}, e.twin.engine.Snapshot()
	next.At, err = e.chain.Flip.Choose(unflipped, e.plain.Space, e.plain.Law.Dimensions(), e.plain.Seed, next.Number)
	if err != nil {
		return tally, err
	}
	cells, err := unflipped.Flip(next.At)
	if err == nil {
		err = e.scoutFrom(ctx, next, cells)
	}
	if err != nil {
		return tally, err
	}
	gain := cells.Population() - tally.Population
	tally.Population += gain
	if before.At(next.At) == 0 {
		tally.Births += gain
	} else {
		tally.Deaths -= gain
	}
	return tally, e.stand(&e.Engine, next.Generation, cells)
}
