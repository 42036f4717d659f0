package settle

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lifelab/internal/settle/apgcode"
	"lifelab/life"
)

// A Placed is an object where it lies.
type Placed struct {
	Object
	// Corner is the lowest of its cells' box. If it lies across a seam, that is the box which it has when laid flat.
	Corner life.Point
	// Move is where it goes in a period.
	Move life.Point
	// Cells are laid flat, so some may lie beyond a seam.
	Cells []apgcode.Cell

	// phases lie at origin, and the first is that of generation since.
	phases [][]cell
	origin life.Point
	since  int64
}

// Heading spells the move by its axes, as in +x -y or +2x +y. It is empty for what stays in place.
func (p Placed) Heading() string {
	var steps []string
	for axis, cells := range p.Move.Axes() {
		step := fmt.Sprintf("%+d", cells)
		if abs(cells) == 1 {
			step = step[:1]
		}
		if cells != 0 {
			steps = append(steps, step+"xyz"[axis:axis+1])
		}
	}
	return strings.Join(steps, " ")
}

// A Layout is a state taken apart.
type Layout struct {
	Generation int64
	// Objects are in the reading order of their corners.
	Objects []Placed
	// Rest has the cells that are in none.
	Rest *life.Cells
	// Settled says that the state is proved to have. Otherwise each object is only known to recur if left alone.
	Settled bool

	world life.Space
}

// Locate takes any state apart, as far as it can. Of a settled one it finds the objects of the census.
func (p *Prover) Locate(ctx context.Context, now life.Setup) (layout Layout, err error) {
	layout = Layout{Generation: now.Generation, Rest: now.Cells, world: now.Space}
	if !now.Law.KeepsEmpty() || now.Cells.Population() > maxCells || !provable.Covers(now.Cells.Bounds()) {
		return layout, nil
	}
	l := locator{ctx: ctx, parts: map[*orbit][]part{}, plane: newCatalogue(now.Law, life.Space{}, p.room())}
	layout.Settled, err = p.settledBodies(ctx, now, l.place)
	if err == nil && !layout.Settled {
		err = p.loneBodies(ctx, now, l.place)
	}
	if err != nil {
		return Layout{}, err
	}
	var claimed life.Builder
	for i, object := range l.placed {
		object.since = now.Generation
		l.placed[i] = object.in(now.Generation, now.Space)
		l.placed[i].lay(&claimed, now.Space)
	}
	slices.SortStableFunc(l.placed, func(a, b Placed) int { return a.Corner.Compare(b.Corner) })
	layout.Objects = l.placed
	layout.Rest, err = without(now.Cells, &claimed)
	return layout, err
}

// settledBodies hands over those of a state that it can prove settled, as bodies of the unbounded world.
func (p *Prover) settledBodies(ctx context.Context, now life.Setup, take func(model) error) (proved bool, _ error) {
	if now.Space.Bounded() {
		period, err := p.cycle(ctx, now, lastAllowance, 0)
		if err != nil || period == 0 {
			return false, err
		}
		return true, p.cycleBodies(ctx, now, period, take)
	}
	a := p.attempt(ctx, now.Law, now.Space, provenAllowance, now.Generation)
	bodies, ok := a.decompose(fixed{now.Cells})
	if !ok || now.Space.Unbounded() {
		return ok, cmp.Or(a.err, take(bodies))
	}
	for _, b := range bodies {
		free, err := a.freeOfTube(ctx, b.orbit)
		for i := range free {
			free[i].at = free[i].at.Add(b.at)
		}
		if err := cmp.Or(err, take(free)); err != nil {
			return false, err
		}
	}
	return true, nil
}

// loneBodies hands over the parts of a state that recur when alone, and that no edge touches within a period.
func (p *Prover) loneBodies(ctx context.Context, now life.Setup, take func(model) error) error {
	const watched = 4 * quickPeriod
	a := p.attempt(ctx, now.Law, life.Space{}, provenAllowance, now.Generation)
	var bodies model
	var loose []cell
	parity := a.parityOf(now.Space)
	for _, clump := range a.flatClumps(now) {
		clump = appendMoved(clump[:0], clump, parity)
		var shown trial
		if a.err = cmp.Or(a.err, ctx.Err()); int64(len(clump)) <= 4*a.smallPiece && a.err == nil {
			shown, a.err = a.try(ctx, clump, longestLeaver)
		}
		if shown.orbit != nil {
			bodies = append(bodies, body{shown.orbit, a.anchor(clump[0].Point)})
		} else {
			loose = append(loose, clump...)
		}
	}
	if loose != nil {
		bodies, _ = a.watch(bodies, loose, watched)
	}
	for i := range bodies {
		bodies[i].at = bodies[i].at.Sub(parity)
	}
	return cmp.Or(a.err, take(slices.DeleteFunc(bodies, func(b body) bool { return !a.hasRoom(b, now.Space) })))
}

// flatClumps returns the pieces of a state, joined across its seams and laid flat. That is slow for a large one,
// which is all but sure to go right round the world, so it is left out with whatever it reaches.
func (a *attempt) flatClumps(now life.Setup) (clumps [][]cell) {
	field, inland := &a.prover.field, a.inland(now.Space)
	var rim []cell
	var large life.Builder
	field.load(&a.geometry, fixed{now.Cells})
	for seed := range field.seeds() {
		field.take(seed, maxCells)
		switch piece := field.listPiece(nil); {
		case now.Space.Unbounded() || inland.Covers(apgcode.Bounds(piece)):
			clumps = append(clumps, piece)
		case int64(len(piece)) <= 16*a.smallPiece:
			rim = append(rim, piece...)
		default:
			Placed{Cells: piece}.lay(&large, now.Space)
		}
	}
	leftOut, err := large.Cells()
	a.err = cmp.Or(a.err, err)
	reached := func(clump []cell) bool { return near(clump, leftOut, now.Space, a.reach) }
	return append(clumps, slices.DeleteFunc(a.clumps(rim, nil, now.Space), reached)...)
}

// hasRoom reports whether a body's next period lies in a world, and out of its own reach round it.
func (g *geometry) hasRoom(b body, world life.Space) bool {
	var covered life.Box
	for t := range b.period() + 1 {
		cells := b.appendCells(nil, t)
		for _, c := range cells {
			if _, exists := world.Locate(c.Point); !exists {
				return false
			}
		}
		covered = covered.Union(apgcode.Bounds(cells))
	}
	size := world.Size()
	for axis, needed := range covered.Max.Sub(covered.Min).Add(g.reach).Axes() {
		if side := size.Sides()[axis]; side > 0 && needed > side {
			if world.Twisted() || world.Wraps(axis) {
				return false
			}
		}
	}
	return true
}

// A locator gathers the objects of some bodies at time 0.
type locator struct {
	ctx    context.Context
	plane  *catalogue
	parts  map[*orbit][]part
	placed []Placed
}

func (l *locator) place(bodies model) (err error) {
	for _, b := range bodies {
		parts, known := l.parts[b.orbit]
		if !known {
			parts, err = l.plane.objectsOf(l.ctx, b.orbit)
		}
		if err != nil {
			return err
		}
		l.parts[b.orbit] = parts
		for _, each := range parts {
			placed := Placed{Object: *each.Object, Move: each.move, phases: each.phases, origin: b.at}
			l.placed = append(l.placed, placed)
		}
	}
	return nil
}
