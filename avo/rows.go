package main

import (
	"math/bits"
	"slices"
)

// The circuits that the tiled engines and HashLife share. Both keep a row's cells along a lane,
// and make neighbouring rows the same lane of different vectors.

// A line is eight rows of 32 cells, each in a lane.
const lineBytes = 32

// strips is the number of vectors that a line takes.
func strips() int { return max(lineBytes/target.bytes, 1) }

// A ruleClass is the rules that one kernel runs. Package circuit picks one by name.
type ruleClass struct {
	name string
	// picture marks the cells that are counted, row by row and then plane by plane.
	picture []string
	// highest is the highest count that the rules may use, or 0 for Conway's rule alone.
	highest int
}

var (
	wholeCube = slices.Repeat([]string{"###"}, 9)

	flatClasses = []ruleClass{
		{"conway", []string{"###", "#.#", "###"}, 0},
		{"moore", []string{"###", "#.#", "###"}, 8},
		{"vonNeumann", []string{".#.", "#.#", ".#."}, 4},
		{"hexagonal", []string{"##.", "#.#", ".##"}, 6},
	}
	// blockClass is any table of the 3×3 block, whose cells it takes as the bits of a count.
	blockClass = ruleClass{"block", []string{"###", "###", "###"}, 255}
	// nearMooreClass is those tables that count neighbours in all but a few blocks.
	nearMooreClass = ruleClass{"nearMoore", []string{"###", "#.#", "###"}, 8}
	planeClasses   = append(flatClasses, blockClass, nearMooreClass)

	solidClasses = []ruleClass{
		{"cubeTo7", wholeCube, 7},
		{"cubeTo15", wholeCube, 15},
		{"cube", wholeCube, 27},
		{"faces", []string{"...", ".#.", "...", ".#.", "#.#", ".#.", "...", ".#.", "..."}, 6},
		{"edges", []string{".#.", "#.#", ".#.", "#.#", "...", "#.#", ".#.", "#.#", ".#."}, 12},
		{"corners", []string{"#.#", "...", "#.#", "...", "...", "...", "#.#", "...", "#.#"}, 8},
		{"facesEdges", []string{".#.", "###", ".#.", "###", "#.#", "###", ".#.", "###", ".#."}, 18},
		{"hexahedral", []string{"...", ".##", ".#.", ".##", "#.#", "##.", ".#.", "##.", "..."}, 12},
	}
)

func (c ruleClass) conway() bool { return c.highest == 0 }
func (c ruleClass) block() bool  { return c.name == blockClass.name }
func (c ruleClass) near() bool   { return c.name == nearMooreClass.name }
func (c ruleClass) solid() bool  { return len(c.picture) > 3 }
func (c ruleClass) cube() bool   { return slices.Equal(c.picture, wholeCube) }

// A row is each cell of a vector with those to its left and right, and their sums as two bits.
type row struct {
	cells      [3]*wire
	sides, all number
}

func newRow(left, centre, right *wire) row {
	one, both := xor(left, right), and(left, right)
	all := number{xor(one, centre), or(both, and(one, centre))}
	return row{[3]*wire{left, centre, right}, number{one, both}, all}
}

// addTo adds the cells that one line of a picture marks.
func (r row) addTo(sum *adder, marks string) {
	switch marks {
	case "###":
		sum.addNumber(r.all)
	case "#.#":
		sum.addNumber(r.sides)
	default:
		for i, mark := range marks {
			if mark == '#' {
				sum.add(0, r.cells[i])
			}
		}
	}
}

// next returns the cells that live next, given a row for each line of the picture,
// and the effects that must be emitted with them.
func (c ruleClass) next(tree *ruleTree, rowAt func(line int) row) (*wire, []*wire) {
	if c.conway() {
		return conway(rowAt(0), rowAt(1), rowAt(2)), nil
	}
	if c.block() {
		return lookUp(tree, rowAt(0), rowAt(1), rowAt(2))
	}
	var sum adder
	var offer *wire
	for line, marks := range c.picture {
		r := rowAt(line)
		if line == len(c.picture)/2 {
			offer = tree.offer(r.cells[1])
		}
		r.addTo(&sum, marks)
	}
	return c.decide(tree, &sum), []*wire{offer}
}

