package dense

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// The portable kernels that are not circuits, and what all of them reach memory with.

// move addresses memory as the assembly does, with no bounds check.
func move(p *byte, offset int) *byte { return (*byte)(unsafe.Add(unsafe.Pointer(p), offset)) }

func word(p *byte, offset int) []byte { return (*[8]byte)(unsafe.Pointer(move(p, offset)))[:] }

func load(p *byte, offset int) uint64     { return binary.LittleEndian.Uint64(word(p, offset)) }
func store(p *byte, offset int, w uint64) { binary.LittleEndian.PutUint64(word(p, offset), w) }

func countPortable(c *counters, is, was *byte, n int) {
	var population, stayed int
	for i := 0; i < n; i += 8 {
		cells := load(is, i)
		population += bits.OnesCount64(cells)
		stayed += bits.OnesCount64(cells & load(was, i))
	}
	c.population.totals[0] += uint64(population)
	c.stayed.totals[0] += uint64(stayed)
}

func blendPortable(dst, src *byte, n, left, right int, take, keep uint64) {
	for i := 0; i < n; i += 8 {
		store(dst, i, load(dst, i)&keep|load(src, i)<<(left&63)>>(right&63)&take)
	}
}

func drawPortable(rows *uint64, grid *byte, n, stride, slab int) {
	// Each byte keeps its own bit of a copy of the eight, and adding 127 carries that to its top.
	const ownBit = 0x8040201008040201
	for y, row := range unsafe.Slice(rows, n) {
		for i := y * stride; row != 0; row, i = row>>8, i+8 {
			spread := (row&0xff*everyByte&ownBit + 127*everyByte) >> 7 & everyByte
			store(grid, i, load(grid, i)|spread<<(slab&7))
		}
	}
}

// transposeBits exchanges bit i of byte j with bit j of byte i.
func transposeBits(w uint64) uint64 {
	swap := func(by int, mask uint64) {
		unlike := (w ^ w>>by) & mask
		w ^= unlike ^ unlike<<by
	}
	swap(7, 0x00AA00AA00AA00AA)
	swap(14, 0x0000CCCC0000CCCC)
	swap(28, 0x00000000F0F0F0F0)
	return w
}

// transposeBytes exchanges byte i of word j with byte j of word i.
func transposeBytes(line *[slabs]uint64) {
	swap := func(apart int, mask uint64) {
		for i := 0; i < slabs; i = (i + apart + 1) &^ apart {
			unlike := (line[i]>>(8*apart) ^ line[i|apart]) & mask
			line[i], line[i|apart] = line[i]^unlike<<(8*apart), line[i|apart]^unlike
		}
	}
	swap(1, 0x00FF00FF00FF00FF)
	swap(2, 0x0000FFFF0000FFFF)
	swap(4, 0x00000000FFFFFFFF)
}

func linesAt(words *uint64, n int) [][slabs]uint64 {
	return unsafe.Slice((*[slabs]uint64)(unsafe.Pointer(words)), n)
}

func differPortable(words *uint64, next, other, mask *byte, n, stride int) {
	lines := linesAt(words, n)
	for y := range lines {
		for i := range slabs {
			at := y*stride + 8*i
			lines[y][i] = transposeBits((load(next, at) ^ load(other, at)) & load(mask, 8*i))
		}
		transposeBytes(&lines[y])
	}
}

func holdPortable(words *uint64, next, other, mask *byte, n, stride int) {
	for y, line := range linesAt(words, n) {
		transposeBytes(&line)
		for i, moving := range &line {
			at, held := y*stride+8*i, load(mask, 8*i)&^transposeBits(moving)
			store(next, at, load(next, at)&^held|load(other, at)&held)
		}
	}
}

func flipPortable(words *uint64, next, _, mask *byte, n, stride int) {
	for y, line := range linesAt(words, n) {
		transposeBytes(&line)
		for i, flipping := range &line {
			at := y*stride + 8*i
			store(next, at, load(next, at)^load(mask, 8*i)&transposeBits(flipping))
		}
	}
}

func seedPortable(seeds []uint64, rows []key, stride uint64) {
	for i, row := range rows {
		seeds[i] = uint64(row) + stride
	}
}
