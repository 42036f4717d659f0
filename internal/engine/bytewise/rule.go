package bytewise

import (
	"slices"
	"sync"

	"lifelab/life"
	"lifelab/rulebook"
)

// A rule is a law as it is stepped in one space. It never changes, so engines share it.
type rule struct {
	decider
	reach vec
	// leastRow is the fewest bytes that the decider needs in a row.
	leastRow int
	// skew is the column at which the decider would like a line of a window to start.
	skew int
	// multipliers has what each state counts for in a window, or is nil if that is the state itself.
	multipliers []byte
	// decays is the number of states if the decider says only which cells live, and that is not all. Otherwise it is 0.
	decays int
}

// A decider is a family of rules.
type decider interface {
	// bind returns what decides the due cells of a worker's tile from its window, and finishes each chunk.
	bind(w *worker) func()
	// lookBack is how much of a window it needs before the last position that it has read, in whole lines.
	lookBack(t *tiling) int
	// scratchBytes is the memory that bind takes.
	scratchBytes(t *tiling) int
}

// nearby is part of a decider that looks straight at the 3×3 block.
type nearby struct{}

func (nearby) lookBack(*tiling) int     { return 0 }
func (nearby) scratchBytes(*tiling) int { return 0 }

var nearbyReach = vec{1, 1, 0}

func newRule(law life.Law, space life.Space) *rule {
	if table, ok := rulebook.AsBlockTable(law); ok {
		liveOnly := make([]int, table.States)
		liveOnly[1] = 1
		r := &rule{decider: newBlockDecider(&table), reach: nearbyReach}
		r.countStates(liveOnly)
		return r
	}
	if tree, ok := rulebook.AsTree(law); ok {
		return &rule{decider: newTreeDecider(tree, law.KeepsEmpty()), reach: nearbyReach}
	}
	if law.Source() != "" {
		return &rule{decider: askingDecider{law: law}, reach: nearbyReach}
	}
	return newSumRule(space, law)
}

// countStates is for a rule in which cells decay.
func (r *rule) countStates(multipliers []int) {
	if len(multipliers) > 2 {
		r.decays = len(multipliers)
	}
	if slices.Equal(multipliers, []int{0, 1}) {
		return
	}
	r.multipliers = make([]byte, max(len(multipliers), shortTable))
	for state, multiplier := range multipliers {
		r.multipliers[state] = byte(multiplier)
	}
	if last := r.multipliers[shortTable-1:]; slices.Min(last) == slices.Max(last) {
		r.multipliers = r.multipliers[:shortTable]
	}
}

// recent has the last few rules, since a search starts thousands of engines under each.
var recent struct {
	sync.Mutex
	rules [16]recentRule
	next  int
}

type recentRule struct {
	law   life.Law
	space life.Space
	rule  func() *rule
}

func ruleFor(law life.Law, space life.Space) *rule {
	recent.Lock()
	i := slices.IndexFunc(recent.rules[:], func(r recentRule) bool { return r.law == law && r.space == space })
	if i < 0 {
		i, recent.next = recent.next, (recent.next+1)%len(recent.rules)
		recent.rules[i] = recentRule{law, space, sync.OnceValue(func() *rule { return newRule(law, space) })}
	}
	get := recent.rules[i].rule
	recent.Unlock()
	return get()
}
