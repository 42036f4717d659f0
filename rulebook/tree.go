package rulebook

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"lifelab/internal/mersenne"
	"lifelab/life"
)

// A Tree is a 2D rule of range 1 as a decision tree whose equal branches are shared. Equal rules have equal trees.
//
// A node is States consecutive entries of Nodes, and is named by the index of the first. Starting at Root,
// take the entry for the state of each cell in Order. Each is the next node, and the last is the new state.
type Tree struct {
	States int
	// Order starts with the centre, and leaves out the neighbours that never matter.
	Order []life.Point
	Nodes []uint32
	Root  uint32
}

// treeOrder is Golly's, but with the centre first, since tables mostly go by that.
var treeOrder = []life.Point{
	{}, {X: -1, Y: -1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: 1},
	{Y: -1}, {X: -1}, {X: 1}, {Y: 1},
}

func (t *Tree) shape() (states int, order []life.Point) { return t.States, t.Order }

func (t *Tree) decide(cells blockStates) uint8 {
	node := t.Root
	for place := range t.Order {
		node = t.Nodes[node+uint32(cells[place])]
	}
	return uint8(node)
}

func (t *Tree) children(node uint32) []uint32 { return t.Nodes[node:][:t.States] }

// fold works out a value for each node from those of its children, once, and returns the root's.
// A new state's value is itself.
func (t *Tree) fold(combine func(place int, children []uint64) uint64) uint64 {
	done := map[uint32]uint64{}
	var visit func(node uint32, place int) uint64
	visit = func(node uint32, place int) uint64 {
		if place == len(t.Order) {
			return uint64(node)
		}
		if value, known := done[node]; known {
			return value
		}
		values := make([]uint64, t.States)
		for state, child := range t.children(node) {
			values[state] = visit(child, place+1)
		}
		done[node] = combine(place, values)
		return done[node]
	}
	return visit(t.Root, 0)
}

// digest identifies the rule. Runs are keyed by it, so neither it nor the form of a reduced tree ever changes.
func (t *Tree) digest() [sha256.Size]byte {
	header := []uint32{uint32(t.States), uint32(len(t.Order))}
	for _, p := range t.Order {
		header = append(header, uint32(blockBit(p)))
	}
	hash, data := sha256.New(), appendWords(nil, header)
	for children := range slices.Chunk(t.Nodes, t.States) {
		data = appendWords(data, children)
		hash.Write(data)
		data = data[:0]
	}
	return [sha256.Size]byte(hash.Sum(nil))
}

func appendWords(data []byte, words []uint32) []byte {
	for _, word := range words {
		data = binary.LittleEndian.AppendUint32(data, word)
	}
	return data
}

// symmetries compares the tree with each turn of it as polynomials, since to reorder a tree can blow it up.
// The polynomial sums, over every block, the new state times a variable for each cell's place and state.
// Two that differ agree at a random point less than once in 2^57 times.
func (t *Tree) symmetries() []life.Transform {
	random := rand.New(rand.NewChaCha8(t.digest()))
	variables := map[life.Point][]uint64{}
	for _, p := range t.Order {
		for range t.States {
			variables[p] = append(variables[p], random.Uint64N(mersenne.Prime))
		}
	}
	evaluate := func(turn life.Transform) uint64 {
		return t.fold(func(place int, children []uint64) (sum uint64) {
			for state, variable := range variables[turn.Apply(t.Order[place])] {
				sum = mersenne.Add(sum, mersenne.Mul(variable, children[state]))
			}
			return sum
		})
	}
	unturned := evaluate(life.Transform{X: life.Point{X: 1}, Y: life.Point{Y: 1}})
	return turnsWhere(2, func(turn life.Transform) bool {
		leaves := func(p life.Point) bool { return variables[turn.Apply(p)] == nil }
		return !slices.ContainsFunc(t.Order, leaves) && evaluate(turn) == unturned
	})
}

// blockTable returns the table that does the same as the tree, or nil.
func (t *Tree) blockTable() *BlockTable {
	// The root comes last. In every other node, a neighbour that is not in state 1 must count as empty.
	for children := range slices.Chunk(t.Nodes[:t.Root], t.States) {
		if slices.ContainsFunc(children[2:], func(child uint32) bool { return child != children[0] }) {
			return nil
		}
	}
	next := func(state uint8, index int) uint8 {
		cells := blockStates{state}
		for i, p := range t.Order[1:] {
			cells[1+i] = uint8(min(index&blockBit(p), 1))
		}
		return t.decide(cells)
	}
	table := &BlockTable{States: t.States}
	for index := range table.Live {
		table.Live[index] = next(centreOf(index), index) == 1
	}
	for state := range t.States {
		for index := range table.Live {
			if int(centreOf(index)) == state&1 && next(uint8(state), index) != table.nextAt(uint8(state), index) {
				return nil
			}
		}
	}
	return table
}
