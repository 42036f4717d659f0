package main

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A vector is a register of the target's width.
type vector = reg.VecVirtual

func newVector() vector {
	switch target.bytes {
	case 16:
		return asm.XMM()
	case 32:
		return asm.YMM()
	}
	return asm.ZMM()
}

// vectorAt is vector i from an address.
func vectorAt(base reg.Register, i int) operand.Mem {
	return operand.Mem{Base: base, Disp: i * target.bytes}
}

// move loads, stores or copies a vector.
func move(from, to operand.Op) {
	if target.ternary {
		asm.VMOVDQU64(from, to)
	} else {
		asm.VMOVDQU(from, to)
	}
}

func loadVector(from operand.Op) vector {
	v := newVector()
	move(from, v)
	return v
}

// inRegister loads a vector unless it is in a register already.
func inRegister(op operand.Op) vector {
	if v, ok := op.(vector); ok {
		return v
	}
	return loadVector(op)
}

// logic sets result to a Go operator's result on a, which may be in memory, and b.
func logic(operator string, a, b, result operand.Op) {
	narrow := map[string]func(a, b, result operand.Op){
		"&": asm.VPAND, "&^": asm.VPANDN, "|": asm.VPOR, "^": asm.VPXOR,
	}
	wide := map[string]func(...operand.Op){"&": asm.VPANDQ, "&^": asm.VPANDNQ, "|": asm.VPORQ, "^": asm.VPXORQ}
	if target.ternary {
		wide[operator](a, b, result)
	} else {
		narrow[operator](a, b, result)
	}
}

func zeroVector() vector {
	zero := newVector()
	logic("^", zero, zero, zero)
	return zero
}

// everyLane returns a vector of copies of a 64-bit register.
func everyLane(r reg.Register) vector {
	v := newVector()
	asm.VMOVQ(r, v.AsX())
	asm.VPBROADCASTQ(v.AsX(), v)
	return v
}

// tables names those that the file being written has so far.
var tables []string

// table returns the address of constant bytes, a multiple of 8, and declares them if their name is new.
func table(name string, bytes int, entry func(i int) int) operand.Mem {
	if !slices.Contains(tables, name) {
		tables = append(tables, name)
		asm.StaticGlobal(name)
		asm.DataAttributes(attr.RODATA | attr.NOPTR)
		for first := 0; first < bytes; first += 8 {
			var word uint64
			for i := range 8 {
				word |= uint64(byte(entry(first+i))) << (8 * i)
			}
			asm.AppendDatum(operand.U64(word))
		}
	}
	return operand.NewDataAddr(operand.NewStaticSymbol(name), 0)
}

// everyByte returns the address of a vector of copies of a byte.
func everyByte(b byte) operand.Mem {
	return table(fmt.Sprintf("every%02X", b), target.bytes, func(int) int { return int(b) })
}

// everyWord returns the address of a vector of copies of a word.
func everyWord(word uint64) operand.Mem {
	return table(fmt.Sprintf("every%X", word), target.bytes, func(i int) int { return int(byte(word >> (i % 8 * 8))) })
}

// gatherTopBits returns the highest bit of each byte of some vectors, the first one's lowest.
func gatherTopBits(vectors int, part func(k int) vector) reg.GPVirtual {
	all := target.topBits(part(0))
	for k := 1; k < vectors; k++ {
		more := target.topBits(part(k))
		asm.SHLQ(operand.U8(k*target.bytes), more)
		asm.ORQ(more, all)
	}
	return all
}
