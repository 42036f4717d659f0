package rulebook

import (
	"iter"
	"math/bits"
	"slices"

	"lifelab/life"
)

// A stateSet has a bit for each state.
type stateSet [life.MaxStates / 64]uint64

func (s stateSet) has(state uint8) bool { return s[state/64]>>(state%64)&1 != 0 }

func (s stateSet) with(state uint8) stateSet {
	s[state/64] |= 1 << (state % 64)
	return s
}

// split returns the states that another set has too, and the rest.
func (s stateSet) split(other stateSet) (inside, outside stateSet) {
	for i := range s {
		inside[i], outside[i] = s[i]&other[i], s[i]&^other[i]
	}
	return inside, outside
}

func (s stateSet) all() iter.Seq[uint8] {
	return func(yield func(uint8) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(uint8(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

func (s stateSet) least() uint8 {
	for state := range s.all() {
		return state
	}
	return 0
}

// A tableCompiler turns the rows of a table into a tree, from the top down.
//
// A node stands for the rows that the cells so far have matched, in order, each cut down to its demand:
// the sets of states that it asks of the cells to come. Nodes that have the same rows are worked out once.
// Under permute a cell may meet any set of a demand, so the orders of a row are never written out.
type tableCompiler struct {
	*treeBuilder
	permutes bool
	rows     []tableRow

	// Sets and demands are numbered, each distinct one once. Set 0 is every state, and demand 0 asks nothing.
	sets          []stateSet
	setNumbers    map[stateSet]uint32
	demands       []demand
	demandNumbers map[link]uint32
	done          map[fingerprint]uint32
	pass          int // counts the calls of prune
}

// A tableRow is the number of a demand above the 8 bits of a result.
type tableRow = uint32

// A link is the set that one cell must be in, and the demand that is then left.
type link struct{ set, rest uint32 }

type demand struct {
	link
	always bool   // whether any cells meet it
	pass   int    // the last in which it was seen
	ways   []link // that the next cell can meet it, once they are needed
}

// What is charged against maxTreeWork, in proportion to time and memory.
const (
	rowWork    = 4
	demandWork = 64
	branchWork = 32
)

func newTableCompiler(b *treeBuilder, permutes bool) *tableCompiler {
	c := &tableCompiler{
		treeBuilder: b, permutes: permutes, demands: []demand{{always: true}},
		setNumbers: map[stateSet]uint32{}, demandNumbers: map[link]uint32{}, done: map[fingerprint]uint32{},
	}
	var every stateSet
	for state := range b.states {
		every = every.with(uint8(state))
	}
	c.setNumber(every)
	return c
}

func (c *tableCompiler) setNumber(set stateSet) uint32 {
	number, known := c.setNumbers[set]
	if !known {
		number = uint32(len(c.sets))
		c.sets, c.setNumbers[set] = append(c.sets, set), number
	}
	return number
}

func (c *tableCompiler) demandNumber(l link) uint32 {
	c.work += rowWork
	number, known := c.demandNumbers[l]
	if !known {
		c.work += demandWork
		number = uint32(len(c.demands))
		c.demands = append(c.demands, demand{link: l, always: l.set == 0 && c.demands[l.rest].always})
		c.demandNumbers[l] = number
	}
	return number
}

// add takes the sets of a row's centre, neighbours and result, and lays the neighbours down in each arrangement.
func (c *tableCompiler) add(entries []stateSet, arrangements [][]int) {
	last := len(entries) - 1
	numbers := make([]uint32, last)
	for i := range numbers {
		numbers[i] = c.setNumber(entries[i])
	}
	for _, arrangement := range arrangements {
		neighbours := make([]uint32, len(arrangement))
		for place, entry := range arrangement {
			neighbours[place] = numbers[entry]
		}
		if c.permutes {
			slices.Sort(neighbours)
		}
		c.addRow(numbers[0], neighbours, entries[last].least())
	}
}

func (c *tableCompiler) addRow(centre uint32, neighbours []uint32, result uint8) {
	var rest uint32
	for _, set := range slices.Backward(neighbours) {
		rest = c.demandNumber(link{set, rest})
	}
	c.rows = append(c.rows, c.demandNumber(link{centre, rest})<<8|uint32(result))
}

func (c *tableCompiler) compile() *Tree {
	// A cell that no row matches stays as it is.
	for state := range c.sets[0].all() {
		c.addRow(c.setNumber(stateSet{}.with(state)), make([]uint32, len(c.order)-1), state)
	}
	return c.tree(c.branch(c.rows, 0))
}

// ways lists how the cell at a place can meet a demand.
func (c *tableCompiler) ways(number uint32, place int) []link {
	d := c.demands[number]
	if d.ways != nil {
		return d.ways
	}
	ways := []link{d.link}
	if c.permutes && place > 0 && d.rest != 0 {
		for _, later := range c.ways(d.rest, place+1) {
			if later.set != d.set {
				ways = append(ways, link{later.set, c.demandNumber(link{d.set, later.rest})})
			}
		}
	}
	c.demands[number].ways = ways
	return ways
}

// branch returns the node at a place for some rows, or after the last place their result.
func (c *tableCompiler) branch(rows []tableRow, place int) uint32 {
	switch {
	case c.exhausted():
		return 0
	case place == len(c.order):
		return rows[0] & 0xFF
	}
	rows = c.prune(rows)
	c.work += branchWork
	key := c.fingerprint(rows)
	if node, known := c.done[key]; known {
		return node
	}
	classes := c.classes(rows, place)
	children := make([]uint32, c.states)
	for i, matched := range c.match(rows, classes, place) {
		child := c.branch(matched, place+1)
		for state := range classes[i].all() {
			children[state] = child
		}
	}
	c.done[key] = c.node(place, children)
	return c.done[key]
}

// prune drops the rows that an earlier one hides, and those that only anticipate the last.
func (c *tableCompiler) prune(rows []tableRow) []tableRow {
	c.pass++
	kept := rows[:0]
	for _, row := range rows {
		d := &c.demands[row>>8]
		if d.always {
			for len(kept) > 0 && uint8(kept[len(kept)-1]) == uint8(row) {
				kept = kept[:len(kept)-1]
			}
			return append(kept, row)
		}
		if d.pass != c.pass {
			d.pass, kept = c.pass, append(kept, row)
		}
	}
	return kept
}

// classes divides the states into groups that no row tells apart at a place.
func (c *tableCompiler) classes(rows []tableRow, place int) []stateSet {
	classes, seen := []stateSet{c.sets[0]}, map[uint32]bool{0: true}
	for _, row := range rows {
		for _, way := range c.ways(row>>8, place) {
			if seen[way.set] {
				continue
			}
			seen[way.set] = true
			c.work += len(classes)
			for i, class := range classes {
				if inside, outside := class.split(c.sets[way.set]); inside != class && outside != class {
					classes[i] = inside
					classes = append(classes, outside)
				}
			}
		}
	}
	return classes
}

// match returns, for each class of state that the cell at a place may have, what is left of the rows that it meets.
func (c *tableCompiler) match(rows []tableRow, classes []stateSet, place int) [][]tableRow {
	var samples stateSet
	var classOf [life.MaxStates]uint8
	for i, class := range classes {
		samples, classOf[class.least()] = samples.with(class.least()), uint8(i)
	}
	matched := make([][]tableRow, len(classes))
	for _, row := range rows {
		if c.exhausted() {
			break
		}
		for _, way := range c.ways(row>>8, place) {
			met, _ := samples.split(c.sets[way.set])
			for state := range met.all() {
				c.work += rowWork
				matched[classOf[state]] = append(matched[classOf[state]], way.rest<<8|row&0xFF)
			}
		}
	}
	return matched
}
