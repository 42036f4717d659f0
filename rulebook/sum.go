package rulebook

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"lifelab/life"
)

// A Sum is a law in which a cell's fate depends on its own state and one total: the sum, over the cell and
// its neighbours, of each one's weight times its state's multiplier. Every total fits in an int32.
type Sum struct {
	// Weights has the weight at each of [life.Law.Offsets]. None is 0, and some may be negative.
	Weights []int
	// Centre is the weight of the cell itself.
	Centre int
	// Multipliers has one from 0 to 15 for each state. State 0's is 0.
	Multipliers []int
	// Birth has the totals at which state 0 becomes 1, and Survival those at which state 1 stays.
	Birth, Survival Totals
}

// AsSum returns the law as a [Sum], if it is one, as all totalistic and range rules are.
func AsSum(law life.Law) (Sum, bool) {
	switch rule := law.Definition().(type) {
	case Counting:
		return rule.sum(), true
	case ranged:
		s := rule.Sum
		s.Weights, s.Multipliers = slices.Clone(s.Weights), slices.Clone(s.Multipliers)
		s.Birth, s.Survival = slices.Clone(s.Birth), slices.Clone(s.Survival)
		return s, true
	}
	return Sum{}, false
}

// Next returns what a cell in the given state becomes at a total. It decays as in a [Counting] rule.
func (s Sum) Next(state uint8, total int) uint8 {
	switch {
	case state == 0 && !s.Birth.Contains(total):
		return 0
	case state == 1 && s.Survival.Contains(total):
		return 1
	}
	return uint8((int(state) + 1) % len(s.Multipliers))
}

// Most is the greatest total that the weights and multipliers allow.
func (s Sum) Most() int {
	positive := max(s.Centre, 0)
	for _, weight := range s.Weights {
		positive += max(weight, 0)
	}
	return positive * slices.Max(s.Multipliers)
}

// liveOnly returns the multipliers under which state 1 alone counts.
func liveOnly(states int) []int {
	multipliers := make([]int, states)
	multipliers[1] = 1
	return multipliers
}

// A Span is the totals from First to Last, both included.
type Span struct {
	First, Last int
}

// Totals is a set of totals, none negative, as ascending spans that do not touch.
type Totals []Span

// Contains reports whether the total is in the set.
func (t Totals) Contains(total int) bool {
	i := sort.Search(len(t), func(i int) bool { return t[i].Last >= total })
	return i < len(t) && t[i].First <= total
}

// String spells the set as a range rule does: 2,4-5,7-9.
func (t Totals) String() string {
	parts := make([]string, len(t))
	for i, span := range t {
		parts[i] = strconv.Itoa(span.First)
		if span.Last > span.First {
			parts[i] += "-" + strconv.Itoa(span.Last)
		}
	}
	return strings.Join(parts, ",")
}

// extended adds the totals from first to last. No span of the set may start after first.
func (t Totals) extended(first, last int) Totals {
	if len(t) == 0 || t[len(t)-1].Last+1 < first {
		return append(t, Span{First: first, Last: last})
	}
	t[len(t)-1].Last = max(t[len(t)-1].Last, last)
	return t
}

// totalsWhere returns the totals from 0 to most that pass a test.
func totalsWhere(most int, keep func(total int) bool) (totals Totals) {
	for total := range most + 1 {
		if keep(total) {
			totals = totals.extended(total, total)
		}
	}
	return totals
}

func (r Counting) sum() Sum {
	size := r.Neighbourhood.Size()
	return Sum{
		Weights:     slices.Repeat([]int{1}, size),
		Multipliers: liveOnly(r.States),
		Birth:       totalsWhere(size, func(count int) bool { return r.Birth>>count&1 != 0 }),
		Survival:    totalsWhere(size, func(count int) bool { return r.Survival>>count&1 != 0 }),
	}
}
