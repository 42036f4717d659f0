package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The kernels of internal/engine/bytewise, whose kernels.go says what each must do. They work on
// bytes and not on bits, so their Go twins are not generated.

func init() {
	register(output{
		stem:     "internal/engine/bytewise/kernels",
		sets:     []*instructionSet{avx2, avx512, neon},
		assembly: bytewiseAssembly,
	})
}

func bytewiseAssembly() string {
	const set = `&kernelSet{
		paste: %s,
		recode: %s,
		block: %s,
		batch: %s,
		add: %s,
		accumulate: %s,
		smear: %s,
		judge: %s,
		judgeAgain: %s,
		decay: %s,
		draws: %s,
		hold: %s,
		flip: %s,
		commit: %s,
		commitBits: %s,
		read: %s,
	}`
	return fmt.Sprintf(set, pasteLines(), recodeCells(), lookUpBlocks(), addBatch(),
		eachWidening(2, addNumbers), eachWidening(1, accumulateNumbers), smears(),
		judges("judge", false), judges("judgeAgain", true), decayCells(), drawKernels(), holdCells(), flipCells(),
		commitCells("commit", false), commitCells("commitBits", true), readSlab())
}

// base and length load the parts of a parameter that is a slice.
func base(name string) reg.Register   { return asm.Load(asm.Param(name).Base(), asm.GP64()) }
func length(name string) reg.Register { return asm.Load(asm.Param(name).Len(), asm.GP64()) }

// lineVectors is the number of vectors in a cache line.
func lineVectors() int { return widestBytes / target.bytes }

// upTo emits a loop, which runs at least once, in which an index goes from 0 up to an end by steps.
func upTo(label string, end reg.Register, step int, body func(i reg.Register)) {
	i := constant(0)
	asm.Label(label)
	body(i)
	asm.ADDQ(operand.U32(step), i)
	asm.CMPQ(i, end)
	asm.JL(operand.LabelRef(label))
}

// eachVector emits a loop over so many bytes, a line at a time. The body can ask for its vector in any slice.
func eachVector(end reg.Register, body func(in func(slice reg.Register) operand.Mem)) {
	upTo("line", end, widestBytes, func(i reg.Register) {
		for k := range lineVectors() {
			body(func(slice reg.Register) operand.Mem { return vectorAt(slice, k).Idx(i, 1) })
		}
	})
}

// downRows emits a loop over the parameter rows, in which an index goes on by the stride.
func downRows(first, stride reg.Register, body func(i reg.Register)) {
	i := copyOf(first)
	repeat("row", param("rows"), func() {
		body(i)
		asm.ADDQ(stride, i)
	})
}

func indexed(slice, i reg.Register) operand.Mem { return operand.Mem{Base: slice, Index: i, Scale: 1} }

// apply returns an instruction's result in a new vector.
func apply(instruction func(...operand.Op), operands ...operand.Op) vector {
	result := newVector()
	instruction(append(operands, result)...)
	return result
}

func gate(operator string, a operand.Op, b vector) vector {
	result := newVector()
	logic(operator, a, b, result)
	return result
}

// prefetch asks for a line that another kernel will want, if this is the line's first vector.
func prefetch(m operand.Mem) {
	if target != neon && m.Disp == 0 {
		asm.PREFETCHT0(m)
	}
}

// shortTable returns a vector for VPSHUFB to look up.
func shortTable(name string, entry func(i int) int) vector {
	return target.everyBlock(table(name, 16, entry))
}

func pasteLines() string {
	name := function("paste", "func(to, from, low, high []byte, rows, stride int)")
	to, from, low, high := base("to"), base("from"), base("low"), base("high")
	var masks []vector
	for k := range lineVectors() {
		masks = append(masks, gate("&", vectorAt(low, k), loadVector(vectorAt(high, k))))
	}
	downRows(constant(0), param("stride"), func(i reg.Register) {
		for k, mask := range masks {
			line := vectorAt(to, k).Idx(i, 1)
			move(gate("|", line, gate("&", vectorAt(from, k).Idx(i, 1), mask)), line)
		}
	})
	finish()
	return name
}

func recodeCells() string {
	name := function("recode", "func(cells, table []byte)")
	cells, entries, last := base("cells"), target.everyBlock(vectorAt(base("table"), 0)), loadVector(everyByte(15))
	eachVector(length("cells"), func(in func(reg.Register) operand.Mem) {
		move(apply(asm.VPSHUFB, apply(asm.VPMINUB, in(cells), last), entries), in(cells))
	})
	finish()
	return name
}

