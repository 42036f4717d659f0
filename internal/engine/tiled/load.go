package tiled

import (
	"math"

	"lifelab/life"
)

// mostReusedTiles keeps one large pattern from making every later one slow to clear.
const mostReusedTiles = 512

// Restart makes the engine a [stepping.Restarter].
func (e *engine) Restart(setup life.Setup) error {
	// A block takes a tile's sheet at the least, and its place in a snapshot.
	blocks := countBlocks(setup.Cells)
	if blocks > maxTiles || e.maxMemory > 0 && blocks*(e.tileBytes()/int64(e.depth)+e.blockBytes()) > e.maxMemory {
		return e.exceeded()
	}
	return e.Load(setup.Generation, setup.Cells.Bounds(), setup.Cells.Scan)
}

// Load makes the engine a [stepping.Loader]. It fills phase 0, and wakes every tile that reads a cell.
func (e *engine) Load(generation int64, bounds life.Box, scan func(visit func(life.Point, int, []uint64))) error {
	if e.index == nil || len(e.places) > mostReusedTiles {
		e.grid, e.jobs = grid{shape: e.shape, maxMemory: e.maxMemory}, [2]job{}
		e.resize(fewestTiles)
		e.reindex()
	}
	e.freeAll()
	var err error
	origin := e.origin(bounds)
	scan(func(corner life.Point, layer int, rows []uint64) {
		if err == nil {
			err = e.addRows(origin, corner, layer, rows)
		}
	})
	if err != nil {
		return err
	}
	e.generation, e.phase, e.untilLull = generation, 0, sheetsBetweenLulls/e.depth
	e.escaped, e.mayEscape = e.escaped[:0], e.glidersLead && roomToEscape.Covers(bounds)
	e.population = e.recount()
	for _, tile := range e.active { // only those loaded, not those that this loop adds
		var changes uint32
		for z := range e.depth {
			cells := e.occupied(0, tile, z)
			changes |= changesIn(&cells, 1, z)
			for i, dying := range e.layersFrom(1, 0, tile, z) {
				e.phases[0].live[int(tile)*e.depth+z][i] = cells[i] &^ dying
			}
		}
		e.alarm(1, tile, changes)
	}
	return e.makeMissing()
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

func (g *grid) addRows(origin, corner life.Point, layer int, rows []uint64) error {
	offset, height := corner.Sub(origin), int64(len(rows))
	z := offset.Z & int64(g.depth-1)
	for top := -(offset.Y & (sheetHeight - 1)); top < height; top += sheetHeight {
		first, last := max(top, 0), min(top+sheetHeight, height)
		var columns uint64
		for _, cells := range rows[first:last] {
			columns |= cells
		}
		for left := -(offset.X & (sheetWidth - 1)); left < life.BlockSide; left += sheetWidth {
			cut := func(cells uint64) uint32 { return uint32(cells >> max(left, 0) << max(-left, 0)) }
			if cut(columns) == 0 {
				continue
			}
			tile, err := g.obtain(corner.Add(life.Point{X: left, Y: top, Z: -z}))
			if err != nil {
				return err
			}
			g.wake(tile)
			to := g.layer(0, tile, int(z), layer)
			for y := first; y < last; y++ {
				addRow(to, int(y-top), cut(rows[y]))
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

// freeAll leaves the grid as if its arrays were new.
func (g *grid) freeAll() {
	for i := range g.phases {
		p, sheets := &g.phases[i], g.used*g.depth
		clear(p.live[:sheets])
		clear(p.states[:sheets*g.layers])
		clear(p.links[:g.used*g.corners])
		clear(p.reports[:g.used])
		p.asleep.population, p.asleep.births = 0, 0
	}
	clear(g.awake[:g.used])
	clear(g.index)
	for heading := range g.sleepersFront {
		g.sleepersFront[heading] = math.MinInt64
	}
	g.used, g.free, g.active, g.missing, g.nearLimit = blank+1, g.free[:0], g.active[:0], g.missing[:0], false
}
