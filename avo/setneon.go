package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// neonBackEnd picks, of the x86 instructions for 16 bytes, those that package arm64 respells most cheaply.
type neonBackEnd struct{}

func (neonBackEnd) everyBlock(from operand.Mem) vector { return loadVector(from) }

func (neonBackEnd) slide(low, high operand.Op, lanes int) vector {
	v := newVector()
	asm.VPALIGNR(operand.U8(4*lanes), low, inRegister(high), v)
	return v
}

func (neonBackEnd) funnel(low, high vector, bits int) vector {
	return avx512BackEnd{}.funnel(low, high, bits)
}

func (neonBackEnd) topBits(v vector) reg.GPVirtual { return avx2BackEnd{}.topBits(v) }

func (neonBackEnd) test(v vector, mask operand.Mem) {
	common, word := newVector(), asm.GP64()
	logic("&", mask, v, common)
	logic("|", target.slide(common, common, 2), common, common)
	asm.VMOVQ(common, word)
	asm.TESTQ(word, word)
}

func (neonBackEnd) bitCounter() func(vector) vector { return avx512BackEnd{}.bitCounter() }

// countTwo keeps a count for each byte for as long as it can.
func (neonBackEnd) countTwo(addresses [2]reg.Register, bytes int) (sums [2]reg.GPVirtual) {
	for i, address := range addresses {
		counts := newVector()
		asm.VPOPCNTB(vectorAt(address, 0), counts)
		for k := 1; k < bytes/target.bytes; k++ {
			part := newVector()
			asm.VPOPCNTB(vectorAt(address, k), part)
			asm.VPADDB(part, counts, counts)
		}
		asm.VPSADBW(zeroVector(), counts, counts)
		asm.VPADDQ(target.slide(counts, counts, 2), counts, counts)
		sums[i] = asm.GP64()
		asm.VMOVQ(counts, sums[i])
	}
	return sums
}
