package life

import "math/bits"

// Translate returns the cells moved by the offset, without expanding shared parts.
func (c *Cells) Translate(by Point) (*Cells, error) {
	if c.Population() == 0 || by == (Point{}) {
		return c, nil
	}
	b := c.bounds
	fits := staysInLimit(b.Min.X, b.Max.X, by.X) &&
		staysInLimit(b.Min.Y, b.Max.Y, by.Y) &&
		staysInLimit(b.Min.Z, b.Max.Z, by.Z)
	if !fits {
		return nil, errCoordinate
	}
	level := quarterLevel(b.Moved(by))
	s := shifter{x: uint64(-by.X), y: uint64(-by.Y), done: map[[4]*Quad]*Quad{}}
	planes := make([]plane, len(c.planes))
	for i, p := range c.planes {
		planes[i] = plane{p.z + by.Z, s.shiftRoot(p.root, level)}
	}
	return stack(planes)
}

func staysInLimit(from, to, by int64) bool {
	if by > 0 {
		return to-1 <= Limit-by
	}
	return from >= -Limit-by
}

// quarterLevel is the level of the quarters of the smallest centred square that covers b.
func quarterLevel(b Box) uint8 {
	reach := max(^b.Min.X, ^b.Min.Y, b.Max.X-1, b.Max.Y-1)
	return uint8(max(bits.Len64(uint64(reach)), BlockLevel))
}

// A shifter cuts squares whose corners lie (x, y), modulo their side, off the tree's grid.
type shifter struct {
	x, y uint64
	done map[[4]*Quad]*Quad
}

func (s shifter) shiftRoot(root *Quad, level uint8) *Quad {
	for root.level <= level {
		root = root.Grown()
	}
	var quarters [4]*Quad
	for i := range quarters {
		corner := quarterOffset(i, level).Add(Point{int64(s.x) - 1<<level, int64(s.y) - 1<<level, 0})
		var under [4]*Quad
		for j := range under {
			p := corner.Add(quarterOffset(j, level))
			under[j] = root.descend(p.X, p.Y, level)
		}
		quarters[i] = s.shift(under, level)
	}
	return Join(quarters)
}

// shift returns the square that straddles four of its own level.
func (s shifter) shift(under [4]*Quad, level uint8) *Quad {
	if under == [4]*Quad{} {
		return nil
	}
	result, known := s.done[under]
	if known {
		return result
	}
	if level == BlockLevel {
		result = shiftLeaves(under, s.x%BlockSide, s.y%BlockSide)
	} else {
		left, top := int(s.x>>(level-1)&1), int(s.y>>(level-1)&1)
		var quarters [4]*Quad
		for i := range quarters {
			var smaller [4]*Quad
			for j := range smaller {
				column, row := left+i&1+j&1, top+i>>1+j>>1
				smaller[j] = under[column>>1|row&2].Quarters()[column&1|row&1<<1]
			}
			quarters[i] = s.shift(smaller, level-1)
		}
		result = Join(quarters)
	}
	s.done[under] = result
	return result
}

func shiftLeaves(under [4]*Quad, left, top uint64) *Quad {
	var layers []Layer
	for i, leaf := range under {
		from := leaf.Layers()
		for k := range from {
			if k == len(layers) {
				layers = append(layers, Layer{})
			}
			for y, row := range &from[k] {
				switch to := uint64(y+i>>1*BlockSide) - top; {
				case to >= BlockSide:
				case i&1 == 0:
					layers[k][to] |= row >> left
				default:
					layers[k][to] |= row << (BlockSide - left)
				}
			}
		}
	}
	return NewLeaf(layers)
}
