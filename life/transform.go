package life

import (
	"slices"
	"strings"
)

// A Transform turns or reflects space about the origin.
type Transform struct {
	// X, Y and Z are where one step along each axis goes.
	X, Y, Z Point
}

// Apply returns where p goes.
func (t Transform) Apply(p Point) Point {
	return Point{
		p.X*t.X.X + p.Y*t.Y.X + p.Z*t.Z.X,
		p.X*t.X.Y + p.Y*t.Y.Y + p.Z*t.Z.Y,
		p.X*t.X.Z + p.Y*t.Y.Z + p.Z*t.Z.Z,
	}
}

// then returns t followed by next.
func (t Transform) then(next Transform) Transform {
	return Transform{X: next.Apply(t.X), Y: next.Apply(t.Y), Z: next.Apply(t.Z)}
}

// turnsWhere returns the turns and reflections that pass a test: first the square's or the cube's, and then
// those that only hexagons or packed spheres have. Stored runs name a turn by its place, so the order never changes.
func turnsWhere(dimensions int, keep func(Transform) bool) []Transform {
	packing := Hexagonal
	if dimensions == 3 {
		packing = Hexahedral
	}
	packs := func(turn Transform) bool { return keepsOffsets(turn, neighbourhoods[packing].offsets) }
	turns := squareTurnsWhere(dimensions, keep)
	if slices.ContainsFunc(turns, func(turn Transform) bool { return !packs(turn) }) {
		return turns // the two kinds together would make shears without end
	}
	shared := squareTurnsWhere(dimensions, packs)
	for _, twist := range latticeTwists[packing] {
		for _, turn := range shared {
			if both := twist.then(turn); keep(both) {
				turns = append(turns, both)
			}
		}
	}
	return turns
}

// orientations are a rule's symmetries, without a skew mirror that one on squares has only by accident.
// A third of a turn is no accident, and at least triples their number.
func (d *lawDefinition) orientations() []Transform {
	turns := d.symmetries()
	square := slices.DeleteFunc(slices.Clone(turns), isSkew)
	onHexagons := d.neighbourhood == Hexagonal.String() || d.family == "range" && strings.HasSuffix(d.spelling, "H")
	if onHexagons || len(turns) >= 3*len(square) {
		return turns
	}
	return square
}

// isSkew reports whether a turn is one that the square and the cube lack.
func isSkew(turn Transform) bool { return squared(turn.X)+squared(turn.Y)+squared(turn.Z) > 3 }

// latticeTwists are the turns of a hexagonal lattice, drawn askew, that the square or cube lacks.
var latticeTwists = map[Neighbourhood][]Transform{
	Hexagonal: {
		{X: Point{0, 1, 0}, Y: Point{-1, -1, 0}, Z: Point{0, 0, 1}},
		{X: Point{-1, -1, 0}, Y: Point{1, 0, 0}, Z: Point{0, 0, 1}},
	},
	Hexahedral: {
		{X: Point{0, 0, -1}, Y: Point{1, 0, -1}, Z: Point{0, 1, -1}},
		{X: Point{0, -1, 1}, Y: Point{0, -1, 0}, Z: Point{1, -1, 0}},
		{X: Point{-1, 1, 0}, Y: Point{-1, 0, 1}, Z: Point{-1, 0, 0}},
	},
}

// squareTurnsWhere returns those of the square's 8 or the cube's 48 turns and reflections that pass a test,
// the identity being the first to be tried.
func squareTurnsWhere(dimensions int, keep func(Transform) bool) (turns []Transform) {
	orders := [][3]int{{0, 1, 2}, {1, 0, 2}, {0, 2, 1}, {2, 1, 0}, {1, 2, 0}, {2, 0, 1}}
	if dimensions == 2 {
		orders = orders[:2]
	}
	for _, order := range orders {
		for reversed := range 1 << dimensions {
			var steps [3][3]int64
			for axis, to := range order {
				steps[axis][to] = int64(1 - 2*(reversed>>axis&1))
			}
			turn := Transform{X: pointOf(steps[0]), Y: pointOf(steps[1]), Z: pointOf(steps[2])}
			if keep(turn) {
				turns = append(turns, turn)
			}
		}
	}
	return turns
}
