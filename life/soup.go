package life

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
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
	box := s.Box(space)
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
	if s.Count > 0 && !byBitmap {
		s.scatter(&b, box.Min)
	} else {
		s.Scan(space, b.AddRows)
	}
	return b.Cells()
}

// Scan passes the cells of a valid soup as [Builder.AddRows] takes them. The rows last for one call.
// For a Count it needs a bit for each position.
func (s Soup) Scan(space Space, visit func(corner Point, layer int, rows []uint64)) {
	box := s.Box(space)
	var draw drawer
	switch {
	case s.Hollow:
		ball := s.ball()
		box, draw = ball.boxWithin(box), ball.shellDrawer()
	case s.Count > 0:
		draw = s.scatteredDrawer()
	case s.Symmetry != "":
		draw = s.symmetricDrawer()
	default:
		draw = s.plainDrawer()
	}
	size := box.Max.Sub(box.Min)
	rows := make([]uint64, min(size.Y, BlockSide))
	for p := (Point{}); p.Z < size.Z; p.Z++ {
		for p.Y = 0; p.Y < size.Y; p.Y += BlockSide {
			block := rows[:min(BlockSide, size.Y-p.Y)]
			for p.X = 0; p.X < size.X; p.X += BlockSide {
				draw(p, block)
				visit(box.Min.Add(p), 0, block)
			}
		}
	}
}

// A drawer sets rows of up to 64 cells, the first from p rightwards and the rest under it, with p counted from the
// soup's corner. It can start anywhere, because the nth draw needs none of the others.
type drawer func(p Point, rows []uint64)

const splitMixStep = 0x9E3779B97F4A7C15

func splitMix(z uint64) uint64 {
	z = scramble(z)
	return z ^ z>>31
}

// scramble is all but the last step of splitMix.
func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	return (z ^ z>>27) * 0x94D049BB133111EB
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

func (s Soup) scatteredDrawer() drawer {
	marks := make([]uint64, s.Size.Volume()/64+2)
	s.drawIndices(func(i int64) bool {
		isNew := marks[i/64]>>(i%64)&1 == 0
		marks[i/64] |= 1 << (i % 64)
		return isNew
	})
	return func(p Point, rows []uint64) {
		for y := range rows {
			i := s.index(p) + int64(y)*s.Size.W
			rows[y] = (marks[i/64]>>(i%64) | marks[i/64+1]<<(64-i%64)) & lowBits(min(s.Size.W-p.X, 64))
		}
	}
}

func (s Soup) index(p Point) int64 { return p.X + s.Size.W*(p.Y+s.Size.H*p.Z) }

// threshold is what the top 53 bits of a live cell's draw are below.
func (s Soup) threshold() uint64 { return uint64(math.Ceil(s.Density * (1 << 53))) }

func (s Soup) plainDrawer() drawer {
	size, seed, mirrors, threshold := s.Size, uint64(s.Seed), s.Mirror, s.threshold()
	return func(p Point, rows []uint64) {
		if mirrors >= 3 {
			p.Z = min(p.Z, size.D-1-p.Z)
		}
		end := min(p.X+64, size.W)
		fold := end
		if mirrors >= 1 {
			fold = min(max((size.W+1)/2, p.X), end)
		}
		for i := range rows {
			y, step := p.Y+int64(i), uint64(splitMixStep)
			if mirrors >= 2 {
				y = min(y, size.H-1-y)
			}
			state := seed + uint64(size.W*(y+size.H*p.Z)+1)*step
			row := drawBits(state+uint64(p.X)*step, step, fold-p.X, threshold)
			switch {
			case fold == end:
			case size.W <= 64: // the other half is at hand
				row |= bits.Reverse64(row) >> (64 - size.W)
			default:
				row |= drawBits(state+uint64(size.W-1-fold)*step, -step, end-fold, threshold) << (fold - p.X)
			}
			rows[i] = row
		}
	}
}

// drawBits sets bit i if the draw at state + i·step is below the threshold. It does not branch
// on the draws, which no processor could predict.
func drawBits(state, step uint64, n int64, threshold uint64) (word uint64) {
	if threshold == 1<<53 {
		return lowBits(n)
	}
	limit := threshold << 11
	for state += uint64(n) * step; n >= 4; n -= 4 { // four share the cost of a turn
		first := state - step
		second := first - step
		third := second - step
		state = third - step
		word = withDraw(withDraw(word, first, limit), second, limit)
		word = withDraw(withDraw(word, third, limit), state, limit)
	}
	for ; n > 0; n-- {
		state -= step
		word = withDraw(word, state, limit)
	}
	return word
}

// withDraw shifts into a word whether a draw is below a limit whose last 11 bits are 0.
func withDraw(word, state, limit uint64) uint64 {
	// The last step of a draw changes the answer only if its top 31 bits are the limit's, so the limit's will do.
	_, below := bits.Sub64(scramble(state)^limit>>31, limit, 0)
	word, _ = bits.Add64(word, word, below)
	return word
}
