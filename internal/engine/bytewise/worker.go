package bytewise

import (
	"math/bits"

	"lifelab/internal/engine/draws"
	"lifelab/internal/engine/simd"
)

const (
	// chunkBytes is the most that is decided before it is committed.
	// Less would stay in a nearer cache, but take more calls.
	chunkBytes = 16 << 10
	// mostRows is as many as the commit kernel can count in a signed byte.
	mostRows = 127
)

// A worker is one thread's scratch space and part of a generation's counts.
type worker struct {
	counters counters
	*engine
	decide func()

	tile *tile // in hand
	window

	// next has a chunk of rows as they are decided, and differs the columns in which they are new.
	next, differs []byte
	// fates has what each of the events' laws decides. The first is next.
	fates [][]byte
	// ramp is a row's worth each of 0, 255 and 0, from which masks are cut.
	ramp []byte
	// picker is nil unless there is chance.
	picker *draws.Picker
}

func (t *tiling) chunkRows() int { return min(max(chunkBytes/t.row, 1), mostRows, t.y.side) }

func (t *tiling) chunk() int { return t.chunkRows() * t.row }

func (e *engine) workerBytes() int64 {
	_, _, window := e.windowBytes()
	bytes := window + (e.chunkRows()*len(e.events.Laws)+5)*e.row + e.rule.scratchBytes(&e.tiling)
	if !e.setup.Chance.None() {
		bytes += draws.PickerBytes(e.chunk() / lineBytes)
	}
	return int64(bytes)
}

func (e *engine) newWorker() *worker {
	w := &worker{
		engine: e, window: e.newWindow(),
		next: simd.Aligned(e.chunk()), differs: simd.Aligned(e.row), ramp: simd.Aligned(3 * e.row),
	}
	for i := range e.row {
		w.ramp[e.row+i] = 0xff
	}
	w.fates = [][]byte{w.next}
	for range e.events.Follows {
		w.fates = append(w.fates, simd.Aligned(len(w.next)))
	}
	if !e.setup.Chance.None() {
		w.picker = draws.NewPicker(e.kernels.draws, len(w.next)/lineBytes)
	}
	w.decide = e.rule.bind(w)
	return w
}

// step writes the next generation of a tile's due cells over the last one.
func (w *worker) step(t *tile) {
	w.tile = t
	if !w.fresh && !w.restless {
		t.changed = box{}
	}
	w.open()
	w.decide()
	if !t.changed.empty() {
		t.used.include(&t.changed)
	}
	t.due = box{}
}

// masks returns two that have only some columns in common.
func (w *worker) masks(columns span) (low, high []byte) {
	return w.ramp[w.row-columns.from:], w.ramp[2*w.row-columns.to:]
}

// A chunk is some rows of one plane of the tile in hand.
type chunk struct{ y, z, rows int }

// chunks yields the rows that are due.
func (w *worker) chunks(yield func(chunk) bool) {
	due, most := &w.tile.due, len(w.next)/w.row
	for z := due.z.from; z < due.z.to; z++ {
		for y := due.y.from; y < due.y.to; y += most {
			if !yield(chunk{y, z, min(most, due.y.to-y)}) {
				return
			}
		}
	}
}

// now returns a chunk's cells in the current generation.
func (w *worker) now(c chunk) []byte {
	return w.tile.cells[w.phase][w.at(0, c.y, c.z):][:c.rows*w.row]
}

// old returns a chunk's cells in the generation before.
func (w *worker) old(c chunk) []byte { return w.tile.cells[1-w.phase][w.at(0, c.y, c.z):] }

// A parity picks the cells of a tile that a decision holds for.
type parity uint8

const (
	allCells parity = iota
	evenCells
	oddCells
)

// finish takes a chunk from w.next to the tile.
func (w *worker) finish(c chunk, cells parity) {
	if w.rule.decays > 0 {
		w.kernels.decay(w.next[:c.rows*w.row], w.now(c), uint64(byte(w.rule.decays))*everyByte)
	}
	if w.picker != nil {
		w.leaveToChance(c)
	}
	if cells == allCells {
		w.commit(c, 0, 1, 0xff*everyByte)
		return
	}
	for first := range min(c.rows, 2) {
		pattern := uint64(0x00ff00ff00ff00ff)
		if w.space.Odd(pointAt(w.tile.corner, 0, c.y+first, 0)) != (cells == oddCells) {
			pattern = ^pattern
		}
		w.commit(c, first, 2, pattern)
	}
}

// commit stores, counts and notes the changes in every so many of a chunk's rows, from the first.
// The pattern says which of every eight cells to take.
func (w *worker) commit(c chunk, first, every int, pattern uint64) {
	t := w.tile
	lines := t.due.x.lines()
	at, rows, stride := first*w.row+lines.from, (c.rows-first+every-1)/every, every*w.row
	next, differs := w.next[at:], w.differs[:lines.length()]
	low, high := w.masks(t.due.x.moved(-lines.from))
	commit := w.kernels.commit
	if w.layers == 1 {
		commit = w.kernels.commitBits
	}
	commit(&w.counters, w.old(c)[at:], w.now(c)[at:], next, differs, low, high, pattern, rows, stride)

	columns := occupiedSpan(differs)
	if columns.length() == 0 {
		return
	}
	same := func(row int) bool { return isZero(next[row*stride:], columns) }
	top, bottom := 0, rows-1
	for same(top) {
		top++
	}
	for same(bottom) {
		bottom--
	}
	down := span{top * every, bottom*every + 1}.moved(c.y + first)
	t.changed.include(&box{columns.moved(lines.from), down, span{c.z, c.z + 1}})
}

// occupiedSpan is from the first byte that is not 0 to the last, in whole words of them.
func occupiedSpan(b []byte) span {
	from, to := 0, len(b)
	for from < to && wordAt(b, from) == 0 {
		from += 8
	}
	if from == to {
		return span{}
	}
	for wordAt(b, to-8) == 0 {
		to -= 8
	}
	return span{from + bits.TrailingZeros64(wordAt(b, from))/8, to - bits.LeadingZeros64(wordAt(b, to-8))/8}
}

// isZero looks at the whole words that hold some columns.
func isZero(row []byte, columns span) bool {
	for x := columns.from &^ 7; x < columns.to; x += 8 {
		if wordAt(row, x) != 0 {
			return false
		}
	}
	return true
}
