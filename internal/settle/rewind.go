package settle

import (
	"context"
	"math"
	"slices"

	"lifelab/internal/engine"
	"lifelab/life"
)

// A history reaches any generation of a run.
type history struct {
	ctx    context.Context
	engine engine.Choice
	past   Past
}

const (
	// shortReplay is a number of generations that is quicker to step than to ask the past about.
	shortReplay = 64
	// usualDelay is longer than a search mostly takes to prove that a soup has settled.
	usualDelay = 128
)

// advance returns the state so many generations later.
func advance(ctx context.Context, choice engine.Choice, s life.Setup, n int64) (life.Setup, error) {
	if n == 0 {
		return s, nil
	}
	engine, err := resume(choice, s)
	if err != nil {
		return s, err
	}
	if _, err := engine.Advance(ctx, n, nil); err != nil {
		return s, err
	}
	s.Generation, s.Cells = s.Generation+n, engine.Snapshot()
	return s, nil
}

// resume counts generations from 0 unless draws depend on them, so that it can look ahead even from the last one
// that a run may have.
func resume(choice engine.Choice, s life.Setup) (life.Engine, error) {
	if s.Chance.None() {
		s.Generation = 0
	}
	return choice.New(s)
}

// at returns the state at a generation, from the past or from a known earlier one, which may be nil.
func (h history) at(generation int64, known *life.Setup) (life.Setup, error) {
	if known == nil || generation-known.Generation > shortReplay {
		stored, err := h.past(h.ctx, generation)
		if err != nil {
			return stored, err
		}
		if known == nil || stored.Generation > known.Generation {
			known = &stored
		}
	}
	return advance(h.ctx, h.engine, *known, generation-known.Generation)
}

// earliest returns the first state from a generation on that is settled, as the state last is and
// all are after any that is. It tests whether that is just after guess or soon after, and then bisects.
func (h history) earliest(
	from, guess int64, last life.Setup, settled func(life.Setup) (bool, error),
) (life.Setup, error) {
	var before *life.Setup
	for from < last.Generation {
		generation := from + (last.Generation-from-1)/2
		if from <= guess+1 && guess < last.Generation {
			generation = max(guess, from)
		} else if from == guess+2 {
			generation = min(generation, guess+usualDelay)
		}
		s, err := h.at(generation, before)
		if err != nil {
			return s, err
		}
		is, err := settled(s)
		if err != nil {
			return s, err
		}
		if is {
			last = s
		} else {
			before, from = &s, s.Generation+1
		}
	}
	return last, nil
}

// onset returns the first state from which the run follows the model, as it does from now on.
func (h history) onset(c *catalogue, m model, now life.Setup, guess int64) (life.Setup, error) {
	follows := func(s life.Setup) (bool, error) { return m.matches(s.Cells, s.Generation-now.Generation) }
	// A run can match the model, leave it while a ship passes something, and come back. So the model
	// must hold at each encounter since the match; after the last where it does not, bisection is exact.
	for from := int64(0); ; {
		first, err := h.earliest(from, guess, now, follows)
		if err != nil {
			return first, err
		}
		breach, err := h.lastBreach(c, m, now, first.Generation-now.Generation)
		if err != nil || breach == 0 {
			return first, err
		}
		from = now.Generation + breach + 1
	}
}

// lastBreach returns the last time, from since up to 0, at which the bodies overlap, or their
// next cells are not what their cells become. It returns 0 if there is none.
func (h history) lastBreach(c *catalogue, m model, now life.Setup, since int64) (int64, error) {
	var when []int64
	search := encounters{catalogue: c, model: m, since: since, spend: func(int64) bool { return true }}
	search.meet = func(_, _ int32, t int64) bool {
		when = append(when, t)
		return true
	}
	search.run()
	slices.Sort(when)
	for _, t := range slices.Backward(slices.Compact(when)) {
		cells, err := m.cells(t)
		if err != nil || cells.Population() != m.population(t) {
			return t, err
		}
		next, err := advance(h.ctx, h.engine, now.At(0, cells), 1)
		if err != nil {
			return 0, err
		}
		if holds, err := m.matches(next.Cells, t+1); !holds {
			return t, err
		}
	}
	return 0, nil
}

// cycleOnset returns the first state of the cycle that now is on.
func (p *Prover) cycleOnset(h history, now life.Setup, period, guess int64) (life.Setup, error) {
	// The state a period after the last one found off the cycle is a short cut to later ones.
	ahead := life.Setup{Generation: math.MinInt64}
	return h.earliest(0, guess, now, func(s life.Setup) (bool, error) {
		from := s
		if ahead.Generation > s.Generation {
			from = ahead
		}
		later, err := advance(h.ctx, h.engine, from, s.Generation+period-from.Generation)
		if err != nil {
			return false, err
		}
		_, onCycle, err := p.recursAs(s, later)
		if !onCycle {
			ahead = later
		}
		return onCycle, err
	})
}
