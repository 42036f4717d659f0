package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The kernels of internal/engine/bytewise that leave cells to chance.

// eachDraw emits the rest of a kernel that chooses between two states for each cell of the parameter next.
// Choices returns the states without and with the cell's bit.
func eachDraw(drawn reg.Register, choices func(next vector, in func(reg.Register) operand.Mem) (vector, vector)) {
	next, zero, spread := base("next"), zeroVector(), bitSpreader()
	upTo("line", length("next"), widestBytes, func(i reg.Register) {
		spread(operand.Mem{Base: drawn}, func(k int, bits vector) {
			in := func(slice reg.Register) operand.Mem { return vectorAt(slice, k).Idx(i, 1) }
			without, with := choices(loadVector(in(next)), in)
			change := gate("&", apply(asm.VPSUBB, bits, zero), gate("^", without, with))
			move(gate("^", without, change), in(next))
		})
		asm.ADDQ(operand.U8(8), drawn)
	})
	finish()
}

func holdCells() string {
	name := function("hold", "func(next, now []byte, moving []uint64)")
	now := base("now")
	eachDraw(base("moving"), func(next vector, in func(reg.Register) operand.Mem) (vector, vector) {
		return loadVector(in(now)), next
	})
	return name
}

func flipCells() string {
	name := function("flip", "func(next []byte, flipping []uint64)")
	one := loadVector(everyByte(1))
	eachDraw(base("flipping"), func(next vector, _ func(reg.Register) operand.Mem) (vector, vector) {
		return next, apply(asm.VPSUBUSB, next, one)
	})
	return name
}
