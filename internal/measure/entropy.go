package measure

import (
	"context"
	"math/bits"

	"lifelab/life"
)

// The Shannon entropy of which cells are occupied in a 2×2 or 2×2×2 window, one starting at every cell.
func init() {
	define(definition{names: []string{"entropy"}, take: entropy, needsBounds: true, room: entropyRoom})
}

// padded is the world, and what its windows see past the high end of each axis.
func padded(space life.Space) life.Box {
	box := space.Box()
	box.Max = box.Max.Add(life.Point{X: 1, Y: 1, Z: int64(space.Size().Dimensions() - 2)})
	return box
}

func entropyRoom(law life.Law, space life.Space) float64 {
	size := padded(space).Size()
	return float64(size.W/64+1) * 8 * float64(size.H) * float64(size.D) * float64(law.Layers())
}

func entropy(_ context.Context, s Scene) ([]float64, error) {
	if err := s.afford(entropyRoom(s.Law, s.Space)); err != nil {
		return nil, err
	}
	world, deep := s.Space.Box(), int64(s.Space.Size().Dimensions()-2)
	r := s.Cells.Raster(padded(s.Space))
	for _, layer := range r.Layers[1:] {
		for i, word := range layer {
			r.Layers[0][i] |= word
		}
	}
	r.Layers = r.Layers[:1]
	fillPadding(r, s.Space)

	var w windows
	for z := world.Min.Z; z < world.Max.Z; z++ {
		for y := world.Min.Y; y < world.Max.Y; y++ {
			// A flat window is a deep one of two equal planes.
			w.add(r.Row(0, y, z), r.Row(0, y+1, z), r.Row(0, y, z+deep), r.Row(0, y+1, z+deep), int(world.Size().W))
		}
	}
	return []float64{w.entropy(uint64(s.Space.Size().Volume()))}, nil
}

// fillPadding copies in what is seen one cell past the high end of each axis.
func fillPadding(r *life.Raster, space life.Space) {
	world := space.Box()
	width, twisted, wraps := world.Max.X-world.Min.X, space.Twisted(), space.Wraps(0)
	for p := r.Box.Min; p.Z < r.Box.Max.Z; p.Z++ {
		for p.Y = r.Box.Min.Y; p.Y < r.Box.Max.Y; p.Y++ {
			row := r.Row(0, p.Y, p.Z)
			switch {
			case twisted && world.Contains(p):
				fillCells(r, space, p, width)
			case twisted:
				fillCells(r, space, p, 0)
			case !world.Contains(p):
				if from, found := space.Locate(p); found {
					copy(row, r.Row(0, from.Y, from.Z))
				}
			case wraps:
				row[width/64] |= row[0] & 1 << (width % 64)
			}
		}
	}
}

// fillCells fills a row one cell at a time, from some way along it.
func fillCells(r *life.Raster, space life.Space, start life.Point, x int64) {
	for row := r.Row(0, start.Y, start.Z); start.X+x < r.Box.Max.X; x++ {
		if from, found := space.Locate(start.Add(life.Point{X: x})); found {
			row[x/64] |= uint64(r.At(from)) << (x % 64)
		}
	}
}

// windows counts the kinds of window. Four rows are woven into a nibble for each column, so that a window is
// a byte, and two that overlap are twelve bits and one addition.
type windows struct {
	single [1 << 8]uint64
	// double has narrow counters, to stay in the nearest cache. It has taken so many words since it was emptied.
	double [1 << 12]uint32
	words  int
}

// exchange swaps the bits of b under a mask with those of a that lie a shift higher.
func exchange(a, b uint64, shift uint, mask uint64) (_, _ uint64) {
	differ := (a>>shift ^ b) & mask
	return a ^ differ<<shift, b ^ differ
}

// weave returns words whose nibbles are every fourth column of the rows, from columns 0, 1, 2 and 3.
func weave(a, b, c, d uint64) (_, _, _, _ uint64) {
	const ones, twos = 0x5555555555555555, 0x3333333333333333
	a, b = exchange(a, b, 1, ones)
	c, d = exchange(c, d, 1, ones)
	a, c = exchange(a, c, 2, twos)
	b, d = exchange(b, d, 2, twos)
	return a, b, c, d
}

// add counts the windows that start in the first columns of four rows. It may leave out empty ones.
func (w *windows) add(as, bs, cs, ds []uint64, columns int) {
	var following uint64 // the column after those in hand, as the rows are taken from the right
	for i := len(as) - 1; i >= 0; i-- {
		if as[i]|bs[i]|cs[i]|ds[i]|following == 0 {
			continue
		}
		first, second, third, fourth := weave(as[i], bs[i], cs[i], ds[i])
		fifth := first>>4 | following<<60
		following = first & 0xf
		if left := columns - 64*i; left < 64 {
			woven := [...]uint64{first, second, third, fourth, fifth}
			for x := range left {
				w.single[woven[x&3]>>(x&60)&0xf|woven[x&3+1]>>(x&60)&0xf<<4]++
			}
			continue
		}
		w.addDoubles(first, second, third)
		w.addDoubles(third, fourth, fifth)
		w.words++
		if w.words == 1<<26 {
			w.emptyDoubles()
		}
	}
}

// addDoubles counts the two windows that each nibble of three words makes.
func (w *windows) addDoubles(left, middle, right uint64) {
	const nibbles, bytes = 0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff
	even, odd := exchange(left, middle, 4, nibbles)
	a, b := exchange(even, right, 8, bytes)
	c, d := exchange(odd, right>>4, 8, bytes)
	w.addLanes(a)
	w.addLanes(b)
	w.addLanes(c)
	w.addLanes(d)
}

func (w *windows) addLanes(lanes uint64) {
	w.double[lanes&0xfff]++
	w.double[lanes>>16&0xfff]++
	w.double[lanes>>32&0xfff]++
	w.double[lanes>>48&0xfff]++
}

func (w *windows) emptyDoubles() {
	for kinds, n := range &w.double {
		if n != 0 {
			w.single[uint8(kinds)] += uint64(n)
			w.single[kinds>>4] += uint64(n)
		}
	}
	clear(w.double[:])
	w.words = 0
}

func (w *windows) entropy(total uint64) float64 {
	w.emptyDoubles()
	w.single[0] = total
	for _, n := range w.single[1:] {
		w.single[0] -= n
	}
	sum, ofTotal := 0.0, log2(total)
	for _, n := range &w.single {
		if n != 0 {
			sum += float64(float64(n) * float64(ofTotal-log2(n))) // the conversion forbids a fused multiply-add
		}
	}
	return sum / float64(total) / (1 << logFraction)
}

const logFraction = 57

// log2 is in fixed point, a bit for each squaring. The last bit of math.Log2 depends on the processor.
func log2(n uint64) uint64 {
	log, mantissa := uint64(bits.Len64(n)-1), n<<bits.LeadingZeros64(n)
	for range logFraction {
		high, low := bits.Mul64(mantissa, mantissa)
		log, mantissa = log<<1|high>>63, high
		if high>>63 == 0 {
			mantissa = high<<1 | low>>63
		}
	}
	return log
}
