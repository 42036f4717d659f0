package settle

import (
	"context"
	"slices"

	"lifelab/internal/engine"
	"lifelab/internal/engine/stepping"
	"lifelab/life"
)

// A Prover looks for verdicts. The zero value is ready to use, by one goroutine, on any runs.
type Prover struct {
	// Engine steps whole states. No answer depends on it. Work that would pass its
	// MaxMemory is an error that wraps [life.ErrMemory].
	Engine engine.Choice
	// Every is the run's spacing of rows, 0 meaning 1. A run that leaps can pay for less looking.
	Every int64
	// Echo, unless nil, has heard the run's rows up to each look. A state that has come before is then always proved.
	Echo *Echo
	// SkipCensus leaves every Census nil, which saves time on large objects.
	SkipCensus bool
	// LargestAsh, unless 0, makes [Prover.Count] pass over any clump that stays in place and has more cells.
	// Taking a large one apart costs far more than proving it.
	LargestAsh int

	catalogue *catalogue
	extremes  extremes
	// These are kept only to reuse their memory.
	field field
	trace trace
	piece []cell
}

func (p *Prover) room() room { return room(max(p.Engine.MaxMemory, 0)) }

// load fills the field, and reports whether anything can be proved of its cells.
func (p *Prover) load(c *catalogue, cells Source) bool {
	if _, direct := cells.(stepping.Scanner); !direct {
		// A snapshot can stand for far more cells than there is memory for.
		cells = fixed{cells.Snapshot()}
		if cells.Snapshot().Population() > maxCells {
			return false
		}
	}
	p.field.load(&c.geometry, cells)
	return p.field.listable()
}

// NextLook returns the first generation above after at which to look. A bounded world is looked at
// whenever the generation has doubled, once it has paid for a snapshot. In an unbounded one settled
// cells cost little to step, so looks wait until it has quadrupled.
func NextLook(_ life.Law, world life.Space, after int64) int64 {
	next, growth := int64(256), int64(4)
	if world.Size().Volume() > 1<<16 {
		next, growth = 512, 2
	} else if world.Bounded() {
		next, growth = 64, 2
	}
	for next <= after && next < life.Limit {
		next *= growth
	}
	return next
}

// Look returns the run's verdict, or nil if it cannot prove that the run has settled by now.
// The answer depends only on the run and the generation.
func (p *Prover) Look(ctx context.Context, now life.Setup, past Past) (*Verdict, error) {
	h := history{ctx, p.Engine, past}
	longest, err := p.longestPeriod(h, now)
	if err != nil {
		return nil, err
	}
	return p.look(h, now, longest, now.Generation/2)
}

// look finds any period of the whole state up to the longest. It is quickest if the run settled just after guess.
func (p *Prover) look(h history, now life.Setup, longest, guess int64) (*Verdict, error) {
	if !now.Chain.None() {
		return nil, nil // each avalanche has its own cycle
	}
	if !now.Chance.None() {
		return p.frozenVerdict(h, now, guess)
	}
	allowance, err := h.allowance(now)
	if err != nil {
		return nil, err
	}
	if now.Space.Bounded() {
		period, err := p.cycle(h.ctx, now, allowance, longest)
		if err != nil || period == 0 {
			return nil, err
		}
		return p.cycleVerdict(h, now, recurrence{period: period}, guess)
	}
	v, err := p.partsVerdict(h, now, allowance, guess)
	if v != nil || err != nil {
		return v, err
	}
	return p.recurVerdict(h, now, longest)
}

// partsVerdict proves a state without bounds by taking it apart.
func (p *Prover) partsVerdict(h history, now life.Setup, allowance, guess int64) (*Verdict, error) {
	// Engines that leap take about as long over a row as over 64 single generations.
	age := min(now.Generation/max(p.Every/64, 1), maxAge)
	outgrown, err := h.outgrown(now, age)
	if err != nil || outgrown {
		return nil, err
	}
	a := p.attempt(h.ctx, now.Law, now.Space, allowance, age)
	m, ok := a.decompose(fixed{now.Cells})
	if !ok {
		return nil, a.err
	}
	return p.modelVerdict(h, now, m, guess)
}

// allowance is the greater for the one look off the schedule, unless the run is plainly exploding.
func (h history) allowance(now life.Setup) (int64, error) {
	if NextLook(now.Law, now.Space, max(now.Generation-1, 0)) == now.Generation {
		return lookAllowance, nil
	}
	exploding, err := h.exploding(now)
	if exploding {
		return explodingAllowance, err
	}
	return lastAllowance, err
}

