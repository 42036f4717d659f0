package life

import (
	"errors"
	"fmt"
	"math"
)

// A Soup is the recipe for a random start. Stored runs rely on it, so its cells never change.
//
// Its draws are SplitMix64's from Seed, and a cell's index is x + W·(y + H·z), from 0.
type Soup struct {
	Size Size
	// Seed is from 0 to 2⁶³-1.
	Seed int64
	// Density gives each cell one draw, in index order; it is live when (draw>>11)/2⁵³ < Density.
	Density float64
	// Count, when above 0, replaces Density: each draw modulo the volume is a live index,
	// and repeats are skipped until there are Count.
	Count int64
	// Mirror is the number of axes (x; x and y; all three) along which cell side-1-i takes
	// the value of cell i, after the draws. It goes with Density only.
	Mirror int
	// Hollow makes a lopsided hollow ball, from which rules of wide range grow ships far more often than from a box.
	// Its cells never change. All divisions below round toward zero, and d0 to d5 are the seed's first draws.
	//
	// Each side s shrinks to n = s - (s/2+1)·(d0 mod 1024)/1024, and starts (s-n)/2 further in. That box is filled
	// with the Soup of the same Density and Mirror whose seed is d5>>1. Its cell i lies at (2i+1-n)·1024/n along
	// each axis, and is kept if it is at most 1024 from the origin and more than 384 + d1 mod 513 from the hole's
	// centre. That is at d2, d3 and d4, each mod 1025 less 512, or at 0 along an axis that is mirrored or absent.
	Hollow bool
	// Symmetry, unless empty, is one of [SoupSymmetries]: a group of turns and reflections about the soup's middle.
	// After the draws, each cell takes the value of the cell of least index that the group takes it to, or is dead if
	// the group takes it out of the box. It goes with Density only, and its cells never change.
	Symmetry string
}

// Validate reports why the soup cannot be made in the space.
func (s Soup) Validate(space Space) error {
	size, room := s.Size, s.room(space)
	switch {
	case min(size.W, size.H) < 1 || size.D < 0 || size.Volume() > Limit:
		return fmt.Errorf("a %s soup must have from 1 to 2^62 cells", size)
	case room != (Size{}) && !room.Centred().Covers(s.Box(space)):
		return fmt.Errorf("a %s soup does not fit the %s world", size, room)
	case s.Seed < 0:
		return fmt.Errorf("seed %d is not from 0 to 2^63-1", s.Seed)
	case !(s.Density >= 0 && s.Density <= 1):
		return fmt.Errorf("density %v is not from 0 to 1", s.Density)
	case s.Count < 0 || s.Count > size.Volume():
		return fmt.Errorf("%d cells do not fit a %s soup, which has room for %d", s.Count, size, size.Volume())
	case s.Mirror < 0 || s.Mirror > size.Dimensions():
		return fmt.Errorf("a %s soup cannot be mirrored along %d axes", size, s.Mirror)
	case s.Count > 0 && (s.Mirror > 0 || s.Density > 0):
		return errors.New("a soup with a count of cells has no density and no mirror")
	case s.Symmetry != "":
		return s.validateSymmetry()
	case s.Hollow:
		return s.validateHollow()
	}
	return nil
}

// room is the size that the soup must fit, or zero in an unbounded space. A tube is as long as the soup needs.
func (s Soup) room(space Space) Size {
	size := space.Size()
	switch {
	case space.Tube() && size.W == 0:
		size.W = s.Size.W
	case space.Tube():
		size.H = s.Size.H
	}
	return size
}

// Box is where the soup lies: from the origin in an unbounded space, and centred in any other.
func (s Soup) Box(space Space) Box {
	if space.Unbounded() {
		return s.Size.At(Point{})
	}
	return s.Size.Centred()
}

// Cells makes the soup in at most maxMemory bytes, zero meaning no limit.
func (s Soup) Cells(space Space, maxMemory int64) (*Cells, error) {
	if err := s.Validate(space); err != nil {
		return nil, err
	}
	return s.cellsIn(s.Box(space), maxMemory)
}

