package settle

import (
	"math"
	"slices"

	"lifelab/life"
)

// A fleet is a tree of boxes over bodies of one pace, ash being the fleet that stands still.
// Its hull moves at that pace, so one test clears two whole fleets for all time.
type fleet struct {
	hull   life.Box
	body   int32     // of a leaf
	halves [2]*fleet // nil in a leaf
}

// A survey finds the times at which bodies are within reach of each other.
type survey struct {
	model model
	// The times of interest are from since up to, but not including, until.
	since, until int64
	// spend is asked before long work, and ends the survey by refusing.
	spend func(price int64) bool
	// meet is told of encounters, each pair's in order, and says whether it wants more of that pair's.
	meet func(a, b int32, t int64) bool

	nodes []fleet
	// Of the two fleets in hand: a common multiple of their ticks, how far the first gains on the
	// second in that time, and how far each one's hull slides before the last tick.
	span    int64
	gain    life.Point
	slides  [2]life.Point
	refused bool
}

// run reports whether the survey was completed.
func (s *survey) run() bool {
	var paces []pace
	var members [][]fleet
	for i, b := range s.model {
		k := slices.Index(paces, b.pace)
		if k < 0 {
			k, paces, members = len(paces), append(paces, b.pace), append(members, nil)
		}
		members[k] = append(members[k], fleet{hull: moved(b.hull, b.at), body: int32(i)})
	}
	s.nodes = make([]fleet, 0, len(s.model))
	fleets := make([]*fleet, len(paces))
	for i, a := range paces {
		fleets[i] = s.muster(members[i])
		for j, b := range paces[:i+1] {
			s.span = lcm(a.ticks, b.ticks)
			moveA, moveB := times(a.move, s.span/a.ticks), times(b.move, s.span/b.ticks)
			s.gain, s.slides = moveA.Sub(moveB), [2]life.Point{moveA.Sub(a.move), moveB.Sub(b.move)}
			s.compare(fleets[i], fleets[j])
		}
	}
	return !s.refused
}

// muster builds a tree over the leaves by halving their hull along its longest side.
func (s *survey) muster(leaves []fleet) *fleet {
	if len(leaves) == 1 {
		return &leaves[0]
	}
	hull := leaves[0].hull
	for i := range leaves {
		hull = hull.Union(leaves[i].hull)
	}
	sides := axes(hull.Max.Sub(hull.Min))
	axis := slices.Index(sides[:], max(sides[0], sides[1], sides[2]))
	middle, n := axes(hull.Min)[axis]+axes(hull.Max)[axis], 0
	for i := range leaves {
		if h := &leaves[i].hull; axes(h.Min)[axis]+axes(h.Max)[axis] < middle {
			leaves[n], leaves[i] = leaves[i], leaves[n]
			n++
		}
	}
	if n == 0 || n == len(leaves) {
		n = len(leaves) / 2
	}
	halves := [2]*fleet{s.muster(leaves[:n]), s.muster(leaves[n:])}
	s.nodes = append(s.nodes, fleet{hull: hull, halves: halves})
	return &s.nodes[len(s.nodes)-1]
}

func (s *survey) compare(a, b *fleet) {
	if a == b {
		if low, high := a.halves[0], a.halves[1]; low != nil {
			s.compare(low, low)
			s.compare(high, high)
			s.compare(low, high)
		}
		return
	}
	first, last := s.window(a.hull, b.hull)
	switch {
	case first > last || s.refused:
	case a.halves[0] != nil && (b.halves[0] == nil || girth(a.hull) > girth(b.hull)):
		s.compare(a.halves[0], b)
		s.compare(a.halves[1], b)
	case b.halves[0] != nil:
		s.compare(a, b.halves[0])
		s.compare(a, b.halves[1])
	default:
		s.follow(a.body, b.body, first, last)
	}
}

func girth(b life.Box) int64 { return max(b.Max.X-b.Min.X, b.Max.Y-b.Min.Y, b.Max.Z-b.Min.Z) }

// window returns the first and last span, counted from time 0, in which two hulls can be within reach.
func (s *survey) window(a, b life.Box) (first, last int64) {
	if s.gain == (life.Point{}) {
		if within(a, b) {
			return 0, 0
		}
		return 0, -1
	}
	a, b = a.Union(moved(a, s.slides[0])), b.Union(moved(b, s.slides[1]))
	first, last = floorDiv(s.since, s.span), math.MaxInt64
	if s.until < math.MaxInt64 {
		last = floorDiv(s.until, s.span)
	}
	// On each axis, a must have gained from least to most.
	least, most := axes(b.Min.Sub(a.Max)), axes(b.Max.Sub(a.Min))
	for axis, gain := range axes(s.gain) {
		least, most := least[axis]+1-reach, most[axis]-1+reach
		if gain < 0 {
			gain, least, most = -gain, -most, -least
		}
		if gain > 0 {
			first, last = max(first, -floorDiv(-least, gain)), min(last, floorDiv(most, gain))
		} else if least > 0 || most < 0 {
			return 0, -1
		}
	}
	return first, last
}

func within(a, b life.Box) bool {
	return a.Min.X < b.Max.X+reach && b.Min.X < a.Max.X+reach &&
		a.Min.Y < b.Max.Y+reach && b.Min.Y < a.Max.Y+reach &&
		a.Min.Z < b.Max.Z+reach && b.Min.Z < a.Max.Z+reach
}

// follow compares two bodies cell by cell through a window. It works from the start of their common
// period before it, so that nothing overflows however far off that is.
func (s *survey) follow(i, j int32, first, last int64) {
	const posePrice, freePoses = 20, 64
	a, b := s.model[i], s.model[j]
	period := lcm(a.period(), b.period())
	from, to, start := int64(0), period, int64(0)
	if s.gain != (life.Point{}) {
		spans := floorDiv(first, period/s.span) * (period / s.span)
		a.at = a.at.Add(times(s.gain, spans))
		from, to = (first-spans)*s.span, (last+1-spans)*s.span
		start = min(spans, life.Limit/s.span) * s.span
	}
	if (s.gain != life.Point{} || period > freePoses) && !s.spend((to-from)*posePrice) {
		s.refused = true
		return
	}
	for t := from; t < to && start+t < s.until; t++ {
		if start+t >= s.since && near(a, b, t) && !s.meet(i, j, start+t) {
			return
		}
	}
}

// near reports whether some cells of two bodies are within reach at time t.
func near(a, b body, t int64) bool {
	if len(a.phases[0]) > len(b.phases[0]) {
		a, b = b, a
	}
	phaseA, originA := a.pose(t)
	phaseB, originB := b.pose(t)
	offset, box, others := originA.Sub(originB), b.boxes[phaseB], b.phases[phaseB]
	if !within(moved(a.boxes[phaseA], offset), box) {
		return false
	}
	for _, c := range a.phases[phaseA] {
		p := c.Add(offset)
		if !within(life.Size{W: 1, H: 1}.At(p), box) {
			continue
		}
		for z := max(p.Z-reach, box.Min.Z); z <= min(p.Z+reach, box.Max.Z-1); z++ {
			k, _ := slices.BinarySearchFunc(others, cell{Point: life.Point{X: p.X - reach, Y: p.Y - reach, Z: z}}, readingOrder)
			for ; k < len(others) && others[k].Z == z && others[k].Y <= p.Y+reach; k++ {
				if abs(others[k].X-p.X) <= reach {
					return true
				}
			}
		}
	}
	return false
}
