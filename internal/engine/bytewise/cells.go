package bytewise

import (
	"encoding/binary"
	"math/bits"

	"lifelab/life"
)

// load puts cells into phase 0 of an empty grid, as if they had just appeared.
func (g *grid) load(cells *life.Cells) (err error) {
	if cells.Population() > g.maxMemory/2 {
		return g.exceeded()
	}
	cells.Walk(life.Everywhere(), func(corner life.Point, square *life.Quad) bool {
		if err == nil && square.Level() == life.BlockLevel {
			err = g.loadBlock(life.Block{Corner: corner, Layers: square.Layers()})
		}
		return err == nil
	})
	return err
}

func (g *grid) loadBlock(block life.Block) (err error) {
	occupied := block.Occupied()
	square := life.Size{W: life.BlockSide, H: life.BlockSide}.At(block.Corner)
	for corner := range g.corners(square.Intersect(g.space.Box())) {
		offset, whole := block.Corner.Sub(corner), g.whole(corner)
		left, top, z := int(offset.X), int(offset.Y), int(offset.Z)
		across := whole.x.cut(span{left, left + life.BlockSide})
		down := whole.y.cut(span{top, top + life.BlockSide})
		cut := func(word uint64) uint64 { return word >> (across.from - left) & (1<<across.length() - 1) }
		var t *tile
		for y := down.from; y < down.to; y++ {
			full := cut(occupied[y-top])
			if full == 0 {
				continue
			}
			if t == nil {
				t, err = g.obtain(corner)
				if err != nil {
					return err
				}
			}
			for k := range block.Layers {
				unpack(t.cells[0][g.at(across.from, y, z):], cut(block.Layers[k][y-top]), k)
			}
			columns := span{bits.TrailingZeros64(full), bits.Len64(full)}.moved(across.from)
			g.touch(t, &box{columns, span{y, y + 1}, span{z, z + 1}})
		}
	}
	return nil
}

// fill makes every tile of a bounded world, and has all its cells count as changed.
func (g *grid) fill() error {
	if g.space.Size().Volume() > g.maxMemory/2 {
		return g.exceeded()
	}
	for corner := range g.corners(g.space.Box()) {
		t, err := g.obtain(corner)
		if err != nil {
			return err
		}
		whole := g.whole(corner)
		g.touch(t, &whole)
	}
	return nil
}

// touch notes that some cells have been set.
func (g *grid) touch(t *tile, cells *box) {
	if t.changed.empty() {
		g.stepped = append(g.stepped, t)
	}
	t.changed.include(cells)
	t.used.include(cells)
}

func (e *engine) Snapshot() *life.Cells {
	var b life.Builder
	e.Scan(b.AddRows)
	cells, _ := b.Cells() // a step keeps every cell within the limits
	return cells
}

// Scan makes the engine a stepping.Scanner.
func (e *engine) Scan(visit func(corner life.Point, layer int, rows []uint64)) {
	var words [life.BlockSide]uint64
	for _, t := range e.tiles {
		used := t.used
		for z := used.z.from; z < used.z.to; z++ {
			for y := used.y.from; y < used.y.to; y += len(words) {
				rows := words[:min(len(words), used.y.to-y)]
				for x := used.x.from; x < used.x.to; x += life.BlockSide {
					cells, width := t.cells[e.phase][e.at(x, y, z):], min(used.x.to-x, life.BlockSide)
					// The highest layer goes first, so that a builder makes room for them all at once.
					for k := e.layers - 1; k >= 0; k-- {
						e.pack(rows, cells, width, k)
						visit(pointAt(t.corner, x, y, z), k, rows)
					}
				}
			}
		}
	}
}

// Crowded makes the engine a stepping.Reader. A snapshot reads only the parts of tiles that have been used.
func (e *engine) Crowded() bool {
	const snapshotCost = 8 // of a cell, in readings of an unused one
	var used int64
	for _, t := range e.tiles {
		used += t.used.inWorld(t.corner).Size().Volume()
	}
	return e.space.Bounded() && used >= e.space.Size().Volume()/snapshotCost
}

func (e *engine) Read(corner life.Point, layer int, rows []uint64) {
	clear(rows)
	strip := life.Size{W: life.BlockSide, H: int64(len(rows))}.At(corner).Intersect(e.space.Box())
	for at := range e.corners(strip) {
		t := e.tiles[at]
		if t == nil {
			continue
		}
		whole := e.whole(at)
		part := strip.Intersect(whole.inWorld(at))
		from, to, size := part.Min.Sub(at), part.Min.Sub(corner), part.Size()
		cells, own := t.cells[e.phase][e.at(int(from.X), int(from.Y), int(from.Z)):], rows[to.Y:][:size.H]
		if to.X == 0 {
			e.pack(own, cells, int(size.W), layer)
			continue
		}
		for i, west := range own { // which another tile has given
			e.pack(own[i:i+1], cells[i*e.row:], int(size.W), layer)
			own[i] = west | own[i]<<to.X
		}
	}
}

// pack gathers one layer of up to 64 cells of each row.
func (e *engine) pack(rows []uint64, cells []byte, width, layer int) {
	e.kernels.read(&rows[0], &cells[0], len(rows), e.row, layer)
	for i := 0; width < life.BlockSide && i < len(rows); i++ {
		rows[i] &= 1<<width - 1
	}
}

// unpack sets bit k of the cells for which a word has a bit.
func unpack(cells []byte, word uint64, k int) {
	for i := 0; word != 0; i, word = i+8, word>>8 {
		putWord(cells, i, wordAt(cells, i)|spread(byte(word))<<k)
	}
}

// everyByte, times a byte, repeats it across a word.
const everyByte = 0x0101010101010101

// spread gives each bit a byte of its own.
func spread(b byte) uint64 {
	const diagonal = 0x8040201008040201
	return nonZero(uint64(b) * everyByte & diagonal)
}

// nonZero turns each byte that is not 0 into 1.
func nonZero(word uint64) uint64 {
	const low = 0x7f * everyByte
	return (word&low + low | word) >> 7 & everyByte
}

func wordAt(b []byte, i int) uint64        { return binary.LittleEndian.Uint64(b[i : i+8]) }
func putWord(b []byte, i int, word uint64) { binary.LittleEndian.PutUint64(b[i:i+8], word) }
