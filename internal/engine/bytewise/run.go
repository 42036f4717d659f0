package bytewise

import "lifelab/internal/engine/simd"

// A run is a filter going along a worker's window, which it takes as one long row.
type run struct {
	*filter
	w    *worker
	pass int
	// position is the cell of the window whose total comes next.
	position int

	// offsets are each batch's cells, counted from so far behind the cell that sees them,
	// in a window whose planes are so far apart.
	offsets       [][]int
	behind, plane int
	// ahead is the farthest forward that a cell sees.
	ahead int
	// indices has room for where one batch's cells lie.
	indices []int

	// batch has the sum of one, and sum that of them all.
	batch, sum []byte
	tapes      []tape
}

// A tape has a stage's results, as far back as it needs them.
type tape struct {
	bytes []byte
	// The next result goes at head, and is made from the one a gap before.
	head, gap int
	// A ring is just a gap long, so that each result takes the place of that one.
	ring bool
}

// distance is the length of a move along a window.
func distance(v vec, row, plane int) int { return v.x + v.y*row + v.z*plane }

// behind is the farthest back that a batch reads.
func (f *filter) behind(reach vec, row, plane int) int {
	bytes := distance(reach, row, plane)
	if f.smear > 0 {
		bytes += smearedBytes
	}
	for _, s := range f.stages {
		bytes += distance(s.step, row, plane)
	}
	return bytes
}

// passIn is the most cells that are taken through the filter at a time: fewer if their totals are wide.
func (f *filter) passIn(t *tiling) int { return min(t.chunk(), chunkBytes>>min(f.totalsLane(), 1)) }

func (s stage) tapeBytes(t *tiling, pass int) int {
	kept := wholeLines(distance(s.step, t.row, t.largestPlane()) << s.lane)
	if s.step == acrossPlanes {
		return kept
	}
	return kept + max(2*kept, pass<<s.lane)
}

// direct says that the one batch is the sum.
func (f *filter) direct() bool { return len(f.batches) == 1 && f.lane == 0 }

// runBytes is the memory that newRun takes.
func (f *filter) runBytes(t *tiling) int {
	const offsetBytes = 2 * 8 // with its index
	bytes := (f.passIn(t) + overshoot) * (1 + 1<<f.lane)
	for _, b := range f.batches {
		bytes += offsetBytes * (len(b.plus) + len(b.minus))
	}
	for _, s := range f.stages {
		bytes += s.tapeBytes(t, f.passIn(t))
	}
	return bytes
}

func newRun(f *filter, w *worker) *run {
	r := &run{filter: f, w: w, pass: f.passIn(&w.tiling)}
	r.batch = simd.Aligned(r.pass + overshoot)
	r.sum = r.batch
	if !f.direct() {
		r.sum = simd.Aligned(r.pass<<f.lane + overshoot)
	}
	for _, b := range f.batches {
		r.offsets = append(r.offsets, make([]int, len(b.plus)+len(b.minus)))
	}
	for _, s := range f.stages {
		bytes := simd.Aligned(s.tapeBytes(&w.tiling, r.pass))
		r.tapes = append(r.tapes, tape{bytes: bytes, ring: s.step == acrossPlanes})
	}
	return r
}

// restart goes back to where a new window is not yet in sight, and all totals are 0.
func (r *run) restart() {
	w := r.w
	if r.plane != w.planeBytes {
		r.plane = w.planeBytes
		r.behind, r.ahead = r.filter.behind(w.reach, w.row, r.plane), distance(w.reach, w.row, r.plane)
		for i, b := range r.batches {
			r.place(r.offsets[i], b.plus)
			r.place(r.offsets[i][len(b.plus):], b.minus)
		}
	}
	r.position = w.start - wholeLines(r.ahead)
	for i, s := range r.stages {
		t := &r.tapes[i]
		t.gap = distance(s.step, w.row, r.plane) << s.lane
		t.head = wholeLines(t.gap)
		clear(t.bytes[:t.head])
		if t.ring {
			t.head -= r.restOfPlane() << s.lane
		}
	}
}

// restOfPlane is the distance to where a plane's due rows next start, which is where rings do. No pass goes further.
func (r *run) restOfPlane() int {
	first := r.w.position(0, r.w.tile.due.y.from, 0)
	return r.plane - int(modulo(int64(r.position-first), int64(r.plane)))
}

func (r *run) place(offsets []int, moves []vec) {
	for i, move := range moves {
		offsets[i] = r.behind + distance(move, r.w.row, r.plane)
	}
}

// totals returns those of n cells from a position. Running sums have to pass over all the cells before.
func (r *run) totals(position, n int) []byte {
	if len(r.stages) == 0 {
		r.position = position
	}
	for r.position < position {
		r.advance(min(position-r.position, r.pass, r.restOfPlane()))
	}
	return r.advance(n)
}

func (r *run) advance(n int) (numbers []byte) {
	kernels, from := r.w.kernels, r.lane
	r.w.complete(r.position + n + r.ahead)
	if r.smear == 0 {
		numbers = r.addBatches(n)
	}
	for i, s := range r.stages {
		results, earlier := r.tapes[i].next(n << s.lane)
		switch {
		case s.step == alongRows:
			kernels.accumulate[from][s.lane](results, earlier, numbers)
		case i == 0 && r.smear > 0:
			cells, plus, minus := r.terms(0)
			kernels.smear[r.smear](results, earlier, cells, plus, minus)
		default:
			kernels.add[from][s.lane](results, earlier, numbers)
		}
		numbers, from = results, s.lane
	}
	r.position += n
	return numbers
}

// terms returns what a kernel takes for a batch at the run's position.
func (r *run) terms(batch int) (cells []byte, plus, minus []int) {
	w, offsets, pluses := r.w, r.offsets[batch], len(r.batches[batch].plus)
	first := r.position - r.behind
	if w.lap == 0 {
		return w.bytes[first:], offsets[:pluses], offsets[pluses:]
	}
	r.indices = r.indices[:0]
	for _, offset := range offsets {
		r.indices = append(r.indices, w.index(first+offset))
	}
	return w.bytes, r.indices[:pluses], r.indices[pluses:]
}

func (r *run) addBatches(n int) []byte {
	kernels, batch := r.w.kernels, r.batch[:n]
	if r.direct() {
		cells, plus, minus := r.terms(0)
		kernels.batch(batch, cells, plus, minus)
		return batch
	}
	sum := r.sum[:n<<r.lane]
	clear(sum)
	for i := range r.batches {
		if r.batches[i].doubles {
			kernels.add[r.lane][r.lane](sum, sum, sum)
		}
		cells, plus, minus := r.terms(i)
		kernels.batch(batch, cells, plus, minus)
		kernels.add[0][r.lane](sum, sum, batch)
	}
	return sum
}

// next returns the room for so many bytes of results, and the results a gap before those.
func (t *tape) next(n int) (results, earlier []byte) {
	if t.ring {
		if t.head == t.gap {
			t.head = 0
		}
		t.head += n
		return t.bytes[t.head-n : t.head], t.bytes[t.head-n:]
	}
	if t.head+n > len(t.bytes) {
		kept := wholeLines(t.gap)
		t.head = copy(t.bytes, t.bytes[t.head-kept:t.head])
	}
	t.head += n
	return t.bytes[t.head-n : t.head], t.bytes[t.head-n-t.gap:]
}
