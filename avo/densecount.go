package main

import (
	"fmt"
	"math/bits"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A counter of dense is so many bit planes, each a vector, and then a vector of totals.
const counterPlanes = 4

// A cellPair is where a vector of cells is, and where it was a generation ago.
type cellPair struct{ is, was operand.Op }

// countBlock adds a power of two of vectors to the two counters at c. After Harley and Seal, it
// adds them into the counters' bit planes, and looks up the bits of only the plane that they carry out.
func countBlock(p popcounter, c reg.Register, block []cellPair) {
	planes := bits.Len(uint(len(block))) - 1
	for i := range 2 {
		vector := func(k int) operand.Mem {
			return operand.Mem{Base: c, Disp: (i*(counterPlanes+1) + k) * vectorBytes}
		}
		var sum adder
		for k := range planes {
			sum.add(k, input(vector(k)))
		}
		for _, cells := range block {
			if i == 0 {
				sum.add(0, input(cells.is))
			} else {
				sum.add(0, and(input(cells.is), input(cells.was)))
			}
		}
		running, carry := sum.total(planes)
		effects := []*wire{newWire(wire{a: carry, effect: func(r reg.VecVirtual) { p.accumulate(r, planes, vector(counterPlanes)) }})}
		for k, plane := range running {
			effects = append(effects, store(plane, vector(k)))
		}
		emitAVX2(effects...)
	}
}

func countAVX2() {
	function("countAVX2", "func(c *counters, is, was *byte, n int)")
	p, c, is, was, left := newPopcounter(), param("c"), param("is"), param("was"), param("n")
	for _, vectors := range []int{1 << counterPlanes, 4, 1} {
		loop, test, bytes := fmt.Sprint("by", vectors), fmt.Sprint("test", vectors), operand.U32(vectors*vectorBytes)
		var block []cellPair
		for k := range vectors {
			block = append(block, cellPair{operand.Mem{Base: is, Disp: k * vectorBytes}, operand.Mem{Base: was, Disp: k * vectorBytes}})
		}
		asm.JMP(operand.LabelRef(test))
		asm.Label(loop)
		countBlock(p, c, block)
		asm.ADDQ(bytes, is)
		asm.ADDQ(bytes, was)
		asm.SUBQ(bytes, left)
		asm.Label(test)
		asm.CMPQ(left, bytes)
		asm.JGE(operand.LabelRef(loop))
	}
	finish()
}
