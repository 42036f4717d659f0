package soups

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"lifelab/db"
	"lifelab/internal/engine"
	"lifelab/internal/settle"
	"lifelab/internal/settle/growth"
	"lifelab/life"
)

// The reasons for keeping a soup, besides the orders of growth.
const (
	Longest  = "longest"
	outgrown = "outgrown"
	timeout  = "timeout"
)

// shortestLongLife is the least generation at which settling is worth noting.
func shortestLongLife(law life.Law) int64 { return 8 * newPulse(law).stride }

// candidates returns what a soup may be noted for. Of one that settled it knows only when that was proved,
// and of one that grew only how it seemed to.
func candidates(law life.Law, seed int64, fate Fate) (offered []db.Notable) {
	offer := func(reason string, applies bool) {
		if applies {
			offered = append(offered, db.Notable{Seed: seed, Reason: reason, Value: fate.Generation})
		}
	}
	offer(Longest, fate.Settled && fate.Generation >= shortestLongLife(law))
	offer(fate.Hint.String(), fate.Hint != growth.None)
	offer(outgrown, fate.Outgrown)
	offer(timeout, !fate.Settled && !fate.Outgrown && fate.Hint == growth.None)
	return offered
}

// A Shortlist is a search's notable soups, and the candidates that are still to be weighed against them.
type Shortlist struct {
	plan db.SearchPlan

	mutex sync.Mutex
	// These are in the order of [db.CompareNotables], which has the most promising first.
	kept, offered []db.Notable
}

// NewShortlist takes the candidates over. The more that it is given at once, the fewer of them are run again.
func NewShortlist(plan db.SearchPlan, kept, offered []db.Notable) *Shortlist {
	l := &Shortlist{plan: plan, kept: slices.Clone(kept)}
	l.offered = slices.DeleteFunc(offered, l.beaten)
	slices.SortFunc(l.offered, db.CompareNotables)
	return l
}

// rival returns the soup that a candidate must displace. If its list has room, that is one which any would.
func (l *Shortlist) rival(n db.Notable) db.Notable {
	first := slices.IndexFunc(l.kept, func(k db.Notable) bool { return k.Reason == n.Reason })
	if last := first + db.NotablesKept - 1; first >= 0 && last < len(l.kept) && l.kept[last].Reason == n.Reason {
		return l.kept[last]
	}
	return db.Notable{Reason: n.Reason, Value: -1}
}

// beaten is final, since the lists only get better, and a candidate's true value is at most the one it came with.
func (l *Shortlist) beaten(n db.Notable) bool { return db.CompareNotables(n, l.rival(n)) >= 0 }

// Kept returns the search's lists, once every call of Sift has succeeded.
func (l *Shortlist) Kept() []db.Notable { return l.kept }

// Sift runs again those candidates that would be kept: one that settled to find just when, and one that seemed to
// grow to see whether it really does. Several goroutines may share the work, and one that fails may try again.
func (l *Shortlist) Sift(ctx context.Context, choice engine.Choice) error {
	w := NewWorker(l.plan, choice)
	w.prover.SkipCensus = true
	for {
		n, least, found := l.next()
		if !found {
			return nil
		}
		shown, holds, err := w.examine(ctx, n, least)
		l.mutex.Lock()
		if err != nil {
			l.offered = append(l.offered, n)
			slices.SortFunc(l.offered, db.CompareNotables)
		} else if holds {
			l.kept = db.KeepNotables(append(l.kept, shown))
		}
		l.mutex.Unlock()
		if err != nil {
			return fmt.Errorf("the soup of seed %d, which is run again as a notable one: %w", n.Seed, err)
		}
	}
}

// next takes a candidate that would be kept, and returns the value of any soup that it would displace.
func (l *Shortlist) next() (n db.Notable, least int64, found bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for len(l.offered) > 0 {
		n, l.offered = l.offered[0], l.offered[1:]
		if !l.beaten(n) {
			return n, l.rival(n).Value, true
		}
	}
	return n, 0, false
}

// examine returns a candidate with its true value, and whether it holds. One whose value is below least may not.
func (w *Worker) examine(ctx context.Context, n db.Notable, least int64) (_ db.Notable, holds bool, _ error) {
	if order := growth.Named(n.Reason); order != growth.None {
		confirmed, err := w.Confirm(ctx, n.Seed, order, n.Value)
		return n, confirmed, err
	}
	if n.Reason != Longest {
		return n, true, nil
	}
	// Most were only slow to be proved, which one look shows far sooner than a search for the generation.
	least = max(least, shortestLongLife(w.recipe.Law))
	if early, err := w.plainlySettled(ctx, n.Seed, least-1); early || err != nil {
		return n, false, err
	}
	verdict, err := w.settleAgain(ctx, n)
	if verdict == nil {
		return n, false, err
	}
	n.Value = verdict.SettledAt
	return n, n.Value >= least, err
}

func (w *Worker) plainlySettled(ctx context.Context, seed, generation int64) (bool, error) {
	stepper, _, err := w.start(seed)
	if err != nil {
		return false, err
	}
	if _, err := stepper.Advance(ctx, generation, nil); err != nil {
		return false, err
	}
	now := settle.Moment{Law: w.recipe.Law, Space: w.recipe.Space, Generation: generation, Cells: stepper}
	found, err := w.prover.Count(ctx, now, 1)
	return found != nil, err
}

func (w *Worker) settleAgain(ctx context.Context, n db.Notable) (*settle.Verdict, error) {
	plan := w.recipe.Seeded(n.Seed)
	cells, err := plan.Soup.Cells(plan.Space, w.prover.Engine.MaxMemory)
	if err != nil {
		return nil, err
	}
	start := life.Setup{Law: plan.Law, Space: plan.Space, Cells: cells}
	return w.prover.SettleAgain(ctx, start, w.recipe.Generations, n.Value)
}
