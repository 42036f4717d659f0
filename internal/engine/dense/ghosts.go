package dense

// wrapSlices fills the ghosts within some slices of a torus. With dead edges they stay empty.
func (l *layout) wrapSlices(grid []byte, from, to int) {
	l.wrapEnds(grid, from, to, span{0, l.rows})
	l.copyEndRows(grid, from, to)
}

// wrapEnds fills only the ghosts at the ends of some of the slices' rows.
func (l *layout) wrapEnds(grid []byte, from, to int, rows span) {
	switch {
	case !l.wrap:
	case l.row == 0:
		wrapRows(grid[l.at(from):l.at(to)], l.width, l.slice)
	default:
		for k := from; k < to; k++ {
			wrapRows(grid[l.at(k)+(rows.from+1)*l.row:][:rows.length()*l.row], l.width, l.row)
		}
	}
}

// copyEndRows fills the rest, once the first and last rows have theirs.
func (l *layout) copyEndRows(grid []byte, from, to int) {
	for k := from; l.wrap && l.row > 0 && k < to; k++ {
		slice, end := grid[l.at(k):], (l.rows+1)*l.row
		copy(slice[:l.row], slice[end-l.row:])
		copy(slice[end:][:l.row], slice[l.row:])
	}
}

func wrapRows(rows []byte, width, stride int) {
	left, right := &rows[0], &rows[width+1]
	for i := 0; i < len(rows); i += stride {
		*move(left, i), *move(right, i) = *move(right, i-1), *move(left, i+1)
	}
}

// joinBytes is how much of a slice joinPart takes at a time, to keep it in cache.
const joinBytes = 8 << 10

// join fills a grid's ghost slices with the ends of the neighbouring slabs, whose own ghosts must be ready.
func (e *engine) join(grid []byte) {
	e.joining = grid
	e.share((e.slice+joinBytes-1)/joinBytes, e.bound.joinPart)
}

func (e *engine) joinPart(_, part int) {
	e.joinWithin(e.joining, span{part * joinBytes, min((part+1)*joinBytes, e.slice)})
}

// joinWithin is join for some of each slice's bytes.
func (e *engine) joinWithin(grid []byte, bytes span) {
	grid, n := grid[bytes.from:], bytes.length()
	blend := func(dst, src, left, right int, take, keep byte) {
		to, from := &grid[e.at(dst)], &grid[e.at(src)]
		e.kernels.blend(to, from, n, left, right, uint64(take)*everyByte, uint64(keep)*everyByte)
	}
	blend(-1, e.slices-1, 1, 0, 0xfe, 0)
	blend(e.slices, 0, 0, 1, 0x7f, 0)
	if e.wrap {
		last := byte(1) << e.lastSlab
		blend(-1, e.lastSlices-1, 0, e.lastSlab, 1, 0xfe)
		blend(e.lastSlices, 0, e.lastSlab, 0, last, ^last)
	}
}
