package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A wire carries one bit for each cell of a vector: an input, a gate's result, or an effect
// such as a store. A nil wire is all zeros. Only the wires that an effect needs are emitted,
// in the order they were made, so that order decides how many registers are in use.
type wire struct {
	serial int
	a, b   *wire

	// A gate has a Go operator.
	operator string

	// An input has an operand, asked for just before its first use, and a Go expression.
	operand    func() operand.Op
	expression string

	// An effect takes the value of a: in a register, or as the %s of a Go statement.
	effect    func(reg.VecVirtual)
	statement string
}

var wiresMade int

func newWire(w wire) *wire {
	wiresMade++
	w.serial = wiresMade
	return &w
}

// input reads a register or memory, for a circuit that is only emitted as assembly.
func input(op operand.Op) *wire { return newWire(wire{operand: func() operand.Op { return op }}) }

// store is the effect that copies w to a register or memory, likewise.
func store(w *wire, to operand.Op) *wire {
	return newWire(wire{a: w, effect: func(r reg.VecVirtual) { asm.VMOVDQU(r, to) }})
}

func and(a, b *wire) *wire {
	if a == nil || b == nil {
		return nil
	}
	return newWire(wire{a: a, b: b, operator: "&"})
}

// andNot is a and not b.
func andNot(a, b *wire) *wire {
	if a == nil || b == nil {
		return a
	}
	return newWire(wire{a: a, b: b, operator: "&^"})
}

func or(a, b *wire) *wire  { return join("|", a, b) }
func xor(a, b *wire) *wire { return join("^", a, b) }

func join(operator string, a, b *wire) *wire {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return newWire(wire{a: a, b: b, operator: operator})
}

// schedule lists the wires that the effects need, and how often each is used.
func schedule(effects []*wire) ([]*wire, map[*wire]int) {
	uses := map[*wire]int{}
	var visit func(w *wire)
	visit = func(w *wire) {
		if w == nil {
			return
		}
		if uses[w]++; uses[w] == 1 {
			visit(w.a)
			visit(w.b)
		}
	}
	for _, w := range effects {
		visit(w)
	}
	return slices.SortedFunc(maps.Keys(uses), func(a, b *wire) int { return a.serial - b.serial }), uses
}

// emitAVX2 adds the effects' instructions to asm. An input that is used once is read by the
// instruction that needs it.
func emitAVX2(effects ...*wire) {
	wires, uses := schedule(effects)
	held := map[*wire]reg.VecVirtual{}
	inRegister := func(w *wire) reg.VecVirtual {
		if held[w] == nil {
			op := w.operand()
			if held[w], _ = op.(reg.VecVirtual); held[w] == nil {
				held[w] = asm.YMM()
				asm.VMOVDQU(op, held[w])
			}
		}
		return held[w]
	}
	usedOnce := func(w *wire) bool { return w.operand != nil && uses[w] == 1 }
	// Each takes a, which may be in memory, then b and the result.
	instructions := map[string]func(a, b, result operand.Op){"&": asm.VPAND, "&^": asm.VPANDN, "|": asm.VPOR, "^": asm.VPXOR}
	for _, w := range wires {
		switch {
		case w.effect != nil:
			w.effect(inRegister(w.a))
		case w.operator != "":
			a, b := w.a, w.b
			if w.operator != "&^" && usedOnce(b) {
				a, b = b, a
			}
			second := inRegister(b)
			held[w] = asm.YMM()
			if usedOnce(a) {
				instructions[w.operator](a.operand(), second, held[w])
			} else {
				instructions[w.operator](inRegister(a), second, held[w])
			}
		}
	}
}

// emitGo returns the effects as Go statements on uint64s. It names only what is used twice.
func emitGo(effects ...*wire) string {
	wires, uses := schedule(effects)
	var code strings.Builder
	text := map[*wire]string{}
	names := 0
	for _, w := range wires {
		switch {
		case w.statement != "":
			fmt.Fprintf(&code, w.statement+"\n", text[w.a])
			continue
		case w.operator != "":
			text[w] = fmt.Sprintf("(%s %s %s)", text[w.a], w.operator, text[w.b])
		default:
			text[w] = w.expression
		}
		if uses[w] > 1 || len(text[w]) > 40 {
			value := text[w]
			if w.operator != "" {
				value = value[1 : len(value)-1]
			}
			text[w] = fmt.Sprint("w", names)
			names++
			fmt.Fprintf(&code, "%s := %s\n", text[w], value)
		}
	}
	return code.String()
}
