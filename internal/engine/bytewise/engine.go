package bytewise

import (
	"context"
	"fmt"
	"runtime"

	"lifelab/internal/engine/draws"
	"lifelab/internal/engine/pool"
	"lifelab/internal/engine/stepping"
	"lifelab/life"
)

const (
	// workBetweenLooks is about how many bytes are stepped between looks at the context.
	workBetweenLooks = 1 << 18
	// threadWork is the least in a generation that pays for a thread.
	threadWork = 64 << 10
)

type engine struct {
	grid
	rule    *rule
	kernels *kernelSet
	layers  int
	setup   life.Setup // without its cells
	events  draws.Events

	generation int64
	phase      int // that holds the current generation
	// population is of each phase, and overlap is the number of cells that are full in both.
	population [2]int64
	overlap    int64
	// No tile sleeps in a fresh engine, whose other phase is not what led to this one, nor in a restless one.
	fresh, restless bool
	// overflow, once met, stops every step.
	overflow error

	// There may be so many threads, one for each so many bytes of work.
	threads, threadBytes int
	workers              []*worker
	// helpers are there only if there are several workers.
	helpers *pool.Pool
}

// New returns an engine for any law of rulebook's families in any space.
func New(setup life.Setup, options life.Options) (life.Engine, error) {
	if options.Threads > 1 {
		options.Threads = min(options.Threads, runtime.GOMAXPROCS(0))
	}
	return newEngine(setup, options, menu.Choose(options), threadWork)
}

func newEngine(setup life.Setup, options life.Options, kernels *kernelSet, threadBytes int) (life.Engine, error) {
	if err := setup.Validate(); err != nil {
		return nil, err
	}
	events, err := draws.Of(setup)
	if err != nil {
		return nil, err
	}
	e := &engine{
		events: events, kernels: kernels, layers: setup.Law.Layers(),
		threads: max(options.Threads, 1), threadBytes: threadBytes, setup: setup.At(0, nil),
	}
	if len(events.Laws) > 1 {
		e.rule = newSumRule(setup.Space, events.Laws...)
	} else {
		e.rule = ruleFor(events.Laws[0], setup.Space)
	}
	if e.rule == nil {
		return nil, fmt.Errorf("rule %.60s is of no family that rulebook has; use the reference engine", setup.Law)
	}
	e.grid = newGrid(e.tilingFor(setup), e.layers, options.MaxMemory)
	if !e.hire() {
		return nil, e.exceeded()
	}
	if err := e.standAt(setup); err != nil {
		return nil, err
	}
	return e, nil
}

func (e *engine) tilingFor(setup life.Setup) tiling {
	shares := min(int64(e.threads), setup.Space.Size().Volume()/int64(e.threadBytes))
	return newTiling(setup, e.rule, int(max(shares, 1)))
}

// standAt is for an engine that has no tiles.
func (e *engine) standAt(setup life.Setup) error {
	e.setup, e.generation, e.phase, e.overflow = setup.At(0, nil), setup.Generation, 0, nil
	e.population, e.overlap = [2]int64{setup.Cells.Population()}, 0
	e.fresh, e.restless = true, !setup.Chance.None()
	if everywhere(setup) {
		if err := e.fill(); err != nil {
			return err
		}
	}
	return e.load(setup.Cells)
}

func (e *engine) Advance(ctx context.Context, n int64, each []life.Tally) (life.Tally, error) {
	first := e.generation
	err := stepping.CheckAdvance(first, n, each)
	if err == nil {
		err = e.advance(ctx, first+n, each)
	}
	if each != nil && e.generation > first {
		return each[e.generation-first-1], err
	}
	return life.Tally{Generation: e.generation, Population: e.population[e.phase]}, err
}

func (e *engine) advance(ctx context.Context, end int64, each []life.Tally) error {
	for credit := 0; e.generation < end; {
		if credit <= 0 {
			if err := ctx.Err(); err != nil {
				return err
			}
			credit = workBetweenLooks
		}
		if len(e.stepped) == 0 && each == nil {
			e.generation += (end - e.generation - 1) &^ 1 // nothing will ever differ from two generations before
		}
		work, err := e.step()
		if err != nil {
			return err
		}
		credit -= work + lineBytes
		if each != nil {
			is, was, both := e.population[e.phase], e.population[1-e.phase], e.overlap
			each[0] = life.Tally{Generation: e.generation, Population: is, Births: is - both, Deaths: was - both}
			each = each[1:]
		}
	}
	return nil
}

// step runs one generation and says how many bytes that took, or leaves the current one as it is.
func (e *engine) step() (work int, err error) {
	if e.overflow != nil {
		return 0, e.overflow
	}
	if err := e.wake(); err != nil {
		return 0, err
	}
	for _, t := range e.awake {
		work += e.row * (t.due.y.length() + 2*e.reach.y) * (t.due.z.length() + 2*e.reach.z)
	}
	e.stepTiles(work)
	e.stepped, e.awake = e.awake, e.stepped[:0]
	e.overflow = e.checkLimits()
	if e.overflow != nil {
		return 0, e.overflow
	}
	e.generation, e.phase, e.fresh = e.generation+1, 1-e.phase, false
	for _, w := range e.workers {
		population, overlap := w.counters.take()
		e.population[e.phase] += population
		e.overlap += overlap
	}
	return work, nil
}

func (e *engine) checkLimits() error {
	for _, t := range e.stepped {
		const safe = life.Limit - 1<<20
		far := max(t.corner.X, -t.corner.X, t.corner.Y, -t.corner.Y, t.corner.Z, -t.corner.Z) > safe
		if far && !life.Everywhere().Covers(t.changed.inWorld(t.corner)) {
			return fmt.Errorf("%w: a cell would be born beyond ±2^62", life.ErrOverflow)
		}
	}
	return nil
}

// stepTiles steps those that are awake, on as many threads as the work pays for and memory allows.
func (e *engine) stepTiles(work int) {
	useful := min(e.threads, len(e.awake), work/e.threadBytes)
	for useful > len(e.workers) && e.hire() {
		e.helpers = pool.New(len(e.workers))
	}
	if useful < 2 || len(e.workers) < 2 {
		// Going back and forth starts each generation with the tiles that are still in cache.
		for i, last := 0, len(e.awake)-1; i <= last; i++ {
			e.workers[0].step(e.awake[i+e.phase*(last-2*i)])
		}
		return
	}
	e.helpers.Run(len(e.awake), func(worker, task int) { e.workers[worker].step(e.awake[task]) })
}

// hire adds a worker, if there is the memory. Any but the first must leave plenty for the world to grow in.
func (e *engine) hire() bool {
	const share = 4
	need := e.workerBytes()
	if !e.affords(need*int64(1+share*len(e.workers)), 0) {
		return false
	}
	e.spent += need
	e.workers = append(e.workers, e.newWorker())
	return true
}
