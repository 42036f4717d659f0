package settle

import (
	"math"
	"slices"

	"lifelab/life"
)

// A boxTree holds bodies of one velocity, such as all the ash. Its hull moves with them,
// so one test clears two whole trees for all time.
type boxTree struct {
	hull life.Box
	body int32 // of a leaf
	// Its parts are the catalogue's boxes from first up to end.
	first, end int32
}

func (t *boxTree) isLeaf() bool { return t.first == t.end }

// encounters is a search for the times at which bodies are within reach of each other.
type encounters struct {
	*catalogue
	model model
	// The times of interest are from since up to, but not including, until.
	since, until int64
	// spend is asked before long work, and ends the search by refusing.
	spend func(price int64) bool
	// meet is told of encounters, each pair's in order, and says whether it wants more of that pair's.
	meet func(a, b int32, t int64) bool
	// inAnyOrder says that nothing depends on which pairs come first, even if the search is cut short.
	inAnyOrder bool

	// Of the two trees in hand: a common multiple of their ticks, how far the first gains on the
	// second in that time, and how far each one's hull slides before the last tick.
	interval int64
	gain     life.Point
	slides   [2]life.Point
	refused  bool
}

// run reports whether the search was completed.
func (s *encounters) run() bool {
	velocities := make([]velocity, 0, 8)
	for _, b := range s.model {
		if !slices.Contains(velocities, b.velocity) {
			velocities = append(velocities, b.velocity)
		}
	}
	s.boxes = slices.Grow(s.boxes[:0], 5*len(s.model)/2) // which is as many as most trees need
	trees := make([]boxTree, 0, 8)
	for i, a := range velocities {
		trees = append(trees, s.treeOf(a))
		for j, b := range velocities[:i+1] {
			s.interval = lcm(a.ticks, b.ticks)
			moveA, moveB := times(a.move, s.interval/a.ticks), times(b.move, s.interval/b.ticks)
			s.gain, s.slides = moveA.Sub(moveB), [2]life.Point{moveA.Sub(a.move), moveB.Sub(b.move)}
			if j < i {
				s.compare(&trees[i], &trees[j])
			} else {
				s.compareParts(&trees[i])
			}
		}
	}
	return !s.refused
}

func (s *encounters) treeOf(v velocity) boxTree {
	first := len(s.boxes)
	for i, b := range s.model {
		if b.velocity == v {
			s.boxes = append(s.boxes, boxTree{hull: s.acrossSeam(b.hull.Moved(b.at)), body: int32(i)})
		}
	}
	return s.build(first, len(s.boxes))
}

// build makes a tree over some leaves by halving their hull along its longest side.
func (s *encounters) build(first, end int) boxTree {
	const fewLeaves = 32 // which are quicker to compare in pairs than to sort
	leaves := s.boxes[first:end]
	if len(leaves) == 1 {
		return leaves[0]
	}
	hull := leaves[0].hull
	for i := range leaves {
		low, high := &leaves[i].hull.Min, &leaves[i].hull.Max
		hull.Min = life.Point{X: min(hull.Min.X, low.X), Y: min(hull.Min.Y, low.Y), Z: min(hull.Min.Z, low.Z)}
		hull.Max = life.Point{X: max(hull.Max.X, high.X), Y: max(hull.Max.Y, high.Y), Z: max(hull.Max.Z, high.Z)}
	}
	flat := boxTree{hull: hull, first: int32(first), end: int32(end)}
	if s.inAnyOrder && len(leaves) <= fewLeaves {
		return flat
	}
	sides := hull.Max.Sub(hull.Min).Axes()
	axis := slices.Index(sides[:], longestSide(hull))
	middle, n := hull.Min.Add(hull.Max).Axes()[axis], 0
	for i := range leaves {
		if h := &leaves[i].hull; h.Min.Add(h.Max).Axes()[axis] < middle {
			leaves[n], leaves[i] = leaves[i], leaves[n]
			n++
		}
	}
	if len(leaves) == 2 {
		return flat
	}
	if n == 0 || n == len(leaves) {
		n = len(leaves) / 2
	}
	low, high := s.build(first, first+n), s.build(first+n, end)
	s.boxes = append(s.boxes, low, high)
	return boxTree{hull: hull, first: int32(len(s.boxes) - 2), end: int32(len(s.boxes))}
}

