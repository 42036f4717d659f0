package lab

import (
	"cmp"
	"context"

	"lifelab/db"
	"lifelab/internal/measure"
	"lifelab/internal/run"
)

// MeasureNames lists the measures, such as "clusters" and "entropy", in alphabetical order.
func MeasureNames() []string { return measure.Names() }

// Measure takes measures of a stored run, which from then on keeps them as it is resumed or extended, and returns
// how many values it added. They equal those that [Request] would have had taken; [db.DB.Measurements] reads them.
// A watch that is not nil is called several times a second.
func (l *Lab) Measure(ctx context.Context, stored db.Run, measures []db.Measure, watch func(Progress)) (int64, error) {
	return l.runs.Measure(ctx, stored, withIntervals(measures), watch)
}

// CheckMeasures says why one of some measures cannot be taken of a plan's run.
func CheckMeasures(plan db.Plan, measures []db.Measure) error {
	return run.CheckMeasures(plan, withIntervals(measures))
}

// withIntervals takes an Every of 0 for 1.
func withIntervals(measures []db.Measure) (all []db.Measure) {
	for _, m := range measures {
		m.Every = cmp.Or(m.Every, 1)
		all = append(all, m)
	}
	return all
}
