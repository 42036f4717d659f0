package settle

import (
	"context"

	"lifelab/life"
)

const (
	// blindWork is the cells, summed over generations, that a look may step in a run that has no Echo.
	blindWork = 1 << 24
	// maxWholeCells is the most cells in all the phases of a state that is known to recur, if they are to be kept.
	maxWholeCells = 2 * maxCells
	// provenAllowance is for taking apart a state that is known to recur, and too large to keep a period of.
	provenAllowance = 64 * lastAllowance
)

// A recurrence is the least period after which a whole state comes again, and how far it has then moved.
type recurrence struct {
	period int64
	shift  life.Point
}

// longestPeriod returns how far to step on from a state to see whether it recurs.
func (p *Prover) longestPeriod(h history, now life.Setup) (int64, error) {
	if p.Echo != nil {
		return p.Echo.lag(), nil
	}
	if now.Space.Bounded() {
		return 0, nil
	}
	outgrown, err := h.outgrown(now, 0)
	if err != nil || outgrown {
		return 0, err
	}
	// Even a few cells cost something to step.
	return min(now.Generation, blindWork/max(now.Cells.Population(), 64)), nil
}

// atHome moves cells to a place that all their moved copies share, and returns where they were.
// Those of a bounded world stay.
func (p *Prover) atHome(s life.Setup) (_ *life.Cells, from life.Point, _ error) {
	if !s.Space.Bounded() {
		from = p.catalogueFor(s.Law, s.Space).anchor(s.Cells.Bounds().Min)
	}
	cells, err := s.Cells.Translate(times(from, -1))
	return cells, from, err
}

// recursAs reports whether a later state is an earlier one, and how far it has moved.
func (p *Prover) recursAs(earlier, later life.Setup) (shift life.Point, same bool, _ error) {
	if earlier.Cells.Population() != later.Cells.Population() {
		return shift, false, nil
	}
	before, from, err := p.atHome(earlier)
	if err != nil {
		return shift, false, err
	}
	after, to, err := p.atHome(later)
	return to.Sub(from), err == nil && before.Equal(after), err
}

// recurVerdict proves a state without bounds by its coming again within limit generations, however large its
// period and however much it swells and shrinks on the way.
func (p *Prover) recurVerdict(h history, now life.Setup, limit int64) (*Verdict, error) {
	if limit == 0 || now.Cells.Population() > maxCells || !provable.Covers(now.Cells.Bounds()) {
		return nil, nil
	}
	if err := p.room().fitStates(now, statesToLookAhead); err != nil {
		return nil, err
	}
	again, err := p.recurrence(h.ctx, now, limit)
	if err != nil || again.period == 0 {
		return nil, err
	}
	return p.cycleVerdict(h, now, again, 0)
}

// wholeOrbit returns that of a state without bounds, or nil if its phases have too many cells to hold.
func (c *catalogue) wholeOrbit(ctx context.Context, cells []cell, again recurrence) (*orbit, error) {
	engine, _, err := c.alone(cells)
	if err != nil {
		return nil, err
	}
	var total int64
	for range again.period {
		tally, err := engine.Advance(ctx, 1, nil)
		if total += tally.Population; err != nil || total > maxWholeCells {
			return nil, err
		}
	}
	c.scratch.load(&c.geometry, engine)
	return c.recordOrbit(ctx, engine, again.period, total, again.shift)
}

// wholeContents counts the objects of a state without bounds that recurs.
func (p *Prover) wholeContents(ctx context.Context, now life.Setup, again recurrence) (Contents, error) {
	a := p.attempt(ctx, now.Law, now.Space, provenAllowance, again.period)
	whole, err := a.wholeOrbit(ctx, list(now.Cells), again)
	if err != nil {
		return Contents{}, err
	}
	if whole != nil {
		return a.contentsAt(ctx, model{{orbit: whole}}, 0)
	}
	if parts, ok := a.decompose(fixed{now.Cells}); ok {
		return a.contentsAt(ctx, parts, 0)
	}
	return newCounter().contents(now.Cells.Population()), a.err
}
