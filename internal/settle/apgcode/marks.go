package apgcode

import (
	"math/bits"
	"slices"

	"lifelab/life"
)

// A mark is some bits of one digit of a code. From the top it holds the layer, plane, strip, column
// and those bits, so that marks sort in the order that they are spelt.
type mark uint64

const sideBits = 18

func newMark(layer int, plane, strip, column int64, digit uint8) mark {
	return mark((((int64(layer)<<sideBits|plane)<<sideBits|strip)<<sideBits|column)<<stripHeight) | mark(digit)
}

// field returns the column for 0, and so on up to the layer for 3.
func (m mark) field(i int) int { return int(m >> (stripHeight + i*sideBits) % MaxSide) }

// A figure is one phase, ready to be read in any orientation.
type figure struct {
	cells  []Cell
	box    life.Box
	layers int
	// grid holds the state of every position in the box, if the cells are dense enough that
	// reading it is quicker than sorting them.
	grid []uint8
}

func newFigure(cells []Cell, box life.Box) figure {
	const sparsest = 32
	f, size := figure{cells: cells, box: box}, box.Size()
	for _, c := range cells {
		f.layers = max(f.layers, bits.Len8(c.State))
	}
	if size.Volume()*int64(f.layers) <= sparsest*int64(len(cells)) {
		f.grid = make([]uint8, size.Volume())
		for _, c := range cells {
			p := c.Sub(box.Min)
			f.grid[p.X+size.W*(p.Y+size.H*p.Z)] = c.State
		}
	}
	return f
}

// marks returns the sorted marks of the turned figure, in the buffer's memory.
func (f *figure) marks(buffer []mark, turn symmetry) []mark {
	marks := buffer[:0]
	if f.grid != nil {
		return f.readGrid(marks, turn)
	}
	for _, c := range f.cells {
		p := turn.within(f.box, c.Point)
		for layer := range f.layers {
			if c.State>>layer&1 != 0 {
				marks = append(marks, newMark(layer, p.Z, p.Y/stripHeight, p.X, 1<<(p.Y%stripHeight)))
			}
		}
	}
	slices.Sort(marks)
	return marks
}

func (f *figure) readGrid(marks []mark, turn symmetry) []mark {
	size := f.box.Size()
	var origin int64
	var sides, steps [3]int64
	for axis, source := range turn {
		sides[axis] = size.Sides()[source%3]
		steps[axis] = [3]int64{1, size.W, size.W * size.H}[source%3]
		if source >= 3 {
			origin, steps[axis] = origin+(sides[axis]-1)*steps[axis], -steps[axis]
		}
	}
	for layer := range f.layers {
		for z := range sides[2] {
			for top := int64(0); top < sides[1]; top += stripHeight {
				height := min(stripHeight, sides[1]-top)
				bottom := origin + (top+height-1)*steps[1] + z*steps[2]
				// Each digit is written, and kept only if it is not 0: no processor could predict which.
				n := len(marks)
				marks = slices.Grow(marks, int(sides[0]))[:n+int(sides[0])]
				for x := range sides[0] {
					var digit uint8
					for row := range height {
						digit = digit<<1 | f.grid[bottom+x*steps[0]-row*steps[1]]>>(layer&7)&1
					}
					marks[n] = newMark(layer, z, top/stripHeight, x, digit)
					n += int(digit+1<<stripHeight-1) >> stripHeight
				}
				marks = marks[:n]
			}
		}
	}
	return marks
}
