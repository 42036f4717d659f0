package find

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"lifelab/life"
	"lifelab/rulebook"
)

// A tap is a cell whose weight goes into the total that decides a fate.
type tap struct {
	offset life.Point
	weight int
}

// A condition is a cell's state, with the total at its taps.
type condition struct {
	state uint8
	total int
}

// A rule is a range of laws, most often of just one, in the terms of a formula.
type rule struct {
	laws rulebook.LawRange
	// taps include the cell itself. A table's have the bits of its index as weights.
	taps []tap
	// fates has a literal for each condition that may give a live cell. The nth open choice is choice(n).
	fates map[condition]lit
	// lowest is the sum of the negative weights, and from lowest+span upward nothing lives.
	lowest, span int
	// implicants is nil unless the laws are tables.
	implicants []implicant
	// symmetries are those that all the laws have.
	symmetries []life.Transform
}

const (
	maxChoices = 1024
	maxTaps    = 5000
)

func choice(n int) lit { return always + 1 + lit(n) }

func checkLaw(law life.Law) error {
	switch {
	case law == life.Law{}:
		return errors.New("find needs a rule")
	case law.States() > 2:
		return fmt.Errorf("find takes rules of two states, and %s has %d", law, law.States())
	case !slices.Contains([]string{"totalistic", "range", "hensel", "map"}, law.Family()):
		return fmt.Errorf("find takes counting, Hensel and MAP rules, and %s is a %s rule", law, law.Family())
	case law.Neighbours() > maxTaps:
		return fmt.Errorf("find takes at most %d neighbours, and rule %s has %d", maxTaps, law, law.Neighbours())
	}
	return nil
}

func newRule(least, greatest life.Law) (*rule, error) {
	laws, err := rulebook.Between(least, greatest)
	if err != nil {
		return nil, fmt.Errorf("no rules lie between %s and %s: %w", least, greatest, err)
	}
	if laws.Choices() > maxChoices {
		const tooWide = "--min-rule and --max-rule leave %d conditions open, and find takes at most %d"
		return nil, fmt.Errorf(tooWide, laws.Choices(), maxChoices)
	}
	r := &rule{laws: laws, fates: map[condition]lit{}, symmetries: least.Symmetries()}
	sum, leastCounts := rulebook.AsSum(least)
	_, greatestCounts := rulebook.AsSum(greatest)
	counts, learn := leastCounts && greatestCounts, r.learnTable
	if counts {
		r.tapSum(least, sum)
		learn = r.learnSum
	}
	learn(least, always)
	for n := range laws.Choices() {
		learn(laws.At(new(big.Int).SetBit(new(big.Int), n, 1)), choice(n))
	}
	if !counts {
		r.tapTable()
	}
	return r, nil
}

// tapSum gives a cell the same weight as its neighbours if it can, so that their counters have more in common.
func (r *rule) tapSum(law life.Law, sum rulebook.Sum) {
	own := sum.Centre
	if len(sum.Weights) > 0 && slices.Min(sum.Weights) == slices.Max(sum.Weights) {
		own = sum.Weights[0]
	}
	weights := append([]int{own}, sum.Weights...)
	for i, offset := range append([]life.Point{{}}, law.Offsets()...) {
		r.taps = append(r.taps, tap{offset, weights[i] * sum.Multipliers[1]})
		r.lowest += min(r.taps[i].weight, 0)
	}
}

// learnSum gives a fate to the conditions of a law that have none yet.
func (r *rule) learnSum(law life.Law, fate lit) {
	sum, _ := rulebook.AsSum(law)
	lent := r.taps[0].weight - sum.Centre*sum.Multipliers[1]
	for state, totals := range []rulebook.Totals{sum.Birth, sum.Survival} {
		for _, span := range totals {
			for total := span.First; total <= span.Last; total++ {
				r.learn(condition{uint8(state), total + state*lent}, fate)
			}
		}
	}
}

func (r *rule) learn(c condition, fate lit) {
	if r.fates[c] == 0 {
		r.fates[c], r.span = fate, max(r.span, c.total-r.lowest+1)
	}
}

const centreBit = 4

func blockCondition(index int) condition { return condition{uint8(index >> centreBit & 1), index} }

func (r *rule) learnTable(law life.Law, fate lit) {
	table, _ := rulebook.AsBlockTable(law)
	for index, live := range table.Live {
		if live {
			r.learn(blockCondition(index), fate)
		}
	}
	own := law.Symmetries()
	r.symmetries = slices.DeleteFunc(r.symmetries, func(t life.Transform) bool { return !slices.Contains(own, t) })
}

func (r *rule) fate(c condition) lit {
	if fate, may := r.fates[c]; may {
		return fate
	}
	return never
}

// An implicant says that all blocks which match a pattern, in the bits that it minds, have one fate.
type implicant struct {
	minded, pattern int
	fate            lit
}

// tapTable finds the prime implicants: those that could not mind one bit less.
func (r *rule) tapTable() {
	const blocks = 512
	for bit := range 9 {
		r.taps = append(r.taps, tap{life.Point{X: int64(1 - bit%3), Y: int64(1 - bit/3)}, 1 << bit})
	}
	// common has the fate that the matching blocks share, or 0.
	common := make([][blocks]lit, blocks)
	for minded := blocks - 1; minded >= 0; minded-- {
		free := ^minded & (minded + 1)
		for pattern := range blocks {
			switch {
			case pattern&^minded != 0:
			case free == blocks:
				common[minded][pattern] = r.fate(blockCondition(pattern))
			case common[minded|free][pattern] == common[minded|free][pattern|free]:
				common[minded][pattern] = common[minded|free][pattern]
			}
		}
	}
	for minded := range common {
		for pattern, fate := range &common[minded] {
			needless := func(t tap) bool {
				return minded&t.weight != 0 && common[minded&^t.weight][pattern&^t.weight] != 0
			}
			if fate != 0 && !slices.ContainsFunc(r.taps, needless) {
				r.implicants = append(r.implicants, implicant{minded, pattern, fate})
			}
		}
	}
}

// sees returns the position at one of a cell's taps.
func (p *problem) sees(from life.Point, t tap) life.Point {
	if p.flipsTriangles(from) {
		t.offset.Y = -t.offset.Y
	}
	return from.Add(t.offset)
}

// extremes returns the least and the greatest of the laws in which each phase is followed by the next.
func (p *problem) extremes(phases []*life.Cells) []life.Law {
	if p.rule.laws.Choices() == 0 {
		return []life.Law{p.Rule}
	}
	least, greatest := new(big.Int), new(big.Int).Sub(p.rule.laws.Len(), big.NewInt(1))
	for t, next := range phases[1:] {
		for at := range p.grown(phases[t].Bounds(), p.Rule.Range()+1).Points() {
			met := condition{state: phases[t].At(at)}
			for _, each := range p.rule.taps {
				met.total += each.weight * int(phases[t].At(p.sees(at, each)))
			}
			if n := int(p.rule.fate(met) - choice(0)); n >= 0 {
				least.SetBit(least, n, uint(next.At(at)))
				greatest.SetBit(greatest, n, uint(next.At(at)))
			}
		}
	}
	return []life.Law{p.rule.laws.At(least), p.rule.laws.At(greatest)}
}
