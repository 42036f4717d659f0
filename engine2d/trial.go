package engine2d

import (
	"cmp"
	"context"
	"errors"
	"time"

	"lifelab/life"
)

// instalment is the longest that a trial holds up the run at one go.
const instalment = 100 * time.Millisecond

// A trial times a rival engine on a copy of the world, whose results go unused.
type trial struct {
	rival life.Engine
	err   error // that the rival has failed with
	first int64 // the generation that it was made at
	// Its strides double from 1 up to the caller's.
	next, stride int64
	each         []life.Tally

	toBeat float64 // generations a second
	// The rival may take length, its making included. Cost also has the snapshot that it was made from.
	length, spent, cost time.Duration
}

// run goes on for an instalment, or until the context ends.
func (t *trial) run(ctx context.Context) (won, over bool) {
	start, length := time.Now(), min(instalment, t.length-t.spent)
	for before := t.spent; t.err == nil; t.next += min(t.next, t.stride-t.next) {
		tally, err := advanceFor(ctx, length-time.Since(start), t.rival, t.next, t.each)
		t.spent = before + time.Since(start)
		switch {
		case float64(tally.Generation-t.first) > t.toBeat*t.spent.Seconds():
			return true, true
		case errors.Is(err, errTimeUp) || ctx.Err() != nil:
			return false, t.spent >= t.length
		}
		t.err = err
	}
	return false, true
}

var errTimeUp = errors.New("the engine's time is up")

// advanceFor is Advance, ending with errTimeUp if it takes too long.
func advanceFor(
	ctx context.Context, length time.Duration, e life.Engine, n int64, each []life.Tally,
) (life.Tally, error) {
	limited, cancel := context.WithCancel(ctx)
	defer cancel()
	tally, err := e.Advance(&timeLimit{limited, ctx, cancel, time.Now(), length}, n, each)
	if err != nil && errors.Is(err, limited.Err()) {
		err = cmp.Or(ctx.Err(), errTimeUp)
	}
	return tally, err
}

// A timeLimit is a context that cancels itself when it is asked for Err too late. Engines keep asking,
// whereas a timer might wait for a free core for longer than a whole trial.
type timeLimit struct {
	context.Context
	parent context.Context
	cancel context.CancelFunc
	start  time.Time
	length time.Duration
}

func (l *timeLimit) Err() error {
	if l.parent.Err() != nil || time.Since(l.start) > l.length {
		l.cancel()
	}
	return l.Context.Err()
}
