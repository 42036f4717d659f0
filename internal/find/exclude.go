package find

import (
	"maps"
	"slices"

	"lifelab/life"
)

// The clauses here rule out models that obey the rule: copies of others, those of the wrong period or size,
// and those that have been examined.

// touch asks for a live cell. Then, for each way in which the object could slide forward and keep its symmetry,
// it asks for a cell at the front of the box, so that only the foremost of its copies is a model.
func (e *encoding) touch() {
	sign := func(n int64) int64 { return 1 | n>>63 } // 0 counts as positive
	var some []lit
	for _, s := range e.sites {
		if s.t == 0 {
			some = append(some, e.cells[s])
		}
	}
	e.add(some...)
	views := e.viewpoints()
	oriented := len(e.group) == 1 && len(views) > 1 && e.Move != life.Point{}
	if oriented {
		e.orient(views)
	}
	for way := range e.corners() {
		way = life.Point{X: way.X * sign(e.Move.X), Y: way.Y * sign(e.Move.Y), Z: way.Z * sign(e.Move.Z)}
		if sideways := way.Squared() > 1 || dot(way, e.Move) == 0; oriented && sideways {
			continue
		}
		turned := func(m motion) bool { return m.turn.Apply(way) != way }
		if way == (life.Point{}) || e.flipsTriangles(way) || slices.ContainsFunc(e.group, turned) {
			continue
		}
		var front []lit
		for _, s := range e.sites {
			if e.cell(site{s.Add(way), s.t}) == never {
				front = append(front, e.cells[s])
			}
		}
		e.add(front...)
	}
}

// orient admits just one of the ways in which a ship can be turned in its box: the greatest, read from the front.
func (e *encoding) orient(views group) {
	ahead := func(s site) int64 { return dot(s.Sub(e.box(s.t).Min), e.Move) }
	order := slices.SortedStableFunc(slices.Values(e.sites), func(a, b site) int { return int(ahead(b) - ahead(a)) })
	for _, view := range views {
		tied := always
		for _, s := range order {
			if own, turned := e.cells[s], e.cells[e.image(view, s)]; own != turned {
				stillTied := e.variable()
				e.add(-tied, own, -turned)
				e.add(-tied, own, stillTied)
				e.add(-tied, -turned, stillTied)
				tied = stillTied
			}
		}
	}
}

// repeats reports whether the boxes of a period are those of its first nth part, n times over.
func (p *problem) repeats(n int64) bool {
	return p.Period%n == 0 && divides(n, p.Move) && !p.flipsTriangles(fraction(p.Move, 1, n))
}

// recurNoSooner rules out every shorter period.
func (e *encoding) recurNoSooner() {
	for n := int64(2); n <= e.Period; n++ {
		if !e.repeats(n) {
			continue
		}
		var changes []lit
		for _, s := range e.sites {
			if s.t > 0 {
				break
			}
			now, later := e.cells[s], e.cell(site{s.Add(fraction(e.Move, 1, n)), e.Period / n})
			changes = append(changes, e.variable())
			e.equate(now, -later, -changes[len(changes)-1])
		}
		e.add(changes...)
	}
}

// limit caps the least phase. Each call's cap is lower than the last.
func (e *encoding) limit(cells int64) {
	if cells >= int64(len(e.sites)) {
		return
	}
	if e.populations == nil {
		e.countPopulations(int(cells) + 1)
	}
	var few []lit
	for _, population := range e.populations {
		few = append(few, -population.atLeast(int(cells)+1))
	}
	e.add(few...)
}

// countPopulations leaves out the later phases if an object could as well start at one of them.
func (e *encoding) countPopulations(ceiling int) {
	parts := e.Period
	for !e.repeats(parts) {
		parts--
	}
	phases := make([][]term, e.Period/parts)
	for _, s := range e.sites {
		if s.t >= int64(len(phases)) || e.first(s) != s {
			continue
		}
		images := map[site]bool{}
		for _, m := range e.group {
			if m.delay == 0 {
				images[e.image(m, s)] = true
			}
		}
		phases[s.t] = append(phases[s.t], term{s.Point, leaf{e.cells[s], len(images)}})
	}
	// After a glide, the phases are the earlier ones turned, and have no variables of their own.
	for t, terms := range phases {
		if t == 0 || terms != nil {
			e.populations = append(e.populations, e.count(terms, ceiling))
		}
	}
}

// forbid rules out each clump of a model with its moat, and returns their first generations. A parent is one clump.
func (e *encoding) forbid(m model) (clumps [][]life.Point) {
	if e.ParentOf != nil {
		return [][]life.Point{e.forbidStart(m)}
	}
	taken := map[site]bool{}
	for _, seed := range e.sites {
		if taken[seed] || seed.t > 0 || !m.holds(e.cells[seed]) {
			continue
		}
		taken[seed] = true
		var start []life.Point
		differs := map[lit]bool{-e.cells[seed]: true}
		for queue := []site{seed}; len(queue) > 0; queue = queue[1:] {
			if queue[0].t == 0 {
				start = append(start, queue[0].Point)
			}
			for _, near := range e.reach(queue[0]) {
				if cell := e.cell(near); !m.holds(cell) {
					differs[cell] = true
				} else if !taken[near] {
					differs[-cell], taken[near], queue = true, true, append(queue, near)
				}
			}
		}
		e.add(slices.Sorted(maps.Keys(differs))...)
		clumps = append(clumps, start)
	}
	return clumps
}

// forbidStart rules out a model's whole first generation, and returns it.
func (e *encoding) forbidStart(m model) (start []life.Point) {
	var differs []lit
	for at := range e.box(0).Points() {
		cell := e.cell(site{at, 0})
		if m.holds(cell) {
			start, cell = append(start, at), -cell
		}
		differs = append(differs, cell)
	}
	e.add(differs...)
	return start
}

// reach returns the sites that a site sees or is seen by, and those of its generation that some cell sees with it.
func (e *encoding) reach(from site) (near []site) {
	here := life.Size{W: 1, H: 1}.At(from.Point)
	for i, sights := range []int64{1, 2, 1} {
		for at := range e.grown(here, sights*e.Rule.Range()).Points() {
			near = append(near, e.inPeriod(site{at, from.t + int64(i-1)}))
		}
	}
	return near
}
