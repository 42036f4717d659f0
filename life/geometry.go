package life

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"math/bits"
)

// A Point is a cell's position. X grows right and Y down; Z is 0 in two dimensions.
type Point struct{ X, Y, Z int64 }

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y, p.Z + q.Z} }

// Sub returns the move from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y, p.Z - q.Z} }

// Squared is the square of the distance from the origin.
func (p Point) Squared() int64 { return p.X*p.X + p.Y*p.Y + p.Z*p.Z }

// Axes has x, y and z, by their numbers.
func (p Point) Axes() [3]int64 { return [3]int64{p.X, p.Y, p.Z} }

// Compare puts points in reading order: by z, then y, then x.
func (p Point) Compare(q Point) int {
	switch {
	case p.Z != q.Z:
		return cmp.Compare(p.Z, q.Z)
	case p.Y != q.Y:
		return cmp.Compare(p.Y, q.Y)
	}
	return cmp.Compare(p.X, q.X)
}

func (p Point) String() string { return fmt.Sprintf("(%d,%d,%d)", p.X, p.Y, p.Z) }

// A Size is a width, height and depth. A depth of 0 makes it two-dimensional.
type Size struct{ W, H, D int64 }

// Dimensions is 2 or 3, or 0 for the zero Size.
func (s Size) Dimensions() int {
	switch {
	case s == Size{}:
		return 0
	case s.D == 0:
		return 2
	}
	return 3
}

// Volume is the number of cells, or math.MaxInt64 if there are more.
func (s Size) Volume() int64 { return product(product(s.W, s.H), max(s.D, 1)) }

// At returns the box of this size whose lowest corner is p.
func (s Size) At(p Point) Box { return Box{p, p.Add(Point{s.W, s.H, max(s.D, 1)})} }

// Centred returns the box of this size in which a side of w starts at -⌊w/2⌋.
func (s Size) Centred() Box { return s.At(Point{-(s.W / 2), -(s.H / 2), -(s.D / 2)}) }

// Sides has the width, height and depth, by their axes.
func (s Size) Sides() [3]int64 { return [3]int64{s.W, s.H, s.D} }

func (s Size) String() string {
	if s.D == 0 {
		return fmt.Sprintf("%dx%d", s.W, s.H)
	}
	return fmt.Sprintf("%dx%dx%d", s.W, s.H, s.D)
}

// product multiplies two counts, stopping at math.MaxInt64.
func product(a, b int64) int64 {
	high, low := bits.Mul64(uint64(a), uint64(b))
	if high != 0 || low > math.MaxInt64 {
		return math.MaxInt64
	}
	return int64(low)
}

// A Box holds the points from Min up to, but not including, Max. The zero Box is empty.
type Box struct{ Min, Max Point }

// Everywhere returns the box of all positions that a cell may have.
func Everywhere() Box {
	return Box{Point{-Limit, -Limit, -Limit}, Point{Limit + 1, Limit + 1, Limit + 1}}
}

// Empty reports whether the box holds no point.
func (b Box) Empty() bool {
	return b.Min.X >= b.Max.X || b.Min.Y >= b.Max.Y || b.Min.Z >= b.Max.Z
}

// Size returns all three sides, each at most math.MaxInt64. A flat box has a depth of 1.
func (b Box) Size() Size {
	if b.Empty() {
		return Size{}
	}
	side := func(from, to int64) int64 { return int64(min(uint64(to-from), math.MaxInt64)) }
	return Size{side(b.Min.X, b.Max.X), side(b.Min.Y, b.Max.Y), side(b.Min.Z, b.Max.Z)}
}

// Middle returns the cell in the middle, which along an even side is the later of two.
func (b Box) Middle() Point { return b.Min.Sub(b.Size().Centred().Min) }

// Moved is the same box further on.
func (b Box) Moved(by Point) Box { return Box{b.Min.Add(by), b.Max.Add(by)} }

// Contains reports whether p is in the box.
func (b Box) Contains(p Point) bool {
	return b.Min.X <= p.X && p.X < b.Max.X && b.Min.Y <= p.Y && p.Y < b.Max.Y && b.Min.Z <= p.Z && p.Z < b.Max.Z
}

// Points yields the box's points in reading order: by z, then y, then x.
func (b Box) Points() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for z := b.Min.Z; z < b.Max.Z; z++ {
			for y := b.Min.Y; y < b.Max.Y; y++ {
				for x := b.Min.X; x < b.Max.X; x++ {
					if !yield(Point{x, y, z}) {
						return
					}
				}
			}
		}
	}
}

// Covers reports whether every point of o is in the box.
func (b Box) Covers(o Box) bool { return o.Empty() || b.Intersect(o) == o }

// Intersect returns the points in both boxes.
func (b Box) Intersect(o Box) Box {
	both := Box{highest(b.Min, o.Min), lowest(b.Max, o.Max)}
	if both.Empty() {
		return Box{}
	}
	return both
}

// Union returns the smallest box that covers both.
func (b Box) Union(o Box) Box {
	switch {
	case b.Empty():
		return o
	case o.Empty():
		return b
	}
	return Box{lowest(b.Min, o.Min), highest(b.Max, o.Max)}
}

// String names the first and last point on each axis that has ends, leaving out a z that is only 0.
func (b Box) String() string {
	axis := func(name string, low, high int64) string {
		if low == -Limit && high == Limit+1 {
			return "any " + name
		}
		return fmt.Sprintf("%s %d..%d", name, low, high-1)
	}
	text := axis("x", b.Min.X, b.Max.X) + ", " + axis("y", b.Min.Y, b.Max.Y)
	if b.Min.Z == 0 && b.Max.Z == 1 {
		return text
	}
	return text + ", " + axis("z", b.Min.Z, b.Max.Z)
}

func lowest(p, q Point) Point  { return Point{min(p.X, q.X), min(p.Y, q.Y), min(p.Z, q.Z)} }
func highest(p, q Point) Point { return Point{max(p.X, q.X), max(p.Y, q.Y), max(p.Z, q.Z)} }

func pointOf(v [3]int64) Point { return Point{v[0], v[1], v[2]} }
