package life

import "math/bits"

// A Raster is a box of cells as packed rows of bits, the form that kernels and textures want.
type Raster struct {
	Box Box
	// Stride is the number of words in a row. Bit i of word j is the cell at Box.Min.X + 64j + i,
	// and bits beyond the box are 0.
	Stride int
	// Layers[k] holds bit k of every cell's state, row after row and then plane after plane.
	Layers [][]uint64
}

// Raster returns the cells within the region, in as many layers as their states need and at least one.
// The caller sees to it that the region fits in memory.
func (c *Cells) Raster(region Box) *Raster {
	size := region.Size()
	r := &Raster{Box: region, Stride: int((size.W + 63) / 64)}
	for range max(bits.Len8(c.MaxState()), 1) {
		r.Layers = append(r.Layers, make([]uint64, r.Stride*int(size.H*size.D)))
	}
	c.Walk(region, func(corner Point, q *Quad) bool {
		if q.level == BlockLevel {
			r.draw(corner, q)
		}
		return true
	})
	return r
}

// Row returns the words of one row of a layer.
func (r *Raster) Row(layer int, y, z int64) []uint64 {
	start := int((z-r.Box.Min.Z)*(r.Box.Max.Y-r.Box.Min.Y)+y-r.Box.Min.Y) * r.Stride
	return r.Layers[layer][start : start+r.Stride]
}

// At returns the state of the cell at p, which is 0 outside the box.
func (r *Raster) At(p Point) (state uint8) {
	if !r.Box.Contains(p) {
		return 0
	}
	x := p.X - r.Box.Min.X
	for k := range r.Layers {
		state |= uint8(r.Row(k, p.Y, p.Z)[x/64]>>(x%64)&1) << k
	}
	return state
}

func (r *Raster) draw(corner Point, leaf *Quad) {
	part := r.Box.Intersect(leaf.bounds(corner))
	columns := lowBits(part.Max.X-corner.X) &^ lowBits(part.Min.X-corner.X)
	word, shift := int((corner.X-r.Box.Min.X)>>6), uint64(corner.X-r.Box.Min.X)%64
	layers := leaf.Layers()
	for k := range layers {
		for y := part.Min.Y; y < part.Max.Y; y++ {
			cells, row := layers[k][y-corner.Y]&columns, r.Row(k, y, corner.Z)
			if word >= 0 {
				row[word] |= cells << shift
			}
			if word+1 < len(row) {
				row[word+1] |= cells >> (64 - shift)
			}
		}
	}
}
