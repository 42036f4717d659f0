package dense

import (
	"lifelab/internal/engine/draws"
	"lifelab/internal/engine/simd"
	"lifelab/rulebook"
)

const (
	sliceSumsBytes = 4 * sumsStride
	// scratchBytes is about the most that a worker takes.
	scratchBytes = cubeBand*sliceSumsBytes + 3*chunkBytes + deepestPass*countersBytes
)

// A worker is one thread's part of the counts, and its scratch space.
type worker struct {
	// counts has an entry for each generation of a pass.
	counts        []account
	sums, was, is []byte
	// These are for chance: the keys of a patch's rows in each slab, and what draws from them.
	keys   []draws.Key
	picker *draws.Picker

	// These are for the generation in hand. Its counts go to occupied. So do those of the cells that the
	// rule gives life, by way of decided, unless cells decay or are left to chance.
	now, next         []byte
	counting          bool
	occupied, decided *counters
	// bytes are those of each slice that are in hand.
	bytes span

	_ [128]byte // keeps workers off one another's cache lines
}

// An account is a worker's counts for one generation. Another thread is much quicker to read them once gathered.
type account struct {
	counters
	full, kept int64
	_          [lineBytes - 16]byte
}

func (a *account) gather(kernels *kernelSet) {
	a.full += a.population.take(kernels)
	a.kept += a.stayed.take(kernels)
}

func (e *engine) newWorker(rule rulebook.Counting) worker {
	w := worker{counts: make([]account, e.deepest)}
	if rule.Neighbourhood == rulebook.Moore3D && e.kernels.column == nil {
		w.sums = simd.Aligned(cubeBand * sliceSumsBytes)
	}
	if e.decays() {
		w.was, w.is, w.decided = simd.Aligned(chunkBytes), simd.Aligned(chunkBytes), new(counters)
	}
	if e.byChance {
		rows, columns := e.patchSides()
		w.keys, w.picker = make([]draws.Key, slabs*rows), draws.NewPicker(e.kernels.draws, slabs*rows*columns)
		w.decided = new(counters)
	}
	return w
}

// stepSlices runs generation g of the pass, counted from 0, on some slices of one task.
func (e *engine) stepSlices(w *worker, g, from, to int) {
	e.step(w, g, span{from, to}, span{0, e.slice})
	e.copyEndRows(w.next, from, to)
}

// step does that for some of their bytes, which are whole rows and whole vectors, and leaves the rows of ghosts.
func (e *engine) step(w *worker, g int, slices, bytes span) {
	if slices.length() <= 0 {
		return
	}
	counted, rows := g >= e.firstCounted, e.rowsIn(bytes)
	ghosts := e.row &^ (e.kernels.vectorBytes - 1)
	w.bytes = span{max(bytes.from, ghosts), min(bytes.to, e.slice-ghosts)}
	w.now, w.next = e.grids[g&1], e.grids[1-g&1]
	w.occupied, w.counting = &w.counts[g].counters, counted && !e.kernels.fused && !e.byChance
	if !e.decays() && !e.byChance {
		w.decided = w.occupied
	}
	e.decide(w, &e.deciders[0], slices)
	if e.byChance {
		e.leaveToChance(w, e.generation+int64(g), slices, rows)
		for k := slices.from; counted && k < slices.to; k++ {
			at := e.at(k) + w.bytes.from
			e.kernels.count(w.occupied, &w.next[at], &w.now[at], w.bytes.length())
		}
	}
	e.wrapEnds(w.next, slices.from, slices.to, rows)
}

// maskOf returns the mask for a slice.
func (e *engine) maskOf(slice int) []byte {
	if slice < e.lastSlices {
		return e.masks[0]
	}
	return e.masks[1]
}

// decide applies a law to some slices: in bands while it can, and the rest in runs of bytes.
func (e *engine) decide(w *worker, d *deciders, slices span) {
	k, mask := slices.from, e.maskOf(slices.from)
	for d.band != nil && k+d.fewestSlices <= slices.to {
		band := min(d.bandSlices, slices.to-k)
		for i := w.bytes.from; i < w.bytes.to; i += d.bandBytes {
			at, n := e.at(k)+i, min(d.bandBytes, w.bytes.to-i)
			d.band(w, at, n, band, &mask[i])
			if n == e.slice {
				e.finish(w, at, band*n)
				continue
			}
			for j := range band {
				e.finish(w, at+j*e.slice, n)
			}
		}
		k += band
	}
	for ; k < slices.to; k++ {
		at := e.at(k) + w.bytes.from
		if e.shafts == 0 {
			k = slices.to - 1 // as whole slices make one run
		}
		for end := e.at(k) + w.bytes.to; at < end; at += chunkBytes {
			n := min(chunkBytes, end-at)
			d.run(w, at, n, 1, &mask[(at-e.start)%e.slice])
			e.finish(w, at, n)
		}
	}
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
