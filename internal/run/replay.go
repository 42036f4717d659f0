package run

import (
	"cmp"
	"context"
	"iter"

	"lifelab/db"
	"lifelab/internal/measure"
	"lifelab/life"
)

// A follower is an engine that is made when it is first needed, and then only goes forward.
type follower struct {
	gauge *gauge
	// start returns a state at or before a generation.
	start  func(generation int64) (life.Setup, error)
	stride int64
	// counts is false of a twin, whose steps no measure reads.
	counts bool

	engine life.Engine
	at     life.Tally
}

// advance stands the follower's engine at a generation.
func (f *follower) advance(ctx context.Context, generation int64) (err error) {
	if f.engine == nil {
		state, err := f.start(generation)
		if err != nil {
			return err
		}
		engine, err := f.gauge.lab.newEngineBeside(f.gauge, state, f.stride)
		if err != nil {
			return err
		}
		if f.counts {
			engine = f.gauge.counted(engine)
		}
		f.engine, f.at.Generation = engine, state.Generation
	}
	f.at, err = f.engine.Advance(ctx, generation-f.at.Generation, nil)
	return err
}

// follow steps a stored run from a checkpoint that is at least a run-up before the first generation asked for.
func (g *gauge) follow(run db.Run, runUp int64) *follower {
	start := func(generation int64) (life.Setup, error) { return g.lab.Checkpoint(run, max(generation-runUp, 0)) }
	return &follower{gauge: g, start: start, stride: g.twin.stride, counts: true}
}

// Scenes yields what a measure is taken of at each generation of a stored run from one on, recorded or not.
// Each has its cells, but the first may lack its step.
func (l *Lab) Scenes(ctx context.Context, run db.Run, name string, from int64) iter.Seq2[measure.Scene, error] {
	return func(yield func(measure.Scene, error) bool) {
		g := l.newGauge(run.Plan, []db.Measure{{Name: name, Every: 1}}, l.storedStart(run))
		g.twin.stride = max(from, 1)
		follower := g.follow(run, 0)
		for generation := from; ; generation++ {
			var twin life.Engine
			scene, err := g.world(), follower.advance(ctx, generation)
			if err == nil {
				twin, err = g.twinAt(ctx, generation, name)
			}
			if err == nil {
				scene = scene.Lasting(follower.engine, twin)
			}
			if !yield(scene, l.advise(err, run.Space)) || err != nil {
				return
			}
		}
	}
}

// replay steps a stored run, and takes the values that are listed. After each generation's, it calls done with those.
func (g *gauge) replay(
	ctx context.Context, run db.Run, listed iter.Seq2[db.Measurement, error],
	watch func(Progress), done func([]db.Measurement) error,
) error {
	var runUp int64
	if g.countsSteps {
		runUp = 1
	}
	cells := g.follow(run, runUp)
	from, watchAt := int64(-1), g.lab.Clock.now()
	for group, err := range byGeneration(listed) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		generation, names := group[0].Generation, make([]string, len(group))
		for i, m := range group {
			names[i] = m.Name
		}
		err := cells.advance(ctx, generation)
		if err == nil {
			err = g.take(ctx, generation, cells.engine, names)
		}
		if err != nil {
			return g.lab.advise(err, run.Space)
		}
		if err := done(group); err != nil {
			return err
		}
		if from < 0 {
			from = generation
		}
		if watch != nil && g.lab.Clock.now().After(watchAt) {
			watchAt = g.lab.Clock.now().Add(shortestSlice)
			watch(Progress{cells.at, from, max(run.LastGeneration, generation)})
		}
	}
	return nil
}

// byGeneration gathers the measurements that share a generation.
func byGeneration(all iter.Seq2[db.Measurement, error]) iter.Seq2[[]db.Measurement, error] {
	return func(yield func([]db.Measurement, error) bool) {
		var group []db.Measurement
		for m, err := range all {
			if err != nil {
				yield(nil, err)
				return
			}
			if len(group) > 0 && group[0].Generation != m.Generation {
				if !yield(group, nil) {
					return
				}
				group = group[:0]
			}
			group = append(group, m)
		}
		if len(group) > 0 {
			yield(group, nil)
		}
	}
}
