package life

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
)

// A soupSymmetry is a group of turns and reflections about the middle of a soup.
type soupSymmetry struct {
	name string
	// centre says whether the width and the height are odd (1), even (2) or either (0).
	centre     [2]int64
	dimensions int
	generators []Transform
}

const oddSide, evenSide = 1, 2

func flatTurn(xx, xy, yx, yy int64) Transform {
	return Transform{X: Point{X: xx, Y: xy}, Y: Point{X: yx, Y: yy}, Z: Point{Z: 1}}
}

var (
	upsideDown     = flatTurn(1, 0, 0, -1)
	halfTurn       = flatTurn(-1, 0, 0, -1)
	quarterTurn    = flatTurn(0, 1, -1, 0)
	leftToRight    = flatTurn(-1, 0, 0, 1)
	diagonalMirror = flatTurn(0, 1, 1, 0)
	// A hexagonal lattice is drawn askew, with neighbours to the north-west and the south-east.
	sixthTurn   = flatTurn(1, 1, -1, 0)
	frontToBack = Transform{X: Point{X: 1}, Y: Point{Y: 1}, Z: Point{Z: -1}}
	cornerTurn  = Transform{X: Point{Y: 1}, Y: Point{Z: 1}, Z: Point{X: 1}}

	onCell   = [2]int64{oddSide, oddSide}
	onEdge   = [2]int64{oddSide, evenSide}
	onCorner = [2]int64{evenSide, evenSide}
)

// soupSymmetries has Catagolue's names in 2D. Stored runs rely on every row.
var soupSymmetries = []soupSymmetry{
	{"C2_1", onCell, 2, []Transform{halfTurn}},
	{"C2_2", onEdge, 2, []Transform{halfTurn}},
	{"C2_4", onCorner, 2, []Transform{halfTurn}},
	{"C4_1", onCell, 2, []Transform{quarterTurn}},
	{"C4_4", onCorner, 2, []Transform{quarterTurn}},
	{"D2_+1", [2]int64{0, oddSide}, 2, []Transform{upsideDown}},
	{"D2_+2", [2]int64{0, evenSide}, 2, []Transform{upsideDown}},
	{"D2_x", [2]int64{}, 2, []Transform{diagonalMirror}},
	{"D4_+1", onCell, 2, []Transform{leftToRight, upsideDown}},
	{"D4_+2", onEdge, 2, []Transform{leftToRight, upsideDown}},
	{"D4_+4", onCorner, 2, []Transform{leftToRight, upsideDown}},
	{"D4_x1", onCell, 2, []Transform{diagonalMirror, halfTurn}},
	{"D4_x4", onCorner, 2, []Transform{diagonalMirror, halfTurn}},
	{"D8_1", onCell, 2, []Transform{diagonalMirror, quarterTurn}},
	{"D8_4", onCorner, 2, []Transform{diagonalMirror, quarterTurn}},
	{"C3_1", onCell, 2, []Transform{sixthTurn.Then(sixthTurn)}},
	{"C6", onCell, 2, []Transform{sixthTurn}},
	{"D12", onCell, 2, []Transform{sixthTurn, diagonalMirror}},
	{"inversion", [2]int64{}, 3, []Transform{halfTurn.Then(frontToBack)}},
	{"turn2", [2]int64{}, 3, []Transform{halfTurn}},
	{"turn2-edge", [2]int64{}, 3, []Transform{diagonalMirror.Then(frontToBack)}},
	{"turn3", [2]int64{}, 3, []Transform{cornerTurn}},
	{"turn4", [2]int64{}, 3, []Transform{quarterTurn}},
	{"diagonal", [2]int64{}, 3, []Transform{diagonalMirror}},
	{"turn3-mirrors", [2]int64{}, 3, []Transform{cornerTurn, diagonalMirror}},
	{"turn4-mirrors", [2]int64{}, 3, []Transform{quarterTurn, diagonalMirror}},
	{"cube-turns", [2]int64{}, 3, []Transform{cornerTurn, quarterTurn}},
	{"cube", [2]int64{}, 3, []Transform{cornerTurn, quarterTurn, diagonalMirror}},
}

// SoupSymmetries lists the values of [Soup.Symmetry] for soups of 2 or 3 dimensions.
func SoupSymmetries(dimensions int) (names []string) {
	for _, s := range soupSymmetries {
		if s.dimensions == dimensions {
			names = append(names, s.name)
		}
	}
	return names
}

// symmetry is the zero one if the recipe has none, or one that is not known.
func (s Soup) symmetry() soupSymmetry {
	for _, sym := range soupSymmetries {
		if sym.name == s.Symmetry {
			return sym
		}
	}
	return soupSymmetry{}
}

var soupGroups = sync.OnceValue(func() map[string][]Transform {
	groups := map[string][]Transform{}
	for _, sym := range soupSymmetries {
		groups[sym.name] = Generated(sym.generators...)
	}
	return groups
})

// turns is SymmetryTurns, not to be changed.
func (s Soup) turns() []Transform {
	if group, known := soupGroups()[s.Symmetry]; known {
		return group
	}
	return Generated()
}

