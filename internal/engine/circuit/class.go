package circuit

import (
	"lifelab/life"
	"lifelab/rulebook"
)

// A RowRule is a rule for the row-wise kernels, which the tiled engine and HashLife have.
type RowRule struct {
	// Class names the quickest kernel that can run it, as avo/rows.go lists them, and Tree is what that takes.
	Class              string
	Tree               Tree
	States, Dimensions int
	// Table is the same rule, if it is any table of the block, for a kernel that looks cells up.
	Table BlockTable
}

// A BlockTable has an entry for the six low bits of a count. The two high bits pick one of its four
// low bits for an empty cell, and of its four high bits for a live one.
type BlockTable = [64]uint8

func ofCounting(r rulebook.Counting) RowRule {
	class, rule := rowClasses[r.Neighbourhood], OfNeighbours(r)
	if r.Neighbourhood == rulebook.Moore3D {
		rule = WithCentre(r)
	}
	switch {
	case IsConway(r):
		class = "conway"
	case r.Neighbourhood != rulebook.Moore3D:
	case rule.Highest() <= 7:
		class = "cubeTo7"
	case rule.Highest() <= 15:
		class = "cubeTo15"
	}
	return RowRule{Class: class, Tree: rule.Tree(), States: r.States, Dimensions: r.Dimensions()}
}

// OfLaw returns a law that counts neighbours, or is any table of the 3×3 block.
func OfLaw(law life.Law) (RowRule, bool) {
	if rule, counts := rulebook.AsCounting(law); counts {
		return ofCounting(rule), true
	}
	table, isBlock := rulebook.AsBlockTable(law)
	if !isBlock {
		return RowRule{}, false
	}
	// The kernel takes the eight neighbours, in the table's order, as the bits of a count.
	var leaves [256]uint8
	rule := RowRule{Class: "block", States: table.States, Dimensions: 2}
	for neighbours := range leaves {
		index := neighbours/centre*2*centre + neighbours%centre
		if table.Live[index] {
			leaves[neighbours] |= whenDead
			rule.Table[neighbours%64] |= 0x01 << (neighbours / 64)
		}
		if table.Live[index+centre] {
			leaves[neighbours] |= whenLive
			rule.Table[neighbours%64] |= 0x10 << (neighbours / 64)
		}
	}
	normalise(leaves[:])
	rule.Tree = widened(leaves[:])
	if tree, near := withExceptions(&table); near {
		rule.Class, rule.Tree = "nearMoore", tree
	}
	return rule, true
}

var rowClasses = [...]string{
	rulebook.Moore: "moore", rulebook.VonNeumann: "vonNeumann", rulebook.Hexagonal: "hexagonal",
	rulebook.Moore3D: "cube", rulebook.Faces: "faces", rulebook.Edges: "edges", rulebook.Corners: "corners",
	rulebook.FacesEdges: "facesEdges", rulebook.Hexahedral: "hexahedral",
}

// IsConway reports whether a rule gives life as B3/S23 does, whatever becomes of cells that die.
func IsConway(r rulebook.Counting) bool {
	return r.Neighbourhood == rulebook.Moore && r.Birth == 1<<3 && r.Survival == 1<<2|1<<3
}
