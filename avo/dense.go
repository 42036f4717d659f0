package main

import (
	"fmt"
	"math/bits"
	"strings"
)

// The kernels of internal/dense. Its doc.go draws the layout, and its kernels.go says what
// each kernel must do.

const (
	// chunkBytes is the most that the kernels with scratch space take in one call.
	chunkBytes = 2048
	// sumsStride parts the bit planes of sums, each a chunk with a margin on both sides.
	sumsStride = chunkBytes + 128
)

// A family is a field of dense's kernelSet: kernels with one signature, told apart by a number.
type family struct {
	name, parameters string
	numbers          []int
	circuit          func(s *stream, number int)
}

var families = []family{
	{"near", "dst, src, mask *byte, n int, offsets *[18]int, rule *tree", []int{4, 6, 8, 12, 18}, near},
	{"square", "dst, src, mask *byte, n, slice int, rule *tree", []int{3, 8}, square},
	{"section", "sums, src *byte, n, row, slice int", []int{9}, section},
	{"cube", "dst, src, mask *byte, n int, sums *byte, rule *tree", []int{7, 15, 27}, cube},
	{"age", "live, states, was, is *byte, n, layer int, last *byte", []int{2, 3, 4, 5, 6, 7, 8}, age},
}

func init() {
	register(output{
		stem: "internal/dense/kernels",
		assembly: func() string {
			countAVX2()
			blendAVX2()
			return kernelSet("AVX2", (*stream).assembly)
		},
		portable: func() string {
			code := fmt.Sprintf("const (\nchunkBytes = %d\nsumsStride = %d\n)\n\n", chunkBytes, sumsStride)
			set := kernelSet("Portable", func(s *stream) { code += s.portable() })
			return code + set
		},
	})
}

// kernelSet emits every stream, and returns the Go variable that lists them.
func kernelSet(suffix string, emit func(*stream)) string {
	code := fmt.Sprintf("var %sKernels = kernelSet{\ncount: count%s,\nblend: blend%[2]s,\n", strings.ToLower(suffix), suffix)
	for _, f := range families {
		code += fmt.Sprintf("%s: []sized[%[1]sKernel]{\n", f.name)
		for _, number := range f.numbers {
			s := &stream{name: fmt.Sprint(f.name, number), parameters: f.parameters}
			f.circuit(s, number)
			emit(s)
			code += fmt.Sprintf("{%d, %s%s},\n", number, s.name, suffix)
		}
		code += "},\n"
	}
	return code + "}\n"
}

// verdict applies the rule to a sum of at most possible, for rules that use no count above highest.
// Unless that is all of them, highest is one less than a power of two.
func verdict(s *stream, sum *adder, highest, possible int) *wire {
	count, overflow := sum.total(bits.Len(uint(highest)))
	if highest == possible {
		overflow = nil
	}
	return andNot(s.tree.decide(count, highest), overflow)
}

func storeMasked(s *stream, w *wire) { s.store(at("dst"), and(w, s.load(at("mask")))) }

func near(s *stream, neighbours int) {
	s.offer(s.load(at("src")))
	var sum adder
	for k := range neighbours {
		sum.add(0, s.loadNear(k))
	}
	storeMasked(s, verdict(s, &sum, neighbours, neighbours))
}

func square(s *stream, highest int) {
	s.heldLeaves = min(highest+1, 5)
	s.offer(s.load(at("src")))
	var sum adder
	for i := range 9 {
		if i != 4 {
			sum.add(0, s.load(at("src").step("slice", i/3-1).plus(i%3-1)))
		}
	}
	storeMasked(s, verdict(s, &sum, highest, 8))
}

func section(s *stream, cells int) {
	var sum adder
	for i := range cells {
		sum.add(0, s.load(at("src").step("slice", i/3-1).step("row", i%3-1)))
	}
	planes, _ := sum.total(4)
	for k, plane := range planes {
		s.store(at("sums").plus(k*sumsStride), plane)
	}
}

func cube(s *stream, highest int) {
	s.heldLeaves = 6
	s.offer(s.load(at("src")))
	var sum adder
	for k := range 4 {
		for dx := -1; dx <= 1; dx++ {
			sum.add(k, s.load(at("sums").plus(k*sumsStride+dx)))
		}
	}
	storeMasked(s, verdict(s, &sum, highest, 27))
}

// age adds 1 to every cell but those that stay empty or survive, and empties those in the last state.
func age(s *stream, layers int) {
	place := func(k int) address { return at("states").step("layer", k) }
	var state []*wire
	var dying, notLast *wire
	for k := range layers {
		state = append(state, s.load(place(k)))
		notLast = or(notLast, xor(state[k], s.constant("last", k)))
		if k > 0 {
			dying = or(dying, state[k])
		}
	}
	live, was := andNot(s.load(at("live")), dying), or(state[0], dying)
	s.store(at("live"), live)
	s.store(at("was"), was)
	s.store(at("is"), and(or(was, live), notLast))
	carry := xor(was, live)
	for k, bit := range state {
		s.store(place(k), and(xor(bit, carry), notLast))
		carry = and(bit, carry)
	}
}
