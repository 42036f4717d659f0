package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The kernels of internal/engine/dense that move bits into, out of and between slabs.
// They are more than gates, so their Go twins are not generated.

// rowCells is the length of a row that is read or drawn: so many bits of a word, and bytes of the grid.
const rowCells = 64

func blendSlabs() string {
	name := function("blend", "func(dst, src *byte, n, left, right int, take, keep uint64)")
	dst, src, n := param("dst"), param("src"), param("n")
	left, right := everyLane(param("left")), everyLane(param("right"))
	take, keep := everyLane(param("take")), everyLane(param("keep"))
	asm.Label("loop")
	to, moved := vectorAt(dst, -1).Idx(n, 1), loadVector(vectorAt(src, -1).Idx(n, 1))
	asm.VPSLLVQ(left, moved, moved)
	asm.VPSRLVQ(right, moved, moved)
	emit(store(or(and(input(moved), input(take)), and(input(to), input(keep))), to))
	asm.SUBQ(operand.U8(target.bytes), n)
	asm.JG(operand.LabelRef("loop"))
	finish()
	return name
}

const rowSignature = "func(rows *uint64, grid *byte, n, stride, slab int)"

// eachRow emits the rest of a kernel that visits n rows, each a word at rows and its bytes at grid.
func eachRow(body func(word operand.Mem, grid reg.Register)) {
	rows, grid, stride := param("rows"), param("grid"), param("stride")
	repeat("row", param("n"), func() {
		body(operand.Mem{Base: rows}, grid)
		asm.ADDQ(operand.U8(8), rows)
		asm.ADDQ(stride, grid)
	})
	finish()
}

// readSlab shifts the slab's bit to the top of each byte, and gathers those. It serves bytewise too.
func readSlab() string {
	name := function("read", rowSignature)
	slab := param("slab")
	asm.XORQ(operand.U8(7), slab)
	toTop := everyLane(slab)
	eachRow(func(word operand.Mem, grid reg.Register) {
		asm.MOVQ(gatherTopBits(rowCells/target.bytes, func(k int) vector {
			v := loadVector(vectorAt(grid, k))
			asm.VPSLLVQ(toTop, v, v)
			return v
		}), word)
	})
	return name
}

// bitSpreader returns what gives byte i of a line bit i of a word, for each of the line's vectors.
// Each byte takes a copy of the byte of the word that its own bit is in, and keeps that bit.
func bitSpreader() func(word operand.Mem, take func(k int, bits vector)) {
	ownByte := table("ownByte", rowCells, func(i int) int { return i / 8 })
	ownBit, one := loadVector(everyWord(0x8040201008040201)), loadVector(everyByte(1))
	return func(word operand.Mem, take func(int, vector)) {
		copies := apply(asm.VPBROADCASTQ, word)
		for k := range lineVectors() {
			own := gate("&", ownBit, apply(asm.VPSHUFB, ownByte.Offset(k*target.bytes), copies))
			take(k, apply(asm.VPMINUB, one, own))
		}
	}
}

func drawSlab() string {
	name := function("draw", rowSignature)
	spread, slab := bitSpreader(), everyLane(param("slab"))
	eachRow(func(word operand.Mem, grid reg.Register) {
		spread(word, func(k int, bits vector) {
			move(gate("|", vectorAt(grid, k), apply(asm.VPSLLVQ, slab, bits)), vectorAt(grid, k))
		})
	})
	return name
}