// SymmetryTurns returns the turns and reflections of the recipe's Symmetry, the identity first.
func (s Soup) SymmetryTurns() []Transform { return slices.Clone(s.turns()) }

// SymmetricSize returns the greatest size within the recipe's that its Symmetry can have. A side may be 0.
func (s Soup) SymmetricSize() Size {
	sym := s.symmetry()
	sides := s.Size.Sides()
	for _, turn := range s.turns() {
		for from, step := range [3]Point{turn.X, turn.Y, turn.Z} {
			for to, length := range step.Axes() {
				if length != 0 {
					sides[from] = min(sides[from], sides[to])
				}
			}
		}
	}
	for axis, parity := range sym.centre {
		if sym.centre != onEdge && parity != 0 && sides[axis]%2 != parity%2 {
			sides[axis]--
		}
	}
	// A centre on an edge may have either side odd.
	if sym.centre == onEdge && sides[0]%2 == sides[1]%2 {
		sides[0]--
	}
	return Size{sides[0], sides[1], sides[2]}
}

// maxSymmetricSide keeps a turned cell's coordinates far from overflow.
const maxSymmetricSide = 1 << 30

func (s Soup) validateSymmetry() error {
	sym, fitted := s.symmetry(), s.SymmetricSize()
	switch dimensions := s.Size.Dimensions(); {
	case sym.dimensions != dimensions:
		const unknown = "%.40q is no symmetry of a %dD soup; those are %s"
		return fmt.Errorf(unknown, s.Symmetry, dimensions, strings.Join(SoupSymmetries(dimensions), ", "))
	case s.Count > 0 || s.Mirror > 0 || s.Hollow:
		return errors.New("a soup with a symmetry has a density, and no count of cells, mirror or hollow")
	case max(s.Size.W, s.Size.H, s.Size.D) > maxSymmetricSide:
		return fmt.Errorf("a soup with a symmetry has sides of at most 2^30, not %s", s.Size)
	case fitted != s.Size:
		return fmt.Errorf("a %s soup cannot have the symmetry %s, which needs %s", s.Size, sym.name, s.SymmetryNeeds())
	}
	return nil
}

// SymmetryNeeds says what the recipe's Symmetry asks of its sides.
func (s Soup) SymmetryNeeds() string {
	var needs []string
	sym, square := s.symmetry(), Soup{Size: Size{10, 20, 30}, Symmetry: s.Symmetry}.SymmetricSize()
	switch {
	case square.D == square.W && sym.dimensions == 3:
		needs = append(needs, "three equal sides")
	case square.H == square.W:
		needs = append(needs, "a width that equals its height")
	}
	parities := map[[2]int64]string{
		onCell: "odd sides", onCorner: "even sides", onEdge: "one odd side and one even",
		{0, oddSide}: "an odd height", {0, evenSide}: "an even height",
	}
	if parities[sym.centre] != "" {
		needs = append(needs, parities[sym.centre])
	}
	return strings.Join(needs, ", and ")
}

// aboutMiddle returns where a turn about the middle of a box takes a position.
func aboutMiddle(turn Transform, box Box, p Point) Point {
	span := box.Max.Sub(box.Min).Sub(Point{1, 1, 1})
	shift := span.Sub(turn.Apply(span))
	return turn.Apply(p.Sub(box.Min)).Add(Point{shift.X / 2, shift.Y / 2, shift.Z / 2}).Add(box.Min)
}

func (s Soup) symmetricDrawer() drawer {
	// A turn takes cell p to the one whose index is first plus p's coordinates times the strides.
	type indexing struct {
		first   int64
		strides Point
	}
	group, box, threshold := s.turns(), s.Size.At(Point{}), s.threshold()
	images, skew := make([]indexing, len(group)), false
	for i, turn := range group {
		strides := Point{s.index(turn.X), s.index(turn.Y), s.index(turn.Z)}
		images[i], skew = indexing{s.index(aboutMiddle(turn, box, Point{})), strides}, skew || turn.Skew()
	}
	return func(p Point, rows []uint64) {
		var indices [64]int64
		least := indices[:min(64, s.Size.W-p.X)]
		for y := range rows {
			for x := range least {
				least[x] = math.MaxInt64
			}
			for _, image := range images {
				at := image.first + p.X*image.strides.X + p.Y*image.strides.Y + p.Z*image.strides.Z
				for x := range least {
					least[x], at = min(least[x], at), at+image.strides.X
				}
			}
			rows[y] = 0
			for x, index := range least {
				rows[y] |= drawBits(uint64(s.Seed)+uint64(index+1)*splitMixStep, 0, 1, threshold) << (x & 63)
			}
			for i := 0; skew && i < len(group); i++ {
				rows[y] &= stepsWithin(box, aboutMiddle(group[i], box, p), group[i].X)
			}
			p.Y++
		}
	}
}

// stepsWithin has a bit for each of 64 steps that is in the box.
func stepsWithin(box Box, from, step Point) (word uint64) {
	for bit := range 64 {
		if box.Contains(from) {
			word |= 1 << bit
		}
		from = from.Add(step)
	}
	return word
}
