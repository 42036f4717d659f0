package run

import (
	"cmp"
	"context"

	"lifelab/db"
	"lifelab/internal/input/refusal"
	"lifelab/internal/settle"
	"lifelab/life"
)

// A Report says what was found to be as stored.
type Report struct {
	From, To      int64
	Rows, Digests int64
	Measurements  int64
	// Unmeasured counts the values that an interruption may have left out.
	Unmeasured int64
	// Unchecked names the measures that this lab does not know.
	Unchecked  []string
	Avalanches int64
	Verdict    bool
}

// Reproduce steps a run again and compares what is stored from one generation to another, or to
// its end if that is sooner. It writes nothing. The error is a *Mismatch for the first difference,
// or a *Superseded if all is as stored but what an earlier version is known to have got wrong.
func (l *Lab) Reproduce(ctx context.Context, run db.Run, from, to int64, watch func(Progress)) (Report, error) {
	c, err := l.newComparer(run, from)
	if err := cmp.Or(err, l.verifyKey(l.DB, run)); err != nil {
		return Report{}, err
	}
	end := run.LastGeneration
	if len(c.ahead) > 0 && run.Status != db.Running {
		end = max(end, c.ahead[len(c.ahead)-1].Generation)
	}
	if from > end {
		const beyond = "run %d ends at generation %d, before --from %d; use an earlier one"
		return Report{}, refusal.Errorf(beyond, run.ID, end, from)
	}
	report := Report{From: from, To: min(to, end)}
	err = c.walk(ctx, report.From, report.To, watch)
	report.Rows, report.Digests, report.Avalanches = c.rows, c.digests, c.avalanches
	if err != nil {
		return report, err
	}
	measures, foreign, err := l.measuresOf(run, nil)
	if err != nil {
		return report, err
	}
	report.Unchecked = foreign
	ofMeasures := l.compareMeasures(ctx, run, measures, &report, watch)
	if ofMeasures != nil && !isSuperseded(ofMeasures) || from > 0 || to < end {
		return report, ofMeasures
	}
	beside, errBeside := l.DB.AuditRun(run)
	report.Unmeasured, err = l.countUnmeasured(run, measures)
	err = cmp.Or(c.compareSummary(), errBeside, differsAt(run.ID, 0, beside), err)
	if err != nil || !run.Proved() {
		return report, cmp.Or(err, ofMeasures)
	}
	report.Verdict = true
	return report, cmp.Or(l.compareVerdict(ctx, run), ofMeasures)
}

// compareVerdict is stricter than a merge, which may meet the names that a later lab gives to objects.
func (l *Lab) compareVerdict(ctx context.Context, run db.Run) error {
	proved, err := l.checkVerdict(ctx, l.DB, run)
	if err != nil {
		return err
	}
	if run.Uncounted == db.NotCounted && run.Prover >= settle.Version {
		return compareCount(run, run.SettledAt, "uncounted_cells", run.Uncounted, proved.Uncounted)
	}
	census, err := l.DB.Census(run.ID)
	return cmp.Or(err, differsAt(run.ID, run.SettledAt, db.CompareAll(census, Counts(proved.Census), db.Count.Label)))
}

func (c *comparer) walk(ctx context.Context, from, to int64, watch func(Progress)) error {
	// Births and deaths at from need the step into it.
	before := max(from-1, 0)
	state, err := c.lab.Checkpoint(c.run, before)
	if err == nil {
		state, err = c.lab.stateFrom(ctx, state, before)
	}
	if err != nil {
		return err
	}
	w, err := c.lab.newWalker(state, c.run.Plan, to, nil)
	if err == nil && from == 0 {
		err = w.begin(ctx)
	}
	if err != nil {
		return err
	}
	var rows []life.Tally
	if from == 0 {
		rows = append(rows, w.at)
	}
	for next := from; ; {
		if next <= c.run.LastGeneration {
			if err := c.compareRows(next, w.at, rows); err != nil {
				return err
			}
		}
		if err := c.compareAvalanches(next, w.at.Generation, w.collect()); err != nil {
			return err
		}
		checkpoint, ok := c.due(w.at.Generation)
		if ok {
			if err := c.compareCheckpoint(checkpoint, w.engine.Snapshot()); err != nil {
				return err
			}
		}
		if watch != nil {
			watch(Progress{w.at, from, to})
		}
		if w.at.Generation == to {
			return nil
		}
		next = w.at.Generation + 1
		rows, err = w.advance(ctx, min(to, c.nextStop(w.at.Generation)), rows[:0])
		if err != nil {
			return c.lab.advise(err, c.run.Space)
		}
	}
}

// compareCheckpoint also reads the stored cells, which resuming and viewing rely on.
func (c *comparer) compareCheckpoint(checkpoint db.Checkpoint, computed *life.Cells) error {
	if err := compareDigest(c.run, checkpoint, computed); err != nil || checkpoint.Bytes == 0 {
		return err
	}
	stored, found, err := c.lab.cellsOf(c.lab.DB, c.run, checkpoint)
	if found && !stored.Equal(computed) {
		digest := stored.Digest().String()
		return newMismatch(c.run.ID, checkpoint.Generation, "checkpoint's cells", digest, checkpoint.Digest)
	}
	return err
}

// compareSummary holds the run's own row to the rows that have just been confirmed.
func (c *comparer) compareSummary() error {
	run := c.run
	if run.Status == db.Running {
		return nil
	}
	first, errFirst := c.lab.DB.RowAt(run.ID, 0)
	final, errFinal := c.lab.DB.RowAt(run.ID, life.Limit)
	checkpoints, err := c.lab.DB.Checkpoints(run.ID)
	if err == nil && (len(checkpoints) == 0 || checkpoints[0].Generation != 0) {
		err = newMismatch(run.ID, 0, "digest", "none", "the first one")
	}
	return cmp.Or(errFirst, errFinal, err, verifyAvalanches(c.lab.DB, run),
		checkFinalDigest(run, checkpoints), compareSummary(run, first, final, c.peak))
}
