package life

import (
	"errors"
	"fmt"
	"math/bits"
)

// A Space is a world of any shape. [NewSpace], [Torus] and [Walled] make one.
// The zero Space is unbounded, and equal spaces compare equal.
type Space struct {
	size  Size
	seams [3]Seam
}

// A Seam says what becomes of something that leaves a world along one axis.
type Seam struct {
	Kind SeamKind
	// Shift is how far it is moved along the side on leaving at the high end, and back on leaving at
	// the low end. A twisted seam has a shift of 0 or 1, which always moves it back.
	Shift int64
}

// A SeamKind says how the two ends of an axis are joined.
type SeamKind uint8

// The kinds of seam. Only a 2D world has twisted or folded ones, or shifts.
const (
	WrapSeam  SeamKind = iota // it comes in at the other end
	DeadSeam                  // it is lost
	TwistSeam                 // it comes in at the other end, mirrored
	FoldSeam                  // it comes in at the same end of the other axis, as on a sphere
)

// Torus returns the space of a size whose edges all wrap. Where a side is 1 or 2, a cell counts once
// for each direction that it is seen in. The zero Size gives an unbounded one.
func Torus(size Size) Space { return Space{size: size} }

// Walled returns the space of a size whose edges are all dead. The zero Size gives an unbounded one.
func Walled(size Size) Space {
	s := Space{size: size}
	for axis := range size.Dimensions() {
		s.seams[axis].Kind = DeadSeam
	}
	return s
}

// Plain reports whether the space is unbounded, or else bounded with edges that all wrap straight or are all dead.
func (s Space) Plain() bool { return !s.Tube() && (s == Torus(s.size) || s == Walled(s.size)) }

// axes is the number of seams that mean something.
func (s Space) axes() int { return max(s.size.Dimensions(), 2) }

func (s Space) sides() [3]int64 { return [3]int64{s.size.W, s.size.H, max(s.size.D, 1)} }

// Size returns the sides. An endless one is 0.
func (s Space) Size() Size { return s.size }

// Seam returns the seam of axis 0, 1 or 2.
func (s Space) Seam(axis int) Seam { return s.seams[axis] }

// Unbounded reports whether the space is endless in every direction.
func (s Space) Unbounded() bool { return s.size == Size{} }

// Bounded reports whether the space is endless in no direction.
func (s Space) Bounded() bool { return s.size.W != 0 && s.size.H != 0 }

// Tube reports whether the space is 2D and endless along just one axis.
func (s Space) Tube() bool { return !s.Bounded() && !s.Unbounded() }

// Wraps reports whether the ends of an axis are joined straight, with no twist or shift.
func (s Space) Wraps(axis int) bool {
	return axis < s.axes() && s.sides()[axis] != 0 && !s.Unbounded() && s.seams[axis] == Seam{}
}

// Twisted reports whether crossing some seam changes more than the one coordinate.
func (s Space) Twisted() bool {
	for _, seam := range s.seams {
		if seam.Kind > DeadSeam || seam.Shift != 0 {
			return true
		}
	}
	return false
}

// Box returns the positions that the space has. As in Golly, a side that ends is centred.
func (s Space) Box() Box {
	box, endless := s.size.Centred(), Everywhere()
	switch {
	case s.Unbounded():
		return endless
	case s.size.W == 0:
		box.Min.X, box.Max.X = endless.Min.X, endless.Max.X
	case s.size.H == 0:
		box.Min.Y, box.Max.Y = endless.Min.Y, endless.Max.Y
	}
	return box
}

// Odd reports whether x+y is odd, counting from a bounded world's corner.
func (s Space) Odd(p Point) bool {
	from := p.Sub(s.size.Centred().Min)
	return (from.X+from.Y)&1 != 0
}

// Locate returns the position in the space that p stands for, if there is one.
func (s Space) Locate(p Point) (Point, bool) {
	box := s.Box()
	if box.Contains(p) || s.Unbounded() {
		return p, box.Contains(p)
	}
	corner := s.size.Centred().Min
	cross := s.cross
	if s.seams[0].Kind == FoldSeam {
		cross = s.crossFolds
	}
	at := pointOf(cross(p.Sub(corner).Axes())).Add(corner)
	if !box.Contains(at) {
		return p, false
	}
	return at, true
}

// cross takes a position, counted from the corner, over every seam that is not dead.
func (s Space) cross(v [3]int64) [3]int64 {
	sides := s.sides()
	for axis, seam := range s.seams[:2] {
		if seam.Kind != TwistSeam && seam.Shift == 0 {
			continue
		}
		other, crossings := 1-axis, floorDiv(v[axis], sides[axis])
		switch {
		case seam.Kind != TwistSeam:
			v[other] = modulo(v[other], sides[other]) + productModulo(crossings, seam.Shift, sides[other])
		case crossings&1 != 0:
			v[other] = sides[other] - 1 - seam.Shift - v[other]
		}
	}
	for axis, seam := range s.seams[:s.axes()] {
		if seam.Kind != DeadSeam && sides[axis] != 0 {
			v[axis] = modulo(v[axis], sides[axis])
		}
	}
	return v
}

// crossFolds is cross for a sphere, whose copies fill the plane in quarter turns about its corner.
func (s Space) crossFolds(v [3]int64) [3]int64 {
	side := s.size.W
	x, y, last := modulo(v[0], side), modulo(v[1], side), side-1
	switch overX, overY := floorDiv(v[0], side)&1 != 0, floorDiv(v[1], side)&1 != 0; {
	case overX && overY:
		x, y = last-x, last-y
	case overX:
		x, y = y, last-x
	case overY:
		x, y = last-y, x
	}
	return [3]int64{x, y, v[2]}
}

func modulo(n, d int64) int64 { return (n%d + d) % d }

func floorDiv(n, d int64) int64 {
	if n%d < 0 {
		return n/d - 1
	}
	return n / d
}

func productModulo(a, b, d int64) int64 {
	high, low := bits.Mul64(uint64(modulo(a, d)), uint64(modulo(b, d)))
	return int64(bits.Rem64(high, low, uint64(d)))
}

// Admits reports why the law cannot be stepped in the space.
func (s Space) Admits(law Law) error {
	switch {
	case law == Law{}:
		return errors.New("there is no rule")
	case !s.Bounded() && !law.KeepsEmpty():
		return fmt.Errorf("rule %s gives birth with 0 neighbours, which would fill an unbounded world at once", law)
	case s.Unbounded():
		return nil
	case s.size.Dimensions() != law.Dimensions():
		const mismatch = "rule %s is %dD, but the %s world is %dD"
		return fmt.Errorf(mismatch, law, law.Dimensions(), s.size, s.size.Dimensions())
	case (s.Twisted() || s.Tube()) && (law.Range() > 1 || law.Triangular()):
		const tooWide = "a %s is for rules of range 1 on square cells, and %s is not one; use wrapping or dead edges"
		return fmt.Errorf(tooWide, s, law)
	}
	return s.validate()
}

func (s Space) validate() error {
	size := s.size
	tube := s.Tube() && size.D == 0 && min(size.W, size.H) == 0
	if !tube && (min(size.W, size.H) < 1 || size.D < 0) || max(size.W, size.H, size.D) > Limit {
		return fmt.Errorf("the sides of the %s world must be from 1 to 2^62", size)
	}
	return nil
}
