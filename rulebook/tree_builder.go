package rulebook

import (
	"crypto/sha256"
	"slices"

	"lifelab/life"
)

// The limits on making a tree, which keep a failed attempt to a few seconds.
// They decide which digest keys a rule, so they never change.
const (
	maxTreeEntries = 1 << 25
	maxTreeWork    = 3 << 26
)

// A treeBuilder makes each distinct node once. A node is named by its number among those of its place.
type treeBuilder struct {
	states  int
	order   []life.Point
	nodes   [][]uint32 // the children of each place's nodes, end to end
	numbers []map[fingerprint]uint32
	scratch []byte
	entries int
	work    int
}

// orderOf puts the centre and some neighbours in a tree's order.
func orderOf(neighbours []life.Point) []life.Point {
	isOther := func(p life.Point) bool { return p != life.Point{} && !slices.Contains(neighbours, p) }
	return slices.DeleteFunc(slices.Clone(treeOrder), isOther)
}

func newTreeBuilder(states int, order []life.Point) *treeBuilder {
	b := &treeBuilder{states: states, order: order, nodes: make([][]uint32, len(order))}
	for range order {
		b.numbers = append(b.numbers, map[fingerprint]uint32{})
	}
	return b
}

// exhausted reports whether a limit has been passed, after which the nodes mean nothing.
func (b *treeBuilder) exhausted() bool { return b.work > maxTreeWork || b.entries > maxTreeEntries }

// A fingerprint stands for a list of numbers that would take too much room as the key of a map.
type fingerprint [sha256.Size]byte

func (b *treeBuilder) fingerprint(words []uint32) fingerprint {
	b.scratch = appendWords(b.scratch[:0], words)
	return sha256.Sum256(b.scratch)
}

func (b *treeBuilder) node(place int, children []uint32) uint32 {
	b.work += len(children)
	key := b.fingerprint(children)
	number, known := b.numbers[place][key]
	if !known {
		number = uint32(len(b.numbers[place]))
		b.numbers[place][key] = number
		b.nodes[place] = append(b.nodes[place], children...)
		b.entries += len(children)
	}
	return number
}

// matters reports whether any node of a place tells two states apart.
func (b *treeBuilder) matters(place int) bool {
	for children := range slices.Chunk(b.nodes[place], b.states) {
		if slices.Min(children) != slices.Max(children) {
			return true
		}
	}
	return false
}

// tree drops the neighbours that never matter, and lays each node after its children, which go by state.
// It is nil past a limit.
func (b *treeBuilder) tree(root uint32) *Tree {
	if b.exhausted() {
		return nil
	}
	t := &Tree{States: b.states, Nodes: make([]uint32, 0, b.entries)}
	kept := make([]bool, len(b.order))
	for place, p := range b.order {
		kept[place] = place == 0 || b.matters(place)
		if kept[place] {
			t.Order = append(t.Order, p)
		}
	}
	laid := map[[2]uint32]uint32{}
	var lay func(number uint32, place int) uint32
	lay = func(number uint32, place int) uint32 {
		if place == len(b.order) {
			return number
		}
		key := [2]uint32{number, uint32(place)}
		if node, known := laid[key]; known {
			return node
		}
		children := b.nodes[place][int(number)*b.states:][:b.states]
		if !kept[place] {
			return lay(children[0], place+1)
		}
		for state, child := range children {
			children[state] = lay(child, place+1)
		}
		laid[key] = uint32(len(t.Nodes))
		t.Nodes = append(t.Nodes, children...)
		return laid[key]
	}
	t.Root = lay(root, 0)
	return t
}
