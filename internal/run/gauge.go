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

// A gauge takes a run's measures at rising generations, and keeps the values until they are collected.
// A nil gauge has none to take.
type gauge struct {
	lab         *Lab
	plan        db.Plan
	measures    []db.Measure
	countsSteps bool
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
	g.countsSteps = slices.ContainsFunc(measures, func(m db.Measure) bool { return measure.NeedsStep(m.Name) })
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

// counted returns an engine that the measures can be taken of.
func (g *gauge) counted(engine life.Engine) life.Engine {
	if g == nil || !g.countsSteps {
		return engine
	}
	return &measure.StepCounter{Engine: engine, World: g.world()}
}

// world is a scene without cells.
func (g *gauge) world() measure.Scene {
	threads := g.lab.Engine.Threads
	return measure.Scene{Law: g.plan.Law, Space: g.plan.Space, MaxMemory: g.measureMemory, Threads: threads}
}

// follow steps a stored run from a checkpoint that is at least a run-up before the first generation asked for.
func (g *gauge) follow(run db.Run, runUp int64) *follower {
	start := func(generation int64) (life.Setup, error) { return g.lab.Checkpoint(run, max(generation-runUp, 0)) }
	return &follower{gauge: g, start: start, stride: g.twin.stride, counts: true}
}

// storedStart is startOf for a stored run.
func (l *Lab) storedStart(run db.Run) func(db.Plan) (*life.Cells, error) {
	return func(plan db.Plan) (*life.Cells, error) {
		run.Plan = plan
		return l.StartOf(run)
	}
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
		hasValue := generation > 0 || !measure.NeedsStep(m.Name)
		if hasValue && generation%m.Every == 0 && !slices.Contains(due, m.Name) {
			due = append(due, m.Name)
		}
	}
	if len(due) == 0 {
		return nil
	}
	return g.take(ctx, generation, engine, due)
}

// twinAt returns nil unless one of some measures needs the twin.
func (g *gauge) twinAt(ctx context.Context, generation int64, names ...string) (life.Engine, error) {
	if !slices.ContainsFunc(names, measure.NeedsTwin) {
		return nil, nil
	}
	err := g.twin.advance(ctx, generation)
	return g.twin.engine, err
}

func (g *gauge) take(ctx context.Context, generation int64, engine life.Engine, names []string) error {
	twin, err := g.twinAt(ctx, generation, names...)
	if err != nil {
		return err
	}
	values, err := measure.Take(ctx, g.world().Of(engine, twin, names...), names...)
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
