package hashlife

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"lifelab/internal/engine/circuit"
	"lifelab/internal/engine/stepping"
	"lifelab/life"
	"lifelab/rulebook"
)

const (
	// minLevel is that of the smallest root, which is the smallest that life.FromQuad takes.
	minLevel = life.BlockLevel + 1
	// A root of edgeLevel is the smallest that reaches beyond life.Limit, and the largest that life.Cells has.
	edgeLevel = 64
)

// A leafStepper is a leapKernel for any number of layers.
type leafStepper func(centre, nw, ne, sw, se []leaf, steps int)

type engine struct {
	store
	kernel  kernel
	step    leafStepper     // for when the kernel has no leap
	stepped [maxLayers]leaf // the kernel's output
	touched uint64          // keeps the reads of touch from being optimised away

	root  id
	level int
	now   life.Tally // without births and deaths

	frames    [maxLevel + 1]frame
	cancelled func() error
	credit    int   // descents until the next pause
	err       error // why the current stride is being abandoned

	// maxStride is shortened when a stride fails, to the longest future that it did find.
	maxStride       int64
	longest         uint64
	collectionsLeft int

	budget        budget
	collections   int
	keptBytes     int64 // by the last collection
	snapshotBytes int64 // of every square counted since then
}

// Admits reports whether a setup is unbounded, with a law that is a table of the 3×3 block or a rule file.
func Admits(setup life.Setup) bool {
	_, isBlock := rulebook.AsBlockTable(setup.Law)
	return setup.Space.Unbounded() && (isBlock || setup.Law.Source() != "")
}

// New returns an engine at the given setup, which it must admit.
func New(setup life.Setup, options life.Options) (life.Engine, error) {
	if err := setup.Validate(); err != nil {
		return nil, err
	}
	if !Admits(setup) {
		const unfit = "HashLife runs unbounded 2D worlds at range 1, and this one is %s %dD, with rule %s"
		return nil, fmt.Errorf(unfit, setup.Space, setup.Law.Dimensions(), setup.Law)
	}
	return newEngine(setup, options, menu.Choose(options))
}

func newEngine(setup life.Setup, options life.Options, set kernelSet) (life.Engine, error) {
	e := &engine{
		store:     newStore(setup.Law.Layers()),
		level:     minLevel,
		maxStride: life.Limit,
		budget:    newBudget(options.MaxMemory),
	}
	e.chooseKernel(setup.Law, set)
	if quad := setup.Cells.Quad(0); quad != nil {
		e.root, e.level = importer{e, map[*life.Quad]id{}}.square(quad), quad.Level()
	}
	e.now = life.Tally{Generation: setup.Generation, Population: e.census(e.root, e.level)}
	if e.err != nil {
		return nil, e.err
	}
	return e, nil
}

func (e *engine) chooseKernel(law life.Law, set kernelSet) {
	e.step = e.kernel.step
	if rule, isCircuit := circuit.OfLaw(law); isCircuit {
		e.kernel = newKernel(law, rule, set)
	} else {
		e.step, e.leafLevel = newTreeKernel(law).step, smallLevel
	}
}

func (e *engine) Advance(ctx context.Context, n int64, each []life.Tally) (life.Tally, error) {
	reached := e.now
	if err := stepping.CheckAdvance(e.now.Generation, n, each); err != nil {
		return reached, err
	}
	e.cancelled = ctx.Err
	for done := int64(0); done < n; {
		stride := min(e.maxStride, n-done)
		if each != nil {
			stride = 1
		}
		collections := e.collections
		tally, err := e.leap(stride, each != nil)
		switch {
		case stride > 1 && (errors.Is(err, life.ErrMemory) || errors.Is(err, life.ErrOverflow)):
			e.maxStride = 1 << (bits.Len64(min(uint64(stride-1), e.longest)) - 1)
			continue
		case err != nil:
			return reached, err
		case each != nil:
			each[done] = tally
		case stride == e.maxStride && e.collections == collections:
			e.maxStride += min(stride, life.Limit-stride)
		}
		reached, done = tally, done+stride
	}
	return reached, nil
}

// leap advances by one stride, or not at all.
func (e *engine) leap(stride int64, countChanges bool) (life.Tally, error) {
	e.err, e.credit, e.longest, e.collectionsLeft = nil, 0, 1, collectionsInStride
	if stride == 1 {
		e.collectionsLeft = math.MaxInt // it cannot be shortened, and has little to repeat
	}
	clear(e.frames[:])
	e.tidy()

	// The result must have room for cells that travel at the speed of light.
	level := max(e.level, bits.Len64(uint64(stride-1))+1) + 1
	before := e.root
	for range level - e.level {
		before = e.grown(before)
	}
	e.frames[0].square = before
	if !e.proceed() {
		return life.Tally{}, e.err
	}
	root := e.future(e.grown(before), level+1, uint64(stride))

	clear(e.frames[1:])
	e.frames[1].square = root
	tally := life.Tally{Generation: e.now.Generation + stride}
	if countChanges {
		tally.Births = e.births(root, before, level)
	}
	for level > minLevel && e.hollow(root) {
		root, level = e.centre(e.node(root).quarters, level), level-1
	}
	tally.Population = e.census(root, level)
	if countChanges {
		tally.Deaths = tally.Births - (tally.Population - e.now.Population)
	}
	if e.err == nil && level >= edgeLevel {
		e.err = e.checkCoordinates(root, level)
	}
	if e.err != nil {
		return life.Tally{}, e.err
	}
	e.root, e.level = root, level
	e.now = life.Tally{Generation: tally.Generation, Population: tally.Population}
	return tally, nil
}

func (e *engine) checkCoordinates(root id, level int) error {
	if level == edgeLevel {
		if _, err := e.cells(root, level); err == nil {
			return nil
		}
	}
	return fmt.Errorf("%w: a cell would be born beyond ±2^62", life.ErrOverflow)
}

// fail abandons the current stride if err is not nil, keeping the first reason.
func (e *engine) fail(err error) {
	if e.err == nil && err != nil {
		e.err, e.credit = err, 0
	}
}

func (e *engine) Snapshot() *life.Cells {
	cells, _ := e.cells(e.root, e.level) // leap keeps the root within the limits
	return cells
}
