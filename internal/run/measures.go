package run

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"lifelab/db"
	"lifelab/internal/input/refusal"
	"lifelab/internal/measure"
)

// CheckMeasures says why one of some measures cannot be taken of a plan's run.
func CheckMeasures(plan db.Plan, measures []db.Measure) error {
	for _, m := range measures {
		if m.Every < 1 {
			return refusal.Errorf("%s cannot be measured every %d generations; use 1 or more", m.Name, m.Every)
		}
		if err := measure.Check(m.Name, plan.Space, plan.Edits.Flip.Kind != ""); err != nil {
			return refusal.Of(err)
		}
		if m.Version > measure.Version(m.Name) {
			return refusal.Errorf("version %d of %s is later than this lab's", m.Version, m.Name)
		}
	}
	return nil
}

// current gives each measure the earliest version whose values, for a plan's run, are those that this lab takes.
// So two versions of a run's measure differ only if their values may.
func current(plan db.Plan, measures []db.Measure) (all []db.Measure) {
	for _, m := range measures {
		for m.Version = 1; erratum(plan, m) != ""; {
			m.Version++
		}
		all = append(all, m)
	}
	return all
}

func erratum(plan db.Plan, m db.Measure) string {
	return measure.Erratum(m.Name, m.Version, plan.Law, plan.Space)
}

// storedMeasures parts those that a run is to have into the ones that this lab can take, and the names of the rest.
func (l *Lab) storedMeasures(run db.Run) (known []db.Measure, foreign []string, err error) {
	var all []db.Measure
	if run.ID != 0 {
		all, err = l.DB.Measures(run.ID)
	}
	for _, m := range all {
		if measure.Known(m.Name, m.Version) {
			known = append(known, m)
		} else {
			foreign = append(foreign, m.Name)
		}
	}
	return known, slices.Compact(foreign), err
}

// unmeasured yields the values that a run lacks of some of its measures.
func (l *Lab) unmeasured(run db.Run, measures []db.Measure) iter.Seq2[db.Measurement, error] {
	return func(yield func(db.Measurement, error) bool) {
		if len(measures) == 0 {
			return
		}
		for m, err := range l.DB.Unmeasured(run.ID) {
			if (err != nil || slices.ContainsFunc(measures, named(m.Name))) && !yield(m, err) {
				return
			}
		}
	}
}

// measuresOf is storedMeasures with any more that are asked for, once they are all known to suit the run.
func (l *Lab) measuresOf(run db.Run, asked []db.Measure) (all []db.Measure, foreign []string, err error) {
	all, foreign, err = l.storedMeasures(run)
	if err != nil {
		return nil, nil, err
	}
	for _, name := range foreign {
		if slices.ContainsFunc(asked, named(name)) {
			return nil, nil, refusal.Errorf("run %d has a later version of %s; use a newer lab", run.ID, name)
		}
		const kept = "this lab does not know the measure %s; its values are kept, but cannot be checked or added to"
		l.noteOnce(name, fmt.Sprintf(kept, name))
	}
	if err := CheckMeasures(run.Plan, all); err != nil {
		const unsuited = "run %d has a measure that cannot be taken of it; `lab measure --remove` it: %w"
		return nil, nil, refusal.Errorf(unsuited, run.ID, err)
	}
	if err := CheckMeasures(run.Plan, asked); err != nil {
		return nil, nil, err
	}
	for _, m := range current(run.Plan, asked) {
		if !slices.Contains(all, m) {
			all = append(all, m)
		}
	}
	return all, foreign, nil
}

// hasMeasures reports whether a stored run has every value of these measures, and of any others that it is to have.
func (l *Lab) hasMeasures(run db.Run, asked []db.Measure) (bool, error) {
	stored, _, err := l.storedMeasures(run)
	if err != nil || slices.ContainsFunc(asked, func(m db.Measure) bool { return !slices.Contains(stored, m) }) {
		return false, err
	}
	for _, err := range l.unmeasured(run, stored) {
		return false, err
	}
	return true, nil
}

// Measure adds to the measures that a stored run is to have, steps it again for every value that it lacks,
// and returns how many those were. If it is stopped, the values so far are kept. A measure of an earlier version
// is taken afresh if it is asked for or lacks a value.
func (l *Lab) Measure(ctx context.Context, run db.Run, asked []db.Measure, watch func(Progress)) (int64, error) {
	measures, _, err := l.measuresOf(run, asked)
	if err != nil {
		return 0, err
	}
	asked = current(run.Plan, asked)
	if complete, err := l.hasMeasures(run, asked); complete || err != nil {
		return 0, err
	}
	incomplete, err := l.outdatedAndIncomplete(run, measures)
	if err != nil {
		return 0, err
	}
	asked = append(asked, current(run.Plan, incomplete)...)
	store := func(asked []db.Measure, taken []db.Measurement) *commit {
		return l.submit(func(tx *db.Tx) error { return tx.StoreMeasures(run.ID, asked, taken) })
	}
	if err := store(asked, nil).wait(); err != nil {
		return 0, err
	}
	g := l.newGauge(run.Plan, measures, l.storedStart(run))
	var pending *commit
	var added int64
	flushAt := l.Clock.now().Add(flushInterval)
	err = g.replay(ctx, run, l.unmeasured(run, measures), watch, func(lacked []db.Measurement) error {
		added += int64(len(lacked))
		if l.Clock.now().Before(flushAt) && len(g.taken) < batchRows {
			return nil
		}
		if err := pending.wait(); err != nil {
			return err
		}
		pending, flushAt = store(nil, g.collect()), l.Clock.now().Add(flushInterval)
		return nil
	})
	return added, cmp.Or(pending.wait(), store(nil, g.collect()).wait(), err)
}

func (l *Lab) outdatedAndIncomplete(run db.Run, measures []db.Measure) ([]db.Measure, error) {
	outdated := slices.DeleteFunc(slices.Clone(measures), func(m db.Measure) bool { return erratum(run.Plan, m) == "" })
	lacking := map[string]bool{}
	for m, err := range l.unmeasured(run, outdated) {
		if err != nil {
			return nil, err
		}
		lacking[m.Name] = true
	}
	return slices.DeleteFunc(outdated, func(m db.Measure) bool { return !lacking[m.Name] }), nil
}

// completeMeasures takes what recording has not: values at rows that were stored before, and at an odd end.
func (l *Lab) completeMeasures(
	ctx context.Context, asked []db.Measure, watch func(Progress), result Result,
) (Result, error) {
	added, err := l.Measure(ctx, result.Run, asked, watch)
	if added > 0 && result.Action == Found {
		result.Action = Measured
	}
	return result, err
}

func named(name string) func(db.Measure) bool {
	return func(m db.Measure) bool { return m.Name == name }
}