// lookUpBlocks goes down each column, so that a row's three cells are put together only once.
func lookUpBlocks() string {
	name := function("block", "func(live, cells, table, soon []byte, width, rows, stride int)")
	live, cells, stride := base("live"), base("cells"), param("stride")
	lookUp, soon := longTable(base("table")), base("soon")
	bitAt, one := shortTable("bitAt", func(i int) int { return 1 << (i % 8) }), loadVector(everyByte(1))
	triple := func(first operand.Mem) vector {
		v := loadVector(first)
		for x := 1; x <= 2; x++ {
			asm.VPADDB(v, v, v)
			asm.VPADDB(first.Offset(x), v, v)
		}
		return v
	}
	second := pointTo(indexed(cells, stride))
	third := pointTo(indexed(second, stride))
	upTo("column", param("width"), target.bytes, func(x reg.Register) {
		middle := triple(indexed(second, x))
		upper := apply(asm.VPADDB, middle, apply(asm.VPSLLW, operand.U8(3), triple(indexed(cells, x))))
		downRows(x, stride, func(i reg.Register) {
			prefetch(indexed(soon, i))
			bottom := triple(indexed(third, i))
			bit := gate("&", lookUp(upper), apply(asm.VPSHUFB, bottom, bitAt))
			move(apply(asm.VPMINUB, one, bit), indexed(live, i))
			asm.VPSLLW(operand.U8(3), middle, upper)
			asm.VPADDB(bottom, upper, upper)
			move(bottom, middle)
		})
	})
	finish()
	return name
}

// longTable loads 64 bytes, and returns what looks them up.
func longTable(entries reg.Register) func(index vector) vector {
	if target == avx512 {
		all := loadVector(vectorAt(entries, 0))
		return func(index vector) vector { return apply(asm.VPERMB, all, index) }
	}
	var quarters [4]vector
	for k := range quarters {
		quarters[k] = target.everyBlock(operand.Mem{Base: entries, Disp: 16 * k})
	}
	// A shuffle gives 0 for an index before its quarter. NEON's does for one beyond it too, but AVX2's wraps,
	// so there each quarter must cancel the one before.
	for k := 3; k > 0 && target == avx2; k-- {
		logic("^", quarters[k-1], quarters[k], quarters[k])
	}
	sixteen := loadVector(everyByte(16))
	return func(index vector) vector {
		found := apply(asm.VPSHUFB, index, quarters[0])
		for _, quarter := range quarters[1:] {
			index = apply(asm.VPSUBB, sixteen, index)
			logic("^", apply(asm.VPSHUFB, index, quarter), found, found)
		}
		return found
	}
}

func decayCells() string {
	name := function("decay", "func(next, now []byte, states uint64)")
	next, now, states, two := base("next"), base("now"), everyLane(param("states")), loadVector(everyByte(2))
	// By whether the cell is empty, live or decaying, and then by whether it is to live.
	gains := shortTable("gains", func(i int) int { return [16]int{0, 1, 1, 0, 1, 1}[i] })
	eachVector(length("next"), func(in func(reg.Register) operand.Mem) {
		state := loadVector(in(now))
		kind := apply(asm.VPMINUB, two, state)
		asm.VPADDB(kind, kind, kind)
		asm.VPADDB(in(next), kind, kind)
		asm.VPADDB(apply(asm.VPSHUFB, kind, gains), state, state)
		move(apply(asm.VPMINUB, state, apply(asm.VPSUBB, states, state)), in(next))
	})
	finish()
	return name
}

// commitCells counts down each column in bytes, which start halfway so that they can go either way.
func commitCells(stem string, twoStates bool) string {
	const signature = "func(c *counters, old, now, next, differs, low, high []byte, pattern uint64, rows, stride int)"
	name := function(stem, signature)
	old, now, next, stride := base("old"), base("now"), base("next"), param("stride")
	pattern, zero, one := everyLane(param("pattern")), zeroVector(), loadVector(everyByte(1))
	totals := [2]vector{zeroVector(), zeroVector()}
	upTo("column", length("differs"), target.bytes, func(x reg.Register) {
		mask := gate("&", indexed(base("low"), x), gate("&", indexed(base("high"), x), pattern))
		column, counts := zeroVector(), [2]vector{loadVector(everyByte(0x80)), loadVector(everyByte(0x80))}
		downRows(x, stride, func(i reg.Register) {
			was := loadVector(indexed(old, i))
			var change, gain vector
			full := loadVector(indexed(now, i))
			if twoStates {
				gain = gate("&", mask, apply(asm.VPSUBB, was, loadVector(indexed(next, i))))
				change = gain
				move(apply(asm.VPADDB, gain, was), indexed(old, i))
			} else {
				change = gate("&", mask, gate("^", indexed(next, i), was))
				is := gate("^", change, was)
				move(is, indexed(old, i))
				gain = apply(asm.VPSUBB, apply(asm.VPMINUB, one, was), apply(asm.VPMINUB, one, is))
				asm.VPMINUB(one, full, full)
			}
			move(change, indexed(next, i))
			logic("|", change, column, column)
			asm.VPSUBB(full, zero, full)
			asm.VPADDB(gain, counts[0], counts[0])
			asm.VPADDB(gate("&", gain, full), counts[1], counts[1])
		})
		move(column, indexed(base("differs"), x))
		halfway := newVector()
		asm.VPSADBW(everyByte(0x80), zero, halfway)
		for k, total := range totals {
			asm.VPSADBW(zero, counts[k], counts[k])
			asm.VPADDQ(counts[k], total, total)
			asm.VPSUBQ(halfway, total, total)
		}
	})
	c := param("c")
	for k, total := range totals {
		counter := operand.Mem{Base: c, Disp: k * widestBytes}
		move(apply(asm.VPADDQ, counter, total), counter)
	}
	finish()
	return name
}
