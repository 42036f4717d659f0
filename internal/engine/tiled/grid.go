package tiled

import (
	"math/bits"

	"lifelab/internal/engine/circuit"
	"lifelab/life"
)

const (
	sheetWidth  = 32
	sheetHeight = 16
	// solidDepth is the number of sheets in a 3D tile.
	solidDepth = 4

	blank = 0 // the tile that stands for all that do not exist
)

// A sheet has the even rows, two to a word, and then the odd rows. Bit x of a row is its cell x.
type sheet = [sheetHeight / 2]uint64

func addRow(s *sheet, y int, cells uint32) { s[y%2*4+y/4] |= uint64(cells) << (y & 2 * 16) }

func unpack(rows *[sheetHeight]uint64, s *sheet) {
	const lowRow = 1<<sheetWidth - 1
	for i := range sheetHeight / 4 {
		even, odd := s[i], s[i+sheetHeight/4]
		rows[4*i], rows[4*i+1], rows[4*i+2], rows[4*i+3] = even&lowRow, odd&lowRow, even>>32, odd>>32
	}
}

// A phase holds each tile's part of every other generation.
type phase struct {
	live []sheet
	// states has, for each sheet of live, one for each bit of the state. It is empty for two-state rules.
	states []sheet
	// links has a group of corners for each tile. Entry j is the tile that a step from this phase
	// reads along the axes whose bits are set in j, and entry 0 has bit j-1 set if that one is awake.
	links []uint32
	// reports are on each tile's last step from this phase.
	reports []report
	// asleep adds up the reports of the tiles that are, and the counts of escaped gliders.
	asleep struct{ population, births int64 }
}

// A shape is what the dimensions and the rule decide about a tile.
type shape struct {
	depth   int // sheets of live cells
	corners int // tiles that a step reads, itself included
	layers  int // bits of state kept beside the live cells
}

func shapeOf(rule circuit.RowRule) shape {
	s := shape{depth: 1, corners: 1 << rule.Dimensions}
	if rule.Dimensions == 3 {
		s.depth = solidDepth
	}
	if rule.States > 2 {
		s.layers = bits.Len(uint(rule.States - 1))
	}
	return s
}

// side is the move from a tile to the one beyond it on every axis.
func (s shape) side() life.Point {
	return life.Point{X: sheetWidth, Y: sheetHeight, Z: int64(s.depth)}
}

// toCorner is the move from a tile to its neighbour j in a phase.
func (s shape) toCorner(phase, j int) life.Point {
	sign := 1 - 2*phase
	x, y, z := sheetWidth*(j&1), sheetHeight*(j>>1&1), s.depth*(j>>2)
	return life.Point{X: int64(sign * x), Y: int64(sign * y), Z: int64(sign * z)}
}

// A grid is the set of tiles.
type grid struct {
	shape
	phases [2]phase
	// places has each tile's lowest position in phase 0.
	places []life.Point
	// proposals is where the first kernel writes under a rule with decay.
	proposals []sheet
	// active lists the tiles that are awake. It has room for all, and so moves only with the other arrays.
	active []uint32
	awake  []bool
	// index finds tiles by place: open-addressed, at most half full.
	index []uint32
	// The tiles from used up have held nothing since the grid was loaded. Free lists those below that are empty again.
	used int
	free []uint32

	// missing lists the places of tiles that the next step needs, and that may not exist yet.
	missing []life.Point

	// sleepersFront has, for each heading, the front of all the cells that have ever slept.
	sleepersFront [len(headings)]int64

	maxMemory int64
	// nearLimit is set once a tile could hold a cell beyond life.Limit.
	nearLimit bool
}

// slot returns the index entry that has, or would have, the tile at a place.
func (g *grid) slot(place life.Point) *uint32 {
	xz := uint64(place.X + place.Z*0x2545F4914F6CDD1D)
	high, low := bits.Mul64(xz^0x9E3779B97F4A7C15, uint64(place.Y)^0xD1B54A32D192ED03)
	for i := (high ^ low) * 0xBF58476D1CE4E5B9 >> 32; ; i++ {
		entry := &g.index[i&uint64(len(g.index)-1)]
		if *entry == blank || g.places[*entry] == place {
			return entry
		}
	}
}

// obtain returns the tile at a place, making an empty one if need be. That may free tiles that are empty and asleep.
func (g *grid) obtain(place life.Point) (uint32, error) {
	slot := g.slot(place)
	if *slot != blank {
		return *slot, nil
	}
	if g.spare() == 0 {
		if err := g.makeRoom(); err != nil {
			return blank, err
		}
		slot = g.slot(place)
	}
	tile := uint32(g.used)
	if last := len(g.free) - 1; last >= 0 {
		tile, g.free = g.free[last], g.free[:last]
	} else {
		g.used++
	}
	*slot, g.places[tile] = tile, place
	for p := range g.phases {
		for j := 1; j < g.corners; j++ {
			other := *g.slot(place.Add(g.toCorner(p, j)))
			g.links(p, tile)[j], g.links(1-p, other)[j] = other, tile // blank's links are never read
			if g.awake[other] {
				g.links(p, tile)[0] |= 1 << (j - 1)
			}
		}
	}
	const safe = life.Limit - 2*sheetWidth
	g.nearLimit = g.nearLimit || max(place.X, place.Y, place.Z) > safe || min(place.X, place.Y, place.Z) < -safe
	return tile, nil
}

func (g *grid) spare() int { return len(g.free) + len(g.places) - g.used }

func (g *grid) links(phase int, tile uint32) []uint32 {
	return g.phases[phase].links[int(tile)*g.corners:][:g.corners]
}

// layer returns one bit of the state of the cells in a tile's sheet z.
func (g *grid) layer(phase int, tile uint32, z, bit int) *sheet {
	at := int(tile)*g.depth + z
	if g.layers == 0 {
		return &g.phases[phase].live[at]
	}
	return &g.phases[phase].states[at*g.layers+bit]
}

// occupied marks the cells of a tile's sheet z that are not empty.
func (g *grid) occupied(phase int, tile uint32, z int) sheet { return g.layersFrom(0, phase, tile, z) }

// layersFrom marks those whose state has a bit from the lowest up.
func (g *grid) layersFrom(lowest, phase int, tile uint32, z int) (cells sheet) {
	for bit := lowest; bit < max(g.layers, 1); bit++ {
		for i, word := range g.layer(phase, tile, z, bit) {
			cells[i] |= word
		}
	}
	return cells
}
