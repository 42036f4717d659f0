package invent

import (
	"slices"

	"lifelab/internal/settle"
	"lifelab/internal/settle/apgcode"
	"lifelab/life"
)

// A generation is one on the path from the seed to where the search stands.
type generation struct {
	// cells are moved so that their box starts at the origin. Corner is where it really starts.
	cells     []place
	corner    life.Point
	size      life.Size
	prospects []prospect
	met       conditions
	// counts has the number of prospects on each condition, if any of them is open.
	counts [2 * survival]int16
}

// A Searcher tries seeds. It is for one goroutine, and nothing that it returns depends on what it did before.
type Searcher struct {
	settings Settings
	family   *family
	sower    *sower
	grid     *grid
	marks    *marks
	coder    *apgcode.Coder
	turns    []life.Transform
	prover   settle.Prover
	least    conditions

	// The rules that are left have all that is on, any of what is open, and nothing else.
	on, open conditions
	growth   growth
	path     []generation
	// hashes are those of the path's cells.
	hashes       []uint64
	branchesLeft int64
	seen         map[cycle]bool
	found        []Candidate
}

// New returns a searcher, or refuses the settings.
func New(settings Settings) (*Searcher, error) {
	settings, err := settings.Resolve()
	if err != nil {
		return nil, err
	}
	f := newFamily(settings.MinRule, settings.MaxRule)
	least, greatest := f.conditionsOf(settings.MinRule), f.conditionsOf(settings.MaxRule)
	greatest[0] &^= 1 // birth on no neighbours fills all space
	return &Searcher{
		settings: settings, family: f, sower: newSower(f.plain()), grid: newGrid(f), marks: newMarks(),
		coder: apgcode.NewCoder(f.plain()), turns: f.plain().Symmetries(), least: least,
		on: least, open: conditions{greatest[0] &^ least[0], greatest[1] &^ least[1]}, growth: f.growthOf(least),
		path: make([]generation, settings.MaxGenerations+1), hashes: make([]uint64, settings.MaxGenerations+1),
		seen: map[cycle]bool{},
	}, nil
}

// Try returns the candidates of the seed with a number from 0, each once, in a fixed order.
func (s *Searcher) Try(number int64) []Candidate { return s.from(s.sower.sow(number)) }

func (s *Searcher) from(seed []life.Point) []Candidate {
	s.found, s.branchesLeft = nil, s.settings.MaxBranches
	clear(s.seen)
	corner, cells := bounds(seed).Min, s.path[0].cells[:0]
	for _, p := range seed {
		cells = append(cells, placeOf(p.Sub(corner)))
	}
	s.path[0].cells = cells
	s.visit(0, life.Point{})
	return s.found
}

// visit goes on from generation t, whose cells are counted from an origin, unless it has come before or is too large.
func (s *Searcher) visit(t int, origin life.Point) {
	now := &s.path[t]
	if s.mayBear(now) == 0 || int64(len(now.cells)) > s.settings.MaxPopulation {
		return
	}
	var covered extent
	for _, p := range now.cells {
		covered |= s.marks.at(p).extent
	}
	var low life.Point
	low.X, now.size.W = covered.axis(0)
	low.Y, now.size.H = covered.axis(1)
	low.Z, now.size.D = covered.axis(2)
	if max(now.size.W, now.size.H, now.size.D) > widest {
		return
	}
	now.corner = origin.Add(low)
	hash, shift := uint64(0), placeOf(low)
	for i, p := range now.cells {
		now.cells[i] = p - shift
		hash += s.marks.at(p - shift).key
	}
	s.hashes[t] = hash
	if first := slices.Index(s.hashes[:t], hash); first >= 0 {
		s.record(first, t)
	} else if t+1 < len(s.path) {
		s.step(t)
	}
}

// mayBear returns the shapes on which a cell may be born. Without any, nothing is to come but still lifes.
func (s *Searcher) mayBear(now *generation) uint64 {
	return (s.on[0] | s.open[0]) & s.family.within[min(len(now.cells), mostNeighbours)]
}

// step finds the conditions that generation t meets, and branches on those that are open.
func (s *Searcher) step(t int) {
	now := &s.path[t]
	s.grid.step(now, s.mayBear(now))
	if s.open.among(now.met).empty() {
		s.advance(t)
		return
	}
	clear(now.counts[:])
	var certain uint64
	for _, p := range now.prospects {
		now.counts[p.condition%(2*survival)]++
		certain += s.on.bit(p.condition)
	}
	s.branch(t, s.settings.MaxPopulation-int64(certain))
}

// branch tries each open condition that generation t meets, first without it and then with it,
// while the next generation has room for more cells.
func (s *Searcher) branch(t int, room int64) {
	if room < 0 || s.branchesLeft <= 0 {
		return
	}
	now := &s.path[t]
	undecided := s.open.among(now.met)
	if undecided.empty() {
		s.advance(t)
		return
	}
	c, before := undecided.first(), s.growth
	s.open.flip(c)
	s.branch(t, room)
	if int64(s.growth.add(&s.family.growths[c])) <= s.settings.MaxGrowth*onePercent {
		s.on.flip(c)
		s.branch(t, room-int64(now.counts[c]))
		s.on.flip(c)
	}
	s.open.flip(c)
	s.growth = before
}

// advance makes the generation after t, once all its prospects are decided.
func (s *Searcher) advance(t int) {
	if s.branchesLeft--; s.branchesLeft < 0 {
		return
	}
	now, next := &s.path[t], &s.path[t+1]
	cells, n := slices.Grow(next.cells[:0], len(now.prospects))[:len(now.prospects)], uint64(0)
	for _, p := range now.prospects {
		cells[n] = p.place
		n += s.on.bit(p.condition)
	}
	next.cells = cells[:n]
	s.visit(t+1, now.corner.Sub(s.grid.margin))
}
