package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The two kernels of internal/dense that are more than gates. Their Go twins are written by hand.

func countAVX2() {
	table := nibbleTable()
	function("countAVX2", "func(is, was *byte, n int) (population, stayed int)")
	p := newPopcounter(table)
	asm.Store(countBits(p, "population", "is"), asm.ReturnIndex(0))
	asm.Store(countBits(p, "stayed", "is", "was"), asm.ReturnIndex(1))
	finish()
}

// countBits counts the bits that are set at all the pointer parameters. After Harley and Seal,
// it adds a block of vectors into running bit planes and looks up only the one that they carry out.
func countBits(p popcounter, label string, parameters ...string) reg.Register {
	const planes, block = 4, 1 << 4
	var pointers []reg.Register
	for _, name := range parameters {
		pointers = append(pointers, param(name))
	}
	vector := func(k int) *wire {
		w := input(operand.Mem{Base: pointers[0], Disp: k * vectorBytes})
		for _, other := range pointers[1:] {
			w = and(w, input(operand.Mem{Base: other, Disp: k * vectorBytes}))
		}
		return w
	}
	left, totals, counts := param("n"), zeroVector(), zeroVector()
	loop := func(name string, vectors int, body func()) {
		asm.Label(name)
		body()
		for _, pointer := range pointers {
			asm.ADDQ(operand.U32(vectors*vectorBytes), pointer)
		}
		asm.SUBQ(operand.U32(vectors*vectorBytes), left)
		asm.CMPQ(left, operand.U32(vectors*vectorBytes))
		asm.JGE(operand.LabelRef(name))
	}

	asm.CMPQ(left, operand.U32(block*vectorBytes))
	asm.JL(operand.LabelRef(label + "Rest"))
	var running [planes]reg.VecVirtual
	for k := range running {
		running[k] = zeroVector()
	}
	loop(label+"Blocks", block, func() {
		var sum adder
		for k, plane := range running {
			sum.add(k, input(plane))
		}
		for k := range block {
			sum.add(0, vector(k))
		}
		next, carry := sum.total(planes)
		effects := []*wire{newWire(wire{a: carry, effect: func(r reg.VecVirtual) { p.accumulate(p.bytes(r), totals) }})}
		for k, plane := range running {
			effects = append(effects, store(next[k], plane))
		}
		emitAVX2(effects...)
	})
	asm.VPSLLQ(operand.U8(planes), totals, totals)
	// A byte's count reaches 8×15 here, and as much again from the vectors left over.
	for k := planes - 1; k >= 0; k-- {
		asm.VPADDB(counts, counts, counts)
		asm.VPADDB(p.bytes(running[k]), counts, counts)
	}

	asm.Label(label + "Rest")
	asm.TESTQ(left, left)
	asm.JZ(operand.LabelRef(label + "Done"))
	loop(label+"Vectors", 1, func() {
		emitAVX2(newWire(wire{a: vector(0), effect: func(r reg.VecVirtual) { asm.VPADDB(p.bytes(r), counts, counts) }}))
	})
	asm.Label(label + "Done")
	p.accumulate(counts, totals)
	return sumLanes(totals)
}

func blendAVX2() {
	function("blendAVX2", "func(dst, src *byte, n, left, right int, take, keep uint64)")
	dst, src, n := param("dst"), param("src"), param("n")
	broadcast := func(name string) reg.VecVirtual {
		v := asm.YMM()
		asm.VMOVQ(param(name), v.AsX())
		asm.VPBROADCASTQ(v.AsX(), v)
		return v
	}
	left, right, take, keep := broadcast("left"), broadcast("right"), broadcast("take"), broadcast("keep")
	asm.Label("loop")
	to := operand.Mem{Base: dst, Index: n, Scale: 1, Disp: -vectorBytes}
	moved := asm.YMM()
	asm.VMOVDQU(operand.Mem{Base: src, Index: n, Scale: 1, Disp: -vectorBytes}, moved)
	asm.VPSLLVQ(left, moved, moved)
	asm.VPSRLVQ(right, moved, moved)
	emitAVX2(store(or(and(input(moved), input(take)), and(input(to), input(keep))), to))
	asm.SUBQ(operand.U8(vectorBytes), n)
	asm.JG(operand.LabelRef("loop"))
	finish()
}
