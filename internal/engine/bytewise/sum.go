package bytewise

import (
	"slices"

	"lifelab/life"
	"lifelab/rulebook"
)

// A sumDecider is for rules that go by a total. It has two views if cells are triangles, and otherwise one.
type sumDecider []view

// A view is how some of the cells find their totals and judge them.
type view struct {
	filter
	cells parity
	reach vec
	// tests has one for each law.
	tests []test
}

// A test has the totals at which a law gives life. The two are equally long, and not empty.
type test struct{ birth, survival []interval }

// newSumRule decides by several laws, which differ only in their totals. It returns nil if they are no sums.
func newSumRule(space life.Space, laws ...life.Law) *rule {
	var sums []rulebook.Sum
	for _, law := range laws {
		sum, isSum := rulebook.AsSum(law)
		if !isSum {
			return nil
		}
		sums = append(sums, sum)
	}
	offsets := laws[0].Offsets()
	views := sumDecider{newView(offsets, sums, space)}
	if laws[0].Triangular() {
		for i := range offsets {
			offsets[i].Y = -offsets[i].Y
		}
		views = append(views, newView(offsets, sums, space))
		views[0].cells, views[1].cells = evenCells, oddCells
	}
	r := &rule{decider: views}
	r.countStates(sums[0].Multipliers)
	for _, v := range views {
		r.reach, r.skew = r.reach.atLeast(v.reach), v.smear/2
		if slices.ContainsFunc(v.stages, func(s stage) bool { return s.step == southWest }) {
			r.leastRow = 2 * lineBytes
		}
	}
	if space.Twisted() {
		r.reach = nearbyReach // a seam may turn one axis into the other
	}
	return r
}

// newView may change the weight of the cell itself, since a box is cheaper without a hole. The only totals
// that matter are those of empty cells, which this leaves alone, and of live ones, which it moves all alike.
func newView(offsets []life.Point, sums []rulebook.Sum, space life.Space) (best view) {
	sum := &sums[0]
	centres := []int{sum.Centre}
	if len(offsets) > 0 {
		centres = slices.Compact(append(centres, sum.Weights[len(offsets)/2]))
	}
	multiplier := int64(slices.Max(sum.Multipliers))
	for i, centre := range centres {
		w := weightsOf(offsets, sum, centre, space)
		v := view{filter: newFilter(w, multiplier), reach: w.reach()}
		if i > 0 && v.cost >= best.cost {
			continue
		}
		least, most := w.limits(multiplier)
		for _, each := range sums {
			birth := v.intervals(each.Birth, 0, least, most)
			survival := v.intervals(each.Survival, int64((centre-sum.Centre)*sum.Multipliers[1]), least, most)
			pairs := max(len(birth), len(survival), 1)
			birth = append(birth, make([]interval, pairs-len(birth))...)
			survival = append(survival, make([]interval, pairs-len(survival))...)
			v.tests = append(v.tests, test{birth, survival})
		}
		best = v
	}
	return best
}

// intervals moves some totals, and keeps those that can occur.
func (v *view) intervals(totals rulebook.Totals, by, least, most int64) (intervals []interval) {
	l := v.totalsLane()
	repeated := func(n int64) uint32 {
		const all = 1<<32 - 1
		one := uint32(all >> (32 - 8<<l))
		return uint32(n) & one * (all / one)
	}
	for _, s := range totals {
		if first, last := max(int64(s.First)+by, least), min(int64(s.Last)+by, most); first <= last {
			intervals = append(intervals, interval{repeated(first), repeated(last - first), 0x01010101})
		}
	}
	return intervals
}

// lookBack is all that a filter reads for one cell. With so many zeros, running sums can start where all totals are 0.
func (d sumDecider) lookBack(t *tiling) (bytes int) {
	plane := t.largestPlane()
	for i := range d {
		bytes = max(bytes, wholeLines(distance(t.reach, t.row, plane))+d[i].behind(t.reach, t.row, plane))
	}
	return wholeLines(bytes)
}

func (d sumDecider) scratchBytes(t *tiling) (bytes int) {
	for i := range d {
		bytes += d[i].runBytes(t)
	}
	return bytes
}

func (d sumDecider) bind(w *worker) func() {
	runs := make([]*run, len(d))
	for i := range d {
		runs[i] = newRun(&d[i].filter, w)
	}
	return func() {
		for i, r := range runs {
			r.restart()
			for c := range w.chunks {
				now, first := w.now(c), w.position(0, c.y, c.z)
				for done := 0; done < len(now); done += r.pass {
					end := min(done+r.pass, len(now))
					totals := r.totals(first+done, end-done)
					for law, fates := range w.fates {
						d[i].judge(w.kernels, &d[i].tests[law], fates[done:end], now[done:], totals, w.old(c)[done:])
					}
				}
				w.followOdds(c)
				w.finish(c, d[i].cells)
			}
		}
	}
}

func (v *view) judge(kernels *kernelSet, t *test, live, now, totals, soon []byte) {
	judge := kernels.judge[v.totalsLane()]
	for i := range t.birth {
		judge(live, now, totals, soon, &t.birth[i], &t.survival[i])
		judge = kernels.judgeAgain[v.totalsLane()]
	}
}
