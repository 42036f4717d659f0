// Package circuit turns a rule into the data that bit-sliced kernels apply to counts.
package circuit

import (
	"math/bits"

	"lifelab/rulebook"
)

// A Tree says whether a cell lives next, from its count and from centre, whether it lives now.
//
// The answer is the XOR of the leaves whose index has no bit that the count lacks (the rule's
// algebraic normal form). A kernel finds it as a tree of low ^ (countBit & high), at two gates
// a leaf whatever the rule. A count needs no leaf above itself, so a rule that keeps to low counts
// can use a small tree and clear the cells whose counts overflow it.
//
// A leaf is one of the four functions of centre: 0, centre, not centre, or 1. It is held as eight
// times that function's number, which an address can scale to its place in a table of four vectors.
// Applying it then takes a load and no gate.
type Tree [128]uint8

const (
	whenLive = 8
	whenDead = 16

	// countLeaves are enough for any count.
	countLeaves = 32
)

// A Rule is a rule's births and survivals by count, as one kind of kernel counts.
type Rule struct{ birth, survival uint32 }

// OfNeighbours is for kernels that count a cell's neighbours.
func OfNeighbours(r rulebook.Counting) Rule { return Rule{r.Birth, r.Survival} }

// WithCentre is for kernels that count the cell too.
func WithCentre(r rulebook.Counting) Rule { return Rule{r.Birth, r.Survival << 1} }

// Highest is the highest count at which a cell lives next, or 0 if there is none.
func (r Rule) Highest() int { return bits.Len32(r.birth|r.survival|1) - 1 }

// Within reports whether every count at which a cell lives next is from low to high.
func (r Rule) Within(low, high int) bool { return (r.birth|r.survival)&^(2<<high-1<<low) == 0 }

// Plus is for kernels that add to every count.
func (r Rule) Plus(n int) Rule { return Rule{r.birth << n, r.survival << n} }

// Modulo is for kernels that look at only so many low bits of a count, having ruled out
// all but 2^countBits consecutive counts. The rule must lie within those.
func (r Rule) Modulo(countBits int) (folded Rule) {
	width := 1 << countBits
	for shift := 0; shift < 32; shift += width {
		folded.birth |= r.birth >> shift & (1<<width - 1)
		folded.survival |= r.survival >> shift & (1<<width - 1)
	}
	return folded
}

// Tree returns the rule's leaves.
func (r Rule) Tree() (tree Tree) {
	for count := range countLeaves {
		tree[count] = uint8(r.birth>>count&1)*whenDead | uint8(r.survival>>count&1)*whenLive
	}
	normalise(tree[:countLeaves])
	return tree
}

// normalise turns what becomes of a cell at each count into leaves.
func normalise(leaves []uint8) {
	for bit := 1; bit < len(leaves); bit *= 2 {
		for count := range leaves {
			if count&bit != 0 {
				leaves[count] ^= leaves[count^bit]
			}
		}
	}
}

// Widened returns a tree of half as many leaves, over the bits of the count above the lowest.
// A leaf is then eight times the number of one of the sixteen functions of centre and that bit:
// function i is low ^ (bit & high), where low and high are functions i%4 and i/4 of centre.
func (t Tree) Widened() Tree { return widened(t[:countLeaves]) }

func widened(leaves []uint8) (wide Tree) {
	for k := range len(leaves) / 2 {
		wide[k] = leaves[2*k] + 4*leaves[2*k+1]
	}
	return wide
}
