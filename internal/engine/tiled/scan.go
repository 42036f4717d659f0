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
	var rows [sheetHeight]uint64
	for tile := range uint32(e.used) {
		e.scan(e.phase, tile, &rows, visit)
	}
	for _, g := range e.escaped {
		corner, square := g.rows(e.generation)
		visit(corner, 0, append(rows[:0], square[:]...))
	}
}

// scan passes one tile's cells, by way of a buffer.
func (g *grid) scan(phase int, tile uint32, rows *[sheetHeight]uint64, visit func(life.Point, int, []uint64)) {
	for z := range g.depth {
		for bit := range max(g.layers, 1) {
			if s := g.layer(phase, tile, z, bit); *s != (sheet{}) {
				unpack(rows, s)
				visit(g.corner(phase, tile, z), bit, rows[:])
			}
		}
	}
}

// checkLimits returns an error if the step under way has put a cell beyond them.
func (e *engine) checkLimits() error {
	var next life.Builder
	var rows [sheetHeight]uint64
	for _, tile := range e.active {
		e.scan(1-e.phase, tile, &rows, next.AddRows)
	}
	_, err := next.Cells()
	return err
}
