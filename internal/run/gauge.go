package run

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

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

	engine life.Engine
	at     life.Tally
}

func (f *follower) cellsAt(ctx context.Context, generation int64) (*life.Cells, error) {
	if f.engine == nil {
		state, err := f.start(generation)
		if err != nil {
			return nil, err
		}
		f.at.Generation = state.Generation
		f.engine, err = f.gauge.lab.newEngineBeside(f.gauge, state, f.stride)
		if err != nil {
			return nil, err
		}
	}
	var err error
	f.at, err = f.engine.Advance(ctx, generation-f.at.Generation, nil)
	if err != nil {
		return nil, err
	}
	return f.engine.Snapshot(), nil
}

// A gauge takes a run's measures at rising generations, and keeps the values until they are collected.
// A nil gauge has none to take.
type gauge struct {
	lab      *Lab
	plan     db.Plan
	measures []db.Measure
	// twin is the run without its flip. It has no checkpoints, and so always starts from generation 0.
	twin follower
	// The run's engine and the twin each have engineMemory, and the measures the rest of the lab's limit.
	engineMemory, measureMemory int64
	// from is the first generation that a walk is to measure.
	from  int64
	taken []db.Measurement
}

// newGauge is given the means to make the start of the run under another plan.
func (l *Lab) newGauge(plan db.Plan, measures []db.Measure, startOf func(db.Plan) (*life.Cells, error)) *gauge {
	interval := int64(life.Limit)
	for _, m := range measures {
		interval = min(interval, m.Every)
	}
	g := &gauge{lab: l, plan: plan, measures: measures}
	g.shareMemory()
	g.twin = follower{gauge: g, stride: max(plan.Every, interval), start: func(int64) (life.Setup, error) {
		cells, err := startOf(plan.Unflipped())
		return plan.Setup(0, cells), err
	}}
	return g
}

// shareMemory sets aside what the measures may need, up to a share equal to an engine's.
func (g *gauge) shareMemory() {
	var names []string
	for _, m := range g.measures {
		names = append(names, m.Name)
	}
	limit, engines := g.lab.Engine.MaxMemory, int64(1)
	if slices.ContainsFunc(names, measure.NeedsTwin) {
		engines++
	}
	room := measure.Room(g.plan.Law, g.plan.Space, limit/(engines+1), names...)
	least := min(limit, 1) // as 0 is no limit
	g.engineMemory, g.measureMemory = max((limit-room)/engines, least), max(room, least)
}

// follow steps a stored run from its checkpoints.
func (g *gauge) follow(run db.Run) *follower {
	start := func(generation int64) (life.Setup, error) { return g.lab.Checkpoint(run, generation) }
	return &follower{gauge: g, start: start, stride: g.twin.stride}
}

// storedStart is startOf for a stored run.
func (l *Lab) storedStart(run db.Run) func(db.Plan) (*life.Cells, error) {
	return func(plan db.Plan) (*life.Cells, error) {
		run.Plan = plan
		return l.StartOf(run)
	}
}

// Scenes yields what a measure is taken of at each generation of a stored run from one on, recorded or not.
func (l *Lab) Scenes(ctx context.Context, run db.Run, name string, from int64) iter.Seq2[measure.Scene, error] {
	return func(yield func(measure.Scene, error) bool) {
		g := l.newGauge(run.Plan, []db.Measure{{Name: name, Every: 1}}, l.storedStart(run))
		g.twin.stride = max(from, 1)
		follower := g.follow(run)
		for generation := from; ; generation++ {
			var scene measure.Scene
			cells, err := follower.cellsAt(ctx, generation)
			if err == nil {
				scene, err = g.scene(ctx, generation, cells, name)
			}
			if !yield(scene, l.advise(err, run.Space)) || err != nil {
				return
			}
		}
	}
}

// nextStop is the first generation after this one that may have to be measured.
func (g *gauge) nextStop(at int64) int64 {
	stop := int64(life.Limit)
	if g == nil {
		return stop
	}
	at = max(at, g.from-1)
	for _, m := range g.measures {
		stop = min(stop, db.Plan{Every: m.Every}.NextRow(at))
	}
	return stop
}

// observe takes whatever is due at a generation that a walk has reached.
func (g *gauge) observe(ctx context.Context, generation int64, engine life.Engine) error {
	if g == nil || generation < g.from || g.plan.LastRow(generation) != generation {
		return nil
	}
	g.from = generation + 1
	var due []string
	for _, m := range g.measures {
		if generation%m.Every == 0 && !slices.Contains(due, m.Name) {
			due = append(due, m.Name)
		}
	}
	if len(due) == 0 {
		return nil
	}
	return g.take(ctx, generation, engine.Snapshot(), due)
}

func (g *gauge) scene(
	ctx context.Context, generation int64, cells *life.Cells, names ...string,
) (scene measure.Scene, err error) {
	scene = measure.Scene{Law: g.plan.Law, Space: g.plan.Space, Cells: cells, MaxMemory: g.measureMemory}
	if slices.ContainsFunc(names, measure.NeedsTwin) {
		scene.Twin, err = g.twin.cellsAt(ctx, generation)
	}
	return scene, err
}

func (g *gauge) take(ctx context.Context, generation int64, cells *life.Cells, names []string) error {
	scene, err := g.scene(ctx, generation, cells, names...)
	if err != nil {
		return err
	}
	values, err := measure.Take(ctx, scene, names...)
	if errors.Is(err, life.ErrMemory) {
		return fmt.Errorf("%w (`lab measure --remove` drops a measure)", err)
	}
	for i, value := range values {
		g.taken = append(g.taken, db.Measurement{Generation: generation, Name: names[i], Value: value})
	}
	return err
}

// collect hands over the values that have been taken since it last did.
func (g *gauge) collect() (taken []db.Measurement) {
	if g != nil {
		taken, g.taken = g.taken, nil
	}
	return taken
}
