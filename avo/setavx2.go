package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type avx2BackEnd struct{}

func (avx2BackEnd) everyBlock(from operand.Mem) vector {
	v := newVector()
	asm.VBROADCASTI128(from, v)
	return v
}

// slide goes by way of the vector that is halfway, as bytes move only within blocks of 16.
func (avx2BackEnd) slide(low, high operand.Op, lanes int) vector {
	v := newVector()
	if lanes < 4 {
		own := inRegister(low)
		asm.VPERM2I128(operand.U8(0x21), high, own, v)
		asm.VPALIGNR(operand.U8(4*lanes), own, v, v)
	} else {
		own := inRegister(high)
		asm.VPERM2I128(operand.U8(0x03), low, own, v)
		asm.VPALIGNR(operand.U8(4*(lanes-4)), v, own, v)
	}
	return v
}

func (avx2BackEnd) funnel(low, high vector, bits int) vector {
	v, edge := newVector(), newVector()
	asm.VPSRLD(operand.U8(bits), low, v)
	asm.VPSLLD(operand.U8(32-bits), high, edge)
	asm.VPOR(edge, v, v)
	return v
}

func (avx2BackEnd) topBits(v vector) reg.GPVirtual {
	gathered := asm.GP64()
	asm.VPMOVMSKB(v, gathered.As32())
	return gathered
}

func (avx2BackEnd) test(v vector, mask operand.Mem) { asm.VPTEST(mask, v) }

// bitCounter looks up each nibble, and keeps two vector registers.
func (avx2BackEnd) bitCounter() func(vector) vector {
	counts := loadVector(table("nibbleCounts", target.bytes, func(i int) int { return bits.OnesCount(uint(i % 16)) }))
	lowNibbles := loadVector(everyByte(0x0f))
	return func(v vector) vector {
		sum, high := newVector(), newVector()
		asm.VPSRLW(operand.U8(4), v, high)
		asm.VPAND(lowNibbles, v, sum)
		asm.VPAND(lowNibbles, high, high)
		asm.VPSHUFB(sum, counts, sum)
		asm.VPSHUFB(high, counts, high)
		asm.VPADDB(sum, high, sum)
		asm.VPSADBW(everyByte(0), sum, sum)
		return sum
	}
}

// countTwo uses the integer units, which are idle, and count faster than the vector units would.
func (avx2BackEnd) countTwo(addresses [2]reg.Register, bytes int) (sums [2]reg.GPVirtual) {
	for i, address := range addresses {
		sums[i] = asm.GP64()
		asm.POPCNTQ(operand.Mem{Base: address}, sums[i])
		for offset := 8; offset < bytes; offset += 8 {
			part := asm.GP64()
			asm.POPCNTQ(operand.Mem{Base: address, Disp: offset}, part)
			asm.ADDQ(part, sums[i])
		}
	}
	return sums
}
