package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The kernels of internal/engine/hashlife. Its kernel.go says what they must do.

func init() {
	register(output{
		stem: "internal/engine/hashlife/kernels",
		sets: []*instructionSet{avx2, neon},
		assembly: func() string {
			code := "kernelSet{\n"
			for _, c := range planeClasses {
				code += fmt.Sprintf("%q: %s,\n", c.name, leap(c))
			}
			return code + "}"
		},
		portable: func() string {
			var code, list string
			for _, c := range flatClasses {
				code += windowPortable(c)
				list += fmt.Sprintf("%q: %[1]sPortable,\n", c.name)
			}
			return fmt.Sprintf("%svar portableKernels = map[string]windowKernel{\n%s}\n", code, list)
		},
	})
}

// A window is 32×32 cells in four lines of eight 32-bit lanes, row 4i+j being lane i of line j.
type window struct{ at reg.Register }

const windowLines = 4

func (w window) part(line, strip int) operand.Mem { return vectorAt(w.at, line*strips()+strip) }

func leap(c ruleClass) string {
	name := function(c.name, "func(centre, nw, ne, sw, se *[4]uint64, steps int, rule *tree)")
	tree := c.newTree()
	if !c.conway() {
		tree.start(param("rule"), min(c.highest+1, 6))
	}
	now := window{alignedLocal(2 * windowLines * strips())}
	next := window{pointTo(now.part(windowLines, 0))}
	now.fill()
	repeat("generation", param("steps"), func() {
		for strip := range strips() {
			makeRow := func(i int) row { return now.row(i-1, strip) }
			emit(c.flatOutputs(tree, windowLines, makeRow, func(line int, cells, _ *wire) []*wire {
				return []*wire{store(cells, next.part(line, strip))}
			})...)
		}
		asm.XCHGQ(now.at, next.at)
	})
	now.storeCentre()
	finish()
	return name
}

// fill interleaves the four leaves' rows.
func (w window) fill() {
	west, east := []reg.Register{param("nw"), param("sw")}, []reg.Register{param("ne"), param("se")}
	for strip := range strips() {
		for half := range 2 {
			stacked := func(leaves []reg.Register) vector {
				v := newVector()
				move(operand.Mem{Base: leaves[strip], Disp: 16 * half}, v.AsX())
				if strips() == 1 {
					asm.VINSERTI128(operand.U8(1), operand.Mem{Base: leaves[1], Disp: 16 * half}, v, v)
				}
				return v
			}
			left, right, rows := stacked(west), stacked(east), newVector()
			asm.VPUNPCKLWD(right, left, rows)
			move(rows, w.part(2*half, strip))
			asm.VPUNPCKHWD(right, left, rows)
			move(rows, w.part(2*half+1, strip))
		}
	}
}

// row returns part of a line. Lines -1 and 4 are the last and the first, turned by a lane.
func (w window) row(line, strip int) row {
	inside, other := (line+windowLines)%windowLines, strips()-1-strip
	cells := input(w.part(inside, strip))
	switch line {
	case -1:
		cells = computed(func(v ...vector) vector {
			return target.slide(w.part(inside, other), v[0], target.bytes/4-1)
		}, cells)
	case windowLines:
		cells = computed(func(v ...vector) vector { return target.slide(v[0], w.part(inside, other), 1) }, cells)
	}
	left := computed(func(v ...vector) vector {
		doubled := newVector()
		asm.VPADDD(v[0], v[0], doubled)
		return doubled
	}, cells)
	right := computed(func(v ...vector) vector {
		halved := newVector()
		asm.VPSRLD(operand.U8(1), v[0], halved)
		return halved
	}, cells)
	return newRow(left, cells, right)
}

// storeCentre packs the middle 16 bits of the middle four lanes of each line into a leaf.
func (w window) storeCentre() {
	centre := param("centre")
	for half := range 2 {
		var middles [2]vector
		for j := range middles {
			middles[j] = asm.XMM()
			move(w.part(2*half+j, 0).Offset(8), middles[j])
			asm.VPSLLD(operand.U8(8), middles[j], middles[j])
			asm.VPSRLD(operand.U8(16), middles[j], middles[j])
		}
		asm.VPACKUSDW(middles[1], middles[0], middles[0])
		move(middles[0], operand.Mem{Base: centre, Disp: 16 * half})
	}
}

func windowPortable(c ruleClass) string {
	const together = 4 // rows, which share their sums
	tree := c.newTree()
	makeRow := func(i int) row {
		cells := fmt.Sprintf("live[y+%d]", i)
		return newRow(goInput("("+cells+" << 1)"), goInput(cells), goInput("("+cells+" >> 1)"))
	}
	body := emitGo(c.flatOutputs(tree, together, makeRow, func(i int, next, _ *wire) []*wire {
		return []*wire{goEffect(next, fmt.Sprintf("next[y+%d] = %%s", i))}
	})...)
	loop := fmt.Sprintf("for y := 0; y <= len(next)-%d; y += %[1]d {\n%s}\n", together, body)
	const kernel = "func %sPortable(next *window, live *paddedWindow, rule *tree) {\n%s%s}\n\n"
	return fmt.Sprintf(kernel, c.name, c.goStart(), loop)
}
