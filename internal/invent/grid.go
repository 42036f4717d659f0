package invent

import (
	"math/bits"
	"math/rand/v2"

	"lifelab/life"
)

// A place is x + 32y + 1024z, and so the number of a byte in the grid.
type place uint16

const (
	rowWords, planeWords, gridWords = 4, 128, 4096
	// extentBits is how many places along each axis an extent has room for. The widest pattern leaves one at each end.
	extentBits, widest = 21, 19
	eachByte           = 0x0101010101010101
)

func placeOf(p life.Point) place { return place(p.X + p.Y<<5 + p.Z<<10) }

func (p place) point() life.Point {
	return life.Point{X: int64(p & 31), Y: int64(p >> 5 & 31), Z: int64(p >> 10)}
}

// An extent has a bit for each x that some cell has, then for each y and each z.
type extent uint64

func (e extent) axis(n int) (low, side int64) {
	along := uint64(e) >> (n * extentBits) & (1<<extentBits - 1)
	low = int64(bits.TrailingZeros64(along))
	return low, int64(bits.Len64(along)) - low
}

// marks has each place's extent, and a random key. The hash of some cells is the sum of their keys.
type marks [8 * gridWords]mark

type mark struct {
	extent extent
	key    uint64
}

// at wraps round, which spares a check of bounds.
func (m *marks) at(p place) *mark { return &m[int(p)%len(m)] }

// keyOf gives a condition the key of one of the last places, where no cell can be.
func (m *marks) keyOf(c condition) uint64 { return m[len(m)-1-int(c)].key }

func newMarks() *marks {
	m, random := new(marks), rand.NewPCG(1, 1)
	for i := range m {
		p := place(i).point()
		m[i].extent, m[i].key = 1<<p.X|1<<(extentBits+p.Y)|1<<(2*extentBits+p.Z), random.Uint64()
	}
	return m
}

// A prospect is a cell that may be live next, and the condition on which it is.
type prospect struct {
	place     place
	condition condition
}

// A kernelRow is three neighbours side by side: how many words on they lie, and their weights as three bytes.
type kernelRow struct {
	word    uint
	weights uint64
}

// A grid totals the neighbours of a pattern whose box starts at the origin. Between steps it is all zero.
type grid struct {
	live, totals [gridWords]uint64
	shapes       [256]condition
	kernel       []kernelRow
	// margin is how far the totals lie from the cells, so that none is below the origin.
	margin life.Point
	// lifts has, for each shape, what takes every total of it or of a later shape to the top bit of its byte.
	lifts [survival + 1]uint64
	words []uint
}

func newGrid(f *family) *grid {
	g := &grid{shapes: f.shapes, margin: life.Point{X: 1, Y: 1, Z: int64(f.neighbourhood.Dimensions() - 2)}}
	g.words = make([]uint, gridWords)
	var rows [3 * planeWords]uint64
	for i, offset := range f.neighbourhood.Offsets() {
		at := placeOf(offset.Add(g.margin))
		rows[at/8] |= f.weight(i) << (at % 8 * 8)
	}
	for word, weights := range rows {
		if weights != 0 {
			g.kernel = append(g.kernel, kernelRow{uint(word), weights})
		}
	}
	for total := uint64(127); total > 0; total-- {
		g.lifts[f.shapes[total]] = (128 - total) * eachByte
	}
	return g
}

// step lists the prospects of a generation in which some shapes may give a birth, and the conditions that they meet.
func (g *grid) step(now *generation, mayBear uint64) {
	lift := g.lifts[bits.TrailingZeros64(mayBear)]
	g.spread(now)
	prospects, margin := now.prospects[:0], placeOf(g.margin)
	var births, survivals uint64
	for _, p := range now.cells {
		p += margin
		word, shift := &g.totals[p/8%gridWords], p%8*8
		shape := g.shapes[uint8(*word>>shift)]
		*word &^= 0xff << shift
		survivals |= 1 << (shape % survival)
		prospects = append(prospects, prospect{p, survival + shape})
	}
	for _, word := range g.crowded(now.size, lift) {
		totals := g.totals[word%gridWords]
		g.totals[word%gridWords] = 0
		for high := highBytes(totals, lift); high != 0; high &= high - 1 {
			at := uint(bits.TrailingZeros64(high)) / 8
			shape := g.shapes[uint8(totals>>(at%8*8))]
			births |= 1 << (shape % survival)
			prospects = append(prospects, prospect{place(8*word + at), shape})
		}
	}
	now.prospects, now.met = prospects, conditions{births, survivals}
}

// spread adds eight cells at a time to their neighbours' totals, by multiplying.
func (g *grid) spread(now *generation) {
	words, n := g.words[:len(now.cells)+1], 0
	for _, p := range now.cells {
		word := uint(p) / 8 % gridWords
		words[n] = word
		n += one(g.live[word] == 0)
		g.live[word] |= 1 << (p % 8 * 8)
	}
	for _, word := range words[:n] {
		live := g.live[word%gridWords]
		g.live[word%gridWords] = 0
		for _, row := range g.kernel {
			g.totals[(word+row.word)%gridWords] += live * row.weights
		}
		if live>>48 != 0 {
			for _, row := range g.kernel {
				carried, _ := bits.Mul64(live, row.weights)
				g.totals[(word+row.word+1)%gridWords] += carried
			}
		}
	}
}

func highBytes(totals, lift uint64) uint64 {
	return (totals&(0x7f*eachByte) + lift | totals) & (0x80 * eachByte)
}

// crowded lists the words about a box in which a cell may be born, and clears the others.
func (g *grid) crowded(size life.Size, lift uint64) []uint {
	words, n := g.words, 0
	rows, planes := uint(size.H+2), uint(size.D+2*g.margin.Z)
	for x := range uint(size.W+2+7) / 8 {
		for z := range planes {
			for word, end := x+z*planeWords, x+z*planeWords+rows*rowWords; word < end; word += rowWords {
				totals := &g.totals[word%gridWords]
				keep := one(highBytes(*totals, lift) != 0)
				*totals &= -uint64(keep)
				words[n] = word
				n += keep
			}
		}
	}
	return words[:n]
}

// one compiles to no jump, which the processor could not foresee.
func one(is bool) int {
	if is {
		return 1
	}
	return 0
}
