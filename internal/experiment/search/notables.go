package search

import (
	"cmp"
	"context"

	"lifelab/db"
	"lifelab/internal/experiment"
	"lifelab/internal/experiment/search/soups"
	"lifelab/internal/run"
)

// A sifting is one job's share of the work on a search's notable soups.
type sifting struct {
	plan db.SearchPlan
	list *soups.Shortlist
	err  error
}

// notables returns the lists of the batches' searches, with those of their soups that beat the stored ones.
// A search that fails is left out, and the error is that of the first.
func (s *settler) notables(ctx context.Context, batches []*batch) (map[db.SearchPlan][]db.Notable, error) {
	notables := map[db.SearchPlan][]db.Notable{}
	var offering []db.SearchPlan
	for _, b := range batches {
		if len(notables[b.plan]) == 0 && len(b.totals.Candidates) > 0 {
			offering = append(offering, b.plan)
		}
		notables[b.plan] = append(notables[b.plan], b.totals.Candidates...)
	}
	var siftings []*sifting
	for _, plan := range offering {
		stored, errSearch := s.DB.FindSearch(plan)
		kept, errKept := s.DB.Notables(stored.ID)
		if err := cmp.Or(errSearch, errKept); err != nil {
			return nil, err
		}
		// Jobs share a list only if there are too few to go round, as they may run soups that one would pass over.
		list := soups.NewShortlist(plan, kept, notables[plan])
		for range max(cmp.Or(s.Jobs, s.Engine.Threads)/len(offering), 1) {
			siftings = append(siftings, &sifting{plan: plan, list: list})
		}
	}
	err := siftAll(ctx, s.Driver, siftings)
	if err != nil {
		return nil, err
	}
	for _, each := range siftings {
		notables[each.plan] = each.list.Kept()
	}
	for _, each := range siftings {
		if each.err != nil {
			delete(notables, each.plan)
			err = cmp.Or(err, failureOf(each.plan, each.err))
		}
	}
	return notables, err
}

// siftAll works on every core, and leaves each failure with its sifting.
func siftAll(ctx context.Context, d experiment.Driver, siftings []*sifting) error {
	d.Bar = nil
	_, err := experiment.Pass[*sifting]{
		Total: int64(len(siftings)), Pieces: experiment.Each(siftings),
		Do: func(ctx context.Context, job experiment.Job, s *sifting) error {
			s.err = sift(ctx, job, s.list)
			return nil
		},
		Count: func(*sifting, *experiment.Tally) error { return nil },
	}.Run(ctx, d)
	return err
}

func sift(ctx context.Context, job experiment.Job, list *soups.Shortlist) error {
	return job.Try(func(lab *run.Lab) error { return list.Sift(ctx, lab.Engine) })
}
