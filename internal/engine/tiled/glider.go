package tiled

import (
	"math/bits"

	"lifelab/life"
)

const gliderCells, gliderBirths = 5, 2 // in every generation

// headings are the moves that gliders make in a period.
var headings = [4]life.Point{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}}

// gliderPhases are those of the first heading, and the others' are their mirror images.
var gliderPhases = [4][gliderCells][2]int64{
	{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}},
	{{0, 1}, {2, 1}, {1, 2}, {2, 2}, {1, 3}},
	{{2, 1}, {0, 2}, {2, 2}, {1, 3}, {2, 3}},
	{{1, 1}, {2, 2}, {3, 2}, {1, 3}, {2, 3}},
}

// A glider is one that was in its first phase at some generation, with its cells measured from an origin.
type glider struct {
	heading int
	origin  life.Point
	since   int64
}

// rows returns the cells in the 3×3 square that they span, and its corner.
func (g glider) rows(generation int64) (corner life.Point, rows [3]uint64) {
	age, move := generation-g.since, headings[g.heading]
	var cells [gliderCells]life.Point
	corner = life.Point{X: life.Limit, Y: life.Limit}
	for i, cell := range gliderPhases[age%4] {
		cells[i] = g.origin.Add(life.Point{X: move.X * (cell[0] + age/4), Y: move.Y * (cell[1] + age/4)})
		corner.X, corner.Y = min(corner.X, cells[i].X), min(corner.Y, cells[i].Y)
	}
	for _, cell := range cells {
		rows[cell.Y-corner.Y] |= 1 << (cell.X - corner.X)
	}
	return corner, rows
}

// along measures a position in the direction of a heading.
func along(heading int, p life.Point) int64 { return headings[heading].X*p.X + headings[heading].Y*p.Y }

// glidersByRows has each one whose square has its corner at (0, 0) in generation 0.
var glidersByRows = func() map[[3]uint64]glider {
	all := map[[3]uint64]glider{}
	for heading := range headings {
		for age := range int64(len(gliderPhases)) {
			corner, rows := glider{heading: heading, since: -age}.rows(0)
			all[rows] = glider{heading, life.Point{}.Sub(corner), -age}
		}
	}
	return all
}()

// gliderIn returns the one that a sheet's five cells are. It is in its first period.
func gliderIn(s *sheet, corner life.Point, generation int64) (_ glider, found bool) {
	var rows [sheetHeight]uint64
	unpack(&rows, s)
	var filled, columns uint64
	for y, row := range &rows {
		filled, columns = filled|min(row, 1)<<y, columns|row
	}
	x, y := bits.TrailingZeros64(columns), bits.TrailingZeros64(filled)
	if y+3 > sheetHeight {
		return glider{}, false
	}
	g, found := glidersByRows[[3]uint64{rows[y] >> x, rows[y+1] >> x, rows[y+2] >> x}]
	g.origin, g.since = g.origin.Add(corner).Add(life.Point{X: int64(x), Y: int64(y)}), g.since+generation
	return g, found
}
