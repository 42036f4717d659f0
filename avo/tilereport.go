package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// reportLaid is report, where what changed in the tile lies straight after its births.
func (l *tileLoop) reportLaid(occupied, born reg.Register) {
	union := func(firstSheet, sheets, strip int) vector {
		first := (l.depth+firstSheet)*sheetVectors() + strip
		v := loadVector(vectorAt(born, first))
		for k := 1; k < sheets*halves(); k++ {
			logic("|", vectorAt(born, first+k*strips()), v, v)
		}
		return v
	}
	var changed, onFace []vector
	for strip := range strips() {
		if l.depth == 1 {
			changed = append(changed, union(0, 1, strip))
			continue
		}
		const half = solidDepth / 2
		inside, face := union(l.phase*half, half, strip), union((1-l.phase)*half, half, strip)
		logic("|", face, inside, inside)
		changed, onFace = append(changed, inside), append(onFace, face)
	}
	l.report(occupied, born, changed, onFace)
}

// report writes the tile's report, given what changed in each strip.
// In 3D, onFace is what changed in the sheets that the tile beyond reads.
func (l *tileLoop) report(occupied, born reg.Register, changed, onFace []vector) {
	if l.depth == 1 {
		l.skipUnneededReport(changed)
	}
	changes := l.changes(changed, onFace)
	to := operand.Mem{Base: l.load("reports")}.Idx(l.tile, 8)
	asm.MOVL(changes, to)

	asm.TESTL(changes, operand.Mem{Base: l.load("guards")}.Idx(l.awake(), 4))
	asm.JZ(operand.LabelRef("quiet"))
	alarms := l.field("alarms").Offset(8)
	asm.MOVL(l.tile.As32(), operand.Mem{Base: l.load("alarms")}.Idx(copyOf(alarms), 4))
	asm.INCQ(alarms)
	asm.Label("quiet")

	asm.CMPQ(l.field("counting"), operand.U8(0))
	asm.JE(operand.LabelRef("reported"))
	sums := target.countTwo([2]reg.Register{occupied, born}, l.depth*sheetBytes)
	for i, total := range []string{"population", "births"} {
		asm.MOVW(sums[i].As16(), to.Offset(4+2*i))
		asm.ADDQ(sums[i], l.field(total))
	}
	asm.Label("reported")
}

// awake returns the set of the tile's neighbours that are.
func (l *tileLoop) awake() reg.GPVirtual {
	set := asm.GP64()
	asm.MOVL(operand.Mem{Base: l.links}, set.As32())
	return set
}

// skipUnneededReport jumps past that of a flat tile, unless the job is counting or there is an alarm.
func (l *tileLoop) skipUnneededReport(changed []vector) {
	const alongX, alongY, alongBoth, sets = 1, 2, 4, 8
	// For each set, the cells that the other neighbours read: of two columns, and of the pair of rows in one lane.
	guarded := table(fmt.Sprint("guardedFrom", l.phase), sets*sheetBytes, func(i int) int {
		asleep, onEdgeRows := ^(i / sheetBytes), i%lineBytes/4 == 7*(1-l.phase)
		switch {
		case onEdgeRows && asleep&alongY != 0:
			return 0xff
		case i%4 == 3*(1-l.phase) && (asleep&alongX != 0 || onEdgeRows && asleep&alongBoth != 0):
			return []int{0xc0, 0x03}[l.phase]
		}
		return 0
	})
	asm.CMPQ(l.field("counting"), operand.U8(0))
	asm.JNE(operand.LabelRef("report"))
	offset := l.awake()
	l.toOffset(offset, nil)
	for strip, v := range changed {
		target.test(v, vectorAt(pointTo(guarded), strip).Idx(offset, 1))
		if strip < len(changed)-1 {
			asm.JNZ(operand.LabelRef("report"))
		}
	}
	asm.JZ(operand.LabelRef("reported"))
	asm.Label("report")
}

// changes returns the report's 32 flags. It packs lanes into bytes, which saturates and so keeps whether each is 0.
func (l *tileLoop) changes(changed, onFace []vector) reg.Register {
	withEdge := func(v vector) vector {
		edge := newVector()
		if l.phase == 0 {
			asm.VPSRLD(operand.U8(30), v, edge)
		} else {
			asm.VPSLLD(operand.U8(30), v, edge)
		}
		asm.VPACKSSDW(edge, v, edge)
		return edge
	}
	flags := gatherTopBits(strips(), func(strip int) vector {
		lanes := withEdge(changed[strip])
		face := lanes
		if onFace != nil {
			face = withEdge(onFace[strip])
		}
		asm.VPACKSSWB(face, lanes, lanes)
		asm.VPADDUSB(everyByte(0x7f), lanes, lanes)
		return lanes
	})
	if halves() == 1 {
		odd := copyOf(flags)
		asm.SHRQ(operand.U8(32), odd)
		asm.ORQ(odd, flags)
	}
	return flags.As32()
}
