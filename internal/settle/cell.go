package settle

import (
	"math/bits"
	"slices"

	"lifelab/internal/settle/apgcode"
	"lifelab/life"
)

// A list of cells is kept in reading order, so that its first cell can anchor it.
type cell = apgcode.Cell

func readingOrder(a, b cell) int { return a.Compare(b.Point) }

func sorted(cells []cell) []cell {
	slices.SortFunc(cells, readingOrder)
	return cells
}

func list(cells *life.Cells) []cell {
	listed := make([]cell, 0, cells.Population())
	for p, state := range cells.All() {
		listed = append(listed, cell{Point: p, State: state})
	}
	return listed
}

// gather returns the cells, moved.
func gather(cells []cell, by life.Point) (*life.Cells, error) {
	var b life.Builder
	for _, c := range cells {
		b.Set(c.Add(by), c.State)
	}
	return b.Cells()
}

func appendMoved(to, cells []cell, by life.Point) []cell {
	for _, c := range cells {
		to = append(to, cell{Point: c.Add(by), State: c.State})
	}
	return to
}

// isMoved reports whether b is a, moved.
func isMoved(a, b []cell, by life.Point) bool {
	return slices.EqualFunc(a, b, func(c, d cell) bool { return c.State == d.State && c.Add(by) == d.Point })
}

func point(v [3]int64) life.Point { return life.Point{X: v[0], Y: v[1], Z: v[2]} }

func times(p life.Point, n int64) life.Point { return life.Point{X: p.X * n, Y: p.Y * n, Z: p.Z * n} }

func boxAt(p life.Point) life.Box { return life.Box{Min: p, Max: p.Add(life.Point{X: 1, Y: 1, Z: 1})} }

func grown(b life.Box, by life.Point) life.Box {
	return life.Box{Min: b.Min.Sub(by), Max: b.Max.Add(by)}
}

// margin is n cells along each axis that the law has.
func margin(law life.Law, n int64) life.Point {
	return life.Point{X: n, Y: n, Z: n * int64(law.Dimensions()-2)}
}

func abs(n int64) int64 { return max(n, -n) }

// floorDiv rounds down, for a positive d.
func floorDiv(n, d int64) int64 {
	q := n / d
	if n%d < 0 {
		q--
	}
	return q
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return abs(a)
}

// product multiplies two counts. Zero stands for a count above 2⁶², here and in lcm.
func product(a, b int64) int64 {
	high, low := bits.Mul64(uint64(a), uint64(b))
	if high != 0 || low > life.Limit {
		return 0
	}
	return int64(low)
}

func lcm(a, b int64) int64 {
	if a == b {
		return a
	}
	return product(a/gcd(a, b), b)
}
