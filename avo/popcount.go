package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// nibbleTable declares the data that a popcounter needs. Call it once for an output.
func nibbleTable() operand.Mem {
	table := asm.StaticGlobal("nibbles")
	asm.DataAttributes(attr.RODATA | attr.NOPTR)
	var counts [2]uint64
	for nibble := range uint(16) {
		counts[nibble/8] |= uint64(bits.OnesCount(nibble)) << (nibble % 8 * 8)
	}
	const low = 0x0f0f0f0f0f0f0f0f
	for _, word := range []uint64{counts[0], counts[1], counts[0], counts[1], low, low, low, low, 0, 0, 0, 0} {
		asm.AppendDatum(operand.U64(word))
	}
	return table
}

// A popcounter counts bits by looking up each nibble. It takes one vector register.
type popcounter struct {
	counts           reg.VecVirtual
	lowNibbles, zero operand.Mem
}

func newPopcounter(table operand.Mem) popcounter {
	p := popcounter{asm.YMM(), table.Offset(vectorBytes), table.Offset(2 * vectorBytes)}
	asm.VMOVDQU(table, p.counts)
	return p
}

// bytes returns the number of bits set in each byte of v.
func (p popcounter) bytes(v reg.VecVirtual) reg.VecVirtual {
	low, high := asm.YMM(), asm.YMM()
	asm.VPSRLW(operand.U8(4), v, high)
	asm.VPAND(p.lowNibbles, v, low)
	asm.VPAND(p.lowNibbles, high, high)
	asm.VPSHUFB(low, p.counts, low)
	asm.VPSHUFB(high, p.counts, high)
	asm.VPADDB(low, high, low)
	return low
}

// accumulate adds counts, which it overwrites, to the four 64-bit totals.
func (p popcounter) accumulate(counts, totals reg.VecVirtual) {
	asm.VPSADBW(p.zero, counts, counts)
	asm.VPADDQ(counts, totals, totals)
}

// sumLanes returns the sum of four 64-bit totals.
func sumLanes(totals reg.VecVirtual) reg.Register {
	half, quarter, sum := asm.XMM(), asm.XMM(), asm.GP64()
	asm.VEXTRACTI128(operand.U8(1), totals, half)
	asm.VPADDQ(totals.AsX(), half, half)
	asm.VPSRLDQ(operand.U8(8), half, quarter)
	asm.VPADDQ(quarter, half, half)
	asm.VMOVQ(half, sum)
	return sum
}
