package experiment

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"lifelab/db"
	"lifelab/internal/run"
	"lifelab/internal/terminal"
)

const (
	commitInterval = time.Second
	mostUnsaved    = 1024
	// So many pieces may be done and waiting: for one commit together or, for each job, behind a slow piece.
	waitingForCommit, waitingInOrder = 256, 32
)

// A Tally counts an experiment's runs, soups or rules by what they needed.
type Tally struct {
	// Recorded ones were new, Continued ones were stored in part, and Found ones in full.
	Recorded, Continued, Found int64
	// Failed counts runs, rules or whole searches.
	Failed int64
	// Outgrown counts the runs, among the first three, that passed the limit on their population.
	Outgrown int64
}

// Finished is the number dealt with.
func (t Tally) Finished() int64 { return t.Recorded + t.Continued + t.Found + t.Failed }

// Of spells how far it is towards a total, as "3 of 10 runs".
func (t Tally) Of(total int64, unit string) string {
	return terminal.Count(t.Finished()) + " of " + terminal.Plural(total, unit)
}

// A Pass is work cut into pieces, of which several are done at a time.
// Calls of Explain, Count and Store never overlap.
type Pass[Piece any] struct {
	// Total is how many of its Unit, such as "soup", the pieces come to.
	Total int64
	Unit  string
	// Pieces yields each piece, or the failure of a part that cannot begin.
	Pieces iter.Seq2[Piece, error]
	// InOrder has the pieces counted and stored as they were yielded, and not as they end.
	InOrder bool

	// Doing, unless nil, says more of how it stands than the count does.
	Doing func() string

	Do func(context.Context, Job, Piece) error
	// Explain says which part has failed, or returns nil if that has been said.
	Explain func(Piece, error) error
	// Count takes in a piece that is done. An error stops the pass.
	Count func(Piece, *Tally) error
	// Store, unless nil, commits the pieces of about a second, and at the end the rest, even if there are none.
	// If it returns [db.ErrStale], another process has stored some of them first, and the pass is made again.
	Store func(context.Context, []Piece) error
}

// Run does all the pieces. One that fails is noted, and the rest go on. When cancelled, it stores what it has first.
func (p Pass[Piece]) Run(ctx context.Context, d Driver) (Tally, error) {
	bar := d.NewBar()
	defer bar.Close()
	var failed int64
	for fail := d.Notef; ; fail = func(string, ...any) {} {
		r := &round[Piece]{Pass: p, title: d.name, bar: bar, fail: fail, committed: time.Now()}
		err := r.run(ctx, d)
		failed = max(failed, r.tally.Failed)
		if err != nil || !r.overtaken {
			r.tally.Failed = failed
			return r.tally, err
		}
	}
}

// RunAloud is Run with a closing note of what it did, such as "counted", or else that nothing was new.
func (p Pass[Piece]) RunAloud(ctx context.Context, d Driver, did, nothingNew string) (Tally, error) {
	began := time.Now()
	tally, err := p.Run(ctx, d)
	done := terminal.Plural(tally.Recorded, "new "+p.Unit)
	switch {
	case errors.Is(err, context.Canceled):
		d.Notef("interrupted with %s %s; %s", done, did, d.CarryOn())
	case err != nil:
	case p.Total == 0:
		d.Notef("this shard has no %ss", p.Unit)
	case tally.Recorded > 0:
		d.Notef("%s %s in %s", did, done, terminal.Seconds(time.Since(began).Seconds()))
	case tally.Failed == 0:
		d.Notef("%s", nothingNew)
	}
	return tally, err
}

// Each yields pieces that can all begin.
func Each[Piece any](pieces []Piece) iter.Seq2[Piece, error] {
	return Numbered(Whole.Dealt(int64(len(pieces))), func(i int64) (Piece, error) { return pieces[i], nil })
}

// Numbered yields the piece that each number stands for, or why that cannot begin.
func Numbered[Piece any](numbers iter.Seq[int64], piece func(int64) (Piece, error)) iter.Seq2[Piece, error] {
	return func(yield func(Piece, error) bool) {
		for i := range numbers {
			if !yield(piece(i)) {
				return
			}
		}
	}
}

// A round goes once through a pass's pieces.
type round[Piece any] struct {
	Pass[Piece]
	title string
	bar   Bar
	fail  func(format string, args ...any)

	sync.Mutex
	tally     Tally
	unsaved   []Piece
	committed time.Time
	overtaken bool
	// broken is the error of Store, after which nothing more is stored.
	broken error
}

func (r *round[Piece]) run(ctx context.Context, d Driver) error {
	jobs := int(max(min(int64(cmp.Or(d.Jobs, d.Engine.Threads)), r.Total), 1))
	pool := newPool(d.Lab, jobs, d.partway)
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(jobs + waitingForCommit)
	if r.InOrder {
		group.SetLimit(jobs * waitingInOrder)
	}
	go r.keepShowing(working)
	var previous chan struct{}
	for piece, refused := range r.Pieces {
		job := pool.take()
		if working.Err() != nil {
			break
		}
		before, reported := previous, make(chan struct{})
		previous = reported
		group.Go(func() error {
			defer close(reported)
			var err error
			if refused == nil {
				err = r.Do(working, job, piece)
			}
			job.Release()
			if r.InOrder && before != nil {
				<-before
			}
			defer r.show(working)
			return r.collect(working, piece, refused, err)
		})
	}
	err := group.Wait()
	r.Lock()
	defer r.Unlock()
	return cmp.Or(err, r.commit(ctx), ctx.Err())
}

// keepShowing keeps the bar alive during long pieces.
func (r *round[Piece]) keepShowing(ctx context.Context) {
	for tick := time.Tick(time.Second / 4); ; r.show(ctx) {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
	}
}

func (r *round[Piece]) show(ctx context.Context) {
	r.Lock()
	defer r.Unlock()
	if ctx.Err() != nil { // the bar may have been closed
		return
	}
	r.bar.Show(r.tally.Finished()-r.tally.Found, r.Total-r.tally.Found, func() string {
		text := strings.TrimPrefix(r.title+": "+r.tally.Of(r.Total, r.Unit), ": ")
		if r.Doing != nil {
			text += r.Doing()
		}
		return text
	})
}

func (r *round[Piece]) collect(ctx context.Context, piece Piece, failure, err error) error {
	r.Lock()
	defer r.Unlock()
	switch {
	case run.IsStorageFailure(err):
		return err
	case err != nil && ctx.Err() == nil:
		failure = r.Explain(piece, err)
	}
	if failure != nil {
		r.tally.Failed++
		r.fail("%v", failure)
	}
	if failure != nil || err != nil {
		return nil
	}
	if err := r.Count(piece, &r.tally); err != nil || r.Store == nil {
		return err
	}
	r.unsaved = append(r.unsaved, piece)
	if time.Since(r.committed) < commitInterval && len(r.unsaved) < mostUnsaved {
		return nil
	}
	return r.commit(ctx)
}

func (r *round[Piece]) commit(ctx context.Context) error {
	if r.Store == nil || r.broken != nil {
		return r.broken
	}
	// What has been done is stored even after an interruption.
	r.broken = r.Store(context.WithoutCancel(ctx), r.unsaved)
	r.unsaved, r.committed = nil, time.Now()
	if errors.Is(r.broken, db.ErrStale) {
		r.overtaken, r.broken = true, nil
	}
	return r.broken
}
