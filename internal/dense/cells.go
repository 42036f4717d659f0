package dense

import (
	"encoding/binary"

	"lifelab/life"
)

// spread[b] has bit i of b as the lowest bit of its byte i.
var spread = func() (table [256]uint64) {
	for b := range table {
		for i := range 8 {
			table[b] |= uint64(b>>i&1) << (8 * i)
		}
	}
	return table
}()

// gather undoes spread, ignoring the other bits.
func gather(w uint64) uint64 { return w & everyByte * 0x0102040810204080 >> 56 }

// locate returns the byte and the bit of a cell. Its x may lie up to a block outside the world.
func (l *layout) locate(p life.Point) (offset, slab int) {
	p = p.Sub(l.box.Min)
	along := &p.Z
	if l.foldsY {
		along = &p.Y
	}
	slab = int(*along) / l.slices
	*along -= int64(slab * l.slices)
	return l.start + l.rowStart(0) + l.distance(p), slab
}

// place puts cells into an empty engine.
func (e *engine) place(cells *life.Cells) {
	for block := range cells.Blocks() {
		live := block.Layers[0]
		for k := range block.Layers {
			if e.states != nil {
				e.draw(e.layer(k), block.Corner, &block.Layers[k])
			}
			for y := 0; k > 0 && y < len(live); y++ {
				live[y] &^= block.Layers[k][y]
			}
		}
		e.draw(e.now, block.Corner, &live)
	}
	e.wrapSlices(e.now, 0, e.slices)
	e.joinSlabs(e.now)
}

func (l *layout) draw(grid []byte, corner life.Point, layer *life.Layer) {
	for y, row := range layer {
		if row == 0 {
			continue
		}
		offset, slab := l.locate(corner.Add(life.Point{Y: int64(y)}))
		for ; row != 0; row, offset = row>>8, offset+8 {
			to := grid[offset : offset+8]
			binary.LittleEndian.PutUint64(to, binary.LittleEndian.Uint64(to)|spread[byte(row)]<<(slab%slabs))
		}
	}
}

// Snapshot goes block by block, so it takes no more memory than the cells that it returns.
func (e *engine) Snapshot() *life.Cells {
	var b life.Builder
	grids := [][]byte{e.now}
	if e.states != nil {
		grids = nil
		for k := range e.layers {
			grids = append(grids, e.layer(k))
		}
	}
	var rows life.Layer
	for p := e.box.Min; p.Z < e.box.Max.Z; p.Z++ {
		for p.Y = e.box.Min.Y; p.Y < e.box.Max.Y; p.Y = nextBlock(p.Y) {
			part := rows[:min(nextBlock(p.Y), e.box.Max.Y)-p.Y]
			for p.X = e.box.Min.X; p.X < e.box.Max.X; p.X += life.BlockSide {
				for k, grid := range grids {
					e.read(grid, p, part)
					b.AddRows(p, k, part)
				}
			}
		}
	}
	cells, _ := b.Cells() // the world lies within the limits, and the builder has none on memory
	return cells
}

func nextBlock(v int64) int64 { return v&^(life.BlockSide-1) + life.BlockSide }

// read fills rows with the cells from p rightwards and downwards.
func (l *layout) read(grid []byte, p life.Point, rows []uint64) {
	inside := ^uint64(0) >> max(p.X+life.BlockSide-l.box.Max.X, 0)
	for y := range rows {
		offset, slab := l.locate(p.Add(life.Point{Y: int64(y)}))
		from := grid[offset : offset+life.BlockSide]
		var row uint64
		for x := 0; x < life.BlockSide; x += 8 {
			row |= gather(binary.LittleEndian.Uint64(from[x:x+8])>>(slab%slabs)) << x
		}
		rows[y] = row & inside
	}
}
