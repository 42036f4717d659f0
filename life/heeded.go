package life

import "slices"

// Heeded returns the offsets, without those at which a table never minds what it finds.
func (l Law) Heeded() []Point {
	if rule, ok := l.def.definition.(*blockRule); ok {
		return rule.heeded()
	}
	if tree, ok := l.Tree(); ok {
		return slices.DeleteFunc(l.Offsets(), func(p Point) bool { return !slices.Contains(tree.Order, p) })
	}
	return l.Offsets()
}

func (b *BlockTable) heeded() []Point {
	return slices.DeleteFunc(Moore.Offsets(), func(p Point) bool {
		for index, live := range b.Live {
			if b.Live[index^blockBit(p)] != live {
				return false
			}
		}
		return true
	})
}
