package life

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

// Then returns t followed by next.
func (t Transform) Then(next Transform) Transform {
	return Transform{X: next.Apply(t.X), Y: next.Apply(t.Y), Z: next.Apply(t.Z)}
}

// Skew reports whether the turn is one that the square and the cube lack.
func (t Transform) Skew() bool { return t.X.Squared()+t.Y.Squared()+t.Z.Squared() > 3 }
