package dense

import (
	"cmp"

	"lifelab/internal/engine/draws"
	"lifelab/life"
)

// A patch is some columns of lines that are drawn for together. It has few enough for the lists to stay in cache.
const (
	patchLines   = 128
	patchColumns = patchLines / squareBand
)

// patchSides are the most rows and columns that a patch has.
func (l *layout) patchSides() (rows, columns int) {
	rows, columns = l.rows, min(roundUp(l.width, lineBytes)/lineBytes, patchColumns)
	if l.row == 0 {
		rows = l.slices
	}
	return min(rows, patchLines/columns), columns
}

// leaveToChance changes some rows of some slices, which the first law has just decided.
func (e *engine) leaveToChance(w *worker, generation int64, slices, rows span) {
	next := w.next
	for i := range e.events.Follows {
		w.next = e.otherFates
		e.decide(w, &e.deciders[i+1], slices)
		w.next = next
		e.settle(w, &e.events.Follows[i], generation, slices, rows, e.otherFates)
	}
	if e.events.Moving.Probability < 1 {
		e.settle(w, &e.events.Moving, generation, slices, rows, w.now)
	}
	if e.events.Flipping.Probability > 0 {
		e.settle(w, &e.events.Flipping, generation, slices, rows, nil)
	}
}

// settle gives the cells of w.next another grid's state unless an event happens to them.
// With no other grid, it flips those to which the event does happen.
func (e *engine) settle(w *worker, v *draws.Event, generation int64, slices, rows span, other []byte) {
	origin, most := v.In(generation), len(w.keys)/slabs
	if e.row == 0 {
		rows, slices.to = span{0, slices.length()}, slices.from+1 // a patch then goes down through the slices
	}
	for k := slices.from; k < slices.to; k++ {
		for row := rows.from; row < rows.to; row += most {
			keys := w.keys[:slabs*min(most, rows.to-row)]
			e.findKeys(keys, origin, k, row)
			for x := 0; x < e.width; x += patchColumns * lineBytes {
				e.settlePatch(w, v, keys, k, row, span{x, min(x+patchColumns*lineBytes, e.width)}, other)
			}
		}
	}
}

// findKeys gives the keys of a patch's rows, in each slab, from a generation's.
func (l *layout) findKeys(keys []draws.Key, generation draws.Key, slice, row int) {
	for slab := range slabs {
		along := int64(slab*l.slices + slice)
		if l.foldsY && l.row > 0 {
			for i, z := slab, int64(row); i < len(keys); i, z = i+slabs, z+1 {
				keys[i] = generation.Then(z).Then(along)
			}
			continue
		}
		first := life.Point{Y: int64(row), Z: along}
		if l.row == 0 {
			first = life.Point{Y: along + int64(row)}
		}
		plane := generation.Then(first.Z)
		for i, y := slab, first.Y; i < len(keys); i, y = i+slabs, y+1 {
			keys[i] = plane.Then(y)
		}
	}
}

func (e *engine) settlePatch(w *worker, v *draws.Event, keys []draws.Key, slice, row int, xs span, other []byte) {
	stride, mask := cmp.Or(e.row, e.slice), e.maskOf(slice)[e.rowStart(0):]
	first := e.at(slice) + e.rowStart(0) + row*stride
	eachColumn := func(kernel lineKernel, words []uint64, other []byte) {
		for i, x := 0, xs.from; x < xs.to; i, x = i+len(keys), x+lineBytes {
			kernel(&words[i], &w.next[first+x], &other[first+x], &mask[x], len(keys)/slabs, stride)
		}
	}
	n := 0
	for x := xs.from; x < xs.to; n, x = n+len(keys), x+lineBytes {
		e.kernels.seed(w.picker.Seeds[n:], keys, draws.Key(0).From(int64(x)))
	}
	if other == nil {
		eachColumn(e.kernels.flip, w.picker.PickFromAll(v, n), w.next)
		return
	}
	eachColumn(e.kernels.differ, w.picker.Cells, other)
	eachColumn(e.kernels.hold, w.picker.Pick(v, n), other)
}
