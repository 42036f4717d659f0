package settle

import (
	"slices"

	"lifelab/life"
)

// A geometry is what a law, in a world without end, says about distances and moves.
type geometry struct {
	law life.Law
	// world is unbounded, or a tube.
	world life.Space
	// Along each axis, sight is the farthest that a cell sees, and reach the farthest that two cells
	// can be apart and be seen by a third.
	sight, reach life.Point
	// round is the move once round a tube that wraps, and otherwise zero.
	round life.Point
	// images are the moves that take a position to itself, as far as matters within reach.
	images []life.Point
	// smallPiece is the number of cells that a common object stays below.
	smallPiece int64
	triangular bool
}

func newGeometry(law life.Law, world life.Space) geometry {
	const smallAtRange1, largestSmall = 128, 1 << 16
	g := geometry{law: law, world: world, sight: margin(law, 1), images: []life.Point{{}}, triangular: law.Triangular()}
	for _, p := range law.Offsets() {
		g.sight = life.Point{X: max(g.sight.X, abs(p.X)), Y: max(g.sight.Y, abs(p.Y)), Z: max(g.sight.Z, abs(p.Z))}
	}
	g.reach = times(g.sight, 2)
	g.smallPiece = min(smallAtRange1*g.sight.X*g.sight.Y*max(g.sight.Z, 1), largestSmall)
	if world.Wraps(0) || world.Wraps(1) {
		g.round = life.Point{X: world.Size().W, Y: world.Size().H}
		g.images = append(g.images, g.round, times(g.round, -1))
	}
	return g
}

// anchor returns the move that takes the origin to p, or as near as a move can without changing what cells do.
// A tube allows moves only along its length, and triangles only those with an even x+y.
func (g *geometry) anchor(p life.Point) life.Point {
	switch size := g.world.Size(); {
	case size.W != 0:
		p.X = 0
	case size.H != 0:
		p.Y = 0
	case g.triangular:
		p.X -= (p.X + p.Y) & 1
	}
	return p
}

// parityOf returns the move that makes cells of a bounded world, which counts its triangles from its corner,
// do the same in the unbounded one.
func (g *geometry) parityOf(world life.Space) life.Point {
	if g.triangular && world.Odd(life.Point{}) {
		return life.Point{X: 1}
	}
	return life.Point{}
}

// congruent reports whether b is a copy of a after a move that is allowed, and returns that move.
func (g *geometry) congruent(a, b []cell) (move life.Point, ok bool) {
	if len(a) != len(b) {
		return move, false
	}
	move = g.anchor(b[0].Point).Sub(g.anchor(a[0].Point))
	return move, isMoved(a, b, move)
}

// overgrown reports whether a pattern has grown too much to be worth following.
func (g *geometry) overgrown(from int, to int64) bool { return to > 8*int64(from)+g.smallPiece }

// within reports whether two boxes are within reach, not counting the way round a tube.
// It gathers the signs of the six gaps, as branches on them could not be predicted.
func (g *geometry) within(a, b *life.Box) bool {
	x := (a.Min.X - b.Max.X - g.reach.X) & (b.Min.X - a.Max.X - g.reach.X)
	y := (a.Min.Y - b.Max.Y - g.reach.Y) & (b.Min.Y - a.Max.Y - g.reach.Y)
	return x&y&(a.Min.Z-b.Max.Z-g.reach.Z)&(b.Min.Z-a.Max.Z-g.reach.Z) < 0
}

// inland returns the positions of a world from which no edge is within reach.
func (g *geometry) inland(world life.Space) life.Box { return grown(world.Box(), times(g.reach, -1)) }

// acrossSeam widens a box that comes near a tube's seam to take in its images.
func (g *geometry) acrossSeam(box life.Box) life.Box {
	if len(g.images) == 1 || g.inland(g.world).Covers(box) {
		return box
	}
	return grown(box, g.round)
}

// locate returns the position in the world that p stands for, or p itself if there is none.
func locate(world life.Space, p life.Point) life.Point {
	at, _ := world.Locate(p)
	return at
}

// wrap moves cells into the world, in place.
func wrap(cells []cell, world life.Space) []cell {
	for i, c := range cells {
		cells[i].Point = locate(world, c.Point)
	}
	return sorted(cells)
}

// unwrap lays cells flat, in place, cutting each axis that wraps at its widest gap.
func unwrap(cells []cell, world life.Space) []cell {
	box, along := world.Box(), make([]int64, len(cells))
	for axis, side := range box.Max.Sub(box.Min).Axes() {
		if !world.Wraps(axis) || len(cells) == 0 {
			continue
		}
		for i, c := range cells {
			along[i] = c.Axes()[axis]
		}
		slices.Sort(along)
		cut, widest := along[0], side-(along[len(along)-1]-along[0])
		for i, v := range along[1:] {
			if v-along[i] > widest {
				cut, widest = v, v-along[i]
			}
		}
		for i, c := range cells {
			if v := c.Axes(); v[axis] < cut {
				v[axis] += side
				cells[i].Point = point(v)
			}
		}
	}
	return sorted(cells)
}
