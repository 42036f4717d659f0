package engine2d

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"time"

	"lifelab/internal/engine/bytewise"
	"lifelab/internal/engine/hashlife"
	"lifelab/internal/engine/stepping"
	"lifelab/internal/engine/tiled"
	"lifelab/life"
)

const (
	// longStride is the least at which HashLife is the first guess. That errs on its side, as a
	// wrong guess is soon found out: the tiled engine needs no time to warm up in a trial.
	longStride = 1 << 10
	// firstTerm is how long the first guess runs before it is challenged.
	firstTerm = 16 * time.Millisecond
	// A trial may take one part in trialTime of the time, and one in trialMemory of the memory.
	trialTime   = 16
	trialMemory = 8
	// leastHashLifeStep is about what one stride costs HashLife on the smallest pattern.
	leastHashLifeStep = 2 * time.Microsecond
	// margin is how many times faster the rival must be to take over.
	margin = 1.5
)

// auto runs an unbounded 2D world on a tiled engine, of bits or bytes, or on HashLife. Either can be a thousand
// times the faster, and only trying tells which, so after terms of doubling length the other gets a short trial.
type auto struct {
	life.Engine
	hashing bool // whether that is HashLife

	setup life.Setup // without its cells
	// Calls may be shorter than the options' stride, as when a prover looks on the way.
	options life.Options

	generation int64
	// spent is the engine's time since it took over, and term is when it is next challenged.
	spent, term time.Duration
	// Its speed is measured from this generation, when it had spent so much.
	since      int64
	spentUntil time.Duration
	// rescued is set once one engine has taken over from the other for want of memory.
	rescued bool
	trial   *trial // nil unless one is under way
}

func newAuto(state life.Setup, options life.Options) (life.Engine, error) {
	a := &auto{setup: state.At(0, nil), options: options, generation: state.Generation}
	err := a.install(state, options.Stride >= longStride || repetitive(state.Cells))
	if errors.Is(err, life.ErrMemory) {
		err = a.install(state, !a.hashing)
	}
	if err != nil {
		return nil, err
	}
	return a, nil
}

// repetitive reports whether a large pattern is made of a few shared blocks, as macrocell files often are.
func repetitive(cells *life.Cells) bool {
	const large, repeats = 1 << 16, 16
	if cells.Population() < large {
		return false
	}
	seen, distinct := map[*life.Quad]bool{}, int64(0)
	cells.Walk(life.Everywhere(), func(_ life.Point, square *life.Quad) bool {
		if seen[square] {
			return false
		}
		seen[square] = true
		if square.Level() == life.BlockLevel {
			distinct += square.Population()
		}
		return true
	})
	return distinct < cells.Population()/repeats
}

func construct(state life.Setup, options life.Options, hashing bool) (life.Engine, error) {
	switch {
	case hashing:
		return hashlife.New(state, options)
	case tiled.Admits(state):
		return tiled.New(state, options)
	}
	return bytewise.New(state, options)
}

func (a *auto) install(state life.Setup, hashing bool) (err error) {
	start, options := time.Now(), a.options
	options.MaxMemory -= options.MaxMemory / trialMemory
	a.Engine, err = construct(state, options, hashing)
	a.hashing, a.spent, a.term = hashing, 0, max(firstTerm, trialTime*time.Since(start))
	a.since, a.spentUntil = a.generation, 0
	return err
}

func (a *auto) Advance(ctx context.Context, n int64, each []life.Tally) (life.Tally, error) {
	if stepping.CheckAdvance(a.generation, n, each) != nil {
		return a.Engine.Advance(ctx, n, each) // which says why
	}
	first := a.generation
	for {
		done, start := a.generation-first, time.Now()
		tally, err := advanceFor(ctx, a.term-a.spent, a.Engine, n-done, each[min(done, int64(len(each))):])
		a.generation, a.spent = tally.Generation, a.spent+time.Since(start)
		switch {
		case errors.Is(err, errTimeUp):
			a.challenge(ctx, n, first+n, each != nil)
		case errors.Is(err, life.ErrMemory) && !a.rescued:
			a.rescued = true
			a.handOver(a.state(), err)
		case each != nil && a.generation > first:
			return each[a.generation-first-1], err
		default:
			return tally, err
		}
	}
}

func (a *auto) state() life.Setup {
	return a.setup.At(a.generation, a.Snapshot())
}

// challenge starts or continues a trial of the other engine, in the midst of a stride that is to end at a generation.
func (a *auto) challenge(ctx context.Context, stride, end int64, tallied bool) {
	start := time.Now()
	if a.trial == nil {
		a.trial = a.newTrial(stride, end, tallied)
		if a.trial == nil {
			a.term = 2 * a.spent
			return
		}
	}
	won, over := a.trial.run(ctx)
	a.trial.cost += time.Since(start)
	switch {
	case won:
		a.handOver(a.state(), nil)
	case over:
		// A trial that overran, as on a large snapshot, puts off the next in proportion.
		a.term = a.spent + time.Duration(float64(a.spent)*max(1, float64(a.trial.cost)/float64(a.trial.length+1)))
		a.trial = nil
	default:
		a.term = a.spent + instalment
	}
}

// newTrial returns nil if the other engine has no chance.
func (a *auto) newTrial(stride, end int64, tallied bool) *trial {
	t := &trial{first: a.generation, stride: max(stride, a.options.Stride), next: 1, length: a.spent / trialTime}
	done, left := float64(a.generation-a.since), float64(max(end-a.generation, a.options.Stride))
	taken := a.spent - a.spentUntil
	if done > 0 {
		a.since, a.spentUntil = a.generation, a.spent
	}
	if tallied {
		if !a.hashing && float64(taken) < done*float64(leastHashLifeStep) {
			return nil
		}
		t.stride = min(stride, 256)
		t.each = make([]life.Tally, t.stride)
	}
	switch {
	case tallied: // single generations soon show an engine's pace
	case a.hashing:
		done += left // HashLife shows no progress within a stride, and may be about to finish
	default:
		// The time still to come justifies a longer trial too.
		t.length = time.Duration(float64(t.length) * min(1+left/(done+1), trialTime))
	}
	t.toBeat = margin * done / taken.Seconds()

	// An engine fills about a byte a nanosecond. This keeps it from loading what it has no time to step.
	options := a.options
	options.MaxMemory = t.length.Nanoseconds() + 1
	if a.options.MaxMemory > 0 {
		options.MaxMemory = min(options.MaxMemory, a.options.MaxMemory/trialMemory+1)
	}
	state := a.state()
	start := time.Now()
	t.rival, t.err = construct(state, options, !a.hashing)
	t.spent = time.Since(start)
	return t
}

// handOver lets one engine go before it makes the other, so that both are never in memory.
func (a *auto) handOver(state life.Setup, reason error) {
	a.Engine, a.trial = nil, nil
	if reason != nil {
		runtime.GC()
	}
	if err := a.install(state, !a.hashing); err != nil {
		a.Engine, a.rescued = stalled{state, cmp.Or(reason, err)}, true
	}
}

// stalled stands for an engine that has run out of memory and been let go.
type stalled struct {
	state life.Setup
	err   error
}

func (s stalled) Snapshot() *life.Cells { return s.state.Cells }

func (s stalled) Advance(_ context.Context, n int64, each []life.Tally) (life.Tally, error) {
	err := stepping.CheckAdvance(s.state.Generation, n, each)
	if err == nil && n > 0 {
		err = s.err
	}
	return life.Tally{Generation: s.state.Generation, Population: s.state.Cells.Population()}, err
}
