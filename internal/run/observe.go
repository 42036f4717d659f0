package run

import (
	"context"
	"math"
	"math/rand/v2"

	"lifelab/db"
	"lifelab/internal/settle/growth"
	"lifelab/internal/settle/identify"
)

const (
	// A shorter run than this shows no trend.
	shortestTrend = 16
	// trendRows is how many rows a run's trend is judged by, and courseRows how many its course is told over.
	trendRows, courseRows = 1024, 1 << 17
	// A run that starts with more cells than this is judged by its rows alone.
	mostWatched = 1 << 16
)

// Observe says how an unbounded run without a verdict has grown, or else what its population did.
// There is no Kind if it neither grew nor sought a verdict.
func (l *Lab) Observe(ctx context.Context, run db.Run) (identify.Identity, error) {
	end := run.LastGeneration
	if run.Proved() || run.Space.Bounded() || run.RowsUpTo(end) <= shortestTrend {
		return identify.Identity{}, nil
	}
	curve, err := l.sampleRows(run)
	if err != nil {
		return identify.Identity{}, err
	}
	seen := identify.Identity{Heat: -1}
	seen.SetTrend(curve.Trend(growth.Highest(run.Law, run.Space)))
	grew := seen.Order != growth.None || curve.Rising()
	if !grew && !run.Goal.UntilSettled {
		return identify.Identity{}, nil
	}
	if grew && run.InitialPopulation <= mostWatched {
		if seen, err = l.watchAgain(ctx, run, seen); err != nil {
			return identify.Identity{}, err
		}
	}
	seen.Course, err = l.courseOf(run)
	return seen, err
}

// watchAgain identifies the run's start. That has the last word if it sees further than the rows,
// and otherwise names the engine of the growth that they show.
func (l *Lab) watchAgain(ctx context.Context, run db.Run, byRows identify.Identity) (identify.Identity, error) {
	cells, err := l.StartOf(run)
	if err != nil {
		return byRows, err
	}
	watched, err := identify.Identify(ctx, run.Setup(0, cells), l.Engine)
	agrees := watched.Order == byRows.Order && math.Abs(watched.Growth-byRows.Growth) <= watched.Growth/8
	switch {
	case watched.Verdict != nil:
		byRows.SetTrend(growth.Trend{})
	case watched.Watched >= run.LastGeneration || agrees:
		return watched, err
	}
	return byRows, err
}

// sampleRows takes rows from all through a run, at uneven gaps so that they cannot beat against a period.
func (l *Lab) sampleRows(run db.Run) (curve growth.Curve, _ error) {
	end, random := run.LastGeneration, rand.New(rand.NewPCG(0, 0))
	gap := end/trendRows + 1
	for at := int64(0); ; at = min(at+1+gap/2+random.Int64N(gap), end) {
		row, err := l.DB.RowAt(run.ID, at)
		if len(curve) == 0 || row.Generation > curve.Last().Generation {
			curve = append(curve, row)
		}
		if err != nil || at == end {
			return curve, err
		}
	}
}

// courseOf reads only the latest rows of a long run.
func (l *Lab) courseOf(run db.Run) (growth.Course, error) {
	var from int64
	if run.RowsUpTo(run.LastGeneration) > courseRows {
		from = run.LastGeneration - (courseRows-1)*max(run.Every, 1)
	}
	var curve growth.Curve
	for row, err := range l.DB.Rows(run.ID, from, run.LastGeneration) {
		if err != nil {
			return growth.Course{}, err
		}
		curve = append(curve, row)
	}
	if len(curve) == 0 {
		return growth.Course{}, newMismatch(run.ID, run.LastGeneration, "row", "none", "the last")
	}
	return curve.Course(), nil
}
