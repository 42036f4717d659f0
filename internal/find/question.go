package find

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"lifelab/internal/input/refusal"
	"lifelab/internal/settle"
	"lifelab/internal/settle/apgcode"
	"lifelab/life"
)

// Version is stored with each answer. It goes up with any change to which objects answer a question.
const Version = 1

// AnySymmetry is the Symmetry that tries each that suits the question, the most symmetric first and none last.
const AnySymmetry = "any"

// Mirrors are the values of a question's Mirror.
var Mirrors = []string{"x", "y", "z", "xy", "xz", "yz", "xyz"}

// A Question asks for cells that first recur after Period generations, moved by Move, or else for a parent.
// Generation t must lie in the box shifted by t·Move/Period, rounded toward zero.
type Question struct {
	// Rule is the least rule if there is a MaxRule, and any rule between them may then be part of the answer.
	Rule, MaxRule life.Law
	Period        int64
	Move          life.Point
	Box           life.Size
	// Mirror names the axes to reverse, and Symmetry is a soup's or AnySymmetry. Both are about the box's middle.
	Mirror, Symmetry string
	// MaxCells, unless 0, caps the least phase.
	MaxCells int64
	// Smallest and All together ask for every object that has the fewest cells.
	Smallest, All bool
	// ParentOf, unless nil, asks for cells in the box, centred on these, that become them in Period generations.
	ParentOf *life.Cells
}

// String is the canonical text, which no other question has. Answers are stored by it, so it never changes.
func (q Question) String() string {
	text := fmt.Sprintf("%s period %d move %s box %s", q.Rule.Key(), q.Period, q.Move, q.Box)
	for _, part := range []struct {
		used bool
		text string
	}{
		{q.greatest() != q.Rule, "to " + q.greatest().Key()},
		{q.Mirror != "", "mirror " + q.Mirror},
		{q.Symmetry != "", "symmetry " + q.Symmetry},
		{q.MaxCells > 0, fmt.Sprint("max-cells ", q.MaxCells)},
		{q.Smallest, "smallest"},
		{q.All, "all"},
		{q.ParentOf != nil, fmt.Sprint("parent-of ", q.ParentOf.Digest())},
	} {
		if part.used {
			text += " " + part.text
		}
	}
	return text
}

func (q Question) greatest() life.Law { return cmp.Or(q.MaxRule, q.Rule) }

// Validate refuses a question that makes no sense, or that is too large to encode.
func (q Question) Validate() error {
	_, err := q.pose()
	return err
}

// A problem is a question that is fit to be asked.
type problem struct {
	Question
	rule *rule
	// asked is the symmetry that an answer must have.
	asked  group
	prover settle.Prover
}

func (q Question) pose() (*problem, error) {
	if err := q.check(); err != nil {
		return nil, refusal.Of(err)
	}
	p := &problem{Question: q}
	var err error
	if p.rule, err = newRule(q.Rule, q.greatest()); err != nil {
		return nil, refusal.Of(err)
	}
	if p.asked, err = p.namedGroup(); err != nil {
		return nil, refusal.Of(err)
	}
	return p, refusal.Of(p.checkSize())
}

// longest is the most that a period, a side or a move may be. An object of twice that still has a code.
const longest = apgcode.MaxSide / 2

func (q Question) check() error {
	if err := cmp.Or(checkLaw(q.Rule), checkLaw(q.greatest())); err != nil {
		return err
	}
	flat, parent := q.Rule.Dimensions() == 2, q.ParentOf != nil
	switch {
	case !q.Rule.KeepsEmpty():
		return fmt.Errorf("rule %s gives birth with no neighbours, so no pattern stays in a box", q.Rule)
	case q.Box.Dimensions() != q.Rule.Dimensions():
		return fmt.Errorf("rule %s needs a --box with %d sides", q.Rule, q.Rule.Dimensions())
	case min(q.Box.W, q.Box.H) < 1 || q.Box.D < 0 || max(q.Box.W, q.Box.H, q.Box.D) > longest:
		return fmt.Errorf("a box has sides from 1 to %d, not %s", longest, q.Box)
	case q.Period < 1 || q.Period > longest:
		return fmt.Errorf("a period or number of generations is from 1 to %d, not %d", longest, q.Period)
	case !within(q.Move, longest):
		return fmt.Errorf("a move is at most %d along each axis, not %s", longest, q.Move)
	case flat && (q.Move.Z != 0 || strings.Contains(q.Mirror, "z") || !q.ParentOf.Flat()):
		return fmt.Errorf("rule %s is 2D, so no move, mirror or pattern may have a z", q.Rule)
	case q.flipsTriangles(q.Move):
		return errors.New("on triangles a move's x and y add up to an even number, or it turns them over")
	case q.MaxCells < 0:
		return fmt.Errorf("--max-cells cannot be %d", q.MaxCells)
	case parent && q.Move != life.Point{}:
		return errors.New("--parent-of does not go with --move")
	case parent && (q.ParentOf.MaxState() != 1 || q.ParentOf.Population() > maxClauses):
		return errors.New("--parent-of needs a pattern of two states, with from one live cell to ten million")
	}
	return nil
}

// flipsTriangles reports whether a shift takes triangles to ones that point the other way.
func (q Question) flipsTriangles(shift life.Point) bool {
	return q.Rule.Triangular() && life.Space{}.Odd(shift)
}

// box returns where generation t may have cells. A parent's descendants may spread at the speed of light.
func (q Question) box(t int64) life.Box {
	if q.ParentOf == nil {
		return q.Box.At(fraction(q.Move, t, q.Period))
	}
	bounds := q.ParentOf.Bounds()
	spare := q.Box.At(bounds.Min).Max.Sub(bounds.Max)
	corner := bounds.Min.Sub(life.Point{X: spare.X >> 1, Y: spare.Y >> 1, Z: spare.Z >> 1})
	return q.grown(q.Box.At(corner), t*q.Rule.Range())
}

func (q Question) grown(box life.Box, by int64) life.Box {
	margin := life.Point{X: by, Y: by, Z: by * int64(q.Rule.Dimensions()-2)}
	return life.Box{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}
}

// fraction returns p·n/d, rounded toward zero.
func fraction(p life.Point, n, d int64) life.Point {
	return life.Point{X: p.X * n / d, Y: p.Y * n / d, Z: p.Z * n / d}
}

func dot(a, b life.Point) int64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

func divides(n int64, p life.Point) bool { return p.X%n == 0 && p.Y%n == 0 && p.Z%n == 0 }

func within(p life.Point, most int64) bool {
	return max(p.X, p.Y, p.Z) <= most && min(p.X, p.Y, p.Z) >= -most
}
