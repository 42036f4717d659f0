package circuit

import (
	"math/bits"

	"lifelab/life"
	"lifelab/rulebook"
)

// Samples returns laws of so many dimensions that between them need every kernel of every engine for
// counting rules: each neighbourhood, each span of counts that has a kernel, and each number of layers.
func Samples(dimensions int) (laws []life.Law) {
	for _, rule := range sampleRules(dimensions) {
		laws = append(laws, rule.Law())
	}
	return laws
}

// SampleBlocks need the kernels for tables of the 3×3 block, and have no symmetry.
func SampleBlocks() []life.Law {
	scattered, near := rulebook.BlockTable{States: 2}, rulebook.BlockTable{States: 2}
	for block := range scattered.Live {
		scattered.Live[block] = block*block%7 == 2
		near.Live[block] = bits.OnesCount(uint(block)) == 3
	}
	// Between them these have every row of three cells in every place.
	for _, block := range []int{0o012, 0o123, 0o234, 0o345, 0o456, 0o567, 0o670, 0o701} {
		near.Live[block] = !near.Live[block]
	}
	return []life.Law{scattered.Law(), near.Law()}
}

func sampleRules(dimensions int) (rules []rulebook.Counting) {
	// spanning gives life at counts from low to high, the cell itself included, and at both ends.
	spanning := func(n rulebook.Neighbourhood, low, high int) rulebook.Counting {
		counts := uint32(1<<high - 1<<low)
		birth, survival := 0x55555555&counts|1<<low, 0x6db6db6d&counts|1<<(high-1)
		return rulebook.Counting{Neighbourhood: n, States: 2, Birth: birth, Survival: survival}
	}
	for n := rulebook.Moore; n <= rulebook.Hexahedral; n++ {
		if n.Dimensions() == dimensions {
			rules = append(rules, spanning(n, 1, n.Size()+1))
		}
	}
	if dimensions == 3 {
		for _, span := range [][2]int{{1, 4}, {3, 6}, {5, 8}, {6, 9}, {1, 7}, {4, 11}, {1, 15}} {
			rules = append(rules, spanning(rulebook.Moore3D, span[0], span[1]))
		}
		decaying := rulebook.Counting{Neighbourhood: rulebook.Faces, States: 3, Birth: 1 << 2, Survival: 1 << 1}
		return append(rules, decaying)
	}
	for layers := 1; layers <= 8; layers++ {
		conway := rulebook.Counting{States: 1 << layers, Birth: 1 << 3, Survival: 1<<2 | 1<<3}
		rules = append(rules, conway)
	}
	return append(rules, spanning(rulebook.Moore, 3, 4))
}
