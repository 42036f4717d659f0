package tiled

import (
	"math/bits"

	"lifelab/life"
)

const (
	slabWidth  = 32
	slabHeight = 16
	// solidDepth is the number of slabs in a 3D tile.
	solidDepth = 4

	blank = 0 // the tile that stands for all that do not exist
)

// A slab has the even rows, two to a word, and then the odd rows. Bit x of a row is its cell x.
type slab = [slabHeight / 2]uint64

func row(s *slab, y int) uint32 { return uint32(s[y%2*4+y/4] >> (y & 2 * 16)) }

func addRow(s *slab, y int, cells uint32) { s[y%2*4+y/4] |= uint64(cells) << (y & 2 * 16) }

// A phase holds each tile's part of every other generation.
type phase struct {
	live []slab
	// states has, for each slab of live, one for each bit of the state. It is empty for two-state rules.
	states []slab
	// links has a group of corners for each tile. Entry j is the tile that a step from this phase
	// reads along the axes whose bits are set in j. Entry 0 is the counts of the last such step.
	links []uint32
	// queue lists the tiles for the next step from this phase, and queued is 1 for those and for blank.
	queue  []uint32
	queued []uint8
}

// A shape is what the dimensions and the rule decide about a tile.
type shape struct {
	depth   int // slabs of live cells
	corners int // tiles that a step reads, itself included
	layers  int // bits of state kept beside the live cells
}

func shapeOf(rule life.Rule) shape {
	s := shape{depth: 1, corners: 1 << rule.Dimensions()}
	if rule.Dimensions() == 3 {
		s.depth = solidDepth
	}
	if rule.States > 2 {
		s.layers = rule.Layers()
	}
	return s
}

// side is the move from a tile to the one beyond it on every axis.
func (s shape) side() life.Point {
	return life.Point{X: slabWidth, Y: slabHeight, Z: int64(s.depth)}
}

// toCorner is the move from a tile to its neighbour j in a phase.
func (s shape) toCorner(phase, j int) life.Point {
	sign := 1 - 2*phase
	return life.Point{X: int64(sign * slabWidth * (j & 1)), Y: int64(sign * slabHeight * (j >> 1 & 1)), Z: int64(sign * s.depth * (j >> 2))}
}

// A grid is the set of tiles.
type grid struct {
	shape
	phases [2]phase
	// places has each tile's lowest position in phase 0.
	places []life.Point
	// proposals is where the first kernel writes under a rule with decay.
	proposals []slab
	reports   []report
	// index finds tiles by place: open-addressed, at most half full.
	index []uint32
	free  []uint32

	maxMemory int64
	// nearLimit is set once a tile could hold a cell beyond life.Limit.
	nearLimit bool
}

// slot returns the index entry that has, or would have, the tile at a place.
func (g *grid) slot(place life.Point) *uint32 {
	high, low := bits.Mul64(uint64(place.X+place.Z*0x2545F4914F6CDD1D)^0x9E3779B97F4A7C15, uint64(place.Y)^0xD1B54A32D192ED03)
	for i := (high ^ low) * 0xBF58476D1CE4E5B9 >> 32; ; i++ {
		entry := &g.index[i&uint64(len(g.index)-1)]
		if *entry == blank || g.places[*entry] == place {
			return entry
		}
	}
}

// obtain returns the tile at a place, making an empty one if need be. That may free tiles that are empty and not queued.
func (g *grid) obtain(place life.Point) (uint32, error) {
	slot := g.slot(place)
	if *slot != blank {
		return *slot, nil
	}
	if len(g.free) == 0 {
		if err := g.makeRoom(); err != nil {
			return blank, err
		}
		slot = g.slot(place)
	}
	tile := g.free[len(g.free)-1]
	g.free = g.free[:len(g.free)-1]
	*slot, g.places[tile] = tile, place
	for p := range g.phases {
		for j := 1; j < g.corners; j++ {
			if other := *g.slot(place.Add(g.toCorner(p, j))); other != blank {
				g.phases[p].links[int(tile)*g.corners+j] = other
				g.phases[1-p].links[int(other)*g.corners+j] = tile
			}
		}
	}
	const safe = life.Limit - 2*slabWidth
	g.nearLimit = g.nearLimit || max(place.X, place.Y, place.Z) > safe || min(place.X, place.Y, place.Z) < -safe
	return tile, nil
}

// wake queues the tile at a place for the next step from a phase.
func (g *grid) wake(phase int, place life.Point) error {
	tile, err := g.obtain(place)
	if err == nil {
		g.phases[phase].enqueue(tile)
	}
	return err
}

func (p *phase) enqueue(tile uint32) {
	if p.queued[tile] == 0 {
		p.queue, p.queued[tile] = append(p.queue, tile), 1
	}
}

// layer returns one bit of the state of the cells in a tile's slab z.
func (g *grid) layer(phase int, tile uint32, z, bit int) *slab {
	at := int(tile)*g.depth + z
	if g.layers == 0 {
		return &g.phases[phase].live[at]
	}
	return &g.phases[phase].states[at*g.layers+bit]
}

// vacant reports whether a tile has no cell in a phase.
func (g *grid) vacant(phase int, tile uint32) bool {
	var cells uint64
	for z := range g.depth {
		for bit := range max(g.layers, 1) {
			s := g.layer(phase, tile, z, bit)
			cells |= s[0] | s[1] | s[2] | s[3] | s[4] | s[5] | s[6] | s[7]
		}
	}
	return cells == 0
}
