package settle

import (
	"context"
	"math"
	"slices"

	"lifelab/life"
)

const (
	// leastLookahead covers the common periods in a world of any size.
	leastLookahead = 8
	// lookaheadShare is how many generations of the run pay for one of looking ahead.
	lookaheadShare = 64
	// lapAllowances is how many allowances may go on following ships round a torus.
	lapAllowances = 64
	// sparseTorus is the largest population in which such ships are sought, in small pieces.
	sparseTorus = 32
)

// cycle returns the period of a bounded state that recurs within what the allowance and its age pay for,
// or within the longest period that its rows suggest. Otherwise it returns 0.
func (p *Prover) cycle(ctx context.Context, now life.Setup, allowance, longest int64) (int64, error) {
	if err := p.room().fitStates(now, statesToLookAhead); err != nil {
		return 0, err
	}
	price := stepPrice(now)
	limit := max(leastLookahead, allowance/price) + now.Generation/lookaheadShare
	lap, err := p.lap(ctx, now)
	if err != nil {
		return 0, err
	}
	if lap <= max(now.Generation, lapAllowances*allowance/price) {
		limit = max(limit, lap)
	}
	again, err := p.recurrence(ctx, now, max(limit, longest))
	return again.period, err
}

// lap guesses the period of a sparse world that ships can go round from its pieces, or returns 0.
func (p *Prover) lap(ctx context.Context, now life.Setup) (int64, error) {
	world := now.Space
	joined := world.Twisted() || world.Wraps(0) || world.Wraps(1) || world.Wraps(2)
	a := p.attempt(ctx, now.Law, world, 0, 0)
	if !joined || now.Cells.Population() > sparseTorus*a.smallPiece || !now.Law.KeepsEmpty() {
		return 0, nil
	}
	flat, err := gather(unwrap(list(now.Cells), world), a.parityOf(world))
	if err != nil || !p.load(a.catalogue, fixed{flat}) {
		return 0, nil // only a guess is lost
	}
	bodies, _ := a.pieces()
	if !a.canGoOn() {
		return 0, a.err
	}
	lap, box := int64(1), world.Box()
	for _, b := range bodies {
		for axis, side := range box.Max.Sub(box.Min).Axes() {
			lap = lcm(lap, product(b.period(), side/gcd(side, b.shift.Axes()[axis])))
		}
	}
	if world.Twisted() {
		return product(lap, 2), nil // a ship comes back from a twist as its mirror image
	}
	return lap, nil
}

// recurrence has no period unless the state recurs within limit generations.
// Tallies and digests suggest it, and comparing cells proves it.
func (p *Prover) recurrence(ctx context.Context, now life.Setup, limit int64) (none recurrence, _ error) {
	echo, err := p.talliesEcho(ctx, now, limit)
	if err != nil || !echo {
		return none, err
	}
	period, err := p.digestsEcho(ctx, now, limit)
	if err != nil || period == 0 || period > limit {
		return none, err
	}
	later, err := advance(ctx, p.Engine, now, period)
	if err != nil {
		return none, err
	}
	shift, same, err := p.recursAs(now, later)
	if !same {
		return none, err
	}
	return recurrence{period, shift}, nil
}

// talliesEcho reports whether the next few tallies come again within limit generations.
// It rules out chaos without a single snapshot.
func (p *Prover) talliesEcho(ctx context.Context, now life.Setup, limit int64) (bool, error) {
	const phrase, longestBatch = 3, 1024
	engine, err := resume(p.Engine, now)
	if err != nil {
		return false, err
	}
	var opening [phrase]life.Tally
	if _, err := engine.Advance(ctx, phrase, opening[:]); err != nil {
		return false, err
	}
	same := func(a, b life.Tally) bool { return a.Population == b.Population && a.Births == b.Births }
	tallies := slices.Clone(opening[:])
	for batch := int64(2); limit > 0; batch = min(2*batch, longestBatch) {
		n := min(batch, limit)
		tallies, limit = slices.Grow(tallies[:phrase], int(n))[:phrase+n], limit-n
		if _, err := engine.Advance(ctx, n, tallies[phrase:]); err != nil {
			return false, err
		}
		for i := range n {
			if slices.EqualFunc(opening[:], tallies[i+1:i+1+phrase], same) {
				return true, nil
			}
		}
		copy(tallies, tallies[n:])
	}
	return false, nil
}

// digestsEcho returns the least distance between equal digests, or 0. It takes baby steps and then
// giant ones, so it needs only about 2√limit snapshots.
func (p *Prover) digestsEcho(ctx context.Context, now life.Setup, limit int64) (int64, error) {
	const longestStride = 1 << 20
	engine, err := resume(p.Engine, now)
	if err != nil {
		return 0, err
	}
	stride := min(int64(math.Sqrt(float64(limit)))+1, longestStride)
	seen := map[life.Digest]int64{}
	for t := int64(0); ; {
		cells, _, err := p.atHome(now.At(0, engine.Snapshot()))
		if err != nil {
			return 0, err
		}
		digest := cells.Digest()
		if before, ok := seen[digest]; ok {
			return t - before, nil
		}
		if t >= limit {
			return 0, nil
		}
		n := int64(1)
		if t < stride {
			seen[digest] = t
		} else {
			n = stride
		}
		if _, err := engine.Advance(ctx, n, nil); err != nil {
			return 0, err
		}
		t += n
	}
}
