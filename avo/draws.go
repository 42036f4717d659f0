package main

import (
	"fmt"
	"math/bits"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The kernels of internal/engine/draws, which says what each must do. Every engine that draws has its own copy.

func drawKernels() string {
	if target == neon {
		return "portableDraws" // as its vectors cannot multiply whole words
	}
	return fmt.Sprintf("drawKernels{Compare: %s, Pack: %s, Unpack: %s}", compareDigits(), packWords(), unpackWords())
}

func wordsAt(slice, i reg.Register) operand.Mem { return operand.Mem{Base: slice, Index: i, Scale: 8} }

// multiplier returns what multiplies 64-bit lanes by a constant.
func multiplier(by uint64) func(vector) vector {
	whole := everyWord(by)
	if target == avx512 {
		held := loadVector(whole)
		return func(v vector) vector { return apply(asm.VPMULLQ, held, v) }
	}
	return func(v vector) vector {
		crossed := apply(asm.VPMULUDQ, whole, apply(asm.VPSRLQ, operand.U8(32), v))
		asm.VPADDQ(apply(asm.VPMULUDQ, everyWord(by>>32), v), crossed, crossed)
		return apply(asm.VPADDQ, apply(asm.VPSLLQ, operand.U8(32), crossed), apply(asm.VPMULUDQ, whole, v))
	}
}

// compareDigits takes several vectors through each stage of SplitMix64 together, as one stage must wait for the last.
func compareDigits() string {
	const together, digitBytes = 4, 16
	name := function("compare", "func(less, cells, seeds []uint64, digits []struct{ Stride, Value uint64 })")
	lessWords, cells, seeds := base("less"), base("cells"), base("seeds")
	fold := func(by int) func(vector) vector {
		return func(v vector) vector { return gate("^", v, apply(asm.VPSRLQ, operand.U8(by), v)) }
	}
	stages := []func(vector) vector{fold(30), multiplier(0xBF58476D1CE4E5B9), fold(27), multiplier(0x94D049BB133111EB)}
	upTo("words", length("cells"), together*target.bytes/8, func(i reg.Register) {
		in := func(slice reg.Register, k int) operand.Mem { return wordsAt(slice, i).Offset(k * target.bytes) }
		var less, undecided, drawn, left [together]vector
		for k := range together {
			less[k], undecided[k] = zeroVector(), loadVector(in(cells, k))
		}
		digit := base("digits")
		repeat("digit", length("digits"), func() {
			stride := apply(asm.VPBROADCASTQ, operand.Mem{Base: digit})
			for k := range drawn {
				drawn[k] = apply(asm.VPADDQ, in(seeds, k), stride)
			}
			for _, stage := range stages {
				for k := range drawn {
					drawn[k] = stage(drawn[k])
				}
			}
			// Those that draw a 0 are left undecided if that is the digit. Otherwise they are less, and the rest are.
			for k, v := range drawn {
				shifted := computed(func(...vector) vector { return apply(asm.VPSRLQ, operand.U8(31), v) })
				emit(use(andNot(input(undecided[k]), xor(shifted, input(v))), func(zeros vector) { left[k] = zeros }))
			}
			asm.CMPQ(operand.Mem{Base: digit, Disp: 8}, operand.U8(0))
			asm.JE(operand.LabelRef("compared"))
			for k, zeros := range left {
				logic("|", zeros, less[k], less[k])
				logic("^", undecided[k], zeros, zeros)
			}
			asm.Label("compared")
			for k := range left {
				move(left[k], undecided[k])
			}
			asm.ADDQ(operand.U8(digitBytes), digit)
		})
		for k := range together {
			move(less[k], in(lessWords, k))
			move(undecided[k], in(cells, k))
		}
	})
	finish()
	return name
}

// A sieve moves words between the lanes in which a vector is not 0, and as many of the first lanes.
// It may leave anything in the other lanes.
type sieve struct {
	// lanes has a bit for each of those.
	lanes        reg.GPVirtual
	pack, unpack func(words operand.Op) vector
}

func sieveOf(cells vector) sieve {
	s := sieve{lanes: asm.GP64()}
	if target == avx512 {
		mask := asm.K()
		asm.VPTESTMQ(cells, cells, mask)
		asm.KMOVQ(mask, s.lanes)
		by := func(instruction func(from, mask, to operand.Op)) func(operand.Op) vector {
			return func(words operand.Op) vector {
				v := inRegister(words) // and not a new one, as some processors wait for its old value
				instruction(v, mask, v)
				return v
			}
		}
		s.pack, s.unpack = by(asm.VPCOMPRESSQ_Z), by(asm.VPEXPANDQ_Z)
		return s
	}
	empty := newVector()
	asm.VPCMPEQQ(everyByte(0), cells, empty)
	asm.VMOVMSKPD(empty, s.lanes.As32())
	asm.XORQ(operand.U8(15), s.lanes)
	asm.SHLQ(operand.U8(5), s.lanes) // so that it is also the place of a vector in a table
	permutation := func(name string, source func(lanes uint, lane int) int) func(operand.Op) vector {
		sources := table(name, 16*target.bytes, func(i int) int {
			return (2*source(uint(i/target.bytes), i/8%4) + i/4%2) >> (8 * (i % 4))
		})
		return func(words operand.Op) vector {
			return apply(asm.VPERMD, words, loadVector(indexed(pointTo(sources), s.lanes)))
		}
	}
	s.pack = permutation("packed", func(lanes uint, lane int) int {
		for range lane {
			lanes &= lanes - 1
		}
		return bits.TrailingZeros(lanes) % 4
	})
	s.unpack = permutation("unpacked", func(lanes uint, lane int) int { return bits.OnesCount(lanes % (1 << lane)) })
	return s
}

// eachSieve emits a loop over the parameter cells, and returns the number of its words that are not 0.
// The body has the index of a vector, and that number so far.
func eachSieve(body func(s sieve, words vector, i, kept reg.Register)) reg.Register {
	cells, kept := base("cells"), constant(0)
	upTo("words", length("cells"), target.bytes/8, func(i reg.Register) {
		words := loadVector(wordsAt(cells, i))
		s := sieveOf(words)
		body(s, words, i, kept)
		asm.POPCNTQ(s.lanes, s.lanes)
		asm.ADDQ(s.lanes, kept)
	})
	return kept
}

func packWords() string {
	name := function("pack", "func(packed, cells, seeds []uint64, kept *int)")
	packed, seeds := base("packed"), base("seeds")
	kept := eachSieve(func(s sieve, words vector, i, kept reg.Register) {
		move(s.pack(words), wordsAt(packed, kept))
		move(s.pack(wordsAt(seeds, i)), wordsAt(seeds, kept))
	})
	asm.MOVQ(kept, operand.Mem{Base: param("kept")})
	finish()
	return name
}

func unpackWords() string {
	name := function("unpack", "func(less, cells, packed []uint64)")
	less, packed := base("less"), base("packed")
	eachSieve(func(s sieve, words vector, i, kept reg.Register) {
		found := and(input(s.unpack(wordsAt(packed, kept))), input(words))
		emit(store(or(input(wordsAt(less, i)), found), wordsAt(less, i)))
	})
	finish()
	return name
}
