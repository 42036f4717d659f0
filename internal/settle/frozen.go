package settle

import (
	"context"
	"slices"

	"lifelab/life"
	"lifelab/rulebook"
)

// extremes are the laws that a cell follows at its luckiest and unluckiest draws, under some law and chance.
type extremes struct {
	law    life.Law
	chance life.Chance
	laws   []life.Law
}

// Frozen reports whether no draw of a state's chance could change a cell.
func (p *Prover) Frozen(ctx context.Context, s life.Setup) (bool, error) {
	if p.extremes.law != s.Law || p.extremes.chance != s.Chance {
		ladder, err := rulebook.Ladder(s.Law, s.Chance.Odds())
		if err != nil {
			return false, err
		}
		p.extremes = extremes{s.Law, s.Chance, slices.Compact([]life.Law{ladder[0].Law, ladder[len(ladder)-1].Law})}
	}
	if s.Chance.Noise() > 0 {
		return false, nil
	}
	return p.keep(ctx, s, p.extremes.laws...)
}

// frozenVerdict is the only one that a run left to chance can have, since a state that comes again need not
// come a third time.
func (p *Prover) frozenVerdict(h history, now life.Setup, guess int64) (*Verdict, error) {
	frozen := func(s life.Setup) (bool, error) { return p.Frozen(h.ctx, s) }
	if is, err := frozen(now); !is {
		return nil, err
	}
	if err := p.room().fitStates(now, statesToRewind); err != nil {
		return nil, err
	}
	first, err := h.earliest(0, guess, now, frozen)
	if err != nil {
		return nil, err
	}
	v := &Verdict{SettledAt: first.Generation, Period: 1, ProvedAt: now.Generation, Cells: first.Cells}
	v.Outcome = outcomeInPlace(first.Cells.Population() == 0, 1)
	return p.counted(v, func() (Contents, error) {
		// Odds of 0 or 1 may hold still what are no objects of the rule itself.
		first.Chance = life.Chance{}
		if still, err := p.keep(h.ctx, first, first.Law); !still {
			return Contents{Uncounted: first.Cells.Population()}, err
		}
		return p.cycleContents(h.ctx, first, 1)
	})
}

// keep reports whether each of some laws, with no chance, leaves a state's cells as they are.
func (p *Prover) keep(ctx context.Context, s life.Setup, laws ...life.Law) (bool, error) {
	for _, law := range laws {
		next, err := advance(ctx, p.Engine, life.Setup{Law: law, Space: s.Space, Cells: s.Cells}, 1)
		if err != nil || !next.Cells.Equal(s.Cells) {
			return false, err
		}
	}
	return true, nil
}
