package invent

import (
	"context"
	"math"
	"slices"

	"lifelab/internal/settle"
	"lifelab/internal/settle/identify"
	"lifelab/life"
)

// A Candidate is a cycle that a seed fell into. If it is proved, its find has the same figures.
type Candidate struct {
	// Object has no Code or Name.
	settle.Object
	// Growth is that of the calmest of the rules searched in which it works: the most live cells that a hundred
	// scattered at random become in a step, at any density, and about a tenth more in a crowd. Less is calmer.
	Growth int64
	// Fingerprint is the same for one object in any phase and orientation, from any seed. So is all else here.
	Fingerprint uint64

	cells []life.Point
	rule  conditions
}

// A Find is a candidate that has been proved to be one object.
type Find struct {
	settle.Object
	// Cells are its least phase.
	Cells *life.Cells
	// It evolves the same in all rules from MinRule to MaxRule. Rule is the one that has the Growth.
	MinRule, MaxRule, Rule life.Law
	Growth                 int64
}

// A cycle is known by a hash of some of its cells, and by the calmest rule that takes them round it.
type cycle struct {
	hash uint64
	rule conditions
}

// record takes note that generation again is a copy of generation first.
func (s *Searcher) record(first, again int) {
	phases, move := s.path[first:again], s.path[again].corner.Sub(s.path[first].corner)
	if len(phases) == 1 && move == (life.Point{}) {
		return
	}
	rule, asItLies, population := s.least, uint64(0), math.MaxInt
	for i := range phases {
		rule[0] |= phases[i].met[0] & s.on[0]
		rule[1] |= phases[i].met[1] & s.on[1]
		asItLies += s.hashes[first+i]
		population = min(population, len(phases[i].cells))
	}
	// Many paths lead to one cycle, and it costs much more to try every orientation.
	if s.seen[cycle{asItLies, rule}] {
		return
	}
	cells, hash := s.standard(phases, population)
	inAnyOrientation := cycle{^hash, rule} // inverted, so that it is never taken for a cycle as it lies
	repeated := s.seen[inAnyOrientation]
	s.seen[cycle{asItLies, rule}], s.seen[inAnyOrientation] = true, true
	if repeated {
		return
	}
	sizes := s.coder.Sizes(move)
	object := settle.Object{
		Kind: settle.Oscillator, Population: int64(population), Period: int64(len(phases)),
		DX: sizes[0], DY: sizes[1], DZ: sizes[2],
	}
	if object.DX > 0 {
		object.Kind = settle.Spaceship
	}
	fingerprint := hash
	for left := rule; !left.empty(); left.flip(left.first()) {
		fingerprint += s.marks.keyOf(left.first())
	}
	s.found = append(s.found, Candidate{object, s.family.growthOf(rule).percent(), fingerprint, cells, rule})
}

// standard returns, of the phases with a population and in every orientation, the one with the least hash.
func (s *Searcher) standard(phases []generation, population int) (cells []life.Point, least uint64) {
	cells, least = make([]life.Point, population), math.MaxUint64
	turned := slices.Clone(cells)
	for i := range phases {
		if len(phases[i].cells) != population {
			continue
		}
		for _, turn := range s.turns {
			corner := turn.Apply(phases[i].cells[0].point())
			for j, at := range phases[i].cells {
				p := turn.Apply(at.point())
				turned[j], corner = p, life.Point{X: min(corner.X, p.X), Y: min(corner.Y, p.Y), Z: min(corner.Z, p.Z)}
			}
			var hash uint64
			for j, p := range turned {
				turned[j] = p.Sub(corner)
				hash += s.marks.at(placeOf(turned[j])).key
			}
			if hash <= least {
				cells, turned, least = turned, cells, hash
			}
		}
	}
	return cells, least
}

// Prove returns nil for a candidate that is several objects. It may be from any searcher with the same settings.
func (s *Searcher) Prove(ctx context.Context, c Candidate) (*Find, error) {
	var b life.Builder
	for _, p := range c.cells {
		b.Set(p, 1)
	}
	cells, err := b.Cells()
	if err != nil {
		return nil, err
	}
	start := life.Setup{Law: s.family.law(c.rule), Cells: cells}
	layout, err := s.prover.Locate(ctx, start)
	if err != nil || !layout.Settled || len(layout.Objects) != 1 || layout.Rest.Population() > 0 {
		return nil, err
	}
	find := &Find{Object: layout.Objects[0].Object, Cells: cells, Rule: start.Law, Growth: c.Growth}
	rules, err := identify.Rules(ctx, start, find.Period, s.prover.Engine)
	if err != nil {
		return nil, err
	}
	find.MinRule, find.MaxRule = rules.Ends()
	return find, nil
}
