package tiled

import (
	"fmt"
	"math/bits"
	"unsafe"

	"lifelab/life"
)

const (
	// maxTiles keeps tile numbers well within 32 bits.
	maxTiles = 1 << 30
	// fewestTiles spares a small pattern from growing the arrays several times.
	fewestTiles = 32
	sheetBytes  = int64(unsafe.Sizeof(sheet{}))
)

// tileBytes is what one tile costs in all the arrays.
func (s shape) tileBytes() int64 {
	const bookkeeping = 24 + 2*8 + 16 + 3*4 + 1 // place, reports, index, three lists and awake
	sheets := 2 * (1 + s.layers)
	if s.layers > 0 {
		sheets++
	}
	return int64(sheets*s.depth)*sheetBytes + int64(2*4*s.corners) + bookkeeping
}

// blockBytes is what a block costs in a snapshot.
func (s shape) blockBytes() int64 {
	return life.SnapshotBytes(life.Size{W: 1, H: 1}.At(life.Point{}), max(s.layers, 1))
}

func (g *grid) exceeded() error {
	if g.maxMemory == 0 {
		return fmt.Errorf("%w: the pattern needs more than %d tiles", life.ErrMemory, maxTiles)
	}
	return fmt.Errorf("%w: the pattern's tiles and a snapshot of them need more than %d bytes",
		life.ErrMemory, g.maxMemory)
}

// makeRoom frees or adds tiles. It fails rather than leave so few that the time would all go on sweeping.
func (g *grid) makeRoom() error {
	g.sweep()
	tiles := len(g.places)
	if g.spare() < tiles/4 {
		if affordable := g.affordable(min(2*tiles, maxTiles)); affordable > tiles+tiles/16 {
			g.resize(affordable)
		}
	}
	g.reindex()
	if g.spare() <= tiles/64 {
		return g.exceeded()
	}
	return nil
}

// affordable returns how many of the wanted tiles fit in memory, beside a snapshot or the arrays that they replace.
func (g *grid) affordable(wanted int) int {
	const mostBlocks = 4 // that a sheet can overlap
	tiles, each := int64(len(g.places)), g.tileBytes()
	sheetBlocks := int64(g.depth) * g.blockBytes()
	if g.maxMemory == 0 || int64(wanted)*(each+mostBlocks*sheetBlocks) <= g.maxMemory {
		return wanted
	}
	blocks := map[life.Point]struct{}{}
	for _, tile := range g.index {
		if place := g.places[tile]; tile != blank {
			for j := range int64(mostBlocks) {
				x, y := place.X+j&1*sheetWidth, place.Y+j>>1*sheetHeight
				blocks[life.Point{X: x >> life.BlockLevel, Y: y >> life.BlockLevel, Z: place.Z}] = struct{}{}
			}
		}
	}
	snapshot := int64(len(blocks)) * sheetBlocks / (tiles - int64(len(g.free)))
	return int(min(int64(wanted), g.maxMemory/(each+snapshot), g.maxMemory/each-tiles))
}

// sweep frees the tiles that are empty and asleep. It leaves the index fit only for listing the others.
func (g *grid) sweep() {
	for i, tile := range g.index {
		empty := g.phases[0].reports[tile] == report{} && g.phases[1].reports[tile] == report{}
		if tile == blank || g.awake[tile] || !empty {
			continue
		}
		for p := range g.phases {
			links := g.links(p, tile)
			for j := 1; j < len(links); j++ {
				g.links(1-p, links[j])[j] = blank
			}
			clear(links)
		}
		g.index[i], g.free = blank, append(g.free, tile)
	}
}

func (g *grid) reindex() {
	old := g.index
	g.index = make([]uint32, 2<<bits.Len(uint(len(g.places)-1)))
	for _, tile := range old {
		if tile != blank {
			*g.slot(g.places[tile]) = tile
		}
	}
}

// resize lengthens the arrays to hold so many tiles. The index must then be made again.
func (g *grid) resize(tiles int) {
	g.free = withRoom(g.free, tiles)
	g.places = lengthened(g.places, tiles)
	g.active, g.awake = withRoom(g.active, tiles), lengthened(g.awake, tiles)
	if g.layers > 0 {
		g.proposals = make([]sheet, tiles*g.depth)
	}
	for i := range g.phases {
		p := &g.phases[i]
		p.live = lengthened(p.live, tiles*g.depth)
		p.states = lengthened(p.states, tiles*g.depth*g.layers)
		p.links = lengthened(p.links, tiles*g.corners)
		p.reports = lengthened(p.reports, tiles)
	}
}

func withRoom[T any](items []T, n int) []T { return append(make([]T, 0, n), items...) }

func lengthened[T any](items []T, n int) []T { return withRoom(items, n)[:n] }
