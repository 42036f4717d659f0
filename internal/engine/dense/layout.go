package dense

import (
	"lifelab/internal/engine/simd"
	"lifelab/life"
)

const (
	// slabs is the number of parts that the world is folded into, one for each bit of a byte.
	slabs = 8
	// everyByte, times a byte, repeats it across a word.
	everyByte = 0x0101010101010101
	// Shafts are cut at multiples of so many rows. If a row's bytes are a multiple of it too, that is between lines.
	shaftRows = 8
	// shaftsEach is for each thread, so that the quick ones can help the slow.
	shaftsEach = 4
)

// A span is the numbers from one up to, but not including, another.
type span struct{ from, to int }

func (s span) length() int { return s.to - s.from }

// A layout says where a world's cells lie in a grid of bytes. The package's doc comment draws it.
type layout struct {
	box  life.Box
	wrap bool
	// foldsY says that the slices run along y and any rows along z, and not the other way about.
	foldsY bool
	// The world has width cells in a row and rows in a slice. Its slabs have so many slices each,
	// but for lastSlab, which has lastSlices.
	width, rows, slices  int
	lastSlab, lastSlices int
	// row and slice are the bytes from one to the next. In 2D, row is 0.
	row, slice int
	// start is where slice 0 lies in a grid of so many bytes.
	start, bytes int
	// shafts is the number of those that threads take, or 0 if they take slices.
	shafts int
}

func newLayout(setup life.Setup, kernels *kernelSet, threads int) layout {
	world, size := setup.Space, setup.Space.Size()
	l := layout{box: world.Box(), wrap: world.Wraps(0), foldsY: size.H > size.D, width: int(size.W)}
	length := int(max(size.H, size.D))
	l.rows = int(max(min(size.H, size.D), 1))
	l.slices = (length + slabs - 1) / slabs
	l.lastSlab = (length - 1) / l.slices
	l.lastSlices = length - l.lastSlab*l.slices
	row := l.width + 2
	if !setup.Chance.None() {
		row = roundUp(l.width, lineBytes) + 2 // as chance changes whole lines
	}
	if most := l.rows / shaftRows; threads > 1 && most >= max(min(threads, l.slices/2), 2) {
		l.shafts, row = min(most, shaftsEach*threads), roundUp(row, shaftRows)
	}
	l.slice = roundUp(row, kernels.vectorBytes)
	if size.Dimensions() == 3 {
		l.row = row
		l.slice = roundUp(l.row*(l.rows+2), kernels.vectorBytes)
	}
	// Beyond the ghost slices is room for kernels and whole blocks of cells to overshoot.
	l.start = roundUp(l.slice+l.row+2*life.BlockSide, lineBytes)
	l.bytes = roundUp(2*l.start+l.slices*l.slice, lineBytes)
	return l
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// at is where a slice starts. The ghost slices are -1 and l.slices.
func (l *layout) at(slice int) int { return l.start + slice*l.slice }

// rowStart is where a row's first cell lies within a slice.
func (l *layout) rowStart(row int) int { return (row+1)*l.row + 1 }

// rowsIn returns the rows of cells that lie in some of a slice's bytes.
func (l *layout) rowsIn(bytes span) span {
	if l.row == 0 {
		return span{0, 1}
	}
	return span{max(bytes.from/l.row-1, 0), min(bytes.to/l.row-1, l.rows)}
}

// distance is the number of bytes that a move within a slab spans.
func (l *layout) distance(move life.Point) int {
	along, across := move.Z, move.Y
	if l.foldsY {
		along, across = across, along
	}
	return int(along)*l.slice + int(across)*l.row + int(move.X)
}

// slabsIn has a bit for each slab that reaches the slice.
func (l *layout) slabsIn(slice int) byte {
	if slice < l.lastSlices {
		return 2<<l.lastSlab - 1
	}
	return 1<<l.lastSlab - 1
}

// locate returns the byte and the bit of a cell, and how many cells from it downwards share
// that bit. Its x may lie up to a block outside the world.
func (l *layout) locate(p life.Point) (offset, slab, downwards int) {
	p = p.Sub(l.box.Min)
	along, across := int(p.Z), int(p.Y)
	if l.foldsY {
		along, across = across, along
	}
	slab, slice := along/l.slices, along%l.slices
	downwards = l.rows - across
	if l.foldsY {
		downwards = l.slices - slice
	}
	return l.at(slice) + l.rowStart(across) + int(p.X), slab, downwards
}

// newMask marks the cells, and not the ghosts or padding, in n bytes of slices like this one.
func (l *layout) newMask(slice, n int) []byte {
	mask := simd.Aligned(n)
	first := mask[l.rowStart(0):][:l.width]
	first[0] = l.slabsIn(slice)
	repeat(first, 1)
	for row := 1; row < l.rows; row++ {
		copy(mask[l.rowStart(row):], first)
	}
	repeat(mask, l.slice)
	return mask
}

// repeat fills b with copies of its first n bytes.
func repeat(b []byte, n int) {
	for ; n < len(b); n *= 2 {
		copy(b[n:], b[:n])
	}
}
