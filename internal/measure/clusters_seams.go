package measure

import (
	"math/bits"

	"lifelab/internal/pattern/tiling"
	"lifelab/life"
)

// A rim is the part of a world whose cells look across its seams.
type rim struct {
	space life.Space
	// Positions count from the origin.
	origin       life.Point
	world, inner life.Box
	// straight says that cells see one place across each seam, and are seen in turn. Triangles on an odd side are not.
	straight bool
	// period is the side of each axis that wraps.
	period [3]int64
}

func rimOf(s Scene) *rim {
	space, origin := s.Space, s.origin()
	size, box := space.Size(), space.Box().Moved(life.Point{}.Sub(origin))
	r := &rim{space: space, origin: origin, world: box, inner: box}
	r.straight = !space.Twisted() && tiling.Of(s.Law) != tiling.Triangles
	if !r.straight {
		reach := life.Point{X: 2, Y: 1}
		r.inner = life.Box{Min: box.Min.Add(reach), Max: box.Max.Sub(reach)}
		return r
	}
	// Where a seam joins the high end of an axis straight to its low end, looking from the high end is enough.
	for axis, end := range []*int64{&r.inner.Max.X, &r.inner.Max.Y, &r.inner.Max.Z} {
		if space.Wraps(axis) {
			r.period[axis] = size.Sides()[axis]
			*end--
		}
	}
	return r
}

// locate is [life.Space.Locate] for a position next to the world, without its cost where the seams are straight.
func (r *rim) locate(p life.Point) (life.Point, bool) {
	if !r.straight {
		at, found := r.space.Locate(p.Add(r.origin))
		return at.Sub(r.origin), found
	}
	wrap := func(v, from, to, period int64) int64 {
		if v < from {
			return v + period
		} else if v >= to {
			return v - period
		}
		return v
	}
	p.X = wrap(p.X, r.world.Min.X, r.world.Max.X, r.period[0])
	p.Y = wrap(p.Y, r.world.Min.Y, r.world.Max.Y, r.period[1])
	p.Z = wrap(p.Z, r.world.Min.Z, r.world.Max.Z, r.period[2])
	return p, r.world.Contains(p)
}

// joinAcrossSeams joins a brick's cells on the rim to those that they see beyond it.
func (l *labelling) joinAcrossSeams(b *brick, edge *rim) {
	inner, size := edge.inner, life.Size{W: life.BlockSide, H: l.brickHeight(), D: 1 + l.thick}
	if inner.Covers(size.At(b.corner).Intersect(edge.world)) {
		return
	}
	innerColumns := columnsBefore(inner.Max.X, b) &^ columnsBefore(inner.Min.X, b)
	for z := range 1 + l.thick {
		for y := range l.brickHeight() {
			r, row := l.rowOf(b, y, z)
			cells, start := *row, b.corner.Add(life.Point{Y: y, Z: z})
			if inner.Contains(life.Point{X: inner.Min.X, Y: start.Y, Z: start.Z}) {
				cells &^= innerColumns
			}
			for ; cells != 0; cells &= cells - 1 {
				x := bits.TrailingZeros64(cells)
				l.joinBeyond(r.node(x), start.Add(life.Point{X: int64(x)}), edge)
			}
		}
	}
}

// columnsBefore marks a brick's columns that lie to the left of x.
func columnsBefore(x int64, b *brick) uint64 {
	return 1<<(min(max(x, b.corner.X), b.corner.X+life.BlockSide)-b.corner.X) - 1
}

func (l *labelling) joinBeyond(node uint32, p life.Point, edge *rim) {
	for i := range l.touches {
		t := &l.touches[i]
		q := p.Add(t.move)
		if edge.world.Contains(q) || t.from[p.Y&1]>>(p.X&63)&1 == 0 {
			continue
		}
		if at, found := edge.locate(q); found {
			l.joinCell(node, at)
		}
	}
}

// joinCell joins a node to the cell at p, if there is one.
func (l *labelling) joinCell(node uint32, p life.Point) {
	b := l.brickAt(p)
	if b == nil {
		return
	}
	x, y := p.X-b.corner.X, p.Y-b.corner.Y
	if r, row := l.rowOf(b, y, p.Z); *row>>x&1 != 0 {
		l.join(node, r.node(int(x)))
	}
}
