package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"lifelab/db"
	"lifelab/internal/experiment"
	"lifelab/internal/experiment/search/soups"
	"lifelab/internal/run"
	"lifelab/life"
)

// A batch grows with its search up to maxBatch soups, so that a few slow soups still spread over the cores.
const maxBatch = 128

// Do settles a shard's share of each search, and then any other soups that those have pending.
func (s *Series) Do(ctx context.Context, d experiment.Driver, shard experiment.Shard) (experiment.Tally, error) {
	tally, err := settleSoups(ctx, d, s.tasksIn(d.Order(s.Grid.Len), shard), s.Size(shard).Total)
	if err != nil || tally.Failed > 0 {
		return tally, err
	}
	searches, err := s.Stored(d.DB)
	if err == nil {
		_, err = recount(ctx, d, searches)
	}
	if err == nil && shard == experiment.Whole {
		err = split(ctx, d, searches, experiment.CountSeeds(s.Seeds))
	}
	return tally, err
}

// A batch is one job's turn. One with no seeds only reports those that are counted already.
type batch struct {
	task
	totals  soups.Totals
	skipped int64
	// limit is the length at which it takes no more in.
	limit int64
	// failed is shared by the batches of a search.
	failed *atomic.Bool
}

// newBatch is for seeds that are to be settled again, and not stored.
func newBatch(plan db.SearchPlan, seeds db.Seeds, failed *atomic.Bool) *batch {
	return &batch{task: task{plan: plan}, totals: soups.Totals{SoupTotals: db.SoupTotals{Seeds: seeds}}, failed: failed}
}

// A settler settles soups, and stores the totals in the order of the seeds.
type settler struct {
	experiment.Driver
	// workers has a *worker for each seat.
	workers sync.Map
}

// A worker is kept for as long as its search and its lab stay the same.
type worker struct {
	*soups.Worker
	plan db.SearchPlan
	lab  *run.Lab
}

func settleSoups(
	ctx context.Context, d experiment.Driver, tasks iter.Seq2[task, error], total int64,
) (experiment.Tally, error) {
	s := &settler{Driver: d}
	return experiment.Pass[*batch]{
		Total: total, Unit: "soup", Pieces: s.batches(ctx, tasks), InOrder: true,
		Do: s.settle, Explain: (*batch).explain, Count: (*batch).count, Store: s.store,
	}.RunAloud(ctx, d, "counted", "these soups are already counted")
}

func (s *settler) batches(ctx context.Context, tasks iter.Seq2[task, error]) iter.Seq2[*batch, error] {
	return func(yield func(*batch, error) bool) {
		for t, err := range tasks {
			var missing []db.Seeds
			if err == nil {
				err = withdraw(ctx, s.Driver, t.plan)
			}
			if err == nil {
				_, missing, err = t.missing(s.DB)
			}
			skipped := experiment.CountSeeds(t.seeds) - experiment.CountSeeds(missing)
			opening := &batch{task: t, skipped: skipped, failed: new(atomic.Bool)}
			opening.totals.Last = -1
			if !yield(opening, err) {
				return
			}
			issued := int64(0)
			for seeds := range experiment.Cut(missing, func() int64 { return min(1+issued/16, maxBatch) }) {
				if opening.failed.Load() {
					break
				}
				b := &batch{task: t, failed: opening.failed, limit: db.RangeLimit(opening.skipped + issued)}
				b.totals.Seeds, issued = seeds, issued+seeds.Len()
				if !yield(b, nil) {
					return
				}
			}
		}
	}
}

func (s *settler) settle(ctx context.Context, job experiment.Job, b *batch) error {
	if b.totals.Len() == 0 {
		return nil
	}
	kept, _ := s.workers.LoadOrStore(job.Seat, new(worker))
	w := kept.(*worker)
	return job.Try(func(lab *run.Lab) error {
		if w.plan != b.plan || w.lab != lab {
			*w = worker{soups.NewWorker(b.plan, lab.Engine), b.plan, lab}
		}
		totals, err := w.Settle(ctx, b.totals.First, b.totals.Len())
		if err == nil { // or else it may be tried again
			b.totals = totals
		}
		return err
	})
}

func (b *batch) explain(err error) error {
	if b.failed.Swap(true) {
		return nil
	}
	return failureOf(b.plan, err)
}

func failureOf(plan db.SearchPlan, err error) error {
	if errors.Is(err, life.ErrMemory) {
		err = fmt.Errorf("%w; use a smaller --soup or --max-population, or raise --max-memory", err)
	}
	return fmt.Errorf("rule %s: %w", plan.Law, err)
}

func (b *batch) count(tally *experiment.Tally) error {
	tally.Recorded, tally.Found = tally.Recorded+b.totals.Len(), tally.Found+b.skipped
	return nil
}

// join adds each batch to the one before, if it has the next seeds of the same search.
func join(batches []*batch) (joined []*batch) {
	sum := new(batch)
	for _, b := range batches {
		switch {
		case b.totals.Len() == 0 && b.skipped == 0: // a search is stored with its first soups
		case b.plan == sum.plan && b.totals.Len() > 0 && sum.totals.Len() > 0 && sum.totals.Last == b.totals.First-1 &&
			sum.totals.Len() < sum.limit:
			sum.totals.Add(b.totals.SoupTotals)
			sum.totals.Candidates = append(sum.totals.Candidates, b.totals.Candidates...)
		default:
			sum, joined = b, append(joined, b)
		}
	}
	return joined
}

func (s *settler) store(ctx context.Context, batches []*batch) error {
	batches = join(batches)
	notables, failure := s.notables(ctx, batches)
	// Totals are never stored without their notable soups, which nothing would offer again.
	batches = slices.DeleteFunc(batches, func(b *batch) bool {
		_, sifted := notables[b.plan]
		return !sifted
	})
	if len(batches) == 0 {
		return failure
	}
	var overtaken error
	err := s.DB.Write(ctx, func(tx *db.Tx) (err error) {
		var stored db.StoredSearch
		for i, b := range batches {
			if i == 0 || b.plan != batches[i-1].plan {
				stored, err = b.storeSearch(tx, notables[b.plan])
			}
			if err == nil && b.totals.Len() > 0 {
				err = tx.StoreTotals(stored, b.totals.SoupTotals)
				stored.Soups += b.totals.Len()
			}
			if errors.Is(err, db.ErrStale) {
				overtaken, err = err, nil
			} else if err != nil {
				return err
			}
		}
		return nil
	})
	return cmp.Or(err, failure, overtaken)
}

// storeSearch stores all but the totals.
func (t task) storeSearch(tx *db.Tx, notables []db.Notable) (db.StoredSearch, error) {
	stored, err := tx.StoreSearch(t.plan, t.name)
	if err == nil && t.standalone {
		err = tx.KeepSearch(stored.ID)
	}
	if err == nil {
		err = tx.StoreNotables(stored.ID, notables)
	}
	return stored, err
}
