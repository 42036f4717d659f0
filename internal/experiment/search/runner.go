package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"sync"
	"sync/atomic"
	"time"

	"lifelab/db"
	"lifelab/internal/engine"
	"lifelab/internal/experiment/search/soups"
	"lifelab/internal/settle"
	"lifelab/life"
)

const (
	// A batch grows with its search up to maxBatch soups, so that a few slow soups still spread over the cores.
	maxBatch = 128
	// backlog is the batches, for each job, that may run ahead of a slow one.
	backlog        = 32
	commitInterval = time.Second
)

// A Runner settles soups on several cores, and stores the totals in the order of the seeds.
type Runner struct {
	DB     *db.DB
	Engine engine.Choice
	Jobs   int
	// Name, unless empty, is given to every search.
	Name string
	// Progress hears how many soups have been settled, and how many were found to be counted already.
	Progress func(settled, skipped int64)
	// Failure hears of each search that cannot go on. The others do.
	Failure func(error)
	// Note hears of each search whose totals are withdrawn, as they are outdated. Its other seeds are left pending.
	Note func(string)
}

// A batch is one worker's turn. One with no seeds only reports a skip or an error.
type batch struct {
	recipe   db.SearchPlan
	totals   db.SoupTotals
	notables []db.Notable
	skipped  int64
	err      error
	done     chan struct{}
	// standalone is that of the task.
	standalone bool
	// failed is shared by the batches of a search.
	failed *atomic.Bool
}

// follows reports whether the batch has the next seeds of the same search.
func (b *batch) follows(before *batch) bool {
	return b.recipe == before.recipe && before.totals.Len() > 0 && before.totals.Last == b.totals.First-1
}

// Run covers every task's seeds. When cancelled, it stores what it has first.
func (r Runner) Run(ctx context.Context, tasks iter.Seq2[Task, error]) error {
	for {
		c := &collector{Runner: r, committed: time.Now()}
		if err := c.pass(ctx, tasks); err != nil || !c.overtaken {
			return err
		}
		r.Failure = func(error) {} // they have been reported
	}
}

type collector struct {
	Runner
	settled, skipped int64
	unsaved          []*batch
	committed        time.Time
	// overtaken is set if another process stored some of the same seeds first, so that there may be gaps.
	overtaken bool
}

func (c *collector) pass(ctx context.Context, tasks iter.Seq2[Task, error]) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	work, inOrder := make(chan *batch), make(chan *batch, backlog*c.Jobs)
	var group sync.WaitGroup
	defer group.Wait()
	jobs := c.Engine.Among(c.Jobs)
	for range c.Jobs {
		group.Go(func() { settleBatches(ctx, jobs, work) })
	}
	group.Go(func() {
		defer close(inOrder)
		defer close(work)
		for b := range c.batches(ctx, tasks) {
			inOrder <- b
			work <- b
		}
	})
	for b := range inOrder {
		<-b.done
		if err != nil {
			continue
		}
		err = c.collect(ctx, b)
		if err != nil {
			stop()
		}
	}
	return cmp.Or(err, c.commit(), ctx.Err())
}

func (r Runner) batches(ctx context.Context, tasks iter.Seq2[Task, error]) iter.Seq[*batch] {
	return func(yield func(*batch) bool) {
		for task, err := range tasks {
			opening := &batch{recipe: task.Plan, err: err, done: make(chan struct{}), failed: new(atomic.Bool)}
			opening.totals.Last, opening.standalone = -1, task.Standalone
			var missing []db.Seeds
			if err == nil {
				opening.err = Withdraw(ctx, r.DB, task.Plan, r.Note)
			}
			if opening.err == nil {
				_, missing, opening.err = task.Missing(r.DB)
			}
			opening.skipped = count(task.Seeds) - count(missing)
			if ctx.Err() != nil || !yield(opening) {
				return
			}
			issued := int64(0)
			for _, gap := range missing {
				for left := gap.Len(); left > 0 && ctx.Err() == nil && !opening.failed.Load(); {
					n := min(left, 1+issued/16, maxBatch)
					b := &batch{recipe: task.Plan, done: make(chan struct{}), failed: opening.failed}
					b.standalone = task.Standalone
					b.totals.Seeds = db.Seeds{First: gap.Last - (left - 1), Last: gap.Last - (left - n)}
					left, issued = left-n, issued+n
					if !yield(b) {
						return
					}
				}
			}
		}
	}
}

