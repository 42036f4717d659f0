package survey

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"sync"
	"time"

	"lifelab/db"
	"lifelab/internal/engine"
	"lifelab/internal/experiment/survey/protocol"
	"lifelab/life"
)

const (
	commitInterval = time.Second
	mostUnsaved    = 1024
)

// A Tally counts the rules that were tried, those that were stored already, and those that failed.
type Tally struct{ Tried, Found, Failed int64 }

// A Runner does a shard of a survey.
type Runner struct {
	DB     *db.DB
	Engine engine.Choice
	Jobs   int
	// Progress hears of each rule that is done with.
	Progress func(Tally)
	// Failure hears of each rule that cannot be surveyed. The others go on.
	Failure func(error)
}

// An outcome is one rule's account, or why it has none.
type outcome struct {
	db.Surveyed
	// found is true if it was stored already, and replaces if an earlier protocol's was.
	found, replaces bool
	err             error
}

// Run stores a row for each of some rules of a survey. When cancelled, it stores what it has first.
func (r Runner) Run(ctx context.Context, s *Survey, laws iter.Seq2[life.Law, error]) (Tally, error) {
	working, stop := context.WithCancel(ctx)
	defer stop()
	var tally Tally
	var unsaved []db.Surveyed
	var err error
	replaced := false
	committed := time.Now()
	for o := range r.start(working, laws) {
		switch {
		case o.err != nil && working.Err() != nil:
			continue
		case o.err != nil:
			tally.Failed++
			r.Failure(o.err)
		case o.found:
			tally.Found, unsaved = tally.Found+1, append(unsaved, o.Surveyed)
		default:
			tally.Tried, unsaved = tally.Tried+1, append(unsaved, o.Surveyed)
		}
		replaced = replaced || o.replaces
		r.Progress(tally)
		if err == nil && (time.Since(committed) > commitInterval || len(unsaved) >= mostUnsaved) {
			err = r.commit(s, unsaved)
			unsaved, committed = nil, time.Now()
		}
		if err != nil {
			stop()
		}
	}
	if err == nil {
		err = r.commit(s, unsaved)
	}
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return tally, err
	}
	return tally, r.countShips(ctx, s.Name, replaced)
}

// countShips does so for all surveys if a rule's account was replaced, as they share those.
func (r Runner) countShips(ctx context.Context, name string, all bool) error {
	surveys, err := r.DB.Surveys()
	for _, survey := range surveys {
		if err == nil && (all || survey.Name == name) {
			err = r.DB.CountShips(ctx, survey.Name)
		}
	}
	return err
}

// start sets the jobs to work. The channel must be read until it is closed.
func (r Runner) start(ctx context.Context, asked iter.Seq2[life.Law, error]) <-chan outcome {
	laws, outcomes := make(chan life.Law), make(chan outcome, r.Jobs)
	jobs := r.Engine.Among(r.Jobs)
	var group sync.WaitGroup
	for range r.Jobs {
		group.Go(func() {
			for law := range laws {
				outcomes <- r.account(ctx, law, jobs)
			}
		})
	}
	go func() {
		for law, err := range asked {
			if ctx.Err() != nil {
				break
			}
			if err != nil {
				outcomes <- outcome{err: err}
			} else {
				laws <- law
			}
		}
		close(laws)
		group.Wait()
		close(outcomes)
	}()
	return outcomes
}

func (r Runner) account(ctx context.Context, law life.Law, jobs *engine.Jobs) (o outcome) {
	o.Surveyed, o.err = r.DB.Surveyed(law)
	o.found = o.Protocol >= protocol.Version
	if o.found || o.err != nil {
		return o
	}
	o.replaces = o.Protocol > 0
	err := jobs.Do(func(alone bool) (err error) {
		choice := jobs.Each
		if alone {
			choice = jobs.Whole
		}
		o.Surveyed, err = protocol.Try(ctx, law, choice)
		return err
	})
	if err != nil {
		o.err = fmt.Errorf("rule %s: %w", law, err)
	}
	return o
}

// commit stores even after an interruption, so nothing cancels it.
func (r Runner) commit(s *Survey, accounts []db.Surveyed) error {
	return r.DB.Write(context.Background(), func(tx *db.Tx) error {
		for _, account := range accounts {
			if _, err := tx.StoreSurveyed(s.Name, account); err != nil {
				return err
			}
		}
		if s.Definition == "" {
			return nil
		}
		return tx.DefineSurvey(s.Name, s.Definition)
	})
}
