package boxed

import (
	"math/bits"

	"lifelab/life"
)

const (
	side  = 32
	walls = 1 | 1<<(side-1)
)

// A grid holds one generation. Bit x of a row is its cell x.
type grid struct {
	// Beside the planes before and after the box, there is one for a band to run on into.
	rows [(side + 3) * planeRows]uint32
	// These have a bit for each column, row and plane that may have cells.
	xs, ys, zs uint32
	// planesOf has, one place on, the same for the planes of each row.
	planesOf   [planeRows + 2]uint32
	population int64
}

// corner is the place in a grid of the row that is one before row y of plane z, along both axes.
func corner(y, z int) int { return z*planeRows + y }

// from returns the rows that start at row y of plane z.
func (g *grid) from(y, z int) []uint32 { return g.rows[corner(y+1, z+1):] }

// span returns a mask's lowest bit, and how many there are from there to its highest.
func span(mask uint32) (first, n int) {
	first = bits.TrailingZeros32(mask) % side
	return first, bits.Len32(mask >> first)
}

func maskOf(first, n int64) uint32 { return (1<<n - 1) << first }

func widened(mask uint32) uint32 { return mask | mask<<1 | mask>>1 }

func (g *grid) touchesWall() bool { return (g.xs|g.ys|g.zs)&walls != 0 }

// bounds holds all the cells, if the box starts at origin.
func (g *grid) bounds(origin life.Point) life.Box {
	x, width := span(g.xs)
	y, height := span(g.ys)
	z, depth := span(g.zs)
	size := life.Size{W: int64(width), H: int64(height), D: int64(depth)}
	return size.At(origin.Add(life.Point{X: int64(x), Y: int64(y), Z: int64(z)}))
}

func (g *grid) clear() {
	first, planes := span(g.zs)
	clear(g.from(0, first)[:planes*planeRows])
	g.xs, g.ys, g.zs, g.planesOf, g.population = 0, 0, 0, [planeRows + 2]uint32{}, 0
}

// planesIn returns those that may have cells in an even number of rows from y on.
func (g *grid) planesIn(y, rows int) uint32 {
	var planes uint64
	for rest := g.planesOf[y+1:][:rows]; len(rest) >= 2; rest = rest[2:] {
		planes |= twoRows(rest)
	}
	return folded(planes)
}

// folded lays two rows over each other.
func folded(rows uint64) uint32 { return uint32(rows | rows>>32) }

// births counts the cells that an earlier generation lacks.
func (g *grid) births(before *grid) (n int64) {
	top, rows := span(g.ys)
	first, planes := span(g.zs)
	for z := first; z < first+planes; z++ {
		for y, was := range before.from(top, z)[:rows] {
			n += int64(bits.OnesCount32(g.from(top, z)[y] &^ was))
		}
	}
	return n
}
