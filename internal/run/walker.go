package run

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"lifelab/db"
	"lifelab/internal/engine/stepping"
	"lifelab/life"
)

const (
	// batchRows bounds the rows in memory, and is about a tenth of a second of writing.
	batchRows = 1 << 17
	// shortestSlice is how often stepping pauses for rows, checkpoints and progress.
	shortestSlice = 100 * time.Millisecond
)

// A walker steps an engine in slices of time, and gathers the rows that a run keeps.
type walker struct {
	engine life.Engine
	plan   db.Plan
	at     life.Tally
	slice  time.Duration
	clock  Clock
	// maxPopulation, unless 0, stops it at the first row that has more.
	maxPopulation int64
	// gauge, unless nil, measures the rows as they are passed.
	gauge *gauge
	avalanches
}

func (l *Lab) newWalker(state life.Setup, plan db.Plan, to int64, g *gauge) (*walker, error) {
	stride := plan.Every
	if plan.PerDecade > 0 {
		stride = to / plan.RowsUpTo(to)
	}
	engine, err := l.newEngineBeside(g, state, max(min(stride, to-state.Generation), 1))
	at := life.Tally{Generation: state.Generation, Population: state.Cells.Population()}
	w := &walker{engine: g.counted(engine), plan: plan, at: at, slice: shortestSlice, clock: l.Clock, gauge: g}
	w.chain = state.Chain
	w.chained, _ = engine.(stepping.Chained)
	return w, err
}

// ended reports whether the walker stands at a row with too many cells, or at the end of its last avalanche.
func (w *walker) ended() bool {
	tooMany := w.maxPopulation > 0 && w.at.Population > w.maxPopulation
	return tooMany && w.plan.LastRow(w.at.Generation) == w.at.Generation || w.at.Generation >= w.chain.End()
}

// advance goes towards stop for one slice, or until rows is a full batch, and appends the rows passed.
func (w *walker) advance(ctx context.Context, stop int64, rows []life.Tally) (_ []life.Tally, err error) {
	timed, cancel := context.WithTimeout(ctx, w.slice)
	defer cancel()
	began := w.at.Generation
	if w.clock.Slice > 0 {
		stop = min(stop, began+w.clock.Slice)
	}
	err = w.gauge.observe(ctx, began, w.engine)
	for err == nil && w.at.Generation < stop && len(rows) < batchRows && !w.ended() {
		rows, err = w.step(timed, min(stop, w.nextPause()), rows)
		w.listen()
		err = cmp.Or(w.gauge.observe(ctx, w.at.Generation, w.engine), err)
	}
	if !errors.Is(err, context.DeadlineExceeded) {
		return rows, err
	}
	// One step of a huge world, or one HashLife leap, can outlast any fixed slice.
	if w.at.Generation == began {
		w.slice *= 2
	} else {
		w.slice = max(shortestSlice, w.slice-w.slice/8)
	}
	return rows, ctx.Err()
}

func (w *walker) step(ctx context.Context, stop int64, rows []life.Tally) (_ []life.Tally, err error) {
	from, have := w.at.Generation, len(rows)
	if w.plan.CountsChanges() {
		n := int(min(stop-from, w.gauge.nextStop(from)-from, int64(batchRows-have)))
		if w.maxPopulation > 0 {
			n = 1
		}
		rows = slices.Grow(rows, n)
		w.at, err = w.engine.Advance(ctx, int64(n), rows[have:have+n])
		return rows[:have+int(w.at.Generation-from)], err
	}
	next := w.plan.NextRow(from)
	w.at, err = w.engine.Advance(ctx, min(stop, next)-from, nil)
	if w.at.Generation == next {
		rows = append(rows, w.at)
	}
	return rows, err
}
