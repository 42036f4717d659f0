package life

import (
	"math"
	"math/bits"
	"slices"

	"lifelab/internal/mersenne"
)

const (
	// BlockLevel is the level of a quadtree's leaves.
	BlockLevel = 6
	// BlockSide is the width and height of a leaf, in cells.
	BlockSide = 1 << BlockLevel

	// A root of this level spans every int64.
	maxLevel = 64
)

// A Layer holds one bit of the state of each cell in a block: bit x of row y.
// A block's layer k holds bit k of the state.
type Layer [BlockSide]uint64

// A Quad is an immutable square of 2^Level cells a side. A nil *Quad is an empty square of any level.
type Quad struct {
	children   [4]*Quad // nw, ne, sw, se
	plain      []Layer  // a leaf's layers, of which the last is never blank
	packed     string   // or else those bytes of them that its extent spans
	population uint64   // stops at math.MaxUint64
	digest     uint64   // with the lowest corner at the origin
	extent     extent   // likewise
	level      uint8
	maxState   uint8
}

// An extent is the first and last occupied column and row. It is unsigned and inclusive
// because a root's side may be 2⁶⁴.
type extent struct{ left, top, right, bottom uint64 }

var noExtent = extent{left: math.MaxUint64, top: math.MaxUint64}

// NewLeaf returns the square of BlockLevel with one to eight layers, which it takes over.
func NewLeaf(layers []Layer) *Quad {
	for len(layers) > 0 && layers[len(layers)-1] == (Layer{}) {
		layers = layers[:len(layers)-1]
	}
	if len(layers) == 0 {
		return nil
	}
	q := &Quad{plain: layers, level: BlockLevel, extent: noExtent, digest: leafDigest(layers), maxState: 1}
	occupied := &layers[0]
	if len(layers) > 1 {
		union := Block{Layers: layers}.Occupied()
		occupied, q.maxState = &union, highestState(layers, union)
	}
	var columns, rows uint64
	for y, row := range occupied {
		if row != 0 {
			q.population += uint64(bits.OnesCount64(row))
			columns, rows = columns|row, rows|1<<y
		}
	}
	q.extent = extent{
		uint64(bits.TrailingZeros64(columns)), uint64(bits.TrailingZeros64(rows)),
		uint64(bits.Len64(columns) - 1), uint64(bits.Len64(rows) - 1),
	}
	return q
}

// highestState narrows the candidates from the top bit down.
func highestState(layers []Layer, candidates Layer) (state uint8) {
	for k := len(layers) - 1; k >= 0; k-- {
		narrowed := candidates
		for y := range narrowed {
			narrowed[y] &= layers[k][y]
		}
		if narrowed != (Layer{}) {
			candidates, state = narrowed, state|1<<k
		}
	}
	return state
}

// Join returns the square made of four quarters, in the order nw, ne, sw, se.
// It panics unless they have one level, below 64.
func Join(quarters [4]*Quad) *Quad {
	if quarters == [4]*Quad{} {
		return nil
	}
	q := &Quad{children: quarters, extent: noExtent}
	for i, child := range quarters {
		if child == nil {
			continue
		}
		if child.level >= maxLevel || q.level != 0 && q.level != child.level+1 {
			panic("life: Join needs quarters of one level, below 64")
		}
		q.level, q.maxState = child.level+1, max(q.maxState, child.maxState)
		q.population += min(child.population, math.MaxUint64-q.population)
		q.digest = mersenne.Add(q.digest, mersenne.Mul(child.digest, quarterWeights[child.level][i]))
		x, y := quarterCorner(i, child.level)
		q.extent = extent{
			min(q.extent.left, child.extent.left+x), min(q.extent.top, child.extent.top+y),
			max(q.extent.right, child.extent.right+x), max(q.extent.bottom, child.extent.bottom+y),
		}
	}
	return q
}

// quarterCorner is where quarter i, of the given level, starts within its parent.
func quarterCorner(i int, level uint8) (x, y uint64) {
	return uint64(i&1) << level, uint64(i>>1) << level
}

// Level is the base-2 logarithm of the side of a square that is not empty.
func (q *Quad) Level() int { return int(q.level) }

// Population is the number of non-empty cells, or math.MaxInt64 if there are more.
func (q *Quad) Population() int64 {
	if q == nil {
		return 0
	}
	return int64(min(q.population, math.MaxInt64))
}

// Quarters returns the nw, ne, sw and se quarters of a square above BlockLevel.
func (q *Quad) Quarters() [4]*Quad {
	if q == nil {
		return [4]*Quad{}
	}
	return q.children
}

// Layers returns a leaf's layers, which must not be changed, or nil for any other square.
func (q *Quad) Layers() []Layer {
	if q == nil {
		return nil
	}
	if q.packed != "" {
		return q.unpack()
	}
	return q.plain
}

func sameLayers(a, b *Quad) bool { return slices.Equal(a.Layers(), b.Layers()) }

// rootCorner is the lowest coordinate of a centred square.
func (q *Quad) rootCorner() int64 { return -1 << (q.level - 1) }

// bounds is the box of the occupied cells when the lowest corner is at p.
func (q *Quad) bounds(p Point) Box {
	e := q.extent
	return Box{p.Add(Point{int64(e.left), int64(e.top), 0}), p.Add(Point{int64(e.right) + 1, int64(e.bottom) + 1, 1})}
}

// Grown returns the same cells in a centred square of twice the side.
func (q *Quad) Grown() *Quad {
	var outer [4]*Quad
	for i, child := range q.children {
		var inner [4]*Quad
		inner[3-i] = child
		outer[i] = Join(inner)
	}
	return Join(outer)
}

// trimmed returns the smallest centred square above BlockLevel with the same cells.
func (q *Quad) trimmed() *Quad {
	for q != nil && q.level > BlockLevel+1 {
		from, to := uint64(1)<<(q.level-2), uint64(3)<<(q.level-2)
		if e := q.extent; min(e.left, e.top) < from || max(e.right, e.bottom) >= to {
			break
		}
		var inner [4]*Quad
		for i, child := range q.children {
			inner[i] = child.Quarters()[3-i]
		}
		q = Join(inner)
	}
	return q
}

// equalQuads compares cells. It remembers the equal pairs, so that shared parts are compared once.
func equalQuads(a, b *Quad, equal map[[2]*Quad]bool) bool {
	switch {
	case a == b:
		return true
	case a == nil || b == nil || a.digest != b.digest || a.level != b.level:
		return false
	case a.level == BlockLevel:
		return sameLayers(a, b)
	case equal[[2]*Quad{a, b}]:
		return true
	}
	for i := range a.children {
		if !equalQuads(a.children[i], b.children[i], equal) {
			return false
		}
	}
	equal[[2]*Quad{a, b}] = true
	return true
}
