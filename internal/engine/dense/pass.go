package dense

import (
	"runtime"

	"lifelab/life"
)

const (
	// taskBytes is enough work to outweigh taking a task.
	taskBytes = 16 << 10
	// threadVectors is the least work in a generation that pays for a thread. It is for a flat world with no chance,
	// and the third dimension and chance each add about so many times as much.
	threadVectors         = 1 << 10
	solidWork, chanceWork = 3, 5

	// cacheBytes is as much as a thread can count on keeping in its processor's last cache.
	cacheBytes = 8 << 20
	// deepestPass is the most generations in a pass. By then the wait for memory is a few percent of the time.
	deepestPass = 16
	// lag is the slices by which each generation of a pass trails the one before.
	lag = squareBand
)

// A pace is how a world's work is divided.
type pace struct {
	threads int
	// deepest is the most generations in a pass.
	deepest int
}

func usefulPace(setup life.Setup, kernels *kernelSet, options life.Options) pace {
	l, p, work := newLayout(setup, kernels, 1), pace{deepest: 1}, 1
	if l.row > 0 {
		work += solidWork
	}
	if !setup.Chance.None() {
		work += chanceWork
	}
	work *= l.slices * l.slice / kernels.vectorBytes
	p.threads = max(min(options.Threads, runtime.GOMAXPROCS(0), l.slices, work/threadVectors), 1)
	// In 3D there is so much more work for each byte that memory keeps up.
	if l.row == 0 && 2*l.bytes > cacheBytes {
		p.deepest = min(max(cacheBytes/(2*lag*l.slice), 1), deepestPass)
	}
	return p
}

// inner is the part of a task that can run generation g of a pass without the slices beyond the task.
func inner(t span, g int) span {
	from := min(t.from+g*lag, t.to)
	return span{from, max(t.to-g*lag, from)}
}

// sides are the slices that the last slab reaches, and the rest. No kernel may take both at once.
func (l *layout) sides() [2]span { return [2]span{{0, l.lastSlices}, {l.lastSlices, l.slices}} }

// divide makes tasks of whole bands, unless that would leave threads idle. For deep passes they are as long as can be.
func (l *layout) divide(p pace, band int) (tasks []span) {
	share := (l.slices + p.threads - 1) / p.threads
	size := min(roundUp(max(taskBytes/l.slice, 1), max(band, 1)), share)
	if p.deepest > 1 && share > 2*lag {
		size = roundUp(share, lag)
	}
	for _, part := range l.sides() {
		for from := part.from; from < part.to; from += size {
			tasks = append(tasks, span{from, min(from+size, part.to)})
		}
	}
	return tasks
}

// share runs tasks, on the helpers if there are any. Alone, it goes back and forth from one
// generation to the next, so as to start with the slices that are still in cache.
func (e *engine) share(tasks int, do func(worker, task int)) {
	if e.helpers != nil {
		e.helpers.Run(tasks, do)
		return
	}
	for task := range tasks {
		if e.generation%2 == 1 {
			task = tasks - 1 - task
		}
		do(0, task)
	}
}

// pass runs so many generations, and leaves their counts with the workers.
func (e *engine) pass(generations int) {
	e.depth = generations
	if e.shafts > 0 {
		e.share(e.shafts, e.bound.sink)
		e.grids[0], e.grids[1] = e.grids[1], e.grids[0]
		return
	}
	e.share(len(e.tasks), e.bound.sweep)
	for e.seam = 1; e.seam < generations; e.seam++ {
		e.join(e.grids[e.seam&1])
		e.share(len(e.tasks), e.bound.mend)
	}
	if generations%2 == 1 {
		e.grids[0], e.grids[1] = e.grids[1], e.grids[0]
	}
	e.join(e.grids[0])
}

// sweep takes a task's inner slices through every generation of the pass, each close behind the one before.
func (e *engine) sweep(worker, task int) {
	w, t := &e.workers[worker], e.tasks[task]
	stride := lag
	if e.depth == 1 {
		stride = t.length()
	}
	for front := t.from; front < t.to; front += stride {
		for g := range e.depth {
			middle, from := inner(t, g), front-g*lag
			e.stepSlices(w, g, max(from, middle.from), min(from+stride, middle.to))
		}
	}
}

// mend runs generation e.seam on the slices at a task's ends, which sweep left.
func (e *engine) mend(worker, task int) {
	w, t := &e.workers[worker], e.tasks[task]
	middle := inner(t, e.seam)
	e.stepSlices(w, e.seam, t.from, middle.from)
	e.stepSlices(w, e.seam, middle.to, t.to)
}

// sink takes a shaft through a generation, and fills all its ghosts.
func (e *engine) sink(worker, shaft int) {
	cut := func(i int) int { return (1 + e.rows/shaftRows*i/e.shafts) * shaftRows * e.row }
	parts := []span{{0, cut(0)}, {cut(e.shafts - 1), e.slice}}
	if shaft > 0 {
		parts = append(parts[:0], span{cut(shaft - 1), cut(shaft)})
	}
	w := &e.workers[worker]
	for _, bytes := range parts {
		for _, side := range e.sides() {
			e.step(w, 0, side, bytes)
		}
	}
	if shaft == 0 {
		e.copyEndRows(w.next, 0, e.slices)
	}
	for _, bytes := range parts {
		e.joinWithin(w.next, bytes)
	}
	w.counts[0].gather(e.kernels)
}

// tally moves on to generation g of the pass that has just run.
// Its counts hold only if that was counted, and Deaths only if the generation before was too.
func (e *engine) tally(g int) life.Tally {
	var population, stayed int64
	counted := g >= e.firstCounted || e.kernels.fused
	for i := 0; counted && i < len(e.workers); i++ {
		counts := &e.workers[i].counts[g]
		if e.shafts == 0 {
			counts.gather(e.kernels)
		}
		population, stayed = population+counts.full, stayed+counts.kept
		counts.full, counts.kept = 0, 0
	}
	deaths := e.population - stayed
	e.generation, e.population = e.generation+1, population
	return life.Tally{Generation: e.generation, Population: population, Births: population - stayed, Deaths: deaths}
}
