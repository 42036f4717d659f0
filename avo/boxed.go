package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The kernels of internal/engine/boxed. Its doc.go draws the layout, and its kernels.go says what they must do.

const (
	rowBytes = 4
	// planeRows leaves room for the widest vector to start at the last of 32 rows.
	planeRows = 32 + widestBytes/rowBytes
	// sectionBits hold the sum of a cell's 3×3 square.
	sectionBits = 4

	boxSignature = "(from, to []uint32, planes int, rule *tree, found *[24]uint64)"
)

func init() {
	register(output{
		stem:     "internal/engine/boxed/kernels",
		sets:     []*instructionSet{avx2, avx512, neon},
		assembly: func() string { return boxKernelSet(stepBand) },
		portable: func() string {
			code := fmt.Sprintf("const planeRows = %d\n\n", planeRows)
			set := boxKernelSet(func(c ruleClass) string {
				code += stepBandPortable(c)
				return c.name + target.name
			})
			return code + "var portable = " + set + "\n"
		},
	})
}

func boxKernelSet(kernel func(ruleClass) (name string)) string {
	code := fmt.Sprintf("kernelSet{\nband: %d,\nsteps: map[string]kernel{\n", target.bytes/rowBytes)
	for _, c := range solidClasses {
		code += fmt.Sprintf("%q: %s,\n", c.name, kernel(c))
	}
	return code + "},\n}"
}

// A boxPlane is how a kernel reaches what it needs for one plane of a band.
type boxPlane struct {
	// rows are those that lie so many on from the neighbourhoods' corner.
	rows func(offset int) *wire
	// section is a bit of the sums for one of the neighbourhoods' three planes, and keep takes those for the new one.
	section func(plane, bit int) *wire
	keep    func(bit int, w *wire) *wire
	put     func(next *wire) *wire
}

// step returns the effects that make a plane. Planes are taken downwards, so only the lowest one's sums are new.
func (b boxPlane) step(c ruleClass, tree *ruleTree) []*wire {
	if !c.cube() {
		next, offers := c.next(tree, func(line int) row {
			cells := b.rows(line/3*planeRows + line%3)
			return newRow(shifted(cells, "<<"), cells, shifted(cells, ">>"))
		})
		return append(offers, b.put(next))
	}
	var effects []*wire
	column := newRow(b.rows(0), b.rows(1), b.rows(2)).all
	beside := func(operator string) number {
		return number{shifted(column[0], operator), shifted(column[1], operator)}
	}
	for k, bit := range sumOf(sectionBits, beside("<<"), column, beside(">>")) {
		effects = append(effects, b.keep(k, bit))
	}
	effects = append(effects, tree.offer(b.rows(planeRows+1)))
	var sum adder
	for k := range sectionBits {
		if low, middle, high := b.section(0, k), b.section(1, k), b.section(2, k); 1<<k <= c.highest {
			sum.add(k, low, middle, high)
		} else {
			sum.add(k, or(or(low, middle), high)) // any one is too many
		}
	}
	return append(effects, b.put(c.decide(tree, &sum)))
}

// shifted moves rows one cell along x. They are empty at both ends, so a word may hold two.
func shifted(w *wire, operator string) *wire {
	if target == plainGo {
		return newWire(wire{operator: operator}, w, goInput("1"))
	}
	return computed(func(from ...vector) vector {
		v := newVector()
		if operator == "<<" {
			asm.VPADDD(from[0], from[0], v)
		} else {
			asm.VPSRLD(operand.U8(1), from[0], v)
		}
		return v
	}, w)
}

// sections are where the sums of three planes are kept.
type sections [3][sectionBits]operand.Op

func roomForSections() bool { return target.registers > 16 }

// start clears them, and returns what moves each plane's sums to the place before.
func (s *sections) start() (rotate func()) {
	if roomForSections() {
		for plane := range s {
			for k := range s[plane] {
				s[plane][k] = zeroVector()
			}
		}
		return func() {
			for k := range sectionBits {
				move(s[1][k], s[0][k])
				move(s[2][k], s[1][k])
			}
		}
	}
	var places [len(s)]reg.Register
	zero := zeroVector()
	for plane := range s {
		places[plane] = alignedLocal(sectionBits)
		for k := range s[plane] {
			s[plane][k] = vectorAt(places[plane], k)
			move(zero, s[plane][k])
		}
	}
	return func() {
		asm.XCHGQ(places[0], places[1])
		asm.XCHGQ(places[1], places[2])
	}
}