func (s Soup) cellsIn(box Box, maxMemory int64) (*Cells, error) {
	need, byBitmap := OrderedSnapshotBytes(box, 1), false
	if s.Count > 0 {
		// Scattered cells come in no order, unless they are first marked in a bitmap.
		direct := min(SnapshotBytes(box, 1), product(s.Count, layerBytes+nodeBytes))
		bitmap := s.Size.Volume() / 8
		byBitmap = need < direct-bitmap
		need = min(need, direct-bitmap) + bitmap
	}
	if maxMemory > 0 && need > maxMemory {
		return nil, fmt.Errorf("%w: a %s soup needs %d bytes", ErrMemory, s.Size, need)
	}
	var b Builder
	switch {
	case s.Hollow:
		s.ball().fillWithin(&b, box)
	case byBitmap:
		s.scatterInOrder(&b, box.Min)
	case s.Symmetry != "":
		s.fill(&b, box.Min, s.symmetricWord())
	case s.Count > 0:
		s.scatter(&b, box.Min)
	default:
		s.fill(&b, box.Min, s.word)
	}
	return b.Cells()
}

const splitMixStep = 0x9E3779B97F4A7C15

func splitMix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

// drawIndices offers indices to place until that has taken Count of them.
func (s Soup) drawIndices(place func(i int64) (isNew bool)) {
	state, volume := uint64(s.Seed), uint64(s.Size.Volume())
	for placed := int64(0); placed < s.Count; {
		state += splitMixStep
		if place(int64(splitMix(state) % volume)) {
			placed++
		}
	}
}

func (s Soup) scatter(b *Builder, corner Point) {
	s.drawIndices(func(i int64) bool {
		p := corner.Add(Point{i % s.Size.W, i / s.Size.W % s.Size.H, i / s.Size.W / s.Size.H})
		isNew := b.At(p) == 0
		b.Set(p, 1)
		return isNew
	})
}

func (s Soup) scatterInOrder(b *Builder, corner Point) {
	marks := make([]uint64, s.Size.Volume()/64+2)
	s.drawIndices(func(i int64) bool {
		isNew := marks[i/64]>>(i%64)&1 == 0
		marks[i/64] |= 1 << (i % 64)
		return isNew
	})
	s.fill(b, corner, func(p Point, _ uint64) uint64 {
		i := p.X + s.Size.W*(p.Y+s.Size.H*p.Z)
		return (marks[i/64]>>(i%64) | marks[i/64+1]<<(64-i%64)) & lowBits(min(s.Size.W-p.X, 64))
	})
}

// fill works a block at a time, which it can because the nth draw needs none of the others.
func (s Soup) fill(b *Builder, corner Point, word func(p Point, threshold uint64) uint64) {
	threshold := uint64(math.Ceil(s.Density * (1 << 53)))
	var rows Layer
	for z := range max(s.Size.D, 1) {
		for top := int64(0); top < s.Size.H; top += BlockSide {
			height := min(BlockSide, s.Size.H-top)
			for left := int64(0); left < s.Size.W; left += BlockSide {
				for y := range height {
					rows[y] = word(Point{left, top + y, z}, threshold)
				}
				b.AddRows(corner.Add(Point{left, top, z}), 0, rows[:height])
			}
		}
	}
}

// word returns up to 64 cells, from p rightwards.
func (s Soup) word(p Point, threshold uint64) uint64 {
	size := s.Size
	if s.Mirror >= 2 {
		p.Y = min(p.Y, size.H-1-p.Y)
	}
	if s.Mirror >= 3 {
		p.Z = min(p.Z, size.D-1-p.Z)
	}
	rowState := uint64(s.Seed) + uint64(size.W*(p.Y+size.H*p.Z)+1)*splitMixStep
	end := min(p.X+64, size.W)
	fold := end
	if s.Mirror >= 1 {
		fold = min(max((size.W+1)/2, p.X), end)
	}
	step := uint64(splitMixStep)
	drawn := drawBits(rowState+uint64(p.X)*step, step, fold-p.X, threshold)
	return drawn | drawBits(rowState+uint64(size.W-1-fold)*step, -step, end-fold, threshold)<<(fold-p.X)
}

// drawBits sets bit i if the draw at state + i·step is below the threshold. It does not branch
// on the draws, which no processor could predict.
func drawBits(state, step uint64, n int64, threshold uint64) (word uint64) {
	state += uint64(n) * step
	for range n {
		state -= step
		word = word<<1 | (splitMix(state)>>11-threshold)>>63
	}
	return word
}
