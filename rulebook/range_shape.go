package rulebook

import (
	"slices"
	"strings"
	"sync/atomic"

	"lifelab/life"
)

// maxRange allows about a million neighbours, which keeps every total within an int32.
func maxRange(dimensions int) int64 {
	if dimensions == 3 {
		return 50
	}
	return 500
}

// A shape is a kind of neighbourhood, which a range rule names by a letter.
type shape struct {
	name string
	// solid says that the shape has a 3D form.
	solid bool
	// maxRange is 0 if the shape has no limit of its own.
	maxRange int64
	// weight is asked only about offsets in the square or cube of range r, which is twice as wide for triangles.
	weight func(p life.Point, r int64) int
}

// counted gives a weight of 1 to the offsets that pass a test, and none to the centre.
func counted(has func(p life.Point, r int64) bool) func(life.Point, int64) int {
	return func(p life.Point, r int64) int {
		if p == (life.Point{}) || !has(p, r) {
			return 0
		}
		return 1
	}
}

var shapes = map[byte]shape{
	'M': {name: "moore", solid: true, weight: counted(func(life.Point, int64) bool { return true })},
	'N': {name: "von-neumann", solid: true, weight: counted(func(p life.Point, r int64) bool { return steps(p) <= r })},
	'2': {name: "euclidean", solid: true, weight: counted(inBall)},
	'C': {name: "circular", solid: true, weight: counted(inRoundedBall)},
	'B': {name: "checkerboard", solid: true, weight: counted(onOtherColour)},
	'D': {name: "aligned", solid: true, weight: counted(func(p life.Point, _ int64) bool { return steps(p)%2 == 0 })},
	'+': {name: "cross", solid: true, weight: counted(onAxis)},
	'#': {name: "hash", weight: counted(func(p life.Point, _ int64) bool { return abs(p.X) == 1 || abs(p.Y) == 1 })},
	'H': {name: "hexagonal", weight: counted(func(p life.Point, r int64) bool { return abs(p.X-p.Y) <= r })},
	'A': {name: "asterisk", weight: counted(func(p life.Point, r int64) bool { return onAxis(p, r) || p.X == p.Y })},
	'3': {name: "tripod", weight: counted(onTripod)},
	'L': {name: "triangular", maxRange: maxRange(2) / 2, weight: counted(amongTriangles)},
	'G': {name: "gaussian", maxRange: 50, weight: gaussian},
}

// shapeOf also has the shapes whose diagonals leave the plane in 3D.
func shapeOf(letter byte, dimensions int) shape {
	onDiagonal := func(p life.Point, _ int64) bool { return steps(p) == int64(dimensions)*farthest(p) }
	onStar := func(p life.Point, r int64) bool { return onAxis(p, r) || onDiagonal(p, r) }
	switch letter {
	case 'X':
		return shape{name: "saltire", solid: true, weight: counted(onDiagonal)}
	case '*':
		return shape{name: "star", solid: true, weight: counted(onStar)}
	}
	return shapes[letter]
}

func abs(n int64) int64 { return max(n, -n) }

// steps is how far p is from the origin along the axes.
func steps(p life.Point) int64 { return abs(p.X) + abs(p.Y) + abs(p.Z) }

// farthest is how far p is from the origin along the axis on which it is farthest.
func farthest(p life.Point) int64 { return max(abs(p.X), abs(p.Y), abs(p.Z)) }

func inBall(p life.Point, r int64) bool        { return p.Squared() <= r*r }
func inRoundedBall(p life.Point, r int64) bool { return p.Squared() <= r*r+r }
func onOtherColour(p life.Point, _ int64) bool { return steps(p)%2 == 1 }
func onAxis(p life.Point, _ int64) bool        { return steps(p) == farthest(p) }

func onTripod(p life.Point, _ int64) bool {
	north, west, southEast := p.X == 0 && p.Y < 0, p.Y == 0 && p.X < 0, p.X == p.Y && p.X > 0
	return north || west || southEast
}

func amongTriangles(p life.Point, r int64) bool {
	if p.Y < 0 {
		return steps(p) <= 2*r+1
	}
	return steps(p) <= 2*r
}

func gaussian(p life.Point, r int64) int { return int((r + 1 - abs(p.X)) * (r + 1 - abs(p.Y))) }

// A stencil is a shape at one range. Rules that differ only in their totals share one.
type stencil struct {
	// spelling is what follows the N of a rule.
	spelling, name string
	dimensions     int
	radius         int64
	// triangular says that cells of odd x+y see the stencil upside down, and that this changes it.
	triangular bool
	box        life.Box
	weight     func(p life.Point, r int64) int
	offsets    []life.Point
	weights    []int
}

// cube returns the square or cube of the offsets within r.
func cube(dimensions int, r int64) life.Box {
	size := life.Size{W: 2*r + 1, H: 2*r + 1}
	if dimensions == 3 {
		size.D = size.W
	}
	return size.Centred()
}

// lastStencil spares a sweep, or a list of its runs, from laying out a million offsets for each rule.
var lastStencil atomic.Pointer[stencil]

func stencilOf(form shape, spelling string, dimensions int, r int64) *stencil {
	s := lastStencil.Load()
	if s == nil || s.spelling != spelling || s.dimensions != dimensions || s.radius != r {
		s = newStencil(form, spelling, dimensions, r)
		lastStencil.Store(s)
	}
	return s
}

func newStencil(form shape, spelling string, dimensions int, r int64) *stencil {
	s := &stencil{
		spelling: spelling, name: form.name, dimensions: dimensions, radius: r,
		box: cube(dimensions, r), weight: form.weight,
	}
	if spelling == "L" {
		s.box = life.Size{W: 4*r + 1, H: 2*r + 1}.Centred()
	}
	for p := range s.box.Points() {
		if weight := s.weightAt(p); weight != 0 && p != (life.Point{}) {
			s.offsets, s.weights = append(s.offsets, p), append(s.weights, weight)
		}
	}
	for _, named := range unions {
		if s.name != "weighted" && slices.Equal(s.offsets, adjacent(named.has)) {
			s.name = named.name
		}
	}
	s.triangular = spelling[len(spelling)-1] == 'L' && !s.keptBy(upsideDown)
	return s
}

var upsideDown = life.Transform{X: life.Point{X: 1}, Y: life.Point{Y: -1}, Z: life.Point{Z: 1}}

func (s *stencil) weightAt(p life.Point) int {
	if !s.box.Contains(p) {
		return 0
	}
	return s.weight(p, s.radius)
}

// keptBy reports whether a transform maps the weights onto themselves.
func (s *stencil) keptBy(turn life.Transform) bool {
	for i, p := range s.offsets {
		if s.weightAt(turn.Apply(p)) != s.weights[i] {
			return false
		}
	}
	return true
}

func (s *stencil) Symmetries() []life.Transform {
	turns := turnsWhere(s.dimensions, func(turn life.Transform) bool {
		if s.triangular && (turn.Skew() || !s.keptBy(upsideDown.Then(turn).Then(upsideDown))) {
			return false
		}
		return s.keptBy(turn)
	})
	return orientations(turns, strings.HasSuffix(s.spelling, "H"))
}

// adjacent returns the neighbourhood of range 1 that the stencil draws, if it draws one with a single weight.
func (s *stencil) adjacent() (Neighbourhood, bool) {
	for i, known := range neighbourhoods {
		if n := Neighbourhood(i); n.Dimensions() == s.dimensions && slices.Equal(known.offsets, s.offsets) {
			return n, !s.triangular && slices.Min(s.weights) == slices.Max(s.weights)
		}
	}
	return 0, false
}
