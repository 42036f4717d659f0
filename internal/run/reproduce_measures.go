package run

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"lifelab/db"
	"lifelab/life"
)

// compareMeasures takes again the stored values that a report is to cover, and counts those that agree.
// The error is a *Superseded if all that differ are of an earlier version that is known to.
func (l *Lab) compareMeasures(
	ctx context.Context, run db.Run, measures []db.Measure, report *Report, watch func(Progress),
) error {
	spell := func(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
	stored := func(yield func(db.Measurement, error) bool) {
		for m, err := range l.DB.Measurements(run.ID, "", report.From, report.To) {
			if err == nil && slices.Contains(report.Unchecked, m.Name) {
				continue
			}
			isAsked := func(asked db.Measure) bool { return asked.Name == m.Name && asked.CanHave(m.Generation) }
			if err == nil && !slices.ContainsFunc(measures, isAsked) {
				err = newMismatch(run.ID, m.Generation, fmt.Sprintf("measure %q", m.Name), spell(m.Value), "none")
			}
			if !yield(m, err) {
				return
			}
		}
	}
	var superseded error
	g := l.newGauge(run.Plan, measures, l.storedStart(run))
	err := g.replay(ctx, run, stored, watch, func(group []db.Measurement) error {
		for i, computed := range g.collect() {
			m := group[i]
			if m == computed {
				report.Measurements++
				continue
			}
			cause := erratum(run.Plan, measures[slices.IndexFunc(measures, named(m.Name))])
			if cause == "" {
				return newMismatch(run.ID, m.Generation, m.Name, spell(m.Value), spell(computed.Value))
			}
			if superseded == nil {
				const form = "its %s at generation %d is %s, not %s"
				difference := fmt.Sprintf(form, m.Name, m.Generation, spell(computed.Value), spell(m.Value))
				superseded = &Superseded{RunID: run.ID, Difference: difference, Cause: cause}
			}
		}
		return nil
	})
	return cmp.Or(err, superseded)
}

// Unmeasured is the mismatch of a run that lacks a value.
func Unmeasured(runID int64, m db.Measurement) error {
	return newMismatch(runID, m.Generation, m.Name, "no value", "one")
}

// countUnmeasured returns a *Mismatch for a value that can only have been deleted. Values are stored in order,
// so that is one that was always due, and has a later one with no resumption between them.
func (l *Lab) countUnmeasured(run db.Run, measures []db.Measure) (lacking int64, _ error) {
	stretches, err := l.DB.Contributions(run.ID)
	if err != nil || len(measures) == 0 || run.Status == db.Running {
		return 0, err
	}
	next, resumed := map[string]int64{}, stretches[min(1, len(stretches)):]
	for m, err := range l.unmeasured(run, measures) {
		if err != nil {
			return 0, err
		}
		if next[m.Name] <= m.Generation {
			next[m.Name] = math.MaxInt64
			for later, err := range l.DB.Measurements(run.ID, m.Name, m.Generation, life.Limit) {
				if err != nil {
					return 0, err
				}
				next[m.Name] = later.Generation
				break
			}
		}
		passedOver := func(asked db.Measure) bool { return asked.Name == m.Name && m.Generation%asked.Every != 0 }
		between := func(s db.Contribution) bool { return m.Generation <= s.From && s.From < next[m.Name] }
		if next[m.Name] <= life.Limit && run.LastRow(m.Generation) == m.Generation &&
			!slices.ContainsFunc(measures, passedOver) && !slices.ContainsFunc(resumed, between) {
			return 0, Unmeasured(run.ID, m)
		}
		lacking++
	}
	return lacking, nil
}
