package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The kernels of internal/engine/dense that turn lines of the grid into a word for each slab, and back. A line is
// eight words of eight bytes of eight bits, so that takes transposing the bits of each word, and then the bytes.

// bitTransposer returns what exchanges bit i of byte j with bit j of byte i, in each word.
func bitTransposer() func(vector) vector {
	if target == avx512 {
		backwards := shortTable("backwards", func(i int) int { return i ^ 7 })
		diagonal := loadVector(everyWord(0x8040201008040201))
		return func(v vector) vector { return affine(apply(asm.VPSHUFB, backwards, v), diagonal) }
	}
	var masks []vector
	for _, mask := range []uint64{0x00AA00AA00AA00AA, 0x0000CCCC0000CCCC, 0x00000000F0F0F0F0} {
		masks = append(masks, loadVector(everyWord(mask)))
	}
	return func(v vector) vector {
		for k, mask := range masks {
			by := operand.U8(7 << k)
			unlike := gate("&", mask, gate("^", v, apply(asm.VPSRLQ, by, v)))
			v = gate("^", apply(asm.VPSLLQ, by, unlike), gate("^", unlike, v))
		}
		return v
	}
}

// byteTransposer returns what exchanges byte i of word j with byte j of word i, in a line.
func byteTransposer() func(line []vector) []vector {
	if target == avx512 {
		sources := loadVector(table("transposed", widestBytes, func(i int) int { return i%8*8 + i/8 }))
		return func(line []vector) []vector { return []vector{apply(asm.VPERMB, line[0], sources)} }
	}
	// That is three perfect shuffles. Unpacking goes block by block, so the halves of a vector first share those out.
	shared := shuffleWords("shared", func(i int) int { return i&1 | i&2<<1 | i&4>>1 })
	return func(line []vector) []vector {
		for range 3 {
			var shuffled []vector
			for k, half := 0, len(line)/2; k < half; k++ {
				a, b := shared(line[k]), shared(line[half+k])
				shuffled = append(shuffled, apply(asm.VPUNPCKLBW, b, a), apply(asm.VPUNPCKHBW, b, a))
			}
			line = shuffled
		}
		return line
	}
}

// A lineKernel goes down a column of lines.
type lineKernel struct {
	name                     string
	words, next, other, mask reg.Register
	bits                     func(vector) vector
	bytes                    func([]vector) []vector
}

func newLineKernel(stem string) lineKernel {
	name := function(stem, "func(words *uint64, next, other, mask *byte, n, stride int)")
	return lineKernel{
		name, param("words"), param("next"), param("other"), param("mask"), bitTransposer(), byteTransposer(),
	}
}

func (l *lineKernel) eachLine(body func()) string {
	stride := param("stride")
	repeat("line", param("n"), func() {
		body()
		advance(lineVectors(), l.words)
		asm.ADDQ(stride, l.next)
		asm.ADDQ(stride, l.other)
	})
	finish()
	return l.name
}

func differLines() string {
	l := newLineKernel("differ")
	return l.eachLine(func() {
		var line []vector
		for k := range lineVectors() {
			unlike := and(xor(input(vectorAt(l.next, k)), input(vectorAt(l.other, k))), input(vectorAt(l.mask, k)))
			emit(use(unlike, func(v vector) { line = append(line, l.bits(v)) }))
		}
		for k, v := range l.bytes(line) {
			move(v, vectorAt(l.words, k))
		}
	})
}

// changeLines flips some cells of the mask, chosen by their bits in the words and in the two grids.
func changeLines(stem string, changes func(drawn, next, other *wire) *wire) string {
	l := newLineKernel(stem)
	return l.eachLine(func() {
		var line []vector
		for k := range lineVectors() {
			line = append(line, loadVector(vectorAt(l.words, k)))
		}
		for k, v := range l.bytes(line) {
			next, other, mask := input(vectorAt(l.next, k)), input(vectorAt(l.other, k)), input(vectorAt(l.mask, k))
			emit(store(xor(next, and(changes(input(l.bits(v)), next, other), mask)), vectorAt(l.next, k)))
		}
	})
}

func holdLines() string {
	return changeLines("hold", func(moving, next, other *wire) *wire { return andNot(xor(next, other), moving) })
}

func flipLines() string {
	return changeLines("flip", func(flipping, _, _ *wire) *wire { return flipping })
}

func seedWords() string {
	name := function("seed", "func(seeds []uint64, rows []key, stride uint64)")
	seeds, rows, stride := base("seeds"), base("rows"), everyLane(param("stride"))
	upTo("words", length("rows"), target.bytes/8, func(i reg.Register) {
		move(apply(asm.VPADDQ, wordsAt(rows, i), stride), wordsAt(seeds, i))
	})
	finish()
	return name
}
