package main

import (
	"fmt"
	"math/bits"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A tileLoop emits what the kernels of internal/engine/tiled have in common: finding each listed tile
// and its neighbours, and reporting.
type tileLoop struct {
	name         string
	depth, phase int
	job          reg.Register
	// tile is the number of the one in hand, and links the address of its links.
	tile, links reg.GPVirtual
}

// newTileLoop starts a kernel.
func newTileLoop(stem string, depth, phase int) *tileLoop {
	name := function(fmt.Sprint(stem, "From", phase), "func(j *job)")
	return &tileLoop{name: name, depth: depth, phase: phase, job: param("j"), tile: asm.GP64(), links: asm.GP64()}
}

func (l *tileLoop) load(field string) reg.GPVirtual { return copyOf(l.field(field)) }

// each emits the loop, and ends the kernel.
func (l *tileLoop) each(body func()) {
	i := constant(0)
	asm.Label("tile")
	asm.MOVL(operand.Mem{Base: l.load("tiles")}.Idx(i, 4), l.tile.As32())
	asm.IMUL3Q(operand.U8(16*min(l.depth, 2)), l.tile, l.links)
	asm.ADDQ(l.field("links"), l.links)
	body()
	asm.INCQ(i)
	asm.CMPQ(i, l.field("tiles").Offset(8))
	asm.JL(operand.LabelRef("tile"))
	finish()
}

// toOffset turns a tile's number into its offset in an array with so many layers, nil meaning one.
func (l *tileLoop) toOffset(tile reg.Register, layers *operand.Mem) {
	asm.SHLQ(operand.U8(bits.Len(uint(l.depth*sheetBytes-1))), tile)
	if layers != nil {
		asm.IMULQ(*layers, tile)
	}
}

// own returns the address of the tile in the array that a field names.
func (l *tileLoop) own(array string, layers *operand.Mem) reg.Register {
	address := copyOf(l.tile)
	l.toOffset(address, layers)
	asm.ADDQ(l.field(array), address)
	return address
}

// around returns the first sheets of four tiles: this one, or with z = 1 the one beyond it, and their neighbours.
func (l *tileLoop) around(z int, array reg.Register, layers *operand.Mem) sheets {
	s := sheets{phase: l.phase}
	for j := range s.at {
		offset := asm.GP64()
		if j == 0 && z == 0 {
			asm.MOVQ(l.tile, offset)
		} else {
			asm.MOVL(operand.Mem{Base: l.links, Disp: 4 * (4*z + j)}, offset.As32())
		}
		l.toOffset(offset, layers)
		s.at[j] = operand.Mem{Base: array}.Idx(offset, 1)
	}
	return s
}

// eachSheet visits each layer of n of the sheets that the tile reads, starting with the given one.
// In 3D there are six: the tile's own, and the nearest two of the tile beyond.
func (l *tileLoop) eachSheet(array string, first, n int, layers *operand.Mem, body func(sheets)) {
	if l.depth > 1 && l.phase == 1 {
		first -= 2
	}
	for part := 0; n > 0; part++ {
		z, start := 0, (first+l.depth)%l.depth
		if first < 0 || first >= l.depth {
			z = 1
		}
		length := min(n, l.depth-start)
		around, count, base := l.around(z, nil, layers), constant(length), constant(start*sheetBytes)
		if layers != nil {
			asm.IMULQ(*layers, count)
			asm.IMULQ(*layers, base)
		}
		asm.ADDQ(l.field(array), base)
		for j := range around.at {
			around.at[j].Base = base
		}
		repeat(fmt.Sprint("read", part), count, func() {
			body(around)
			advance(sheetVectors(), base)
		})
		first, n = first+length, n-length
	}
}
