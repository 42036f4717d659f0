package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A stream is a kernel that applies one circuit to each vector in n bytes, n being a parameter
// and a positive multiple of 32. It is written both as assembly and as Go.
type stream struct {
	name, parameters string
	effects          []*wire
	// bases are the addresses that the circuit uses, each of which gets a register.
	bases     []string
	registers map[string]reg.Register
	index     reg.Register
	// fixed are the pointer parameters that do not move along the stream.
	fixed []string
	tree  *ruleTree
	// heldLeaves is how many leaves of the tree to keep in registers.
	heldLeaves int
}

// An address is a pointer parameter with int parameters added or taken away, such as
// "src -row +slice", and then a constant number of bytes.
type address struct {
	base  string
	bytes int
}

func at(base string) address { return address{base: base} }

func (a address) plus(bytes int) address { return address{a.base, a.bytes + bytes} }

// step moves the address by a parameter, so many times.
func (a address) step(parameter string, times int) address {
	return address{a.base + strings.Repeat(" +"+parameter, max(times, 0)) + strings.Repeat(" -"+parameter, max(-times, 0)), a.bytes}
}

// arguments returns the address as the Go twin's load and store take it.
func (a address) arguments() string {
	pointer, steps, _ := strings.Cut(a.base, " ")
	if a.bytes != 0 {
		steps += fmt.Sprintf("%+d", a.bytes)
	}
	return pointer + ", i" + steps
}

func (s *stream) memory(a address) func() operand.Op {
	if !slices.Contains(s.bases, a.base) {
		s.bases = append(s.bases, a.base)
	}
	return func() operand.Op {
		return operand.Mem{Base: s.registers[a.base], Index: s.index, Scale: 1, Disp: a.bytes}
	}
}

func (s *stream) load(a address) *wire {
	return newWire(wire{operand: s.memory(a), expression: "load(" + a.arguments() + ")"})
}

func (s *stream) store(a address, w *wire) {
	to := s.memory(a)
	s.effects = append(s.effects, newWire(wire{
		a:         w,
		effect:    func(r reg.VecVirtual) { asm.VMOVDQU(r, to()) },
		statement: "store(" + a.arguments() + ", %s)",
	}))
}

func (s *stream) fix(parameter string) {
	if !slices.Contains(s.fixed, parameter) {
		s.fixed = append(s.fixed, parameter)
	}
}

// constant is the kth vector at a pointer parameter, the same all along the stream.
func (s *stream) constant(parameter string, k int) *wire {
	s.fix(parameter)
	return newWire(wire{
		operand:    func() operand.Op { return operand.Mem{Base: s.registers["="+parameter], Disp: k * vectorBytes} },
		expression: fmt.Sprintf("load(%s, %d)", parameter, k*vectorBytes),
	})
}

// loadNear loads from src, moved by the kth int of the parameter offsets.
func (s *stream) loadNear(k int) *wire {
	s.fix("offsets")
	src := s.memory(at("src"))
	return newWire(wire{
		operand: func() operand.Op {
			m, moved := src().(operand.Mem), asm.GP64()
			asm.MOVQ(operand.Mem{Base: s.registers["=offsets"], Disp: 8 * k}, moved)
			asm.ADDQ(m.Base, moved)
			m.Base = moved
			return m
		},
		expression: fmt.Sprintf("load(src, i+offsets[%d])", k),
	})
}

// offer readies the tree of the parameter rule for a vector of cells.
func (s *stream) offer(centre *wire) {
	if s.tree == nil {
		s.tree = &ruleTree{}
	}
	s.effects = append(s.effects, s.tree.offer(centre))
}

// assembly runs the index from -n up to 0, so that one instruction both steps and tests it.
func (s *stream) assembly() {
	function(s.name+"AVX2", "func("+s.parameters+")")
	if s.tree != nil {
		s.tree.start(param("rule"), s.heldLeaves)
	}
	s.index, s.registers = param("n"), map[string]reg.Register{}
	for _, base := range s.bases {
		terms := strings.Fields(base)
		r := param(terms[0])
		asm.ADDQ(s.index, r)
		for _, term := range terms[1:] {
			if term[0] == '+' {
				asm.ADDQ(param(term[1:]), r)
			} else {
				asm.SUBQ(param(term[1:]), r)
			}
		}
		s.registers[base] = r
	}
	for _, name := range s.fixed {
		s.registers["="+name] = param(name)
	}
	asm.NEGQ(s.index)
	asm.Label("loop")
	emitAVX2(s.effects...)
	asm.ADDQ(operand.U8(vectorBytes), s.index)
	asm.JL(operand.LabelRef("loop"))
	finish()
}

func (s *stream) portable() string {
	start := ""
	if s.tree != nil {
		start = goTreeStart
	}
	return fmt.Sprintf("func %sPortable(%s) {\n%sfor i := 0; i < n; i += 8 {\n%s}\n}\n\n", s.name, s.parameters, start, emitGo(s.effects...))
}
