package main

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/reg"
)

// The kernels of internal/engine/tiled. Its doc.go draws the layout, and its kernels.go says what they must do.

// solidDepth is the number of sheets in a 3D tile.
const solidDepth = 4

func init() {
	register(output{
		stem: "internal/engine/tiled/kernels",
		sets: []*instructionSet{avx2, avx512, neon},
		assembly: func() string {
			code := "kernelSet{\nsteps: map[string][2]kernel{\n"
			var pair string
			for _, c := range slices.Concat(planeClasses, solidClasses) {
				if !c.near() || target != avx512 { // where the class before it, of all tables, is the quicker
					pair = stepTiles(c, 0) + ", " + stepTiles(c, 1)
				}
				code += fmt.Sprintf("%q: {%s},\n", c.name, pair)
			}
			code += "},\ndecays: map[int][2]kernel{\n"
			for _, depth := range []int{1, solidDepth} {
				code += fmt.Sprintf("%d: {%s, %s},\n", depth, decayTiles(depth, 0), decayTiles(depth, 1))
			}
			return code + "},\n}"
		},
		portable: tiledPortable,
	})
}

func stepTiles(c ruleClass, phase int) string {
	depth, step := 1, stepFlat
	if c.solid() {
		depth, step = solidDepth, stepSolid
	}
	l := newTileLoop(c.name, depth, phase)
	tree := c.newTree()
	switch {
	case c.block() && target == avx512:
		tree.table = loadVector(vectorAt(l.load("table"), 0))
	case !c.conway():
		tree.start(l.load("rule"), 0)
	}
	step(c, tree, l)
	return l.name
}

func stepFlat(c ruleClass, tree *ruleTree, l *tileLoop) {
	born, from := alignedLocal(sheetVectors()), l.load("from")
	l.each(func() {
		around, to := l.around(0, from, nil), l.own("out", nil)
		var changed []vector
		for strip := range strips() {
			var difference *wire
			makeRow := func(i int) row { return around.row(i, strip) }
			effects := c.flatOutputs(tree, halves(), makeRow, func(half int, next, centre *wire) []*wire {
				k := half*strips() + strip
				difference = or(difference, xor(next, input(vectorAt(to, k))))
				return []*wire{store(next, vectorAt(to, k)), store(andNot(next, centre), vectorAt(born, k))}
			})
			emit(append(effects, use(difference, func(v vector) { changed = append(changed, v) }))...)
		}
		l.report(to, born, changed, nil)
	})
}

// stepSolid first lays out, for each of the sheets that a tile reads, what their neighbours need of it.
func stepSolid(c ruleClass, tree *ruleTree, l *tileLoop) {
	// For the whole cube that is, for each half, the centres and four bits of the 3×3 sums.
	// Otherwise it is the three cells of each row.
	halfVectors, stripVectors, lay := 3, 3*(halves()+2), layCells
	if c.cube() {
		halfVectors, stripVectors, lay = 5, 5*halves(), laySections
	}
	planeVectors, tileVectors := strips()*stripVectors, solidDepth*sheetVectors()
	// The births come first, then what changed, then the planes.
	born := alignedLocal(2*tileVectors + (solidDepth+2)*planeVectors)
	planes := vectorAt(born, 2*tileVectors)
	l.each(func() {
		laid := pointTo(planes)
		l.eachSheet("from", 0, solidDepth+2, nil, func(around sheets) {
			for strip := range strips() {
				emit(lay(func(i int) row { return around.row(i, strip) }, laid)...)
				advance(stripVectors, laid)
			}
		})
		laid = pointTo(planes)
		to, out := l.own("out", nil), copyOf(born)
		repeat("sheet", constant(solidDepth), func() {
			for k := range sheetVectors() {
				first := k%strips()*stripVectors + k/strips()*halfVectors
				next, centre, effects := solidNext(c, tree, func(plane, i int) *wire {
					return input(vectorAt(laid, plane*planeVectors+first+i))
				})
				difference := xor(next, input(vectorAt(to, k)))
				emit(append(effects,
					store(difference, vectorAt(out, tileVectors+k)),
					store(next, vectorAt(to, k)),
					store(andNot(next, centre), vectorAt(out, k)))...)
			}
			advance(sheetVectors(), to, out)
			advance(planeVectors, laid)
		})
		l.reportLaid(l.own("out", nil), born)
	})
}

func layCells(rowAt func(i int) row, to reg.Register) (effects []*wire) {
	for i := range halves() + 2 {
		for x, cell := range rowAt(i).cells {
			effects = append(effects, store(cell, vectorAt(to, 3*i+x)))
		}
	}
	return effects
}

func laySections(rowAt func(i int) row, to reg.Register) (effects []*wire) {
	var middle []number
	for half := range 2 {
		r := rowAt(1 + half)
		if half < halves() {
			effects = append(effects, store(r.cells[1], vectorAt(to, 5*half)))
		}
		middle = append(middle, r.all)
	}
	if halves() == 2 {
		middle = []number{sumOf(3, middle...)} // which the halves share
	}
	for half := range halves() {
		for k, bit := range sumOf(4, append(middle, rowAt(3*half).all)...) {
			effects = append(effects, store(bit, vectorAt(to, 5*half+1+k)))
		}
	}
	return effects
}

// solidNext is ruleClass.next over what was laid out for three sheets.
func solidNext(c ruleClass, tree *ruleTree, at func(plane, i int) *wire) (next, centre *wire, offers []*wire) {
	if !c.cube() {
		next, offers = c.next(tree, func(line int) row {
			return newRow(at(line/3, line%3*3), at(line/3, line%3*3+1), at(line/3, line%3*3+2))
		})
		return next, at(1, 4), offers
	}
	offers = []*wire{tree.offer(at(1, 0))}
	var sum adder
	for k := range 4 {
		sum.add(k, at(0, 1+k), at(1, 1+k), at(2, 1+k))
	}
	return c.decide(tree, &sum), at(1, 0), offers
}
