package plot

import (
	"context"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"

	"lifelab/db"
	"lifelab/internal/measure"
	"lifelab/life"
)

// runEnds has the ends of each group's runs. They carry settled runs on past their last rows.
type runEnds map[string][]runEnd

type runEnd struct {
	id, last int64
	// later has the measure in the generations after the last. If it repeats, that is one whole cycle.
	later   []float64
	repeats bool
}

// maxLater is the most values that are kept, for all the runs.
const maxLater = 1 << 22

// A Seeker gives engines at any generation of a run, and what a measure is taken of from there on.
type Seeker interface {
	Seek(ctx context.Context, run db.Run, generation, stride int64) (life.Engine, error)
	Scenes(ctx context.Context, run db.Run, name string, from int64) iter.Seq2[measure.Scene, error]
}

// findEnds passes over the runs that have not finished, which have no rows in the sweep.
func (p *sweepPlot) findEnds(ctx context.Context, name string) (runEnds, error) {
	ends, longest := runEnds{}, map[string]int64{}
	err := p.store.SweepSamples(ctx, p.sweep, nil, "last_generation", func(s db.Sample) error {
		if last, finished := s.Value.(int64); finished {
			ends[s.Group] = append(ends[s.Group], runEnd{id: s.RunID, last: last})
			longest[s.Group] = max(longest[s.Group], last)
		}
		return nil
	})
	if err != nil || p.layout.Runs == nil {
		return ends, err
	}
	room := int64(maxLater)
	for _, group := range slices.Sorted(maps.Keys(ends)) {
		for i := range ends[group] {
			end := &ends[group][i]
			if err := p.carryOn(ctx, end, name, longest[group], room); err != nil {
				return nil, err
			}
			room -= int64(len(end.later))
		}
	}
	return ends, nil
}

func (p *sweepPlot) carryOn(ctx context.Context, end *runEnd, name string, until, room int64) error {
	if end.last == until {
		return nil
	}
	run, err := p.store.Run(strconv.FormatInt(end.id, 10))
	if err != nil || !run.Proved() || run.SettledAt > end.last || run.Period == 0 {
		return err
	}
	until = min(until, end.last+room)
	if ofTally, err := measureOf(run, name); err == nil {
		return end.stepTallies(ctx, p.layout.Runs, run, until, ofTally)
	}
	if canMeasure := measure.Check(name, run.Space, run.Edits.Flip.Kind != "") == nil; canMeasure {
		return end.stepScenes(ctx, p.layout.Runs, run, until, name)
	}
	return nil
}

// stepTallies goes once round the period that the run was proved to have.
func (end *runEnd) stepTallies(
	ctx context.Context, runs Seeker, run db.Run, until int64, ofTally func(life.Tally) float64,
) error {
	engine, err := runs.Seek(ctx, run, end.last, 1)
	if err != nil {
		return err
	}
	tallies := make([]life.Tally, min(run.Period, until-end.last))
	_, err = engine.Advance(ctx, int64(len(tallies)), tallies)
	for _, tally := range tallies {
		end.later = append(end.later, ofTally(tally))
	}
	end.repeats = int64(len(tallies)) == run.Period
	return err
}

// stepScenes goes on until what is measured comes back, which may be never:
// ships part for ever in an unbounded world, and a run's twin need not have settled.
func (end *runEnd) stepScenes(ctx context.Context, runs Seeker, run db.Run, until int64, name string) error {
	var first *measure.Scene
	for scene, err := range runs.Scenes(ctx, run, name, end.last) {
		if err != nil {
			return err
		}
		if first == nil {
			first = &scene
		} else if err := end.addScene(ctx, scene, *first, run.Period, name); err != nil {
			return err
		}
		if end.repeats || end.last+int64(len(end.later)) >= until {
			break
		}
	}
	return nil
}

func (end *runEnd) addScene(ctx context.Context, scene, first measure.Scene, period int64, name string) error {
	values, err := measure.Take(ctx, scene, name)
	if err != nil {
		return err
	}
	end.later = append(end.later, values[0])
	wholePeriods := int64(len(end.later))%period == 0
	end.repeats = wholePeriods && scene.Cells.Equal(first.Cells) && scene.Twin.Equal(first.Twin)
	return nil
}

// complete adds the runs that have settled to the spread of a generation, and reports whether it then has them all.
func (p *sweepPlot) complete(s *db.Spread, ends []runEnd) bool {
	const stopped = "a curve stops where its shortest run does, as the measure is not known to repeat from there; " +
		"to see more, sweep to a number of --generations"
	at, _ := s.At.(int64)
	squares := s.Deviation * s.Deviation * float64(s.Measured-1)
	for _, end := range ends {
		if end.last >= at {
			continue
		}
		if !end.repeats && at-end.last > int64(len(end.later)) {
			if !slices.Contains(p.notes, stopped) {
				p.note(stopped)
			}
			return false
		}
		v := end.later[(at-end.last-1)%int64(len(end.later))]
		s.Measured++
		before := v - s.Mean
		s.Mean += before / float64(s.Measured)
		squares += before * (v - s.Mean)
		s.Deviation = math.Sqrt(squares / float64(s.Measured-1))
	}
	return s.Measured == int64(len(ends))
}
