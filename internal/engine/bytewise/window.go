package bytewise

import (
	"math"

	"lifelab/internal/engine/simd"
)

// A window is a copy of a tile's due cells and of all that they see, as one long row. It begins with zeros,
// and then has room for what is west of the first row, and then the rows. Planes are copied as they are wanted,
// and start again after the zeros when there is no more room, so that they are used while in cache.
type window struct {
	bytes []byte
	// The zeros end at start. Each new lap begins with a copy of so many bytes, so that any pass lies within one.
	start, repeated int

	// seen is the cells that it is for, of which it has the planes before nextPlane.
	seen        box
	nextPlane   int
	rows, sides []part
	// The tile's cell (0, 0, 0) is at the position origin, and its planes are so far apart.
	origin, planeBytes int
	// Positions before ready are complete. Each is slid more than its index in the bytes,
	// except that those of the last lap lie a lap further on.
	ready, slid, lap int
}

// A part is as much of a patch as a window needs, with the cells of its tile or nil.
type part struct {
	box
	cells []byte
	// origin is where the cell (0, 0, 0) of the window's tile would lie among those.
	origin int
}

// largestPlane is the most bytes in a plane of a window.
func (t *tiling) largestPlane() int { return t.row * (t.y.side + 2*t.reach.y) }

// west is the room before a window's first row.
func (t *tiling) west() int { return wholeLines(t.reach.x + 1) }

// windowBytes leaves room for kernels to overshoot.
func (e *engine) windowBytes() (zeros, repeated, all int) {
	zeros, repeated = e.rule.lookBack(&e.tiling), lineBytes+e.chunk()+overshoot+e.west()
	whole := e.west() + e.largestPlane()*(e.z.side+2*e.reach.z)
	// A lap holds all that one pass sees and the plane that is being copied, and may end short by another plane.
	lap := zeros + e.chunk() + 2*e.west() + 2*e.largestPlane()
	return zeros, repeated, lineBytes + zeros + min(whole, repeated+lap) + e.west() + overshoot
}

func (e *engine) newWindow() window {
	zeros, repeated, all := e.windowBytes()
	return window{bytes: simd.Aligned(all)[lineBytes-e.rule.skew:], start: zeros, repeated: repeated}
}

// position is where a cell lies in the window.
func (w *worker) position(x, y, z int) int { return w.origin + x + y*w.row + z*w.planeBytes }

// open starts a window for the tile in hand.
func (w *worker) open() {
	w.seen = w.tile.due.grown(w.reach)
	first := w.start + w.west()
	clear(w.bytes[w.start:first])
	w.nextPlane, w.planeBytes = w.seen.z.from, w.seen.y.length()*w.row
	w.origin = first - w.seen.y.from*w.row - w.seen.z.from*w.planeBytes
	w.ready, w.slid, w.lap = w.start, 0, 0
	w.rows, w.sides = w.appendParts(w.rows[:0], w.tile.rows), w.appendParts(w.sides[:0], w.tile.sides)
}

func (w *worker) appendParts(parts []part, patches []patch) []part {
	for i := range patches {
		p := &patches[i]
		if !p.meets(&w.seen) {
			continue
		}
		parts = append(parts, part{box: p.cut(&w.seen), origin: w.at(p.shift.x, p.shift.y, p.shift.z)})
		if p.source != nowhere && w.tile.near[p.source] != nil {
			parts[len(parts)-1].cells = w.tile.near[p.source].cells[w.phase]
		}
	}
	return parts
}

// complete fills the window up to a position.
func (w *worker) complete(to int) {
	for w.ready < to {
		w.copyPlane(w.nextPlane)
		w.nextPlane++
	}
}

// index is where to read a pass from a position, and up to a line before it.
func (w *window) index(position int) int {
	if position-w.slid < w.start+lineBytes {
		return position - w.slid + w.lap
	}
	return position - w.slid
}

// lookAtAll returns a flat window, whose indices are its positions.
func (w *worker) lookAtAll() []byte {
	w.complete(math.MaxInt)
	return w.bytes
}

func (w *worker) copyPlane(z int) {
	first, end := w.position(0, w.seen.y.from, z), w.position(0, w.seen.y.to, z)
	if end-w.slid+w.west()+overshoot > len(w.bytes) {
		w.lap = first - w.slid - w.repeated - w.start
		copy(w.bytes[w.start:][:w.repeated], w.bytes[w.start+w.lap:])
		w.slid += w.lap
	}
	for i := range w.rows {
		if p := &w.rows[i]; p.z.from <= z && z < p.z.to {
			w.copyRows(p, z)
		}
	}
	for i := range w.sides {
		if p := &w.sides[i]; p.z.from <= z && z < p.z.to && p.cells != nil {
			w.copySide(p, z)
		}
	}
	if z+1 == w.seen.z.to {
		w.recode(end)
		w.ready = math.MaxInt
		return
	}
	// The end of a plane still lacks what is west of the next one's first row.
	w.recode(end - w.west())
	w.ready = end - w.west()
}

// copyRows also clears the places for sides, since a tile has zeros there.
func (w *worker) copyRows(p *part, z int) {
	to := w.bytes[w.position(0, p.y.from, z)-w.slid:][:p.y.length()*w.row]
	if p.cells == nil {
		clear(to)
	} else {
		copy(to, p.cells[p.origin+p.y.from*w.row+z*w.plane:])
	}
}

func (w *worker) copySide(p *part, z int) {
	to, from := w.position(0, p.y.from, z)-w.slid, p.origin+p.y.from*w.row+z*w.plane
	if x := p.x.from &^ 7; p.x.to <= x+8 {
		mask := (uint64(1)<<(8*p.x.length()) - 1) << (8 * (p.x.from - x))
		pasteWords(w.bytes[to+x:], p.cells[from+x:], mask, p.y.length(), w.row)
		return
	}
	for x := p.x.lines().from; x < p.x.to; x += lineBytes {
		low, high := w.masks(p.x.moved(-x).cut(span{0, lineBytes}))
		w.kernels.paste(w.bytes[to+x:], p.cells[from+x:], low, high, p.y.length(), w.row)
	}
}

// recode turns states into what they count for, from where the window is ready up to a position.
func (w *worker) recode(end int) {
	multipliers := w.rule.multipliers
	if multipliers == nil {
		return
	}
	cells := w.bytes[w.ready-w.slid : end-w.slid]
	if len(multipliers) == shortTable {
		w.kernels.recode(cells, multipliers)
		return
	}
	for i, state := range cells {
		cells[i] = multipliers[state]
	}
}