// compareParts finds the encounters within one tree.
func (s *encounters) compareParts(t *boxTree) {
	parts := s.boxes[t.first:t.end]
	for i := range parts {
		if !parts[i].isLeaf() {
			s.compareParts(&parts[i])
		}
		for j := range parts[:i] {
			if s.within(&parts[j].hull, &parts[i].hull) {
				s.compare(&parts[j], &parts[i])
			}
		}
	}
}

func (s *encounters) compare(a, b *boxTree) {
	first, last := s.window(a.hull, b.hull)
	switch {
	case first > last || s.refused:
	case !a.isLeaf() && (b.isLeaf() || longestSide(a.hull) > longestSide(b.hull)):
		for i := a.first; i < a.end; i++ {
			s.compare(&s.boxes[i], b)
		}
	case !b.isLeaf():
		for i := b.first; i < b.end; i++ {
			s.compare(a, &s.boxes[i])
		}
	default:
		s.follow(a.body, b.body, first, last)
	}
}

func longestSide(b life.Box) int64 { return max(b.Max.X-b.Min.X, b.Max.Y-b.Min.Y, b.Max.Z-b.Min.Z) }

// window returns the first and last interval, counted from time 0, in which two hulls can be within reach.
func (s *encounters) window(a, b life.Box) (first, last int64) {
	if s.gain == (life.Point{}) {
		if s.within(&a, &b) {
			return 0, 0
		}
		return 0, -1
	}
	a, b = a.Union(a.Moved(s.slides[0])), b.Union(b.Moved(s.slides[1]))
	first, last = floorDiv(s.since, s.interval), math.MaxInt64
	if s.until < math.MaxInt64 {
		last = floorDiv(s.until, s.interval)
	}
	// On each axis, a must have gained from least to most.
	b = grown(b, s.reach)
	least, most := b.Min.Sub(a.Max).Axes(), b.Max.Sub(a.Min).Axes()
	for axis, gain := range s.gain.Axes() {
		least, most := least[axis]+1, most[axis]-1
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

// follow compares two bodies cell by cell through a window. It works from the start of their common
// period before it, so that nothing overflows however far off that is.
func (s *encounters) follow(i, j int32, first, last int64) {
	const posePrice, freePoses = 20, 64
	a, b := s.model[i], s.model[j]
	period := lcm(a.period(), b.period())
	from, to, start := int64(0), period, int64(0)
	if s.gain != (life.Point{}) {
		skipped := floorDiv(first, period/s.interval) * (period / s.interval)
		a.at = a.at.Add(times(s.gain, skipped))
		from, to = (first-skipped)*s.interval, (last+1-skipped)*s.interval
		start = min(skipped, life.Limit/s.interval) * s.interval
	}
	if (s.gain != life.Point{} || period > freePoses) && !s.spend((to-from)*posePrice) {
		s.refused = true
		return
	}
	for t := from; t < to && start+t < s.until; t++ {
		if start+t >= s.since && s.near(a, b, t) && !s.meet(i, j, start+t) {
			return
		}
	}
}

// near reports whether some cells of two bodies are within reach at time t.
func (g *geometry) near(a, b body, t int64) bool {
	if len(a.phases[0]) > len(b.phases[0]) {
		a, b = b, a
	}
	phaseA, originA := a.pose(t)
	phaseB, originB := b.pose(t)
	for _, image := range g.images {
		offset := originA.Sub(originB).Add(image)
		if box := a.boxes[phaseA].Moved(offset); !g.within(&box, &b.boxes[phaseB]) {
			continue
		}
		for _, c := range a.phases[phaseA] {
			if anyIn(grown(boxAt(c.Add(offset)), g.reach).Intersect(b.boxes[phaseB]), b.phases[phaseB]) {
				return true
			}
		}
	}
	return false
}

// anyIn reports whether one of the cells is in the box.
func anyIn(box life.Box, cells []cell) bool {
	for from := box.Min; from.Z < box.Max.Z; from.Z++ {
		k, _ := slices.BinarySearchFunc(cells, cell{Point: from}, readingOrder)
		for ; k < len(cells) && cells[k].Z == from.Z && cells[k].Y < box.Max.Y; k++ {
			if box.Min.X <= cells[k].X && cells[k].X < box.Max.X {
				return true
			}
		}
	}
	return false
}
