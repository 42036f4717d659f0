package rulebook

import (
	"slices"

	"lifelab/life"
)

// Heeded returns a law's offsets, without those at which a table never minds what it finds.
func Heeded(law life.Law) []life.Point {
	if rule, ok := law.Definition().(*blockRule); ok {
		return rule.heeded()
	}
	if tree, ok := AsTree(law); ok {
		return slices.DeleteFunc(law.Offsets(), func(p life.Point) bool { return !slices.Contains(tree.Order, p) })
	}
	return law.Offsets()
}

func (b *BlockTable) heeded() []life.Point {
	return slices.DeleteFunc(Moore.Offsets(), func(p life.Point) bool {
		for index, live := range b.Live {
			if b.Live[index^blockBit(p)] != live {
				return false
			}
		}
		return true
	})
}
