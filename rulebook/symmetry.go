package rulebook

import (
	"slices"

	"lifelab/life"
)

// turnsWhere returns the turns and reflections that pass a test: first the square's or the cube's, and then
// those that only hexagons or packed spheres have. Stored runs name a turn by its place, so the order never changes.
func turnsWhere(dimensions int, keep func(life.Transform) bool) []life.Transform {
	packing := Hexagonal
	if dimensions == 3 {
		packing = Hexahedral
	}
	packs := func(turn life.Transform) bool { return keepsOffsets(turn, neighbourhoods[packing].offsets) }
	turns := squareTurnsWhere(dimensions, keep)
	if slices.ContainsFunc(turns, func(turn life.Transform) bool { return !packs(turn) }) {
		return turns // the two kinds together would make shears without end
	}
	shared := squareTurnsWhere(dimensions, packs)
	for _, twist := range latticeTwists[packing] {
		for _, turn := range shared {
			if both := twist.Then(turn); keep(both) {
				turns = append(turns, both)
			}
		}
	}
	return turns
}

// orientations are a rule's symmetries, without a skew mirror that one on squares has only by accident.
// A third of a turn is no accident, and at least triples their number.
func orientations(turns []life.Transform, onHexagons bool) []life.Transform {
	square := slices.DeleteFunc(slices.Clone(turns), life.Transform.Skew)
	if onHexagons || len(turns) >= 3*len(square) {
		return turns
	}
	return square
}

// latticeTwists are the turns of a hexagonal lattice, drawn askew, that the square or cube lacks.
var latticeTwists = map[Neighbourhood][]life.Transform{
	Hexagonal: {
		{X: life.Point{Y: 1}, Y: life.Point{X: -1, Y: -1}, Z: life.Point{Z: 1}},
		{X: life.Point{X: -1, Y: -1}, Y: life.Point{X: 1}, Z: life.Point{Z: 1}},
	},
	Hexahedral: {
		{X: life.Point{Z: -1}, Y: life.Point{X: 1, Z: -1}, Z: life.Point{Y: 1, Z: -1}},
		{X: life.Point{Y: -1, Z: 1}, Y: life.Point{Y: -1}, Z: life.Point{X: 1, Y: -1}},
		{X: life.Point{X: -1, Y: 1}, Y: life.Point{X: -1, Z: 1}, Z: life.Point{X: -1}},
	},
}

// squareTurnsWhere returns those of the square's 8 or the cube's 48 turns and reflections that pass a test,
// the identity being the first to be tried.
func squareTurnsWhere(dimensions int, keep func(life.Transform) bool) (turns []life.Transform) {
	orders := [][3]int{{0, 1, 2}, {1, 0, 2}, {0, 2, 1}, {2, 1, 0}, {1, 2, 0}, {2, 0, 1}}
	if dimensions == 2 {
		orders = orders[:2]
	}
	for _, order := range orders {
		for reversed := range 1 << dimensions {
			var steps [3]life.Point
			for axis, to := range order {
				var step [3]int64
				step[to] = int64(1 - 2*(reversed>>axis&1))
				steps[axis] = life.Point{X: step[0], Y: step[1], Z: step[2]}
			}
			turn := life.Transform{X: steps[0], Y: steps[1], Z: steps[2]}
			if keep(turn) {
				turns = append(turns, turn)
			}
		}
	}
	return turns
}

func keepsOffsets(turn life.Transform, offsets []life.Point) bool {
	return !slices.ContainsFunc(offsets, func(p life.Point) bool { return !slices.Contains(offsets, turn.Apply(p)) })
}
