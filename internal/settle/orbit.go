package settle

import (
	"context"
	"slices"

	"lifelab/internal/settle/apgcode"
	"lifelab/life"
)

// An orbit is the life of cells that recur, perhaps moved, when they are alone.
type orbit struct {
	// phases has one period, placed so that the first is anchored at the origin.
	phases   [][]cell
	boxes    []life.Box
	shift    life.Point
	velocity velocity
	// At generation t the cells lie in the hull, moved by ⌊t/velocity.ticks⌋ times velocity.move.
	hull      life.Box
	inventory *inventory // nil until asked for
}

// A velocity is a move in so many generations, in lowest terms.
type velocity struct {
	move  life.Point
	ticks int64
}

func newOrbit(phases [][]cell, shift life.Point) *orbit {
	o := &orbit{phases: phases, shift: shift, boxes: make([]life.Box, len(phases))}
	common := gcd(gcd(shift.X, shift.Y), gcd(shift.Z, o.period()))
	o.velocity.move = life.Point{X: shift.X / common, Y: shift.Y / common, Z: shift.Z / common}
	o.velocity.ticks = o.period() / common
	for t, phase := range phases {
		o.boxes[t] = apgcode.Bounds(phase)
		o.hull = o.hull.Union(o.boxes[t].Moved(times(o.velocity.move, -(int64(t) / o.velocity.ticks))))
	}
	return o
}

func (o *orbit) period() int64 { return int64(len(o.phases)) }

func (o *orbit) moves() bool { return o.shift != life.Point{} }

// A trial is what running a shape alone has shown.
type trial struct {
	// orbit is nil if the shape did not recur.
	orbit *orbit
	// steps is how many generations were run.
	steps int64
	// ended says that running on would show no more, and overgrown that growth was the reason.
	ended, overgrown bool
}

// roomy is where a shape is anchored to run alone: a small one then stays within one block.
var roomy = life.Point{X: 48, Y: 22}

// alone returns an engine for the cells with nothing else about, and how they were moved for it.
// The engine lasts until the next call.
func (c *catalogue) alone(cells []cell) (_ life.Engine, move life.Point, _ error) {
	move = c.anchor(roomy).Sub(c.anchor(cells[0].Point))
	scan := func(visit func(life.Point, int, []uint64)) {
		oneCell := []uint64{1}
		for _, each := range cells {
			for layer := range ones(uint64(each.State)) {
				visit(each.Add(move), layer, oneCell)
			}
		}
	}
	engine, err := c.engines.StartScan(c.law, c.world, apgcode.Bounds(cells).Moved(move), scan)
	return engine, move, err
}

// runAlone steps the cells for up to limit generations, or until they recur.
func (c *catalogue) runAlone(ctx context.Context, cells []cell, limit int64) (trial, error) {
	engine, move, err := c.alone(cells)
	if err != nil {
		return trial{}, err
	}
	recurs, total := c.recurrenceTest(cells), int64(0)
	for t := int64(1); t <= limit; t++ {
		tally, err := engine.Advance(ctx, 1, nil)
		if err != nil {
			return trial{}, err
		}
		total += tally.Population
		overgrown := c.overgrown(len(cells), tally.Population)
		if tally.Population == 0 || overgrown || total > maxCells {
			return trial{steps: t, ended: true, overgrown: overgrown}, nil
		}
		if tally.Population != int64(len(cells)) {
			continue
		}
		c.scratch.load(&c.geometry, engine)
		if far, ok := recurs(&c.scratch); ok {
			o, err := c.recordOrbit(ctx, engine, t, total, far.Sub(move))
			return trial{orbit: o, steps: t, ended: true}, err
		}
	}
	return trial{steps: limit}, nil
}

// recurrenceTest returns a test of whether a field with as many cells is a moved copy of these, and by how much.
func (c *catalogue) recurrenceTest(cells []cell) func(*field) (move life.Point, ok bool) {
	if len(c.images) > 1 {
		// A ship takes long to come back to its place round a tube, but is soon seen to be on its way.
		flat := unwrap(slices.Clone(cells), c.world)
		return func(f *field) (life.Point, bool) {
			again := unwrap(f.list(life.Point{}), c.world)
			move := again[0].Sub(flat[0].Point)
			return move, isMoved(flat, again, move)
		}
	}
	box := apgcode.Bounds(cells)
	return func(f *field) (life.Point, bool) {
		move := f.bounds.Min.Sub(box.Min)
		if f.bounds != box.Moved(move) || c.anchor(move) != move {
			return move, false
		}
		i := 0
		for again := range f.all() {
			if again.Point != cells[i].Add(move) || again.State != cells[i].State {
				return move, false
			}
			i++
		}
		return move, true
	}
}

// recordOrbit follows an engine that has just completed a period, of so many cells in all, through another.
// It returns nil if a lap of a tube would have too many.
func (c *catalogue) recordOrbit(
	ctx context.Context, engine life.Engine, period, cells int64, shift life.Point,
) (*orbit, error) {
	periods := c.periodsInLap(shift)
	if periods > 1 && periods > maxCells/cells {
		return nil, nil
	}
	if err := c.hold(orbitBytes + periods*(cells*orbitCellBytes+period*phaseBytes)); err != nil {
		return nil, err
	}
	phases := make([][]cell, period, period*periods)
	back := times(c.anchor(roomy).Add(shift), -1)
	for t := range phases {
		if t > 0 {
			if _, err := engine.Advance(ctx, 1, nil); err != nil {
				return nil, err
			}
			c.scratch.load(&c.geometry, engine)
		}
		phases[t] = c.scratch.list(back)
		if len(c.images) > 1 {
			wrap(phases[t], c.world)
		}
	}
	for t := period; t < period*periods; t++ {
		phases = append(phases, wrap(appendMoved(nil, phases[t-period], shift), c.world))
	}
	return newOrbit(phases, c.anchor(times(shift, periods))), nil
}

// periodsInLap is how many times a shift must be made to leave cells as far round a tube as they began.
func (g *geometry) periodsInLap(shift life.Point) int64 {
	sideways, side := shift.Sub(g.anchor(shift)), g.round.X+g.round.Y
	if side == 0 {
		return 1
	}
	return side / gcd(side, sideways.X+sideways.Y)
}