func (c ruleClass) decide(tree *ruleTree, sum *adder) *wire {
	count, overflow := sum.total(bits.Len(uint(c.highest)))
	if !c.cube() || c.highest == 27 {
		overflow = nil
	}
	return andNot(tree.decide(count, c.highest), overflow)
}

// lookUp numbers the neighbours from the south-east up, as rulebook.BlockTable does.
func lookUp(tree *ruleTree, above, middle, below row) (*wire, []*wire) {
	// The tree needs most of the registers, and the higher bits seldom.
	const heldBits = 3
	neighbours := slices.Concat(above.cells[:], number{middle.cells[0], middle.cells[2]}, below.cells[:])
	if tree.table != nil {
		look := func(v ...vector) vector { return shuffled(tree.table, v[0], v[1:]) }
		return computed(look, append(number{middle.cells[1]}, neighbours...)...), nil
	}
	slices.Reverse(neighbours)
	effects := tree.offerWide(middle.cells[1], neighbours[0])
	index := neighbours[1:]
	for k, w := range index[heldBits:] {
		effects = append(effects, tree.park(k, w))
	}
	return tree.decideBy(len(index), 1<<len(index)-1, func(k int) *wire {
		if k < heldBits {
			return index[k]
		}
		return tree.parked(k - heldBits)
	}), effects
}

// conway is B3/S23: exactly one of the four twos is set, and the ones or the centre is.
func conway(above, middle, below row) *wire {
	if target.ternary {
		ones, carry := fullAdder(above.all[0], middle.sides[0], below.all[0])
		twos, four := fullAdder(above.all[1], middle.sides[1], below.all[1])
		return and(andNot(xor(twos, carry), four), or(ones, middle.cells[1]))
	}
	differ := xor(above.all[0], below.all[0])
	carry := or(and(above.all[0], below.all[0]), and(differ, middle.sides[0]))
	third := or(xor(differ, middle.sides[0]), middle.cells[1])
	odd := xor(xor(above.all[1], below.all[1]), xor(carry, middle.sides[1]))
	return and(and(third, odd), xor(or(above.all[1], below.all[1]), or(carry, middle.sides[1])))
}

// flatOutputs steps consecutive vectors of rows, making each row once, as late as it can.
// Output i has rows i to i+2 for its neighbourhood, and take returns the effects that take it.
func (c ruleClass) flatOutputs(
	tree *ruleTree, outputs int, makeRow func(int) row, take func(i int, next, centre *wire) []*wire,
) (effects []*wire) {
	var rows []row
	for i := range outputs {
		if c.block() {
			rows = rows[:i] // there are no registers to keep them in
		}
		next, offers := c.next(tree, func(line int) row {
			if i+line == len(rows) {
				rows = append(rows, makeRow(i+line))
				if c.near() {
					effects = append(effects, tree.parkTriples(i+line, rows[i+line])...)
				}
			}
			return rows[i+line]
		})
		if c.near() {
			next = xor(next, tree.exceptions(i))
		}
		effects = append(append(effects, offers...), take(i, next, rows[i+1].cells[1])...)
	}
	return effects
}

// goStart is what a Go kernel of this class must begin with.
func (c ruleClass) goStart() string {
	if c.conway() {
		return ""
	}
	return c.newTree().goStart()
}

func (c ruleClass) newTree() *ruleTree {
	switch {
	case c.block():
		return &ruleTree{wide: true, parking: 4}
	case c.near():
		return &ruleTree{parking: triples * (windowLines + 2)}
	}
	return &ruleTree{}
}