// cellCounter returns what counts the cells of a vector that has been stored, and what gives lanes with their sum.
func cellCounter() (count func(vector, operand.Mem), counts func() vector) {
	lanes := zeroVector()
	if target != avx2 {
		count = func(v vector, _ operand.Mem) { asm.VPADDQ(target.bitCounter()(v), lanes, lanes) }
		return count, func() vector { return lanes }
	}
	// These vector units have no instruction for it, and the integer units are idle.
	sum := constant(0)
	count = func(_ vector, stored operand.Mem) {
		for offset := 0; offset < target.bytes; offset += 8 {
			part := asm.GP64()
			asm.POPCNTQ(stored.Offset(offset), part)
			asm.ADDQ(part, sum)
		}
	}
	return count, func() vector {
		asm.VMOVQ(sum, lanes.AsX())
		return lanes
	}
}

func stepBand(c ruleClass) string {
	heldLeaves := 8
	if !roomForSections() {
		heldLeaves -= len(sections{}) + 1 // for their addresses, and the count of cells
	}
	name := function(c.name, "func"+boxSignature)
	from, to := asm.Load(asm.Param("from").Base(), asm.GP64()), asm.Load(asm.Param("to").Base(), asm.GP64())
	tree := c.newTree()
	tree.start(param("rule"), heldLeaves)
	columns, planes := zeroVector(), zeroVector()
	count, counts := cellCounter()
	left, end := param("planes"), asm.GP64()
	asm.IMUL3Q(operand.U32(planeRows*rowBytes), left, end)
	asm.ADDQ(end, from)
	asm.ADDQ(end, to)
	var kept sections
	rotate := func() {}
	if c.cube() {
		rotate = kept.start()
	}
	note := func(next vector) {
		place := operand.Mem{Base: to, Disp: (planeRows + 1) * rowBytes}
		move(next, place)
		logic("|", next, columns, columns)
		count(next, place)
		occupied := newVector()
		asm.VPMINUD(table("ones", target.bytes, func(i int) int { return 1 >> (i % rowBytes) }), next, occupied)
		asm.VPADDD(planes, planes, planes)
		asm.VPADDD(occupied, planes, planes)
	}
	repeat("plane", left, func() {
		asm.SUBQ(operand.U32(planeRows*rowBytes), from)
		asm.SUBQ(operand.U32(planeRows*rowBytes), to)
		emit(boxPlane{
			rows:    func(offset int) *wire { return input(operand.Mem{Base: from, Disp: offset * rowBytes}) },
			section: func(plane, bit int) *wire { return input(kept[plane][bit]) },
			keep:    func(bit int, w *wire) *wire { return store(w, kept[2][bit]) },
			put:     func(next *wire) *wire { return use(next, note) },
		}.step(c, tree)...)
		rotate()
	})
	found := param("found")
	for i, v := range []vector{columns, planes, counts()} {
		move(v, operand.Mem{Base: found, Disp: i * widestBytes})
	}
	finish()
	return name
}

func stepBandPortable(c ruleClass) string {
	tree, end := c.newTree(), ""
	start := c.goStart() + "found[columnsFound], found[planesFound], found[cellsFound] = 0, 0, 0\n"
	if c.cube() {
		start += fmt.Sprintf("var sections [3][%d]uint64\n", sectionBits)
		end = "sections[0], sections[1] = sections[1], sections[2]\n"
	}
	body := emitGo(boxPlane{
		rows:    func(offset int) *wire { return goInput(fmt.Sprintf("twoRows(in[%d:])", offset)) },
		section: func(plane, bit int) *wire { return goInput(fmt.Sprintf("sections[%d][%d]", plane, bit)) },
		keep:    func(bit int, w *wire) *wire { return goEffect(w, fmt.Sprintf("sections[2][%d] = %%s", bit)) },
		put:     func(next *wire) *wire { return goEffect(next, "putTwoRows(to[(z+1)*planeRows+1:], %s, found)") },
	}.step(c, tree)...)
	const loop = "for z := planes - 1; z >= 0; z-- {\nin := (*[3 * planeRows]uint32)(from[z*planeRows:])\n"
	return fmt.Sprintf("func %s%s%s {\n%s%s%s}\n}\n\n", c.name, target.name, boxSignature, start, loop, body+end)
}