// exploding reports whether a run without bounds has doubled and grown fast besides, and still is growing.
func (h history) exploding(now life.Setup) (bool, error) {
	const headStart, cellsPerGeneration, lookahead = 16, 2, 4
	population, pace := now.Cells.Population(), cellsPerGeneration*now.Law.Range()
	excess := population - headStart - pace*min(now.Generation, maxAge)
	if excess <= 0 || now.Space.Bounded() || population > maxCells {
		return false, nil
	}
	start, err := h.past(h.ctx, 0)
	if err != nil || excess <= 2*start.Cells.Population() {
		return false, err
	}
	stepper, err := resume(h.engine, now)
	if err != nil {
		return false, err
	}
	soon, err := stepper.Advance(h.ctx, lookahead, nil)
	return soon.Population > population+pace*lookahead, err
}

// outgrown reports whether the cells would take longer to list than the run took to read and make them.
func (h history) outgrown(now life.Setup, age int64) (bool, error) {
	excess := now.Cells.Population() - (1<<14+64*age)*now.Law.Range()
	if excess <= 0 || now.Cells.Population() > maxCells {
		return excess > 0, nil
	}
	start, err := h.past(h.ctx, 0)
	return excess/4 > start.Cells.Population(), err
}

// modelVerdict takes a model that the prover's catalogue has just made.
func (p *Prover) modelVerdict(h history, now life.Setup, m model, guess int64) (*Verdict, error) {
	if err := p.room().fitStates(now, statesToRewind); err != nil {
		return nil, err
	}
	first, err := h.onset(p.catalogue, m, now, guess)
	if err != nil {
		return nil, err
	}
	v := &Verdict{SettledAt: first.Generation, ProvedAt: now.Generation, Cells: first.Cells}
	v.Outcome, v.Period = m.outcome()
	return p.counted(v, func() (Contents, error) {
		return p.catalogue.contentsAt(h.ctx, m, first.Generation-now.Generation)
	})
}

// counted gives a verdict its contents, if they are wanted.
func (p *Prover) counted(v *Verdict, count func() (Contents, error)) (*Verdict, error) {
	found, err := p.contents(count)
	if err != nil {
		return nil, err
	}
	v.Census, v.Uncounted = found.Census, found.Uncounted
	return v, nil
}

func (p *Prover) contents(count func() (Contents, error)) (*Contents, error) {
	if p.SkipCensus {
		return new(Contents), nil
	}
	found, err := count()
	if err != nil {
		return nil, err
	}
	return &found, nil
}

func (p *Prover) cycleVerdict(h history, now life.Setup, again recurrence, guess int64) (*Verdict, error) {
	if err := p.room().fitStates(now, statesToRewind); err != nil {
		return nil, err
	}
	first, err := p.cycleOnset(h, now, again.period, guess)
	if err != nil {
		return nil, err
	}
	v := &Verdict{SettledAt: first.Generation, Period: again.period, ProvedAt: now.Generation, Cells: first.Cells}
	v.Outcome = outcomeInPlace(now.Cells.Population() == 0, again.period)
	if again.shift != (life.Point{}) {
		v.Outcome, v.Period = Escaping, 1
	}
	if now.Space.Bounded() {
		return p.counted(v, func() (Contents, error) { return p.cycleContents(h.ctx, first, again.period) })
	}
	return p.counted(v, func() (Contents, error) { return p.wholeContents(h.ctx, first, again) })
}

// Count returns the contents of a state that it can prove settled, without finding since when, or else nil.
// Patience, from 1, multiplies what it may spend; at 1 it proves only what is plain at a glance.
func (p *Prover) Count(ctx context.Context, now Moment, patience int64) (*Contents, error) {
	allowance := patience * lookAllowance
	if now.Space.Bounded() {
		state := life.Setup{Law: now.Law, Space: now.Space, Generation: now.Generation, Cells: now.Cells.Snapshot()}
		period, err := p.cycle(ctx, state, allowance, 0)
		if err != nil || period == 0 {
			return nil, err
		}
		return p.contents(func() (Contents, error) { return p.cycleContents(ctx, state, period) })
	}
	a := p.attempt(ctx, now.Law, now.Space, allowance, now.Generation)
	a.atAGlance = patience == 1
	m, ok := a.decompose(now.Cells)
	if !ok {
		return nil, a.err
	}
	return p.contents(func() (Contents, error) {
		population, count := m.population(0), newCounter()
		if p.LargestAsh > 0 {
			m = slices.DeleteFunc(m, func(b body) bool { return !b.moves() && len(b.phases[0]) > p.LargestAsh })
		}
		err := a.count(ctx, count, m, 0)
		return count.contents(population), err
	})
}
