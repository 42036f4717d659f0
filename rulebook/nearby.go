package rulebook

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"lifelab/life"
)

// Nearby returns a random rule that has one condition for birth or survival more, or one less: a count, a Hensel
// letter or an entry of a MAP. A wide rule has the end of one span moved by 1. Birth with no neighbours is
// neither gained nor lost. A rule file has no such rule.
func Nearby(law life.Law, random *rand.Rand) (life.Law, bool) {
	family, ok := law.Definition().(conditional)
	if !ok {
		return life.Law{}, false
	}
	conditions, _ := family.conditionsOf(law.Definition())
	tunings := family.tunings()
	for _, i := range random.Perm(len(tunings)) {
		near := family.with(new(big.Int).SetBit(conditions, tunings[i], 1-conditions.Bit(tunings[i])))
		if near.KeepsEmpty() == law.KeepsEmpty() {
			return near, true
		}
	}
	return life.Law{}, false
}

func (r Counting) tunings() (conditions []int) {
	for count := range r.Neighbourhood.Size() + 1 {
		conditions = append(conditions, count, 32+count)
	}
	return conditions
}

func (r ranged) tunings() (conditions []int) {
	most := r.Most()
	for side, totals := range []Totals{r.Survival, r.Birth} {
		if len(totals) == 0 {
			totals = Totals{{First: most / 3, Last: most / 3}}
		}
		for _, span := range totals {
			for _, total := range []int{span.First - 1, span.First, span.Last, span.Last + 1} {
				conditions = append(conditions, side*(most+1)+min(max(total, 0), most))
			}
		}
	}
	return slices.Compact(conditions)
}

func (r *blockRule) tunings() (conditions []int) {
	for index := range r.Live {
		// Under a Wolfram rule live cells always stay.
		if r.notation != wolframNotation || centreOf(index) == 0 {
			conditions = append(conditions, r.notation.conditionOf(index))
		}
	}
	slices.Sort(conditions)
	return slices.Compact(conditions)
}
