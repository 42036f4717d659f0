package tiled

import (
	"lifelab/life"
)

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
