package life

import (
	"iter"
	"math/bits"
)

// A Block is a flat square of BlockSide cells a side. Its layers must not be changed.
type Block struct {
	// Corner is the lowest position; its X and Y are multiples of BlockSide.
	Corner Point
	Layers []Layer
}

// State returns the state of the cell x to the right of the corner and y below it.
func (b Block) State(x, y int) (state uint8) {
	for k := range b.Layers {
		state |= uint8(b.Layers[k][y]>>x&1) << k
	}
	return state
}

// Occupied marks the cells that are not empty.
func (b Block) Occupied() (union Layer) {
	for k := range b.Layers {
		for y, row := range &b.Layers[k] {
			union[y] |= row
		}
	}
	return union
}

// Walk visits, from the largest down, the squares whose cells' bounds meet the region. It passes
// each one's lowest corner, and enters a square's quarters only if visit returns true.
func (c *Cells) Walk(region Box, visit func(corner Point, square *Quad) bool) {
	var walk func(corner Point, q *Quad)
	walk = func(corner Point, q *Quad) {
		if q == nil || region.Intersect(q.bounds(corner)).Empty() || !visit(corner, q) {
			return
		}
		for i, child := range q.children {
			walk(corner.Add(quarterOffset(i, q.level-1)), child)
		}
	}
	for _, p := range c.planesFrom(region.Min.Z) {
		if p.z >= region.Max.Z {
			break
		}
		walk(p.corner(), p.root)
	}
}

// Scan passes the cells, in any order, as [Builder.AddRows] takes them.
func (c *Cells) Scan(visit func(corner Point, layer int, rows []uint64)) {
	c.Walk(Everywhere(), func(corner Point, square *Quad) bool {
		for k, layers := 0, square.Layers(); k < len(layers); k++ {
			visit(corner, k, layers[k][:])
		}
		return true
	})
}

// Patches cuts each plane into squares of 2^level cells a side, and visits those that have cells in or near a region.
// It passes a point of each, and its population. It goes no deeper into the cells than that needs.
func (c *Cells) Patches(region Box, level int, visit func(within Point, population int64)) {
	c.Walk(region, func(corner Point, q *Quad) bool {
		switch isRoot := corner.X == q.rootCorner(); { // only a root lies across the lines between squares
		case q.Level() <= level && !isRoot:
			visit(corner, q.Population())
		case q.level == BlockLevel:
			Block{corner, q.Layers()}.patches(1<<level, visit)
		default:
			return true
		}
		return false
	})
}

func (b Block) patches(side int, visit func(Point, int64)) {
	occupied := b.Occupied()
	for top := 0; top < BlockSide; top += side {
		rows := occupied[top : top+side]
		var columns uint64
		for _, row := range rows {
			columns |= row
		}
		for columns != 0 {
			left := bits.TrailingZeros64(columns) &^ (side - 1)
			mask, count := lowBits(int64(side))<<left, 0
			for _, row := range rows {
				count += bits.OnesCount64(row & mask)
			}
			visit(b.Corner.Add(Point{X: int64(left), Y: int64(top)}), int64(count))
			columns &^= mask
		}
	}
}

func quarterOffset(i int, level uint8) Point {
	x, y := quarterCorner(i, level)
	return Point{int64(x), int64(y), 0}
}

// Blocks yields the occupied blocks in reading order: by z, then y, then x.
func (c *Cells) Blocks() iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for band := range c.bands() {
			for _, leaf := range band {
				if !yield(Block{leaf.corner, leaf.quad.Layers()}) {
					return
				}
			}
		}
	}
}

// All yields each cell's position and state in reading order: by z, then y, then x.
func (c *Cells) All() iter.Seq2[Point, uint8] {
	return func(yield func(Point, uint8) bool) {
		var blocks []Block
		for band := range c.bands() {
			rows := noExtent
			blocks = blocks[:0]
			for _, leaf := range band {
				blocks = append(blocks, Block{leaf.corner, leaf.quad.Layers()})
				rows.top, rows.bottom = min(rows.top, leaf.quad.extent.top), max(rows.bottom, leaf.quad.extent.bottom)
			}
			for y := int(rows.top); y <= int(rows.bottom); y++ {
				for _, block := range blocks {
					if !block.yieldRow(y, yield) {
						return
					}
				}
			}
		}
	}
}

func (b Block) yieldRow(y int, yield func(Point, uint8) bool) bool {
	var row uint64
	for k := range b.Layers {
		row |= b.Layers[k][y]
	}
	for ; row != 0; row &= row - 1 {
		x := bits.TrailingZeros64(row)
		if !yield(b.Corner.Add(Point{int64(x), int64(y), 0}), b.State(x, y)) {
			return false
		}
	}
	return true
}

type placedQuad struct {
	corner Point
	quad   *Quad
}

// bands yields each row of leaves, left to right.
func (c *Cells) bands() iter.Seq[[]placedQuad] {
	return func(yield func([]placedQuad) bool) {
		for _, p := range c.allPlanes() {
			if !splitBand([]placedQuad{{p.corner(), p.root}}, yield) {
				return
			}
		}
	}
}

func splitBand(band []placedQuad, yield func([]placedQuad) bool) bool {
	if band[0].quad.level == BlockLevel {
		return yield(band)
	}
	half := make([]placedQuad, 0, 2*len(band))
	for _, first := range [2]int{0, 2} {
		half = half[:0]
		for _, parent := range band {
			for i := first; i < first+2; i++ {
				if child := parent.quad.children[i]; child != nil {
					half = append(half, placedQuad{parent.corner.Add(quarterOffset(i, child.level)), child})
				}
			}
		}
		if len(half) > 0 && !splitBand(half, yield) {
			return false
		}
	}
	return true
}
