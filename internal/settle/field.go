package settle

import (
	"iter"
	"math/bits"
	"slices"

	"lifelab/internal/engine/stepping"
	"lifelab/life"
)

// A field holds cells as bits, in memory that it reuses, and hands them out a piece at a time (piece.go).
type field struct {
	*geometry
	// patches has those in use, and beyond its length those to reuse.
	patches []*patch
	// index finds patches by corner: open-addressed, and at most half full.
	index []*patch
	// layers is the number of bits of state that are kept. With none, every cell is in state 1.
	layers int

	// These are of the cells as loaded.
	population int64
	bounds     life.Box

	// The piece last taken, and its number of cells.
	piece     []strip
	pieceSize int64
}

// A patch is a field's part of one of [life.Cells]'s blocks.
type patch struct {
	corner life.Point
	// left marks the cells that are not yet taken, and rows has a bit for each row that has some.
	left   life.Layer
	rows   uint64
	box    life.Box // as last measured
	states []life.Layer
}

const (
	inBlock       = life.BlockSide - 1
	smallestIndex = 256
)

// load fills the field afresh.
func (f *field) load(g *geometry, from Source) {
	f.reset(g)
	if g.law.States() > 2 {
		f.layers = g.law.Layers()
	}
	f.add(from)
	f.measure()
}

// reset empties the field. It then keeps no states.
func (f *field) reset(g *geometry) {
	if f.index == nil || len(f.index) > 4*smallestIndex {
		f.index, f.patches = make([]*patch, smallestIndex), nil
	}
	clear(f.index)
	f.geometry, f.patches, f.layers = g, f.patches[:0], 0
}

// add lays cells over those that are there. The field must then be measured.
func (f *field) add(from Source) {
	if scanner, ok := from.(stepping.Scanner); ok {
		scanner.Scan(f.addRows)
		return
	}
	from.Snapshot().Scan(f.addRows)
}

// addRows takes what [life.Builder.AddRows] does.
func (f *field) addRows(p life.Point, layer int, rows []uint64) {
	shift := uint64(p.X & inBlock)
	for len(rows) > 0 {
		top := int(p.Y & inBlock)
		part := rows[:min(len(rows), life.BlockSide-top)]
		var columns uint64
		for _, row := range part {
			columns |= row
		}
		if columns<<shift != 0 {
			f.obtain(p).addRows(top, layer, part, shift, ^uint64(0)<<shift)
		}
		if columns>>(life.BlockSide-shift) != 0 {
			f.obtain(p.Add(life.Point{X: life.BlockSide})).addRows(top, layer, part, shift, 1<<shift-1)
		}
		p.Y, rows = p.Y+int64(len(part)), rows[len(part):]
	}
}

// addRows rotates each row, and keeps some of its columns.
func (p *patch) addRows(top, layer int, rows []uint64, rotation, columns uint64) {
	var filled uint64
	for i, row := range rows {
		y := (top + i) & inBlock
		row = bits.RotateLeft64(row, int(rotation)) & columns
		p.left[y] |= row
		filled |= (row | -row) >> 63 << y
		if len(p.states) > 0 {
			p.states[layer][y] |= row
		}
	}
	p.rows |= filled
}

func cornerOf(p life.Point) life.Point {
	return life.Point{X: p.X &^ inBlock, Y: p.Y &^ inBlock, Z: p.Z}
}

// slot returns the index entry that has, or would have, the patch with a corner.
func (f *field) slot(corner life.Point) **patch {
	x, y, z := uint64(corner.X>>life.BlockLevel), uint64(corner.Y>>life.BlockLevel), uint64(corner.Z)
	hash := x*0x9E3779B97F4A7C15 + y*0xD1B54A32D192ED03 + z*0x2545F4914F6CDD1D
	for i := hash >> bits.LeadingZeros64(uint64(len(f.index)-1)); ; i++ {
		entry := &f.index[i&uint64(len(f.index)-1)]
		if *entry == nil || (*entry).corner == corner {
			return entry
		}
	}
}

// patchAt returns the patch that holds p, or nil.
func (f *field) patchAt(p life.Point) *patch { return *f.slot(cornerOf(p)) }

// obtain returns the patch that holds p, making an empty one if need be.
func (f *field) obtain(p life.Point) *patch {
	entry := f.slot(cornerOf(p))
	if *entry != nil {
		return *entry
	}
	n := len(f.patches)
	f.patches = slices.Grow(f.patches, 1)[:n+1]
	if f.patches[n] == nil {
		f.patches[n] = new(patch)
	}
	fresh := f.patches[n]
	fresh.corner, fresh.left, fresh.rows = cornerOf(p), life.Layer{}, 0
	fresh.states = slices.Grow(fresh.states[:0], f.layers)[:f.layers]
	clear(fresh.states)
	*entry = fresh
	if 2*len(f.patches) > len(f.index) {
		f.index = make([]*patch, 2*len(f.index))
		for _, each := range f.patches {
			*f.slot(each.corner) = each
		}
	}
	return fresh
}

func (f *field) measure() {
	f.population, f.bounds = 0, life.Box{}
	for _, p := range f.patches {
		f.population += p.measure()
		f.bounds = f.bounds.Union(p.box)
	}
}

// measure sets the box round the cells that are left, and counts them.
func (p *patch) measure() (population int64) {
	var columns uint64
	top, bottom := bits.TrailingZeros64(p.rows), bits.Len64(p.rows)
	for y := top; y < bottom; y++ {
		row := p.left[y&inBlock]
		columns, population = columns|row, population+int64(bits.OnesCount64(row))
	}
	p.box = life.Box{
		Min: life.Point{X: int64(bits.TrailingZeros64(columns)), Y: int64(top)},
		Max: life.Point{X: int64(bits.Len64(columns)), Y: int64(bottom), Z: 1},
	}.Moved(p.corner)
	return population
}

// listable reports whether the cells are few enough to list, and near enough to reckon with.
func (f *field) listable() bool { return f.population <= maxCells && provable.Covers(f.bounds) }

func (f *field) sortPatches() {
	slices.SortFunc(f.patches, func(a, b *patch) int { return a.corner.Compare(b.corner) })
}

// all yields the cells that are left, in reading order.
func (f *field) all() iter.Seq[cell] {
	return func(yield func(cell) bool) {
		f.sortPatches()
		for rest := f.patches; len(rest) > 0; {
			var rows uint64
			n, first := 0, rest[0].corner
			for ; n < len(rest) && rest[n].corner.Y == first.Y && rest[n].corner.Z == first.Z; n++ {
				rows |= rest[n].rows
			}
			for y := range ones(rows) {
				for _, p := range rest[:n] {
					for x := range ones(p.left[y]) {
						if !yield(p.cell(x, y)) {
							return
						}
					}
				}
			}
			rest = rest[n:]
		}
	}
}

// list returns the cells that are left, moved.
func (f *field) list(by life.Point) []cell {
	cells := make([]cell, 0, f.population)
	for c := range f.all() {
		cells = append(cells, cell{Point: c.Add(by), State: c.State})
	}
	return cells
}

func (p *patch) cell(x, y int) cell {
	c := cell{Point: p.corner.Add(life.Point{X: int64(x), Y: int64(y)}), State: 1}
	if len(p.states) > 0 {
		c.State = life.Block{Layers: p.states}.State(x, y)
	}
	return c
}

// ones yields the places of a word's set bits, lowest first.
func ones(word uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; word != 0; word &= word - 1 {
			if !yield(bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}
