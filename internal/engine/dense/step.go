package dense

import "lifelab/rulebook"

const (
	sliceSumsBytes = 4 * sumsStride
	// scratchBytes is about the most that a worker takes.
	scratchBytes = cubeBand*sliceSumsBytes + 3*chunkBytes + deepestPass*countersBytes
)

// A worker is one thread's part of the counts, and its scratch space.
type worker struct {
	// counts has an entry for each generation of a pass.
	counts        []counters
	sums, was, is []byte

	// These are for the generation in hand. Its counts go to occupied. So do those of the cells that the
	// rule gives life, by way of decided, unless cells decay.
	now, next         []byte
	counting          bool
	occupied, decided *counters

	_ [128]byte // keeps workers off one another's cache lines
}

func (e *engine) newWorker(rule rulebook.Counting) worker {
	w := worker{counts: make([]counters, e.deepest)}
	if rule.Neighbourhood == rulebook.Moore3D && e.kernels.column == nil {
		w.sums = alignedBytes(cubeBand * sliceSumsBytes)
	}
	if e.decays() {
		w.was, w.is, w.decided = alignedBytes(chunkBytes), alignedBytes(chunkBytes), new(counters)
	}
	return w
}

// stepSlices runs generation g of the pass, counted from 0, on some slices of one task:
// in bands while it can, and the rest as one run of bytes.
func (e *engine) stepSlices(w *worker, g, from, to int) {
	if from >= to {
		return
	}
	w.now, w.next = e.grids[g&1], e.grids[1-g&1]
	w.occupied, w.counting = &w.counts[g], g >= e.firstCounted && e.kernels.count != nil
	if !e.decays() {
		w.decided = w.occupied
	}
	mask := e.masks[0]
	if from >= e.lastSlices {
		mask = e.masks[1]
	}
	// A slice's first and last rows are ghosts, whose whole vectors can be passed over.
	skip := e.row &^ (e.kernels.vectorBytes - 1)
	k := from
	for e.band != nil && k+e.fewestSlices <= to {
		slices := min(e.bandSlices, to-k)
		for i, end := skip, e.slice-skip; i < end; i += e.bandBytes {
			at, n := e.at(k)+i, min(e.bandBytes, end-i)
			e.band(w, at, n, slices, &mask[i])
			if n == e.slice {
				e.finish(w, at, slices*n)
				continue
			}
			for j := range slices {
				e.finish(w, at+j*e.slice, n)
			}
		}
		k += slices
	}
	for at, end := e.at(k)+skip, e.at(to)-skip; at < end; at += chunkBytes {
		n := min(chunkBytes, end-at)
		e.run(w, at, n, 1, &mask[(at-e.start)%e.slice])
		e.finish(w, at, n)
	}
	e.wrapSlices(w.next, from, to)
}

// finish ages and counts cells that have just been decided, while they are still in cache.
func (e *engine) finish(w *worker, at, n int) {
	if !e.decays() {
		if w.counting {
			e.kernels.count(w.occupied, &w.next[at], &w.now[at], n)
		}
		return
	}
	for end := at + n; at < end; at += chunkBytes {
		n := min(chunkBytes, end-at)
		e.age(w.occupied, &w.next[at], &e.states[at], &w.was[0], &w.is[0], n, e.bytes, &e.lastState[0])
		if w.counting {
			e.kernels.count(w.occupied, &w.is[0], &w.was[0], n)
		}
	}
}
