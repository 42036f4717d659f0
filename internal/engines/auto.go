package engines

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"time"

	"lifelab/engine2d"
	"lifelab/internal/stepping"
	"lifelab/life"
)

const (
	// longStride is the least at which HashLife is the better first guess.
	longStride = 1 << 16
	// firstTerm is how long the first guess runs before it is challenged.
	firstTerm = 16 * time.Millisecond
	// A trial may take one part in trialTime of the time, and one in trialMemory of the memory.
	trialTime   = 16
	trialMemory = 8
	// bytesPerNanosecond is about how fast an engine can fill memory. It keeps a trial from loading what it has no time to step.
	bytesPerNanosecond = 1
	// leastHashLifeStep is about what one stride costs HashLife on the smallest pattern.
	leastHashLifeStep = 2 * time.Microsecond
	trialTallies      = 256
	// margin is how many times faster the rival must be to take over.
	margin = 1.5
)

// auto runs an unbounded 2D world on the tiled engine or on HashLife. Either can be a thousand times
// the faster, and only trying tells which, so after terms of doubling length the other gets a short trial.
type auto struct {
	life.Engine
	hashing bool // whether that is HashLife
	rule    life.Rule
	options life.Options

	generation int64
	// Since the engine took over:
	since       int64
	spent, term time.Duration
	// rescued is set once one engine has taken over from the other for want of memory.
	rescued bool
	limit   timeLimit
}

func newAuto(state life.State, c Choice) (life.Engine, error) {
	a := &auto{rule: state.Rule, options: c.Options, generation: state.Generation}
	err := a.install(state, c.Stride >= longStride)
	if errors.Is(err, life.ErrMemory) {
		err = a.install(state, !a.hashing)
	}
	if err != nil {
		return nil, err
	}
	return a, nil
}

func newPlane(state life.State, options life.Options, hashing bool) (life.Engine, error) {
	if hashing {
		return engine2d.NewHashLife(state, options)
	}
	return engine2d.NewTiled(state, options)
}

func (a *auto) install(state life.State, hashing bool) (err error) {
	start, options := time.Now(), a.options
	options.MaxMemory -= options.MaxMemory / trialMemory
	a.Engine, err = newPlane(state, options, hashing)
	a.hashing, a.since, a.spent, a.term = hashing, a.generation, 0, max(firstTerm, trialTime*time.Since(start))
	return err
}

func (a *auto) Advance(ctx context.Context, n int64, each []life.Tally) (life.Tally, error) {
	if stepping.CheckAdvance(a.generation, n, each) != nil {
		return a.Engine.Advance(ctx, n, each) // which says why
	}
	first := a.generation
	for {
		done := a.generation - first
		a.limit = timeLimit{ctx, time.Now(), a.term - a.spent}
		tally, err := a.Engine.Advance(&a.limit, n-done, each[min(done, int64(len(each))):])
		a.generation, a.spent = tally.Generation, a.spent+time.Since(a.limit.start)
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

func (a *auto) state() life.State {
	return life.State{Rule: a.rule, Generation: a.generation, Cells: a.Snapshot()}
}

// challenge tries the other engine, in the midst of a stride that is to end at a generation.
func (a *auto) challenge(ctx context.Context, stride, end int64, tallied bool) {
	done, length := float64(a.generation-a.since), a.spent/trialTime
	if tallied {
		stride = min(stride, trialTallies)
		if !a.hashing && float64(a.spent) < done*float64(leastHashLifeStep) {
			a.term = 2 * a.spent
			return
		}
	}
	if left := float64(end - a.generation); a.hashing && !tallied {
		done += left // HashLife shows no progress within a stride, and may be about to finish
	} else {
		// The time still to come justifies a longer trial too.
		length = time.Duration(float64(length) * min(1+left/(done+1), trialTime))
	}
	start, state := time.Now(), a.state()
	if a.trial(&timeLimit{ctx, time.Now(), length}, state, stride, tallied, margin*done/a.spent.Seconds()) {
		a.handOver(state, nil)
		return
	}
	// A trial that overran, as on a large snapshot, puts off the next in proportion.
	a.term = a.spent + time.Duration(float64(a.spent)*max(1, float64(time.Since(start))/float64(length+1)))
}

// trial reports whether the other engine reaches so many generations a second, its making included.
func (a *auto) trial(limit *timeLimit, state life.State, stride int64, tallied bool, toBeat float64) bool {
	options := a.options
	options.MaxMemory = bytesPerNanosecond * limit.length.Nanoseconds()
	if a.options.MaxMemory > 0 {
		options.MaxMemory = min(options.MaxMemory, a.options.MaxMemory/trialMemory+1)
	}
	rival, err := newPlane(state, options, !a.hashing)
	var each []life.Tally
	if tallied {
		each = make([]life.Tally, stride)
	}
	for n := int64(1); err == nil; n += min(n, stride-n) {
		var tally life.Tally
		tally, err = rival.Advance(limit, n, each)
		if float64(tally.Generation-state.Generation) > toBeat*time.Since(limit.start).Seconds() {
			return true
		}
	}
	return false
}

// handOver lets one engine go before it makes the other, so that both are never in memory.
func (a *auto) handOver(state life.State, reason error) {
	if a.Engine = nil; reason != nil {
		runtime.GC()
	}
	if err := a.install(state, !a.hashing); err != nil {
		a.Engine, a.rescued = stalled{state, cmp.Or(reason, err)}, true
	}
}

// stalled stands for an engine that has run out of memory and been let go.
type stalled struct {
	state life.State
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

var errTimeUp = errors.New("the engine's time is up")

// A timeLimit is a context for engines, which ask only its Err. Unlike a deadline it needs no timer.
type timeLimit struct {
	context.Context
	start  time.Time
	length time.Duration
}

func (l *timeLimit) Err() error {
	err := l.Context.Err()
	if err == nil && time.Since(l.start) > l.length {
		return errTimeUp
	}
	return err
}
