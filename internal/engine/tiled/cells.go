package tiled

import (
	"lifelab/life"
)

// load fills an empty grid's phase 0, and wakes every tile that reads a cell.
func (g *grid) load(cells *life.Cells) error {
	// A block takes a tile's sheet at the least, and its place in a snapshot.
	blocks := countBlocks(cells)
	if blocks > maxTiles || g.maxMemory > 0 && blocks*(g.tileBytes()/int64(g.depth)+g.blockBytes()) > g.maxMemory {
		return g.exceeded()
	}
	if g.index == nil {
		g.resize(fewestTiles)
		g.reindex()
	}
	origin := g.origin(cells.Bounds())
	for block := range cells.Blocks() {
		if err := g.loadBlock(block, origin); err != nil {
			return err
		}
	}
	for _, tile := range g.active { // only those loaded, not those that this loop adds
		var changes uint32
		for z := range g.depth {
			cells := g.occupied(0, tile, z)
			changes |= changesIn(&cells, 1, z)
		}
		g.alarm(1, tile, changes)
	}
	return g.makeMissing()
}

// origin puts the cells in the middle of their tiles, where a small pattern disturbs the fewest.
func (s shape) origin(bounds life.Box) life.Point {
	centred := func(from, to, side int64) int64 {
		const margin = 2
		return from - margin - (from-to-2*margin)&(side-1)/2
	}
	side := s.side()
	origin := life.Point{X: centred(bounds.Min.X, bounds.Max.X, side.X), Y: centred(bounds.Min.Y, bounds.Max.Y, side.Y)}
	if s.depth > 1 {
		origin.Z = centred(bounds.Min.Z, bounds.Max.Z, side.Z)
	}
	return origin
}

func (g *grid) loadBlock(block life.Block, origin life.Point) error {
	side, offset := g.side(), block.Corner.Sub(origin)
	z := offset.Z & (side.Z - 1)
	occupied := block.Occupied()
	for top := -(offset.Y & (sheetHeight - 1)); top < life.BlockSide; top += sheetHeight {
		first, last := max(top, 0), min(top+sheetHeight, life.BlockSide)
		var columns uint64
		for _, cells := range occupied[first:last] {
			columns |= cells
		}
		for left := -(offset.X & (sheetWidth - 1)); left < life.BlockSide; left += sheetWidth {
			cut := func(cells uint64) uint32 { return uint32(cells >> max(left, 0) << max(-left, 0)) }
			if cut(columns) == 0 {
				continue
			}
			tile, err := g.obtain(block.Corner.Add(life.Point{X: left, Y: top, Z: -z}))
			if err != nil {
				return err
			}
			g.wake(tile)
			live := &g.phases[0].live[int(tile)*g.depth+int(z)]
			for y := first; y < last; y++ {
				var decaying uint64
				for bit := range min(len(block.Layers), g.layers) {
					addRow(g.layer(0, tile, int(z), bit), int(y-top), cut(block.Layers[bit][y]))
					if bit > 0 {
						decaying |= block.Layers[bit][y]
					}
				}
				addRow(live, int(y-top), cut(occupied[y]&^decaying))
			}
		}
	}
	return nil
}

// countBlocks counts the occupied blocks, up to just beyond maxTiles, without expanding shared parts.
func countBlocks(cells *life.Cells) (blocks int64) {
	const fewCells = 1 << 12 // below which a square is quicker to walk than to remember
	counted := map[*life.Quad]int64{}
	var count func(*life.Quad) int64
	count = func(q *life.Quad) int64 {
		if q == nil || q.Level() == life.BlockLevel {
			return min(q.Population(), 1)
		}
		sum, known := counted[q]
		if !known {
			for _, quarter := range q.Quarters() {
				sum = min(sum+count(quarter), maxTiles+1)
			}
			if q.Population() >= fewCells {
				counted[q] = sum
			}
		}
		return sum
	}
	cells.Walk(life.Everywhere(), func(_ life.Point, plane *life.Quad) bool {
		blocks = min(blocks+count(plane), maxTiles+1)
		return false
	})
	return blocks
}

// corner is the position of the first cell of a tile's sheet z.
func (g *grid) corner(phase int, tile uint32, z int) life.Point {
	shift := life.Point{X: int64(phase), Y: int64(phase)}
	if g.depth > 1 {
		shift.Z = int64(phase + z)
	}
	return g.places[tile].Add(shift)
}

func (e *engine) Snapshot() *life.Cells {
	var b life.Builder
	e.Scan(b.AddRows)
	cells, _ := b.Cells() // step keeps every cell within the limits
	return cells
}

// Scan makes the engine a [stepping.Scanner].
func (e *engine) Scan(visit func(corner life.Point, layer int, rows []uint64)) {
	e.scan(e.phase, e.index, visit)
	for _, g := range e.escaped {
		corner, rows := g.rows(e.generation)
		visit(corner, 0, rows[:])
	}
}

func (g *grid) scan(phase int, tiles []uint32, visit func(corner life.Point, layer int, rows []uint64)) {
	var rows [sheetHeight]uint64
	for _, tile := range tiles {
		if tile == blank {
			continue
		}
		for z := range g.depth {
			for bit := range max(g.layers, 1) {
				s := g.layer(phase, tile, z, bit)
				if *s == (sheet{}) {
					continue
				}
				unpack(&rows, s)
				visit(g.corner(phase, tile, z), bit, rows[:])
			}
		}
	}
}
