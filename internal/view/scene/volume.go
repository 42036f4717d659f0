package scene

import (
	"math/bits"

	"lifelab/life"
)

const (
	// MaxSide is the side of the largest cube that a Volume holds.
	MaxSide = 512
	// TextureWidth is the number of values in a row of a Volume's Clearance, and the least in a row of its Bits.
	TextureWidth = 4096
	// BrickSide is the side of the cubes of cells by which rays skip empty space.
	BrickSide = 4
	// maxClearance is the furthest, in bricks, that a ray skips at once.
	maxClearance = 12
)

// A Volume is a box of cells to cast rays through. Its outermost cells are empty.
type Volume struct {
	Box life.Box
	// Bits holds planes of PlaneWords words each, laid out as in a life.Raster with rows of Stride
	// words. The first marks the cells, and each of the ToneBits others holds one bit of their tones.
	Bits                         []uint64
	Stride, PlaneWords, ToneBits int
	// Width is the number of 32-bit values in a row of the texture that Bits fills. It is a power of two,
	// and no less than the number of rows, since a graphics card limits both sides alike.
	Width int
	// Clearance has, for each of the Bricks, the distance to the nearest that holds a cell.
	Clearance []uint8
	Bricks    [3]int
}

// FitsVolume reports whether cells within these bounds can be made a Volume.
func FitsVolume(bounds life.Box) bool {
	size := bounds.Size()
	const longest = 4 * MaxSide // rays lose their way beyond this
	return max(size.W, size.H, size.D) <= longest && max(size.W, 64)*size.H*size.D <= MaxSide*MaxSide*MaxSide
}

// NewVolume packs cells whose bounds fit. ByBirth needs the cells of the generation before.
func NewVolume(cells, before *life.Cells, colouring Colouring) *Volume {
	one := life.Point{X: 1, Y: 1, Z: 1}
	bounds := cells.Bounds()
	raster := cells.Raster(life.Box{Min: bounds.Min.Sub(one), Max: bounds.Max.Add(one)})
	v := &Volume{Box: raster.Box, Stride: raster.Stride, PlaneWords: len(raster.Layers[0])}
	switch {
	case colouring == ByBirth:
		v.ToneBits = 2
	case colouring == ByState && len(raster.Layers) > 1:
		v.ToneBits = len(raster.Layers)
	}
	words := (1 + v.ToneBits) * v.PlaneWords
	v.Width = textureWidth(2 * words)
	v.Bits = make([]uint64, wholeRows(words, v.Width/2))
	addPlanes(v.plane(0), raster.Layers)
	switch {
	case colouring == ByBirth:
		v.markBirths(raster, before.Raster(v.Box))
	case v.ToneBits > 0:
		for k, layer := range raster.Layers {
			copy(v.plane(1+k), layer)
		}
	}
	v.measureClearance()
	return v
}

func textureWidth(values int) int {
	width := TextureWidth
	for width*width < values {
		width *= 2
	}
	return width
}

func wholeRows(n, row int) int { return (n + row - 1) / row * row }

func (v *Volume) plane(k int) []uint64 { return v.Bits[k*v.PlaneWords : (k+1)*v.PlaneWords] }

func addPlanes(to []uint64, planes [][]uint64) {
	for _, plane := range planes {
		for i, word := range plane {
			to[i] |= word
		}
	}
}

// markBirths works out Colouring.tone for 64 cells at a time.
func (v *Volume) markBirths(now, before *life.Raster) {
	low, high := v.plane(1), v.plane(2)
	addPlanes(low, before.Layers)
	addPlanes(high, now.Layers[1:])
	for i := range low {
		low[i], high[i] = low[i]|high[i], high[i]|^low[i]
	}
}

func (v *Volume) measureClearance() {
	size := v.Box.Size()
	for axis, side := range size.Sides() {
		v.Bricks[axis] = wholeRows(int(side), BrickSide) / BrickSide
	}
	width, height, depth := v.Bricks[0], v.Bricks[1], v.Bricks[2]
	v.Clearance = make([]uint8, wholeRows(width*height*depth, TextureWidth))
	// Growing the occupied bricks by one in every direction reaches those at the next distance.
	reached, stride := v.occupiedBricks()
	known, spare := make([]uint64, len(reached)), make([]uint64, len(reached))
	for distance := range uint8(maxClearance + 1) {
		for i, word := range reached {
			if distance == maxClearance {
				word = ^uint64(0)
			}
			left := i % stride * 64
			for fresh := word &^ known[i] & (1<<(width-left) - 1); fresh != 0 && distance > 0; fresh &= fresh - 1 {
				v.Clearance[i/stride*width+left+bits.TrailingZeros64(fresh)] = distance
			}
		}
		copy(known, reached)
		spreadBits(reached, known, stride)
		spreadWords(spare, reached, stride, stride*height)
		spreadWords(reached, spare, stride*height, len(reached))
	}
}

// occupiedBricks returns a bit for each brick, in rows of so many words.
func (v *Volume) occupiedBricks() (bricks []uint64, stride int) {
	const perWord = 64 / BrickSide
	stride = wholeRows(v.Bricks[0], 64) / 64
	bricks = make([]uint64, stride*v.Bricks[1]*v.Bricks[2])
	size, cells := v.Box.Size(), v.plane(0)
	for z := range int(size.D) {
		for y := range int(size.H) {
			row := bricks[(z/BrickSide*v.Bricks[1]+y/BrickSide)*stride:]
			for i, word := range cells[:v.Stride] {
				if word != 0 {
					row[i/BrickSide] |= squeeze(word) << (i % BrickSide * perWord)
				}
			}
			cells = cells[v.Stride:]
		}
	}
	return bricks, stride
}

// squeeze sets bit i if any of bits 4i to 4i+3 is set.
func squeeze(word uint64) uint64 {
	word |= word >> 1
	word = (word | word>>2) & 0x1111111111111111
	word = (word | word>>3) & 0x0303030303030303
	word = (word | word>>6) & 0x000f000f000f000f
	word = (word | word>>12) & 0x000000ff000000ff
	return (word | word>>24) & 0xffff
}

// spreadBits joins each bit with its neighbours in the same row.
func spreadBits(to, from []uint64, stride int) {
	for i, word := range from {
		to[i] = word | word<<1 | word>>1
		if i%stride > 0 {
			to[i] |= from[i-1] >> 63
			to[i-1] |= word << 63
		}
	}
}

// spreadWords joins each word with those a step away in the same group.
func spreadWords(to, from []uint64, step, group int) {
	copy(to, from)
	for start := 0; start < len(from); start += group {
		for i := start + step; i < start+group; i++ {
			to[i] |= from[i-step]
			to[i-step] |= from[i]
		}
	}
}

// Stack returns flat generations as the planes of a volume, the first at z = 0.
func Stack(trail []*life.Cells) *life.Cells {
	var b life.Builder
	for z, cells := range trail {
		for block := range cells.Blocks() {
			for k := range block.Layers {
				b.AddRows(block.Corner.Add(life.Point{Z: int64(z)}), k, block.Layers[k][:])
			}
		}
	}
	stacked, _ := b.Cells() // x and y were valid already, and there is no memory limit
	return stacked
}
