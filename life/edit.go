package life

import (
	"cmp"
	"fmt"
	"slices"
)

// Overlay returns the cells with others laid on top. Parts that only one of the two has are shared, not copied.
func (c *Cells) Overlay(top *Cells) (*Cells, error) {
	return combine(c, top, func(under, over, covered uint64) uint64 { return under&^covered | over })
}

// With returns the cells with some given new states, 0 emptying them. All else is shared, not copied.
func (c *Cells) With(states map[Point]uint8) (*Cells, error) {
	var b Builder
	for p, state := range states {
		b.Set(p, c.At(p)^state)
	}
	differences, err := b.Cells()
	if err != nil {
		return nil, err
	}
	return combine(c, differences, func(under, over, _ uint64) uint64 { return under ^ over })
}

// Flip returns the cells with the one at p made live if it is empty, and otherwise empty.
func (c *Cells) Flip(p Point) (*Cells, error) { return c.With(map[Point]uint8{p: 1 - min(c.At(p), 1)}) }

// A combiner joins the squares of two trees, and remembers them, as shared ones may meet countless times.
type combiner struct {
	// row joins a row of one layer. Covered marks the cells that are not empty in the upper tree.
	row  func(under, over, covered uint64) uint64
	done map[[2]*Quad]*Quad
}

func combine(under, over *Cells, row func(under, over, covered uint64) uint64) (*Cells, error) {
	c := combiner{row, map[[2]*Quad]*Quad{}}
	planes := slices.Concat(under.allPlanes(), over.allPlanes())
	slices.SortFunc(planes, func(a, b plane) int { return cmp.Compare(a.z, b.z) })
	planes = slices.CompactFunc(planes, func(a, b plane) bool { return a.z == b.z })
	for i, p := range planes {
		a, b := under.Quad(p.z), over.Quad(p.z)
		for a != nil && b != nil && a.level < b.level {
			a = a.Grown()
		}
		for a != nil && b != nil && b.level < a.level {
			b = b.Grown()
		}
		planes[i].root = c.square(a, b)
	}
	return stack(planes)
}

func (c combiner) square(under, over *Quad) *Quad {
	if under == nil || over == nil {
		return cmp.Or(under, over)
	}
	result, known := c.done[[2]*Quad{under, over}]
	if known {
		return result
	}
	if under.level == BlockLevel {
		result = c.leaf(under.Layers(), over.Layers())
	} else {
		var quarters [4]*Quad
		for i := range quarters {
			quarters[i] = c.square(under.children[i], over.children[i])
		}
		result = Join(quarters)
	}
	c.done[[2]*Quad{under, over}] = result
	return result
}

func (c combiner) leaf(under, over []Layer) *Quad {
	layers, covered := make([]Layer, max(len(under), len(over))), Block{Layers: over}.Occupied()
	copy(layers, under)
	for k := range layers {
		var upper Layer
		if k < len(over) {
			upper = over[k]
		}
		for y := range upper {
			layers[k][y] = c.row(layers[k][y], upper[y], covered[y])
		}
	}
	return NewLeaf(layers)
}

// Turn returns the cells turned or reflected about the origin, in at most maxMemory bytes unless that is 0.
func (c *Cells) Turn(turn Transform, maxMemory int64) (*Cells, error) {
	if turn == Identity() {
		return c, nil
	}
	if maxMemory > 0 && c.Population()/8 > maxMemory {
		return nil, fmt.Errorf("%w: turning %d cells needs more than %d bytes", ErrMemory, c.Population(), maxMemory)
	}
	b := Builder{MaxMemory: maxMemory}
	for p, state := range c.All() {
		b.Set(turn.Apply(p), state)
		if b.Err() != nil {
			break
		}
	}
	return b.Cells()
}
