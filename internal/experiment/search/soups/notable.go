package soups

import (
	"context"
	"slices"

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

// Notables returns a search's lists once some candidates have been offered to them. Only those that would be kept
// are run again: one that settled to find just when, and one that seemed to grow to see whether it really does.
func Notables(ctx context.Context, plan db.SearchPlan, choice engine.Choice, kept, offered []db.Notable) (
	[]db.Notable, error,
) {
	slices.SortFunc(offered, db.CompareNotables)
	prover := settle.Prover{Engine: choice, SkipCensus: true}
	worker := NewWorker(plan, choice)
	for _, n := range offered {
		if !slices.Contains(db.KeepNotables(append(slices.Clone(kept), n)), n) {
			continue
		}
		if n.Reason == Longest {
			verdict, err := settleAgain(ctx, &prover, plan, n.Seed)
			if err != nil {
				return nil, err
			}
			if verdict == nil || verdict.SettledAt < shortestLongLife(plan.Law) {
				continue
			}
			n.Value = verdict.SettledAt
		}
		if order := growth.Named(n.Reason); order != growth.None {
			confirmed, err := worker.Confirm(ctx, n.Seed, order, n.Value)
			if err != nil {
				return nil, err
			}
			if !confirmed {
				continue
			}
		}
		kept = db.KeepNotables(append(kept, n))
	}
	return kept, nil
}

func settleAgain(ctx context.Context, prover *settle.Prover, plan db.SearchPlan, seed int64) (*settle.Verdict, error) {
	plan.Soup.Seed = seed
	cells, err := plan.Soup.Cells(plan.Space, prover.Engine.MaxMemory)
	if err != nil {
		return nil, err
	}
	return prover.Settle(ctx, life.Setup{Law: plan.Law, Space: plan.Space, Cells: cells}, plan.Generations)
}
