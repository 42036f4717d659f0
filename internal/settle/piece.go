package settle

import (
	"iter"
	"math/bits"

	"lifelab/life"
)

// A strip is some cells of one row of a patch.
type strip struct {
	patch *patch
	y     int
	cells uint64
}

// seeds yields a cell that is still left, for as long as there is one. The caller must take it.
func (f *field) seeds() iter.Seq[life.Point] {
	return func(yield func(life.Point) bool) {
		f.sortPatches()
		for _, p := range f.patches {
			for p.rows != 0 {
				y := bits.TrailingZeros64(p.rows)
				if !yield(p.cell(bits.TrailingZeros64(p.left[y]), y).Point) {
					return
				}
			}
		}
	}
}

// take removes the piece that has the seed, and reports whether it has at most limit cells.
// If it has more, only some are removed.
func (f *field) take(seed life.Point, limit int64) bool {
	f.piece, f.pieceSize = f.piece[:0], 0
	f.takeBox(boxAt(seed))
	for i := 0; i < len(f.piece) && f.pieceSize <= limit; i++ {
		f.takeAround(f.piece[i])
	}
	return f.pieceSize <= limit
}

// takeAround takes the cells within reach of a strip's.
func (f *field) takeAround(s strip) {
	y := int64(s.y)
	if f.staysInPatch(s) {
		columns := s.cells
		for range f.reach.X {
			columns |= columns<<1 | columns>>1
		}
		f.takeFrom(s.patch, bitsBetween(y-f.reach.Y, y+f.reach.Y+1), columns)
		return
	}
	for cells := s.cells; cells != 0; {
		// Cells whose reaches meet make one box.
		first := int64(bits.TrailingZeros64(cells))
		last := first
		for ; cells != 0 && int64(bits.TrailingZeros64(cells))-last <= 2*f.reach.X+1; cells &= cells - 1 {
			last = int64(bits.TrailingZeros64(cells))
		}
		start := s.patch.corner.Add(life.Point{X: first, Y: y})
		box := grown(life.Size{W: last - first + 1, H: 1}.At(start), f.reach)
		for _, image := range f.images {
			f.takeBox(box.Moved(image))
		}
	}
}

// staysInPatch reports whether all that is within reach of a strip is in its own patch, as it mostly is in 2D.
func (f *field) staysInPatch(s strip) bool {
	y := int64(s.y)
	return f.reach.Z == 0 && len(f.images) == 1 && f.reach.Y <= y && y < life.BlockSide-f.reach.Y &&
		s.cells&^bitsBetween(f.reach.X, life.BlockSide-f.reach.X) == 0
}

// takeBox moves the cells in a box to the piece.
func (f *field) takeBox(box life.Box) {
	for top := box.Min.Y &^ inBlock; top < box.Max.Y; top += life.BlockSide {
		rows := bitsBetween(box.Min.Y-top, box.Max.Y-top)
		for left := box.Min.X &^ inBlock; left < box.Max.X; left += life.BlockSide {
			columns := bitsBetween(box.Min.X-left, box.Max.X-left)
			for z := max(box.Min.Z, f.bounds.Min.Z); z < min(box.Max.Z, f.bounds.Max.Z); z++ {
				if p := *f.slot(life.Point{X: left, Y: top, Z: z}); p != nil {
					f.takeFrom(p, rows, columns)
				}
			}
		}
	}
}

func (f *field) takeFrom(p *patch, rows, columns uint64) {
	for rows &= p.rows; rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros64(rows) & inBlock
		found := p.left[y] & columns
		if found == 0 {
			continue
		}
		f.piece = append(f.piece, strip{p, y, found})
		f.pieceSize += int64(bits.OnesCount64(found))
		p.left[y] &^= found
		if p.left[y] == 0 {
			p.rows &^= 1 << y
		}
	}
}

// bitsBetween has those of a word's bits that are from first up to, but not including, end.
func bitsBetween(first, end int64) uint64 {
	const all = ^uint64(0)
	return all << uint64(max(first, 0)) &^ (all << uint64(max(end, 0)))
}

// putBack undoes a take.
func (f *field) putBack() {
	for _, s := range f.piece {
		s.patch.left[s.y] |= s.cells
		s.patch.rows |= 1 << s.y
	}
}

// listPiece returns the cells last taken, in the buffer's memory.
func (f *field) listPiece(buffer []cell) []cell {
	cells := buffer[:0]
	for _, s := range f.piece {
		for x := range ones(s.cells) {
			cells = append(cells, s.patch.cell(x, s.y))
		}
	}
	return sorted(cells)
}

// keepWithin removes every piece that has a cell outside the box. It holds only the front of what
// it is removing, so a piece may be of any size.
func (f *field) keepWithin(box life.Box) {
	var front []strip
	f.piece = f.piece[:0]
	for _, p := range f.patches {
		inside := box.Intersect(p.box).Moved(times(p.corner, -1))
		f.takeFrom(p, ^bitsBetween(inside.Min.Y, inside.Max.Y), ^uint64(0))
		f.takeFrom(p, ^uint64(0), ^bitsBetween(inside.Min.X, inside.Max.X))
		for len(f.piece) > 0 {
			front, f.piece = f.piece, front[:0]
			for _, s := range front {
				f.takeAround(s)
			}
		}
	}
}
