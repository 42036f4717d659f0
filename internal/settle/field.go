package settle

import (
	"iter"
	"math/bits"

	"lifelab/life"
)

// A field hands out cells a piece at a time. A piece is as many cells as are chained by being
// within reach of each other.
type field struct {
	patches []patch
	index   map[life.Point]int
	recent  int
	bounds  life.Box
}

// A patch is a block, and those of its cells that are not yet taken.
type patch struct {
	life.Block
	left life.Layer
}

const inBlock = life.BlockSide - 1

// load fills the field afresh, reusing its memory.
func (f *field) load(cells *life.Cells) {
	// Clearing a map takes as long as it ever was.
	if f.index == nil || len(f.index) > 64 {
		f.index = map[life.Point]int{}
	}
	clear(f.index)
	f.patches, f.recent, f.bounds = f.patches[:0], 0, cells.Bounds()
	for block := range cells.Blocks() {
		f.index[block.Corner] = len(f.patches)
		f.patches = append(f.patches, patch{block, block.Occupied()})
	}
}

// patchAt returns the patch that holds p, or nil.
func (f *field) patchAt(p life.Point) *patch {
	if corner := (life.Point{X: p.X &^ inBlock, Y: p.Y &^ inBlock, Z: p.Z}); f.patches[f.recent].Corner != corner {
		i, ok := f.index[corner]
		if !ok {
			return nil
		}
		f.recent = i
	}
	return &f.patches[f.recent]
}

// seeds yields a cell that is still left, for as long as there is one. The caller must take it.
func (f *field) seeds() iter.Seq[life.Point] {
	return func(yield func(life.Point) bool) {
		for i := range f.patches {
			patch := &f.patches[i]
			for y := range patch.left {
				for patch.left[y] != 0 {
					f.recent = i
					if !yield(patch.Corner.Add(life.Point{X: int64(bits.TrailingZeros64(patch.left[y])), Y: int64(y)})) {
						return
					}
				}
			}
		}
	}
}

// take removes the piece at seed and returns it, unsorted, in the buffer's memory.
// It stops short once it has more than limit cells.
func (f *field) take(buffer []cell, seed life.Point, limit int64) []cell {
	piece := f.takeAround(buffer[:0], seed, 0)
	for i := 0; i < len(piece) && int64(len(piece)) <= limit; i++ {
		p := piece[i].Point
		for z := max(p.Z-reach, f.bounds.Min.Z); z <= min(p.Z+reach, f.bounds.Max.Z-1); z++ {
			piece = f.takeAround(piece, life.Point{X: p.X, Y: p.Y, Z: z}, reach)
		}
	}
	return piece
}

// takeAround moves the cells of a square about p to the piece.
func (f *field) takeAround(piece []cell, p life.Point, radius int64) []cell {
	for top := p.Y - radius; top <= p.Y+radius; top = top | inBlock + 1 {
		for left := p.X - radius; left <= p.X+radius; left = left | inBlock + 1 {
			patch := f.patchAt(life.Point{X: left, Y: top, Z: p.Z})
			if patch == nil {
				continue
			}
			columns := (uint64(2)<<uint(p.X+radius-left) - 1) << (left & inBlock)
			for y, last := top&inBlock, min(p.Y+radius-patch.Corner.Y, inBlock); y <= last; y++ {
				for found := patch.left[y] & columns; found != 0; found &= found - 1 {
					x := bits.TrailingZeros64(found)
					piece = append(piece, cell{Point: patch.Corner.Add(life.Point{X: int64(x), Y: y}), State: patch.State(x, int(y))})
				}
				patch.left[y] &^= columns
			}
		}
	}
	return piece
}

// putBack undoes a take.
func (f *field) putBack(piece []cell) {
	for _, c := range piece {
		f.patchAt(c.Point).left[c.Y&inBlock] |= 1 << (c.X & inBlock)
	}
}
