package main

import (
	"fmt"
	"math/bits"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Counting for internal/engine/dense, which has two counters: of the cells that are occupied, and of those
// among them that already were.

// A counter is a vector of 64-bit totals, and then so many bit planes.
const counterPlanes = 4

func totalsOf(c reg.Register, counter int) operand.Mem {
	return operand.Mem{Base: c, Disp: counter * (1 + counterPlanes) * widestBytes}
}

// storeCells stores cells that have been decided, given those that were there before.
func (s *stream) storeCells(a address, is, was *wire) {
	s.store(a, is)
	if fused() {
		s.count(is, was)
	}
}

func (s *stream) count(is, was *wire) {
	if s.totals == nil {
		s.totals = newTotals()
	}
	s.effects = append(s.effects, s.totals.add(is, was)...)
}

// totals hold those of the counters at the parameter c while a kernel runs.
type totals []vector

func newTotals() totals { return totals{newVector(), newVector()} }

func (t totals) load() {
	for i, total := range t {
		move(totalsOf(param("c"), i), total)
	}
}

func (t totals) store() {
	for i, total := range t {
		move(total, totalsOf(param("c"), i))
	}
}

func (t totals) add(is, was *wire) (effects []*wire) {
	for i, cells := range []*wire{is, and(is, was)} {
		effects = append(effects, use(cells, func(v vector) { asm.VPADDQ(target.bitCounter()(v), t[i], t[i]) }))
	}
	return effects
}

const counting = "c *counters, is, was *byte, n int"

// countStream is for the cells that a fused kernel cannot count, as chance has yet to change them.
func countStream() string {
	s := &stream{name: "count", parameters: counting}
	s.count(s.load(at("is")), s.load(at("was")))
	s.assembly()
	return s.name + target.name
}

// countCells is for the sets that are not fused.
func countCells() string {
	name := function("count", "func("+counting+")")
	countBits, c, is, was, left := target.bitCounter(), param("c"), param("is"), param("was"), param("n")
	for _, planes := range []int{counterPlanes, 2, 0} {
		vectors := 1 << planes
		loop, test := fmt.Sprint("by", vectors), fmt.Sprint("test", vectors)
		asm.JMP(operand.LabelRef(test))
		asm.Label(loop)
		countBlock(countBits, totalsOf(c, 0), vectors, func(k int) *wire { return input(vectorAt(is, k)) })
		countBlock(countBits, totalsOf(c, 1), vectors, func(k int) *wire {
			return and(input(vectorAt(is, k)), input(vectorAt(was, k)))
		})
		advance(vectors, is, was)
		asm.SUBQ(operand.U32(vectors*target.bytes), left)
		asm.Label(test)
		asm.CMPQ(left, operand.U32(vectors*target.bytes))
		asm.JGE(operand.LabelRef(loop))
	}
	finish()
	return name
}

// countBlock adds a power of two of vectors to a counter. After Harley and Seal, it adds them
// into the counter's bit planes, and counts the bits of only the plane that they carry out.
func countBlock(countBits func(vector) vector, totals operand.Mem, vectors int, cells func(k int) *wire) {
	planes := bits.Len(uint(vectors)) - 1
	plane := func(k int) operand.Mem { return totals.Offset((1 + k) * widestBytes) }
	var sum adder
	for k := range planes {
		sum.add(k, input(plane(k)))
	}
	for k := range vectors {
		sum.add(0, cells(k))
	}
	running, carry := sum.total(planes)
	effects := []*wire{use(carry, func(v vector) {
		counts := countBits(v)
		if planes > 0 {
			asm.VPSLLQ(operand.U8(planes), counts, counts)
		}
		asm.VPADDQ(totals, counts, counts)
		move(counts, totals)
	})}
	for k, bit := range running {
		effects = append(effects, store(bit, plane(k)))
	}
	emit(effects...)
}
