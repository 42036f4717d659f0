package dense

import (
	"lifelab/internal/circuit"
	"lifelab/life"
)

// A worker is one thread's scratch space and its part of a generation's counts.
type worker struct {
	sums, was, is      []byte
	population, stayed int
	_                  [2 * lineBytes]byte // keeps workers' counts off one another's cache lines
}

// A decider writes to dst which of n bytes of cells the rule gives life.
type decider func(w *worker, dst, src, mask []byte, at, n int)

func (e *engine) newDecider(rule life.Rule) decider {
	counts := circuit.OfNeighbours(rule)
	if rule.Neighbourhood == life.Moore3D {
		counts = circuit.WithCentre(rule)
	}
	leaves := counts.Tree()
	switch rule.Neighbourhood {
	case life.Moore:
		square := smallest(e.kernels.square, counts.Highest())
		return func(_ *worker, dst, src, mask []byte, at, n int) {
			square(&dst[at], &src[at], &mask[0], n, e.slice, &leaves)
		}
	case life.Moore3D:
		section, cube := smallest(e.kernels.section, 9), smallest(e.kernels.cube, counts.Highest())
		return func(w *worker, dst, src, mask []byte, at, n int) {
			section(&w.sums[0], &src[at-vectorBytes], n+2*vectorBytes, e.row, e.slice)
			cube(&dst[at], &src[at], &mask[0], n, &w.sums[vectorBytes], &leaves)
		}
	}
	var offsets [18]int
	for i, move := range rule.Neighbourhood.Offsets() {
		offsets[i] = e.distance(move)
	}
	near := smallest(e.kernels.near, rule.Neighbourhood.Size())
	return func(_ *worker, dst, src, mask []byte, at, n int) {
		near(&dst[at], &src[at], &mask[0], n, &offsets, &leaves)
	}
}

// stepTask steps one task's slices from e.now to e.next.
func (e *engine) stepTask(worker, task int) {
	from, to := task*e.taskSlices, min((task+1)*e.taskSlices, e.slices)
	split := min(max(from, e.lastSlices), to)
	e.stepSlices(&e.workers[worker], from, split, e.masks[0])
	e.stepSlices(&e.workers[worker], split, to, e.masks[1])
	e.wrapSlices(e.next, from, to)
}

// stepSlices takes slices that share a mask as one run of bytes, a chunk at a time.
func (e *engine) stepSlices(w *worker, from, to int, mask []byte) {
	ghostRow := e.row &^ (vectorBytes - 1)
	for at, end := e.at(from)+ghostRow, e.at(to)-ghostRow; at < end; at += chunkBytes {
		n := min(chunkBytes, end-at)
		e.decide(w, e.next, e.now, mask[(at-e.start)%e.slice:], at, n)
		is, was := &e.next[at], &e.now[at]
		if e.states != nil {
			is, was = &w.is[0], &w.was[0]
			e.age(&e.next[at], &e.states[at], was, is, n, e.bytes, &e.lastState[0])
		}
		if e.counting {
			population, stayed := e.kernels.count(is, was, n)
			w.population, w.stayed = w.population+population, w.stayed+stayed
		}
	}
}
