package life

import (
	"fmt"
	"slices"
)

// CheckLasting reports why the soup's Mirror or Symmetry may be lost as it evolves.
func (s Soup) CheckLasting(law Law, space Space) error {
	turns := slices.Concat(s.symmetry().generators, []Transform{leftToRight, upsideDown, frontToBack}[:s.Mirror])
	box := s.Box(space)
	if s.Hollow {
		box = s.ball().boxWithin(box)
	}
	group := Generated(turns...)
	for _, turn := range turns {
		seen := turn
		if law.Triangular() && space.Odd(aboutMiddle(turn, box, box.Min)) != space.Odd(box.Min) {
			seen = turn.Then(upsideDown)
		}
		if !slices.Contains(law.def.group(), seen) {
			return fmt.Errorf("rule %s does not have it", law)
		}
		if !space.keeps(turn, group, box) {
			return fmt.Errorf("the edges of the %s do not have it about the soup's middle", space)
		}
	}
	return nil
}

// keeps reports whether a position and its turn about a box's middle, having crossed any edge, come to cells
// that the group makes equal. It tries the positions round each corner.
func (s Space) keeps(turn Transform, group []Transform, about Box) bool {
	const far = 1 << 40
	if s.Unbounded() || max(s.size.W, s.size.H, s.size.D) > far {
		return true
	}
	var probes [3][]int64
	for axis, side := range s.sides() {
		low := s.size.Centred().Min.Axes()[axis]
		switch {
		case axis >= s.axes():
			probes[axis] = []int64{0}
		case side == 0:
			probes[axis] = []int64{0, 1, 2*far + 1}
		default:
			probes[axis] = []int64{low - 1, low, low + 1, low + side - 1, low + side}
		}
	}
	for _, x := range probes[0] {
		for _, y := range probes[1] {
			for _, z := range probes[2] {
				crossed, exists := s.Locate(Point{x, y, z})
				turned, turnedExists := s.Locate(aboutMiddle(turn, about, Point{x, y, z}))
				joins := func(other Transform) bool {
					image, _ := s.Locate(aboutMiddle(other, about, crossed))
					return image == turned
				}
				if exists != turnedExists || exists && !joins(turn) && !slices.ContainsFunc(group, joins) {
					return false
				}
			}
		}
	}
	return true
}
