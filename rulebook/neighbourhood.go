package rulebook

import (
	"slices"

	"lifelab/life"
)

// A Neighbourhood says which adjacent cells a rule counts, and so how many dimensions it has.
type Neighbourhood uint8

// The neighbourhoods: three in two dimensions, then six in three.
const (
	Moore      Neighbourhood = iota // all 8
	VonNeumann                      // the 4 orthogonal
	Hexagonal                       // Moore without NE and SW
	Moore3D                         // all 26
	Faces                           // 6
	Edges                           // 12
	Corners                         // 8
	FacesEdges                      // 18
	Hexahedral                      // the faces, and ±(1,-1,0), ±(1,0,-1), ±(0,1,-1)
)

var neighbourhoods = [...]struct {
	name, suffix string
	offsets      []life.Point
}{
	Moore:      {"moore", "", adjacent(func(p life.Point) bool { return p.Z == 0 })},
	VonNeumann: {"von-neumann", "V", adjacent(func(p life.Point) bool { return p.Z == 0 && steps(p) == 1 })},
	Hexagonal:  {"hexagonal", "H", adjacent(func(p life.Point) bool { return p.Z == 0 && p.X*p.Y >= 0 })},
	Moore3D:    {"moore", "", adjacent(func(life.Point) bool { return true })},
	Faces:      {"faces", "F", adjacent(func(p life.Point) bool { return steps(p) == 1 })},
	Edges:      {"edges", "E", adjacent(func(p life.Point) bool { return steps(p) == 2 })},
	Corners:    {"corners", "C", adjacent(func(p life.Point) bool { return steps(p) == 3 })},
	FacesEdges: {"faces-edges", "FE", adjacent(func(p life.Point) bool { return steps(p) <= 2 })},
	Hexahedral: {"hexahedral", "H", adjacent(func(p life.Point) bool { return steps(p) == 1 || p.X+p.Y+p.Z == 0 })},
}

// Dimensions is 2 or 3.
func (n Neighbourhood) Dimensions() int {
	if n >= Moore3D {
		return 3
	}
	return 2
}

// Size is the number of neighbours.
func (n Neighbourhood) Size() int { return len(neighbourhoods[n].offsets) }

// Offsets returns the move from a cell to each of its neighbours.
func (n Neighbourhood) Offsets() []life.Point { return slices.Clone(neighbourhoods[n].offsets) }

func (n Neighbourhood) String() string { return neighbourhoods[n].name }

func adjacent(keep func(life.Point) bool) []life.Point {
	var offsets []life.Point
	for i := range int64(27) {
		if p := (life.Point{X: i%3 - 1, Y: i/3%3 - 1, Z: i/9 - 1}); p != (life.Point{}) && keep(p) {
			offsets = append(offsets, p)
		}
	}
	return offsets
}
