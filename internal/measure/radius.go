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

func (m *moments) set(cells int64, sums [3]int64, squares int64) *moments {
	m.cells.SetInt64(cells)
	for axis, sum := range sums {
		m.sums[axis].SetInt64(sum)
	}
	m.squares.SetInt64(squares)
	return m
}

// A balance takes moments on a lattice, and adds them up.
type balance struct {
	*metric
	space     life.Space
	triangles bool
	all       moments
	// The rest is scratch, to spare allocations.
	part         moments
	at, ends     [3]big.Int
	term, factor big.Int
}

var spareBalances spares[balance]

func newBalance(s Scene) *balance {
	b, shape := spareBalances.take(), tiling.Of(s.Law)
	b.metric, b.space, b.triangles = &metrics[shape], s.Space, shape == tiling.Triangles
	b.all.set(0, [3]int64{}, 0)
	return b
}

func radius(_ context.Context, s Scene) ([]float64, error) {
	b := newBalance(s)
	defer spareBalances.Put(b)
	if s.rows != nil {
		b.weighRows(s)
	} else {
		b.weighSquares(s)
	}
	all, centre, spread := &b.all, &b.part.cells, &b.part.squares
	if all.cells.Sign() == 0 {
		return []float64{0}, nil
	}
	// The mean square is (n·Σ|p|² - |Σp|²) / n².
	centre.SetInt64(0)
	for axis := range all.sums {
		b.addProduct(centre, axis, &all.sums[axis], &all.sums)
	}
	rounded, _ := spread.Sub(spread.Mul(&all.cells, &all.squares), centre).Float64()
	return []float64{math.Sqrt(rounded/b.divisor) / float64(all.cells.Int64())}, nil
}

func (b *balance) weighRows(s Scene) {
	balances, layers := []*balance{b}, s.Law.Layers()
	for len(balances) < s.threadsIn(s.Space.Box()) {
		balances = append(balances, newBalance(s))
	}
	for _, p := range piecesOf(s) {
		eachStrip(s, p.box, tallStrip, func(t strip) {
			if own, rows := balances[t.worker], t.occupied(s.rows, layers); !blank(rows) {
				own.addAt(own.ofRows(&own.part, t.corner, rows, t.columns), t.corner.Add(p.move))
			}
		})
	}
	for _, other := range balances[1:] {
		b.addAt(&other.all, life.Point{})
		spareBalances.Put(other)
	}
}

func (b *balance) weighSquares(s Scene) {
	momentsOf := once(b.ofSquare)
	for _, p := range piecesOf(s) {
		eachPlane(s.Cells.Crop(p.box), func(corner life.Point, root *life.Quad) {
			b.addAt(momentsOf(root), corner.Add(p.move))
		})
	}
}

// A piece is a part of the world, and the move that brings it against the others across the seams.
type piece struct {
	box  life.Box
	move life.Point
}

func piecesOf(s Scene) []piece {
	spreads := spreadsOf(s)
	x, y, z := spreads[0], spreads[1], spreads[2]
	bounds := life.Box{Min: life.Point{X: x.from, Y: y.from, Z: z.from}, Max: life.Point{X: x.to, Y: y.to, Z: z.to}}
	pieces := []piece{{box: bounds}}
	for axis, side := range s.Space.Size().Sides() {
		gap, found := spreads[axis].cut(s.Space, axis)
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

func (b *balance) addAt(other *moments, at life.Point) {
	b.add(&b.all, other, b.at[0].SetInt64(at.X), b.at[1].SetInt64(at.Y), b.at[2].SetInt64(at.Z))
}

// ofSquare counts from the square's lowest corner.
func (b *balance) ofSquare(square *life.Quad, momentsOf func(*life.Quad) *moments) *moments {
	if square.Level() == life.BlockLevel { // every leaf has its triangles as the origin's has
		return b.ofRows(new(moments), life.Point{}, occupied(square.Layers())[:], ^uint64(0))
	}
	m, starts := new(moments), [2]*big.Int{new(big.Int), new(big.Int).SetUint64(1 << (square.Level() - 1))}
	for i, quarter := range square.Quarters() {
		if quarter != nil {
			b.add(m, momentsOf(quarter), starts[i&1], starts[i>>1], starts[0])
		}
	}
	return m
}

// The cells, Σx and Σx² of a strip are fields of one word, so that a table can add all three for a byte.
const xShift, xxShift = 16, 36

func cellsIn(fields int64) int64 { return fields & (1<<xShift - 1) }
func sumXIn(fields int64) int64  { return fields & (1<<xxShift - 1) >> xShift }

var byteMoments = func() (table [8][256]int64) {
	for x := range int64(life.BlockSide) {
		bit := 1 << (x % 8)
		for lower := range bit {
			table[x/8][bit|lower] = table[x/8][lower] + 1 + x<<xShift + x*x<<xxShift
		}
	}
	return table
}()

// ofRows sets m to the moments of some columns of rows, counted from their corner.
func (b *balance) ofRows(m *moments, corner life.Point, rows []uint64, columns uint64) *moments {
	var pointingUp [2]uint64
	if b.triangles {
		pointingUp = oddColumns(b.space, corner)
	}
	var all, sumY, sumYY, sumXY, up, upY int64
	t := &byteMoments
	for i, row := range rows {
		if row &= columns; row == 0 {
			continue
		}
		fields := t[0][uint8(row)] + t[1][uint8(row>>8)] + t[2][uint8(row>>16)] + t[3][uint8(row>>24)] +
			t[4][uint8(row>>32)] + t[5][uint8(row>>40)] + t[6][uint8(row>>48)] + t[7][row>>56]
		y := int64(i)
		all += fields
		sumY += cellsIn(fields) * y
		sumYY += cellsIn(fields) * y * y
		sumXY += sumXIn(fields) * y
		if row &= pointingUp[y&1]; row != 0 {
			n := int64(bits.OnesCount64(row))
			up, upY = up+n, upY+n*y
		}
	}
	w := &b.weights
	squares := w[0][0]*(all>>xxShift) + 2*w[0][1]*sumXY + w[1][1]*sumYY + 2*w[1][2]*upY + w[2][2]*up
	return m.set(cellsIn(all), [3]int64{sumXIn(all), sumY, up}, squares)
}