func count(ranges []db.Seeds) (seeds int64) {
	for _, r := range ranges {
		seeds += r.Len()
	}
	return seeds
}

func settleBatches(ctx context.Context, jobs *engine.Jobs, batches <-chan *batch) {
	var worker *soups.Worker
	var recipe db.SearchPlan
	for b := range batches {
		if b.totals.Len() > 0 {
			if worker == nil || b.recipe != recipe {
				recipe, worker = b.recipe, soups.NewWorker(b.recipe, jobs.Each)
			}
			var totals soups.Totals
			b.err = jobs.Do(func(alone bool) (err error) {
				settler := worker
				if alone {
					settler = soups.NewWorker(recipe, jobs.Whole)
				}
				totals, err = settler.Settle(ctx, b.totals.First, b.totals.Len())
				return err
			})
			b.notables = totals.Candidates
			b.totals.Method, b.totals.Unsettled, b.totals.Uncounted = settle.Version, totals.Unsettled, totals.Uncounted
			for _, f := range totals.Findings {
				b.totals.Findings = append(b.totals.Findings, db.Finding{
					Object: db.Object(f.Object), Count: f.Count, Escaped: f.Escaped, SampleSeed: f.SampleSeed,
				})
			}
		}
		close(b.done)
	}
}

func (c *collector) collect(ctx context.Context, b *batch) error {
	switch last := len(c.unsaved) - 1; {
	case b.err != nil && b.totals.Len() == 0:
		c.Failure(b.err)
	case b.err != nil:
		if ctx.Err() == nil && !b.failed.Swap(true) {
			c.Failure(fmt.Errorf("rule %s: %w%s", b.recipe.Law, b.err, remedy(b.err)))
		}
		return nil
	case b.totals.Len() == 0 && b.skipped == 0: // a search is stored with its first soups
	case last >= 0 && b.follows(c.unsaved[last]):
		c.unsaved[last].notables = append(c.unsaved[last].notables, b.notables...)
		sum := &c.unsaved[last].totals
		sum.Last, sum.Unsettled = b.totals.Last, sum.Unsettled+b.totals.Unsettled
		sum.Uncounted += b.totals.Uncounted
		sum.Findings = append(sum.Findings, b.totals.Findings...)
	default:
		c.unsaved = append(c.unsaved, b)
	}
	c.settled, c.skipped = c.settled+b.totals.Len(), c.skipped+b.skipped
	c.Progress(c.settled, c.skipped)
	if time.Since(c.committed) < commitInterval {
		return nil
	}
	return c.commit()
}

func remedy(err error) string {
	if errors.Is(err, life.ErrMemory) {
		return "; use a smaller --soup or --max-population, or raise --max-memory"
	}
	return ""
}

// sift leaves a batch with those of its soups that beat the search's stored ones.
func (c *collector) sift(b *batch) error {
	if len(b.notables) == 0 {
		return nil
	}
	stored, errSearch := c.DB.FindSearch(b.recipe)
	kept, errKept := c.DB.Notables(stored.ID)
	err := cmp.Or(errSearch, errKept)
	if err == nil {
		b.notables, err = soups.Notables(context.Background(), b.recipe, c.Engine, kept, b.notables)
	}
	return err
}

func (c *collector) commit() error {
	batches := c.unsaved
	c.unsaved, c.committed = nil, time.Now()
	if len(batches) == 0 {
		return nil
	}
	for _, b := range batches {
		if err := c.sift(b); err != nil {
			return err
		}
	}
	// What has been settled is stored even after an interruption, so nothing cancels this.
	return c.DB.Write(context.Background(), func(tx *db.Tx) error {
		for _, b := range batches {
			stored, err := tx.StoreSearch(b.recipe, c.Name)
			if err == nil && b.standalone {
				err = tx.KeepSearch(stored.ID)
			}
			if err == nil && b.totals.Len() > 0 {
				err = tx.StoreTotals(stored, b.totals)
			}
			if err == nil {
				err = tx.StoreNotables(stored.ID, b.notables)
			}
			if errors.Is(err, db.ErrStale) {
				c.overtaken = true
			} else if err != nil {
				return err
			}
		}
		return nil
	})
}
