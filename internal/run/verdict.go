package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"lifelab/db"
	"lifelab/internal/settle"
	"lifelab/life"
)

// Counts returns a census as it is stored.
func Counts(census []settle.Count) []db.Count {
	counts := make([]db.Count, len(census))
	for i, c := range census {
		counts[i] = db.Count{Object: db.Object(c.Object), Count: c.Count}
	}
	return counts
}

// isProvedAt reports whether a look at one generation of a stored run finds a verdict.
func (l *Lab) isProvedAt(ctx context.Context, run db.Run, generation int64) (bool, error) {
	cells, err := l.CellsAt(ctx, run, generation)
	if err != nil {
		return false, err
	}
	prover := l.newProver(run)
	prover.SkipCensus = true
	verdict, err := prover.Look(ctx, run.Setup(generation, cells), l.pastOf(l.DB, run))
	return verdict != nil, err
}

func (l *Lab) pastOf(from Store, run db.Run) settle.Past {
	return func(_ context.Context, generation int64) (life.Setup, error) {
		state, _, err := l.soundCheckpoint(from, run, generation)
		return state, err
	}
}

// checkVerdict proves a stored verdict again, and returns it as it is now proved.
// If it is wrong, the error is a *Superseded or a *Mismatch.
func (l *Lab) checkVerdict(ctx context.Context, from Store, run db.Run) (*settle.Verdict, error) {
	return l.checkVerdictIn(ctx, l.pastOf(from, run), from, run)
}

func (l *Lab) checkVerdictIn(ctx context.Context, past settle.Past, from Store, run db.Run) (*settle.Verdict, error) {
	census, err := from.Census(run.ID)
	if err != nil {
		return nil, err
	}
	claim := settle.Verdict{Outcome: run.Outcome, SettledAt: run.SettledAt, Period: run.Period, ProvedAt: run.ProvedAt}
	claim.Uncounted = run.Uncounted
	for _, c := range census {
		claim.Census = append(claim.Census, settle.Count{Object: settle.Object(c.Object), Count: c.Count})
	}
	prover := l.newProver(run)
	proved, err := prover.Reprove(ctx, past, claim)
	if unproved, contradicted := errors.AsType[*settle.Contradiction](err); contradicted {
		return nil, wrongVerdict(run, unproved.Reason)
	} else if err != nil {
		return nil, err
	}
	if claim.Uncounted == db.NotCounted {
		claim.Uncounted = proved.Uncounted
	}
	return proved, judge(run, claim, proved)
}

// judge excuses a claim that is wrong only in ways that its prover is known to have been.
func judge(run db.Run, claim settle.Verdict, proved *settle.Verdict) error {
	difference := proved.Difference(claim)
	if difference == "" {
		return nil
	}
	var cause string
	if known := settle.Erratum(run.Prover, run.Outcome); known != "" && claim.SettledAt < proved.SettledAt {
		claim.SettledAt, cause = proved.SettledAt, known
	}
	if known := censusErratum(run); known != "" {
		claim.Census, claim.Uncounted, cause = proved.Census, proved.Uncounted, cmp.Or(cause, known)
	}
	if rest := proved.Difference(claim); rest != "" {
		return wrongVerdict(run, rest)
	}
	return &Superseded{
		RunID: run.ID, Stored: run.SettledAt, Proved: proved.SettledAt, Difference: difference, Cause: cause,
	}
}

func wrongVerdict(run db.Run, reason string) error {
	stored := fmt.Sprintf("%s from %d with period %d", run.Outcome, run.SettledAt, run.Period)
	return newMismatch(run.ID, run.SettledAt, "verdict", stored, "otherwise: "+reason)
}

// VerifyVerdict proves a stored verdict again, with the errors of [Lab.Reproduce]. A run that stopped because it
// had settled is not stepped again: it is proved from its last cells, as if it had begun with them.
func (l *Lab) VerifyVerdict(ctx context.Context, from Store, run db.Run) error {
	if run.EndsSettled(run.Goal, run.LastGeneration) {
		state, _, err := l.soundCheckpoint(from, run, run.SettledAt)
		begun := run
		begun.SettledAt, begun.ProvedAt = 0, 0
		start := func(context.Context, int64) (life.Setup, error) { return state.At(0, state.Cells), nil }
		if err == nil && state.Generation == run.SettledAt {
			if _, err := l.checkVerdictIn(ctx, start, from, begun); err == nil {
				return nil
			}
		}
	}
	_, err := l.checkVerdict(ctx, from, run)
	return err
}
