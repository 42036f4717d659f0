package run

import (
	"cmp"
	"context"
	"errors"

	"github.com/dustin/go-humanize"

	"lifelab/db"
	"lifelab/internal/input/refusal"
	"lifelab/internal/plan"
	"lifelab/internal/settle"
	"lifelab/internal/sys/host"
	"lifelab/life"
)

// A Request asks for a run up to a goal, whether or not it is stored already.
type Request struct {
	db.Plan
	// Cells and Added are the patterns that the plan's Start makes generation 0 from.
	Cells, Added *life.Cells
	Goal         db.Goal
	// MaxPopulation, unless 0, ends the run at the first row that has more cells, as a cap there would.
	MaxPopulation int64
	// Measures are for the run to have, besides any that it has already.
	Measures []db.Measure
	// Name, unless empty, is one for the run to answer to.
	Name string
	// Sweep, unless it has no name, is one for the run to join.
	Sweep db.Sweep

	// Started, if set, is called once the run is claimed, before any stepping. Without it, a run
	// is claimed by its first write, so that a short one is stored in a single step.
	Started func(Result)
	// Watch, if set, is called several times a second.
	Watch func(Progress)
	// Idle, if set, may be called when all that is left is to wait for a small write.
	Idle func()

	key string
	// again is true of a request for a stored run, which comes without its patterns.
	again bool
	// upkeep is true of one that asks for nothing new: it finishes or corrects what was asked for before.
	upkeep bool
	asked  db.Goal // before what is stored shortened it
	// unproved is true for a sweep that would have found no verdict, though the run has one.
	unproved  bool
	corrected bool
}

func (r Request) isStandalone() bool { return r.Sweep.Name == "" && !r.upkeep }

// Again is the request that carries a stored run on to a goal.
func Again(run db.Run, goal db.Goal) Request {
	return Request{
		Plan: run.Plan, Goal: goal, MaxPopulation: run.MaxPopulation,
		key: run.Key, again: true, upkeep: goal == run.Goal,
	}
}

// An Action is what a request needed.
type Action string

const (
	Recorded  Action = "recorded"
	Resumed   Action = "resumed"
	Extended  Action = "extended"
	Examined  Action = "examined"  // its rows were there, but this prover had sought no verdict
	Corrected Action = "corrected" // an earlier prover's verdict or census was wrong
	Measured  Action = "measured"  // all was there but some values of its measures
	Found     Action = "found"
)

// A Result is the answer to a request.
type Result struct {
	Run    db.Run
	Action Action
	// End is the generation that was asked for or settled at, which the run may go beyond, and its population.
	End life.Tally
}

// Record returns the stored run that a request identifies, having recorded, resumed or extended it
// as needed. If it is cancelled or fails while stepping, the rows so far and a checkpoint are kept.
func (l *Lab) Record(ctx context.Context, request Request) (Result, error) {
	if !request.again {
		request.Plan = request.WithAdded(request.Added)
		request.key = request.Key(request.Cells)
	}
	request.asked = request.Goal
	measures := request.Measures
	for {
		request.Measures = measures
		result, err := l.attempt(ctx, &request)
		if err == nil && len(request.Measures) > 0 {
			return l.completeMeasures(ctx, measures, request.Watch, result)
		}
		if !errors.Is(err, db.ErrStale) {
			return result, err
		}
	}
}

func (l *Lab) attempt(ctx context.Context, request *Request) (Result, error) {
	stored, err := l.find(*request)
	if err != nil {
		return Result{}, err
	}
	request.Measures, _, err = l.measuresOf(stored, request.Measures)
	if err != nil {
		return Result{}, err
	}
	if len(request.Measures) > 0 {
		request.Idle = nil // there may be stepping to do after the write
	}
	if request.asked.UntilSettled && doubt(stored) != "" {
		request.corrected, err = l.review(ctx, stored)
		return Result{}, cmp.Or(err, db.ErrStale)
	}
	request.Goal, err = l.needed(ctx, stored, request)
	if err != nil {
		return Result{}, err
	}
	if answers(stored, request.Goal) {
		return l.recall(ctx, *request, stored)
	}
	if err := cmp.Or(l.DB.CheckIdle(stored), l.checkDisk(stored, request.Goal, len(request.Measures))); err != nil {
		return Result{}, err
	}
	if request.Goal.Generations > stored.LastGeneration {
		request.Measures = current(stored.Plan, request.Measures)
	}
	r, err := l.prepare(ctx, *request, stored)
	if err != nil {
		return Result{}, err
	}
	return r.record(ctx)
}

// needed is the goal that is left, given what is stored. A sweep gets only a verdict that it would have found itself,
// so that its results do not depend on what other experiments have done.
func (l *Lab) needed(ctx context.Context, stored db.Run, request *Request) (db.Goal, error) {
	goal := request.asked
	if request.Sweep.Name != "" && stored.ProvedBeyond(goal) {
		proved, err := l.isProvedAt(ctx, stored, goal.Generations)
		if err != nil {
			return goal, err
		}
		goal.UntilSettled, request.unproved = proved, !proved
	}
	return l.DB.Needed(stored, goal, request.MaxPopulation)
}

