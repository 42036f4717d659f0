package search

import (
	"cmp"
	"context"
	"slices"

	"lifelab/db"
	"lifelab/internal/experiment"
	"lifelab/internal/experiment/search/soups"
	"lifelab/internal/run"
)

// notables returns the lists of the batches' searches, with those of their soups that beat the stored ones.
func (s *settler) notables(ctx context.Context, batches []*batch) (map[db.SearchPlan][]db.Notable, error) {
	notables := map[db.SearchPlan][]db.Notable{}
	for _, b := range batches {
		if len(b.totals.Candidates) > 0 {
			notables[b.plan] = append(notables[b.plan], b.totals.Candidates...)
		}
	}
	var plans []db.SearchPlan
	var lists []*soups.Shortlist
	for plan, offered := range notables {
		stored, errSearch := s.DB.FindSearch(plan)
		kept, errKept := s.DB.Notables(stored.ID)
		if err := cmp.Or(errSearch, errKept); err != nil {
			return nil, err
		}
		plans, lists = append(plans, plan), append(lists, soups.NewShortlist(plan, kept, offered))
	}
	err := siftAll(ctx, s.Driver, lists)
	for i, list := range lists {
		notables[plans[i]] = list.Kept()
	}
	return notables, err
}

// siftAll works on every core. Jobs share a list only if there are too few to go round, since they may then
// run soups that one job alone would have passed over.
func siftAll(ctx context.Context, d experiment.Driver, lists []*soups.Shortlist) error {
	if len(lists) == 0 {
		return nil
	}
	type turn struct {
		list *soups.Shortlist
		err  error
	}
	var turns []*turn
	for _, list := range slices.Repeat(lists, max(cmp.Or(d.Jobs, d.Engine.Threads)/len(lists), 1)) {
		turns = append(turns, &turn{list: list})
	}
	d.Bar = nil
	_, err := experiment.Pass[*turn]{
		Total: int64(len(turns)), Pieces: experiment.Each(turns),
		Do: func(ctx context.Context, job experiment.Job, t *turn) error {
			t.err = sift(ctx, job, t.list)
			return nil
		},
		Count: func(t *turn, _ *experiment.Tally) error { return t.err }, // a failure stops the search
	}.Run(ctx, d)
	return err
}

func sift(ctx context.Context, job experiment.Job, list *soups.Shortlist) error {
	return job.Try(func(lab *run.Lab) error { return list.Sift(ctx, lab.Engine) })
}
