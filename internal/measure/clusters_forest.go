package measure

import (
	"math"
	"slices"
)

// A forest is for union-find. A root is its own parent, and any other node's parent is an earlier one.
type forest struct {
	parents []uint32
	cells   []int64
}

const maxNodes, nodeBytes = math.MaxUint32, 12

// newForest has room for so many nodes, which must then be planted.
func newForest(nodes int64) forest { return forest{make([]uint32, nodes), make([]int64, nodes)} }

func (f *forest) plant(node uint32, cells int) { f.parents[node], f.cells[node] = node, int64(cells) }

// join goes two steps up without asking, as that nearly always reaches a root and a branch would be a guess.
func (f *forest) join(a, b uint32) {
	up := f.parents
	rootA, rootB := up[up[a]], up[up[b]]
	for up[rootA] != rootA || up[rootB] != rootB {
		up[rootA], up[rootB] = up[up[rootA]], up[up[rootB]]
		rootA, rootB = up[rootA], up[rootB]
	}
	root := min(rootA, rootB)
	up[max(rootA, rootB)], up[a], up[b] = root, root, root
}

// census adds each node's cells to its parent's, and so can be taken only once.
func (f *forest) census() (trees, largest int64) {
	for node, parent := range slices.Backward(f.parents) {
		if int(parent) == node {
			trees, largest = trees+1, max(largest, f.cells[node])
		} else {
			f.cells[parent] += f.cells[node]
		}
	}
	return trees, largest
}
