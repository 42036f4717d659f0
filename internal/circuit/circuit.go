// Package circuit turns a rule into the data that bit-sliced kernels apply to counts.
package circuit

import (
	"math/bits"

	"lifelab/life"
)

// A Tree says whether a cell lives next, from its count and from centre, whether it lives now.
//
// The answer is the XOR of the leaves whose index has no bit that the count lacks (the rule's
// algebraic normal form). A kernel finds it as a tree of low ^ (countBit & high), at two gates
// a leaf whatever the rule. A count needs no leaf above itself, so a rule that keeps to low counts
// can use a small tree and clear the cells whose counts overflow it.
//
// A leaf is one of the four functions of centre: 0, centre, not centre, or 1. It is held as that
// function's offset in a table of four vectors, so that applying it takes a load and no gate.
type Tree [32]uint8

const (
	whenLive = 32
	whenDead = 64
)

// A Rule is a rule's births and survivals by count, as one kind of kernel counts.
type Rule struct{ birth, survival uint32 }

// OfNeighbours is for kernels that count a cell's neighbours.
func OfNeighbours(r life.Rule) Rule { return Rule{r.Birth, r.Survival} }

// WithCentre is for kernels that count the cell too.
func WithCentre(r life.Rule) Rule { return Rule{r.Birth, r.Survival << 1} }

// Highest is the highest count at which a cell lives next, or 0 if there is none.
func (r Rule) Highest() int { return bits.Len32(r.birth|r.survival|1) - 1 }

// Tree returns the rule's leaves.
func (r Rule) Tree() (tree Tree) {
	for count := range tree {
		tree[count] = uint8(r.birth>>count&1)*whenDead | uint8(r.survival>>count&1)*whenLive
	}
	for bit := 1; bit < len(tree); bit *= 2 {
		for count := range tree {
			if count&bit != 0 {
				tree[count] ^= tree[count^bit]
			}
		}
	}
	return tree
}
