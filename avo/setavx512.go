package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type avx512BackEnd struct{}

func (avx512BackEnd) everyBlock(from operand.Mem) vector {
	v := newVector()
	asm.VBROADCASTI32X4(from, v)
	return v
}

func (avx512BackEnd) slide(low, high operand.Op, lanes int) vector {
	v := newVector()
	asm.VALIGND(operand.U8(lanes), low, inRegister(high), v)
	return v
}

func (avx512BackEnd) funnel(low, high vector, bits int) vector {
	v := newVector()
	asm.VPSHRDD(operand.U8(bits), high, low, v)
	return v
}

func (avx512BackEnd) topBits(v vector) reg.GPVirtual {
	mask, gathered := asm.K(), asm.GP64()
	asm.VPMOVB2M(v, mask)
	asm.KMOVQ(mask, gathered)
	return gathered
}

func (avx512BackEnd) test(v vector, mask operand.Mem) {
	bytes, gathered := asm.K(), asm.GP64()
	asm.VPTESTMB(mask, v, bytes)
	asm.KMOVQ(bytes, gathered)
	asm.TESTQ(gathered, gathered)
}

func (avx512BackEnd) bitCounter() func(vector) vector {
	return func(v vector) vector {
		counts := newVector()
		asm.VPOPCNTQ(v, counts)
		return counts
	}
}

// countTwo gives each count half of every lane, so that the lanes are added up only once.
func (avx512BackEnd) countTwo(addresses [2]reg.Register, bytes int) [2]reg.GPVirtual {
	var lanes [2]vector
	for i, address := range addresses {
		lanes[i] = newVector()
		asm.VPOPCNTQ(vectorAt(address, 0), lanes[i])
		for k := 1; k < bytes/target.bytes; k++ {
			part := newVector()
			asm.VPOPCNTQ(vectorAt(address, k), part)
			asm.VPADDQ(part, lanes[i], lanes[i])
		}
	}
	asm.VPSLLQ(operand.U8(32), lanes[1], lanes[1])
	both := lanes[0]
	asm.VPADDQ(lanes[1], both, both)
	for _, by := range []int{8, 4, 2} {
		asm.VPADDQ(target.slide(both, both, by), both, both)
	}
	low, high := asm.GP64(), asm.GP64()
	asm.VMOVQ(both.AsX(), high)
	asm.MOVL(high.As32(), low.As32())
	asm.SHRQ(operand.U8(32), high)
	return [2]reg.GPVirtual{low, high}
}
