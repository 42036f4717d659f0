package measure

import (
	"context"
	"math"
	"math/big"
	"math/bits"

	"lifelab/internal/pattern/tiling"
	"lifelab/life"
)

// The root mean square distance of the cells from their centroid, once each axis that wraps is cut at its widest gap.
func init() {
	define(definition{names: []string{"radius"}, take: radius, corrections: []correction{radiusWasOnTheGrid}})
}

func radiusWasOnTheGrid(_ string, law life.Law, space life.Space) string {
	if tiling.Of(law) != tiling.Cubes {
		return "distances were taken on the grid that the cells are stored in, and not on their lattice"
	}
	return wasUncut(space, 0, 1, 2)
}

// A metric gives the squared length of a move v as the sum of weights[i][j]·v[i]·v[j], over the divisor.
// Cells that share a side are 1 apart.
type metric struct {
	weights [3][3]int64
	divisor float64
}

// A triangle has no z. Its third coordinate is 1 if it points up, which puts its centre a third of a row lower.
var metrics = [...]metric{
	tiling.Cubes:     {[3][3]int64{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 1},
	tiling.Hexagons:  {[3][3]int64{{2, -1, 0}, {-1, 2, 0}}, 2},
	tiling.Triangles: {[3][3]int64{{3, 0, 0}, {0, 9, 3}, {0, 3, 1}}, 4},
	tiling.Spheres:   {[3][3]int64{{2, 1, 1}, {1, 2, 1}, {1, 1, 2}}, 2},
}

// moments are exact, since a small pattern far from the origin would lose its radius to rounding.
type moments struct {
	cells big.Int
	// sums has the sum of each coordinate, and squares that of the squared distances from the origin.
	sums    [3]big.Int
	squares big.Int
}

// A balance takes moments in a metric.
type balance struct {
	metric
	// pointingUp marks the cells of an even row and of an odd one that are triangles of that kind.
	pointingUp [2]uint64
	// The rest is scratch, to spare allocations.
	ends         [3]big.Int
	term, factor big.Int
}

func radius(_ context.Context, s Scene) ([]float64, error) {
	if s.Cells.Population() == 0 {
		return []float64{0}, nil
	}
	shape := tiling.Of(s.Law)
	b := &balance{metric: metrics[shape]}
	if shape == tiling.Triangles {
		b.pointingUp = [2]uint64{oddColumns(s.Space, 0), oddColumns(s.Space, 1)}
	}
	var all moments
	momentsOf := once(b.squareMoments)
	for _, p := range piecesOf(s) {
		eachPlane(s.Cells.Crop(p.box), func(corner life.Point, root *life.Quad) {
			at := corner.Add(p.move)
			b.add(&all, momentsOf(root), big.NewInt(at.X), big.NewInt(at.Y), big.NewInt(at.Z))
		})
	}
	// The mean square is (n·Σ|p|² - |Σp|²) / n².
	var centre big.Int
	for axis := range all.sums {
		b.addProduct(&centre, axis, &all.sums[axis], &all.sums)
	}
	spread := new(big.Int).Mul(&all.cells, &all.squares)
	rounded, _ := spread.Sub(spread, &centre).Float64()
	return []float64{math.Sqrt(rounded/b.divisor) / float64(s.Cells.Population())}, nil
}

// A piece is a part of the world, and the move that brings it against the others across the seams.
type piece struct {
	box  life.Box
	move life.Point
}

func piecesOf(s Scene) []piece {
	pieces := []piece{{box: life.Everywhere()}}
	for axis, side := range sidesOf(s.Space.Size()) {
		gap, found := cutOf(s, axis)
		if !found {
			continue
		}
		along := func(p *life.Point) *int64 { return [...]*int64{&p.X, &p.Y, &p.Z}[axis] }
		for i, low := range pieces {
			*along(&pieces[i].box.Min) = gap.end
			*along(&low.box.Max), *along(&low.move) = gap.end, side
			pieces = append(pieces, low)
		}
	}
	return pieces
}

// addProduct adds to a sum the inner product of v and a move along an axis.
func (b *balance) addProduct(sum *big.Int, axis int, by *big.Int, v *[3]big.Int) {
	for j, weight := range b.weights[axis] {
		if weight != 0 && by.Sign() != 0 {
			sum.Add(sum, b.term.Mul(b.factor.Mul(b.term.SetInt64(weight), by), &v[j]))
		}
	}
}

// add takes other cells into m, moved along each axis.
func (b *balance) add(m, other *moments, move ...*big.Int) {
	m.cells.Add(&m.cells, &other.cells)
	m.squares.Add(&m.squares, &other.squares)
	// Σ(v+d) = Σv + nd, and Σ|v+d|² = Σ|v|² + d·(Σv + Σ(v+d)).
	for axis, by := range move {
		moved := b.term.Add(b.term.Mul(&other.cells, by), &other.sums[axis])
		m.sums[axis].Add(&m.sums[axis], moved)
		b.ends[axis].Add(moved, &other.sums[axis])
	}
	for axis, by := range move {
		b.addProduct(&m.squares, axis, by, &b.ends)
	}
}

// squareMoments counts from the square's lowest corner.
func (b *balance) squareMoments(square *life.Quad, momentsOf func(*life.Quad) *moments) *moments {
	if square.Level() == life.BlockLevel {
		return b.leafMoments(occupied(square.Layers()))
	}
	m, starts := new(moments), [2]*big.Int{new(big.Int), new(big.Int).SetUint64(1 << (square.Level() - 1))}
	for i, quarter := range square.Quarters() {
		if quarter != nil {
			b.add(m, momentsOf(quarter), starts[i&1], starts[i>>1], starts[0])
		}
	}
	return m
}

// A row's cells, Σx and Σx² are fields of one word, so that a table can add all three for a byte.
const fieldBits, fieldMask = 20, 1<<20 - 1

var byteMoments = func() (table [8][256]int64) {
	for x := range int64(life.BlockSide) {
		bit := 1 << (x % 8)
		for lower := range bit {
			table[x/8][bit|lower] = table[x/8][lower] + 1 + x<<fieldBits + x*x<<(2*fieldBits)
		}
	}
	return table
}()

func (b *balance) leafMoments(layer *life.Layer) *moments {
	var all, sumY, sumYY, sumXY, up, upY int64
	t := &byteMoments
	for y := range int64(life.BlockSide) {
		row := layer[y]
		if row == 0 {
			continue
		}
		fields := t[0][uint8(row)] + t[1][uint8(row>>8)] + t[2][uint8(row>>16)] + t[3][uint8(row>>24)] +
			t[4][uint8(row>>32)] + t[5][uint8(row>>40)] + t[6][uint8(row>>48)] + t[7][row>>56]
		all += fields
		sumY += fields & fieldMask * y
		sumYY += fields & fieldMask * y * y
		sumXY += fields >> fieldBits & fieldMask * y
		if row &= b.pointingUp[y&1]; row != 0 {
			n := int64(bits.OnesCount64(row))
			up, upY = up+n, upY+n*y
		}
	}
	m, w := new(moments), &b.weights
	m.cells.SetInt64(all & fieldMask)
	m.sums[0].SetInt64(all >> fieldBits & fieldMask)
	m.sums[1].SetInt64(sumY)
	m.sums[2].SetInt64(up)
	m.squares.SetInt64(w[0][0]*(all>>(2*fieldBits)) + 2*w[0][1]*sumXY + w[1][1]*sumYY + 2*w[1][2]*upY + w[2][2]*up)
	return m
}