// find returns the run as it is stored, or as it would be with an ID of 0.
func (l *Lab) find(request Request) (db.Run, error) {
	stored, found, err := l.DB.RunWithKey(request.key)
	switch {
	case err != nil || found && request.again:
		return stored, err
	case !found && request.again:
		return stored, errors.New("the run has just been removed by another process")
	case !found:
		stored = db.Run{Key: request.key, Plan: request.Plan, Looked: -1, Prover: settle.Version}
		if request.IsEdited() && !request.IsSoup() {
			stored.BaseCells = plan.CellsKey(request.Cells)
		}
		return stored, nil
	case compareKey(stored, request.Cells, nil) != nil:
		const edited = "run %d has this run's key, but its row has been changed to other settings; " +
			"change it back, or `lab rm %[1]d`"
		return stored, refusal.Errorf(edited, stored.ID)
	case request.Sweep.Name != "" && answers(stored, request.asked):
		return stored, nil // a sweep passes over its finished runs without reading their cells
	}
	return stored, l.mendStart(request, stored)
}

// prepare makes a recorder. A huge soup takes seconds to draw, and if cancelled meanwhile it is left behind.
func (l *Lab) prepare(ctx context.Context, request Request, stored db.Run) (*recorder, error) {
	const hugeSoup = 1 << 24
	if stored.ID != 0 || stored.Soup.Size.Volume() < hugeSoup {
		return l.newRecorder(request, stored)
	}
	var r *recorder
	made := make(chan error, 1)
	go func() {
		var err error
		r, err = l.newRecorder(request, stored)
		made <- err
	}()
	select {
	case err := <-made:
		return r, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Answers reports whether a stored run needs no more stepping, proving or measuring to meet a request.
func (l *Lab) Answers(stored db.Run, request Request) (bool, error) {
	if request.Goal.UntilSettled && doubt(stored) != "" {
		return false, nil
	}
	goal, err := l.DB.Needed(stored, request.Goal, request.MaxPopulation)
	if err != nil || !answers(stored, goal) {
		return false, err
	}
	return l.hasMeasures(stored, current(stored.Plan, request.Measures))
}

func answers(stored db.Run, goal db.Goal) bool {
	end := goal.Generations
	if goal.UntilSettled && stored.Proved() {
		end = min(end, stored.SettledAt)
	} else if goal.UntilSettled && looked(stored) < end && stored.Avalanches == 0 { // a chain has no verdict to seek
		return false
	}
	return end < stored.LastGeneration || end == stored.LastGeneration && stored.Status == db.Done
}

func (l *Lab) recall(ctx context.Context, request Request, stored db.Run) (Result, error) {
	end, err := l.DB.RowAt(stored.ID, request.Goal.Generations)
	if err == nil && end.Generation != request.Goal.Generations {
		var cells *life.Cells
		cells, err = l.CellsAt(ctx, stored, request.Goal.Generations)
		end = life.Tally{Generation: request.Goal.Generations, Population: cells.Population()}
	}
	if err != nil {
		return Result{}, err
	}
	asked := l.submit(func(tx *db.Tx) error {
		if err := tx.Ask(&stored, request.Name, end.Generation, request.isStandalone()); err != nil {
			return err
		}
		return request.join(tx, stored, &end)
	})
	request.idle()
	err = asked.wait()
	if request.corrected {
		return Result{stored, Corrected, end}, err
	}
	return Result{stored, Found, end}, err
}

// join puts the run in the request's sweep, with a nil end until it has met the goal.
func (r Request) join(tx *db.Tx, run db.Run, end *life.Tally) error {
	if r.Sweep.Name == "" {
		return nil
	}
	m := db.Membership{Sweep: r.Sweep, Goal: r.asked, MaxPopulation: r.MaxPopulation}
	if end != nil {
		m.Ended, m.End, m.WithVerdict = true, *end, !r.unproved && run.EndsSettled(r.asked, end.Generation)
	}
	return tx.Join(run.ID, m)
}

func (r Request) idle() {
	if r.Idle != nil {
		r.Idle()
	}
}

// checkDisk refuses rows that cannot fit. A run until settled, or a chain, may need far fewer, so it is let try.
func (l *Lab) checkDisk(stored db.Run, goal db.Goal, measures int) error {
	rows := stored.RowsUpTo(goal.Generations) - stored.RowsUpTo(stored.LastGeneration)
	if goal.UntilSettled || stored.Avalanches > 0 || rows < batchRows {
		return nil
	}
	rowBytes := db.BytesPerRow + db.BytesPerMeasurement*int64(measures)
	short := host.ShortOfRoom(l.DB.Path(), float64(rows)*float64(rowBytes))
	if short == nil {
		return nil
	}
	every := stored.Every
	for goal.Generations/every > min(1e6, short.Free/rowBytes/2+1) {
		every *= 2
	}
	return refusal.Errorf("%s rows %w; keep fewer, with --every %d for instance", humanize.Comma(rows), short, every)
}
