package lab

import (
	"context"

	"lifelab/db"
	"lifelab/internal/input/refusal"
	"lifelab/internal/run"
)

// A Report says what was found to be as stored From one generation To another: so many Rows, Digests and
// Measurements, and whether there was a Verdict that was proved again.
type Report = run.Report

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
	return l.runs.Reproduce(ctx, stored, from, to, watch)
}
