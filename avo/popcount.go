package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var nibbles = operand.NewDataAddr(operand.NewStaticSymbol("nibbles"), 0)

// declareNibbles adds the data that a popcounter needs. Call it once for an output.
func declareNibbles() {
	asm.StaticGlobal(nibbles.Symbol.Name)
	asm.DataAttributes(attr.RODATA | attr.NOPTR)
	var counts [2]uint64
	for nibble := range uint(16) {
		counts[nibble/8] |= uint64(bits.OnesCount(nibble)) << (nibble % 8 * 8)
	}
	const low = 0x0f0f0f0f0f0f0f0f
	for _, word := range []uint64{counts[0], counts[1], counts[0], counts[1], low, low, low, low, 0, 0, 0, 0} {
		asm.AppendDatum(operand.U64(word))
	}
}

// A popcounter counts bits by looking up each nibble. It takes two vector registers.
type popcounter struct{ counts, lowNibbles reg.VecVirtual }

func newPopcounter() popcounter {
	p := popcounter{asm.YMM(), asm.YMM()}
	asm.VMOVDQU(nibbles, p.counts)
	asm.VMOVDQU(nibbles.Offset(vectorBytes), p.lowNibbles)
	return p
}

// accumulate adds the bits of v, each worth 2^weight, to four 64-bit totals.
func (p popcounter) accumulate(v reg.VecVirtual, weight int, totals operand.Op) {
	sum, high := asm.YMM(), asm.YMM()
	asm.VPSRLW(operand.U8(4), v, high)
	asm.VPAND(p.lowNibbles, v, sum)
	asm.VPAND(p.lowNibbles, high, high)
	asm.VPSHUFB(sum, p.counts, sum)
	asm.VPSHUFB(high, p.counts, high)
	asm.VPADDB(sum, high, sum)
	asm.VPSADBW(nibbles.Offset(2*vectorBytes), sum, sum)
	if weight > 0 {
		asm.VPSLLQ(operand.U8(weight), sum, sum)
	}
	asm.VPADDQ(totals, sum, sum)
	asm.VMOVDQU(sum, totals)
}
