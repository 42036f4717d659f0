package lab

import (
	"context"

	"lifelab/db"
	"lifelab/internal/input/refusal"
	"lifelab/internal/run"
	"lifelab/life"
)

// A Request says how far to record.
type Request struct {
	Goal db.Goal
	// MaxPopulation, unless 0, ends the run at its first row with more cells.
	MaxPopulation int64
	// Measures are taken as the run is recorded, besides any that it has already. An Every of 0 is 1.
	Measures []db.Measure
	// Name, unless empty, is one for the run to answer to.
	Name string
	// Started, unless nil, is called once the run has an id, before any stepping.
	Started func(Result)
	// Watch, unless nil, is called several times a second.
	Watch func(Progress)
}

// Progress says how far a run has been stepped.
type Progress struct {
	At life.Tally
	// From and To are where the stepping began and where it will end at the latest.
	From, To int64
}

// An Action is what a request needed.
type Action string

// These are the actions that a [Result] may report.
const (
	Recorded  = Action(run.Recorded)  // the run was new
	Resumed   = Action(run.Resumed)   // it had been interrupted
	Extended  = Action(run.Extended)  // it was stored up to an earlier generation
	Examined  = Action(run.Examined)  // its rows were there, but this prover had sought no verdict
	Corrected = Action(run.Corrected) // an earlier prover's verdict or census was wrong
	Measured  = Action(run.Measured)  // all was there but some values of its measures
	Found     = Action(run.Found)     // all was stored already
)

// A Result is the answer to a request.
type Result struct {
	Run    db.Run
	Action Action
	// End is the generation that was asked for or settled at, which the run may go beyond, and its population.
	End life.Tally
}

// Record returns the stored run of a start, having recorded, resumed or extended it as the goal needs.
// If it is cancelled or fails while stepping, the rows so far are kept, and the result names the run.
func (l *Lab) Record(ctx context.Context, start Start, request Request) (Result, error) {
	if start.Every == 0 {
		start.Every = 1
	}
	if !start.IsSoup() || start.Added != nil {
		if _, err := start.Setup(l.options); err != nil {
			return Result{}, err
		}
	}
	return l.carryOut(ctx, run.Request{Plan: start.Plan, Cells: start.Cells, Added: start.Added}, request)
}

// Resume carries a stored run on to the request's goal. To finish what was interrupted, give it the run's own.
func (l *Lab) Resume(ctx context.Context, stored db.Run, request Request) (Result, error) {
	return l.carryOut(ctx, run.Again(stored, request.Goal), request)
}

// Outdated says why this lab might store more of a run, or otherwise, than an earlier one did. It is empty if not.
func (l *Lab) Outdated(stored db.Run) (string, error) { return l.runs.Outdated(stored) }

// Correct makes a run's verdict, census and measures what this lab gives. It heeds only the request's callbacks.
func (l *Lab) Correct(ctx context.Context, stored db.Run, request Request) (Result, error) {
	result, err := l.runs.Correct(ctx, stored, request.withCallbacks(run.Request{}))
	return resultOf(result), err
}

func (l *Lab) carryOut(ctx context.Context, work run.Request, request Request) (Result, error) {
	if last := request.Goal.Generations; last < 0 || last > life.Limit {
		return Result{}, refusal.Errorf("the goal is generation %d; use one from 0 to 2^62", last)
	}
	if request.Name != "" {
		if err := db.CheckName(request.Name); err != nil {
			return Result{}, err
		}
	}
	work.MaxPopulation, work.Measures = max(request.MaxPopulation, 0), withIntervals(request.Measures)
	work.Goal, work.Name = request.Goal, request.Name
	result, err := l.runs.Record(ctx, request.withCallbacks(work))
	return resultOf(result), err
}

func (r Request) withCallbacks(work run.Request) run.Request {
	work.Watch = watcher(r.Watch)
	if r.Started != nil {
		work.Started = func(begun run.Result) { r.Started(resultOf(begun)) }
	}
	return work
}

func resultOf(r run.Result) Result { return Result{Run: r.Run, Action: Action(r.Action), End: r.End} }

func watcher(watch func(Progress)) func(run.Progress) {
	return func(p run.Progress) {
		if watch != nil {
			watch(Progress{At: p.At, From: p.From, To: p.To})
		}
	}
}
