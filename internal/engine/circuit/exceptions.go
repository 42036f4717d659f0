package circuit

import (
	"math/bits"

	"lifelab/rulebook"
)

const (
	// centre is the middle cell's bit in an index of a [rulebook.BlockTable].
	centre = 16
	// mostExceptions is enough for one letter of a Hensel rule, and often for two.
	mostExceptions = 8
)

// withExceptions returns the tree of the counting rule that is nearest to a table, if they differ in few blocks.
// Those follow the leaves for counts. Each is three leaves, one for a row: eight times its cells, read in binary.
func withExceptions(table *rulebook.BlockTable) (_ Tree, near bool) {
	var votes [2][9]int
	votesOf := func(block int) *int { return &votes[block/centre%2][bits.OnesCount(uint(block&^centre))] }
	for block, lives := range &table.Live {
		if lives {
			*votesOf(block)++
		} else {
			*votesOf(block)--
		}
	}
	var exceptions []int
	for block, lives := range &table.Live {
		if lives != (*votesOf(block) > 0) {
			exceptions = append(exceptions, block)
		}
	}
	if len(exceptions) == 0 || len(exceptions) > mostExceptions {
		return Tree{}, false
	}
	var nearest [2]uint32 // births and survivals
	for state := range votes {
		for count, majority := range votes[state] {
			if majority > 0 {
				nearest[state] |= 1 << count
			}
		}
	}
	tree := Rule{nearest[0], nearest[1]}.Tree()
	for k := range mostExceptions {
		block := exceptions[k%len(exceptions)] // the kernel takes them all, and a repeat does no harm
		for row := range 3 {
			tree[countLeaves+3*k+row] = uint8(block >> (6 - 3*row) & 7 * 8)
		}
	}
	return tree, true
}
