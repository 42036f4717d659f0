package lab

import (
	"context"

	"lifelab/db"
	"lifelab/internal/input/refusal"
	"lifelab/internal/run"
)

// A Report says what was found to be as stored.
type Report struct {
	// From and To are the first and last generations compared.
	From, To int64
	// Rows, Digests and Measurements count those that were compared.
	Rows, Digests, Measurements int64
	// Verdict is true if the run has a verdict and it was proved again.
	Verdict bool
}

// A Mismatch is the error for the first place where what is stored differs from the run stepped again.
// It has the run's id and the Generation, says What differs, and gives the Stored and Computed values as text.
type Mismatch = run.Mismatch

// A Superseded is the error for a run that is as stored, but for a value that an earlier version of the prover or of
// a measure is known to have got wrong. It has the Difference and its Cause, and for a verdict the Stored and the
// Proved generation of settling. [Lab.Correct] corrects it.
type Superseded = run.Superseded

// Reproduce steps a run again, and compares what is stored from one generation to another, or to the run's end if
// that is sooner: from 0 to [life.Limit] checks it all. It writes nothing. Watch may be nil.
func (l *Lab) Reproduce(ctx context.Context, stored db.Run, from, to int64, watch func(Progress)) (Report, error) {
	if from < 0 || to < from {
		return Report{}, refusal.Errorf("there are no generations from %d to %d; give the earlier first", from, to)
	}
	r, err := l.runs.Reproduce(ctx, stored, from, to, watcher(watch))
	return Report{
		From: r.From, To: r.To, Rows: r.Rows, Digests: r.Digests, Measurements: r.Measurements, Verdict: r.Verdict,
	}, err
}
