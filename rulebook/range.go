package rulebook

import (
	"fmt"
	"math/big"
	"slices"

	"lifelab/life"
)

// ranged is the family of the rules that add up a neighbourhood of any range and shape: Larger than Life,
// Golly's higher-range outer-totalistic rules, and the same in 3D.
type ranged struct {
	*stencil
	Sum
}

func newRanged(s *stencil, multipliers []int) ranged {
	return ranged{s, Sum{Weights: s.weights, Centre: s.weightAt(life.Point{}), Multipliers: multipliers}}
}

// law returns the rule as a totalistic law if it equals one, so that it has that one's spelling, key and kernels.
func (r ranged) law() life.Law {
	neighbourhood, adjacent := r.adjacent()
	decayCounts := slices.ContainsFunc(r.Multipliers[2:], func(multiplier int) bool { return multiplier != 0 })
	if !adjacent || decayCounts {
		return life.NewLaw(r)
	}
	rule := Counting{Neighbourhood: neighbourhood, States: len(r.Multipliers)}
	each, own := r.Weights[0]*r.Multipliers[1], r.Centre*r.Multipliers[1]
	for count := range neighbourhood.Size() + 1 {
		if r.Birth.Contains(count * each) {
			rule.Birth |= 1 << count
		}
		if r.Survival.Contains(count*each + own) {
			rule.Survival |= 1 << count
		}
	}
	return rule.Law()
}

// prefix spells the dimensions, range and states.
func (r ranged) prefix() string {
	mark, states := "", len(r.Multipliers)
	if r.dimensions == 3 {
		mark = "3D"
	}
	if states == 2 {
		states = 0
	}
	return fmt.Sprintf("%sR%d,C%d", mark, r.radius, states)
}

func (r ranged) String() string {
	text := fmt.Sprintf("%s,S%s,B%s", r.prefix(), r.Survival, r.Birth)
	if r.spelling == "M" {
		return text
	}
	return text + ",N" + r.spelling
}

// fileSpelling is the one that older versions of Golly know, as they know R5,C0,S33-57,B34-45
// by R5,C0,M0,S33..57,B34..45,NM.
func (r ranged) fileSpelling() string {
	if r.dimensions == 3 || len(r.Survival) != 1 || len(r.Birth) != 1 {
		return ""
	}
	survival, birth := r.Survival[0], r.Birth[0]
	const form = "%s,M0,S%d..%d,B%d..%d,N%s"
	return fmt.Sprintf(form, r.prefix(), survival.First, survival.Last, birth.First, birth.Last, r.spelling)
}

func (r ranged) Traits() life.Traits {
	return life.Traits{
		Family:        "range",
		Neighbourhood: r.name,
		Dimensions:    r.dimensions,
		States:        len(r.Multipliers),
		Offsets:       r.offsets,
		Triangular:    r.triangular,
		FileSpelling:  r.fileSpelling(),
	}
}

func (r ranged) Next(state uint8, around []uint8) uint8 {
	total := r.Centre * r.Multipliers[state]
	for i, neighbour := range around {
		total += r.Weights[i] * r.Multipliers[neighbour]
	}
	return r.Sum.Next(state, total)
}

// conditionsOf has a bit for each total, survival's below birth's.
func (r ranged) conditionsOf(other life.Definition) (*big.Int, bool) {
	o, ok := other.(ranged)
	if !ok || o.prefix() != r.prefix() || o.spelling != r.spelling {
		return nil, false
	}
	conditions := o.Birth.bits()
	return conditions.Or(conditions.Lsh(conditions, uint(r.Most()+1)), o.Survival.bits()), true
}

func (t Totals) bits() *big.Int {
	set, one := new(big.Int), big.NewInt(1)
	for _, span := range t {
		set.Add(set, new(big.Int).Lsh(one, uint(span.Last+1)))
		set.Sub(set, new(big.Int).Lsh(one, uint(span.First)))
	}
	return set
}

func (r ranged) with(conditions *big.Int) life.Law {
	most := r.Most()
	r.Survival = totalsWhere(most, func(total int) bool { return conditions.Bit(total) != 0 })
	r.Birth = totalsWhere(most, func(total int) bool { return conditions.Bit(most+1+total) != 0 })
	return r.law()
}
