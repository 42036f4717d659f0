package run

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"lifelab/db"
	"lifelab/internal/measure"
	"lifelab/life"
)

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

// newGauge has the recorder measure the rows that it adds. Those that are stored already are left to [Lab.Measure].
func (r *recorder) newGauge() *gauge {
	if len(r.request.Measures) == 0 {
		return nil
	}
	startOf := r.lab.storedStart(r.stored)
	if r.stored.ID == 0 {
		startOf = func(plan db.Plan) (*life.Cells, error) {
			cells, _, err := r.lab.makeStart(plan, r.request.Cells, r.request.Added)
			return cells, err
		}
	}
	g := r.lab.newGauge(r.stored.Plan, r.request.Measures, startOf)
	if r.stored.ID != 0 {
		g.from = r.stored.LastGeneration + 1
	}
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
	threads := min(g.lab.Engine.Threads, runtime.GOMAXPROCS(0))
	return measure.Scene{Law: g.plan.Law, Space: g.plan.Space, MaxMemory: g.measureMemory, Threads: threads}
}

// storedStart is startOf for a stored run.
func (l *Lab) storedStart(run db.Run) func(db.Plan) (*life.Cells, error) {
	return func(plan db.Plan) (*life.Cells, error) {
		run.Plan = plan
		return l.StartOf(run)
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
		if m.DueAt(generation) && !slices.Contains(due, m.Name) {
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
