package settle

import (
	"context"

	"lifelab/life"
)

// Settle steps from generation 0, looking when a recorded run would, and returns nil if there is no verdict by the cap.
func (p *Prover) Settle(ctx context.Context, start life.Setup, limit int64) (*Verdict, error) {
	stepper, err := p.Engine.New(start)
	if err != nil {
		return nil, err
	}
	lastLook := start
	past := func(_ context.Context, generation int64) (life.Setup, error) {
		if lastLook.Generation <= generation {
			return lastLook, nil
		}
		return start, nil
	}
	for {
		next := min(NextLook(start.Law, start.Space, lastLook.Generation), limit)
		if _, err := stepper.Advance(ctx, next-lastLook.Generation, nil); err != nil {
			return nil, err
		}
		now := start.At(next, stepper.Snapshot())
		verdict, err := p.Look(ctx, now, past)
		if err != nil || verdict != nil || next == limit {
			return verdict, err
		}
		lastLook = now
	}
}

// SettleAgain is Settle for a run that has been proved settled at some generation. It spares the looks before that,
// so the verdict's ProvedAt may be later.
func (p *Prover) SettleAgain(ctx context.Context, start life.Setup, limit, proved int64) (*Verdict, error) {
	before, err := advance(ctx, p.Engine, start, max(proved-usualDelay, 0))
	if err != nil {
		return nil, err
	}
	now, err := advance(ctx, p.Engine, before, min(NextLook(start.Law, start.Space, proved-1), limit)-before.Generation)
	if err != nil {
		return nil, err
	}
	h := history{ctx, p.Engine, func(context.Context, int64) (life.Setup, error) { return start, nil }}
	verdict, err := p.look(h.knowing([]life.Setup{before}), now, 0, before.Generation)
	if verdict != nil || err != nil {
		return verdict, err
	}
	return p.Settle(ctx, start, limit)
}
