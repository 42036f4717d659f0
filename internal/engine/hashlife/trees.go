package hashlife

import (
	"encoding/binary"

	"lifelab/life"
	"lifelab/rulebook"
)

// Walking down a tree costs far more than finding a square, so under a tree the leaves are small.
// They use the first rows and columns of a leaf.
const (
	smallLevel = 2
	smallSide  = 1 << smallLevel
	patchSide  = 2 * smallSide
)

// A patch is four small leaves, in reading order with a byte a cell.
type patch [patchSide * patchSide]uint8

// A treeKernel steps small leaves under a rule file.
type treeKernel struct {
	law  life.Law
	tree rulebook.Tree // empty if it would be too large
	// offsets has the move within a patch to each cell in the tree's order, or without one to each neighbour.
	offsets []int
}

func newTreeKernel(law life.Law) *treeKernel {
	k, order := &treeKernel{law: law}, law.Offsets()
	if tree, ok := rulebook.AsTree(law); ok {
		k.tree, order = tree, tree.Order
	}
	for _, p := range order {
		k.offsets = append(k.offsets, int(p.Y*patchSide+p.X))
	}
	return k
}

// step is a leafStepper for 0 to 2 steps.
func (k *treeKernel) step(centre, nw, ne, sw, se []leaf, steps int) {
	const margin = smallSide / 2
	var cells patch
	unpack(cells[:], nw, ne)
	unpack(cells[smallSide*patchSide:], sw, se)
	for left := steps - 1; left >= 0; left-- {
		if k.tree.Nodes == nil {
			k.ask(&cells, margin-left)
		} else {
			k.generation(&cells, margin-left)
		}
	}
	for y := range smallSide {
		states := uint64(binary.LittleEndian.Uint32(cells[(margin+y)*patchSide+margin:]))
		for i := range centre {
			centre[i][y] = gather(states >> i)
		}
	}
}

// generation steps the cells within a margin. They go down the tree together, so that no load waits for the last.
func (k *treeKernel) generation(cells *patch, margin int) {
	var storage [len(cells)]uint32
	first, children := margin*(patchSide+1), k.tree.Nodes
	nodes := storage[first : len(cells)-first]
	for i := range nodes {
		nodes[i] = k.tree.Root
	}
	for _, offset := range k.offsets {
		for i, state := range cells[first+offset:][:len(nodes)] {
			nodes[i] = children[nodes[i]+uint32(state)]
		}
	}
	for i, state := range nodes {
		cells[first+i] = uint8(state)
	}
}

// ask is generation without a tree.
func (k *treeKernel) ask(cells *patch, margin int) {
	before, around := *cells, make([]uint8, len(k.offsets))
	for y := margin; y < patchSide-margin; y++ {
		for at := y*patchSide + margin; at < (y+1)*patchSide-margin; at++ {
			for i, offset := range k.offsets {
				around[i] = before[at+offset]
			}
			cells[at] = k.law.Next(before[at], around)
		}
	}
}

func unpack(cells []uint8, west, east []leaf) {
	for y := range smallSide {
		var states uint64
		for i := range west {
			states |= spread(west[i][y]|east[i][y]<<smallSide) << i
		}
		binary.LittleEndian.PutUint64(cells[y*patchSide:], states)
	}
}

const lowBits = 0x0101010101010101

// spread puts each of 8 bits at the bottom of a byte.
func spread(bits uint64) uint64 {
	return ((bits*lowBits)&0x8040201008040201 + 0x7F*lowBits) >> 7 & lowBits
}

// gather undoes spread.
func gather(bytes uint64) uint64 { return (bytes & lowBits) * 0x0102040810204080 >> 56 }
