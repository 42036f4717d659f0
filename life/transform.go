package life

import "slices"

// A Transform turns or reflects space about the origin.
type Transform struct {
	// X, Y and Z are where one step along each axis goes.
	X, Y, Z Point
}

// Identity leaves everything where it is.
func Identity() Transform { return Transform{X: Point{X: 1}, Y: Point{Y: 1}, Z: Point{Z: 1}} }

// Generated returns every product of some turns, the identity first.
func Generated(generators ...Transform) []Transform {
	group := []Transform{Identity()}
	for i := 0; i < len(group); i++ {
		for _, generator := range generators {
			if next := group[i].Then(generator); !slices.Contains(group, next) {
				group = append(group, next)
			}
		}
	}
	return group
}

// Apply returns where p goes.
func (t Transform) Apply(p Point) Point {
	return Point{
		p.X*t.X.X + p.Y*t.Y.X + p.Z*t.Z.X,
		p.X*t.X.Y + p.Y*t.Y.Y + p.Z*t.Z.Y,
		p.X*t.X.Z + p.Y*t.Y.Z + p.Z*t.Z.Z,
	}
}

// Then returns t followed by next.
func (t Transform) Then(next Transform) Transform {
	return Transform{X: next.Apply(t.X), Y: next.Apply(t.Y), Z: next.Apply(t.Z)}
}

// Skew reports whether the turn is one that the square and the cube lack.
func (t Transform) Skew() bool { return t.X.Squared()+t.Y.Squared()+t.Z.Squared() > 3 }
