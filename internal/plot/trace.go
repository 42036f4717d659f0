package plot

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

type point struct{ x, y float64 }

const (
	// A thinned line has between half and all of maxColumns, which is over one to a pixel.
	maxColumns = 4096
	// A thinned scatter has a point in each of up to gridSide² cells.
	gridSide = 512
)

// A trace keeps enough of a stream of points to draw it as if it had all of them.
//
// While x moves one way it is a line, cut into columns that each keep their first, last, lowest
// and highest point; when there are too many, their width doubles. Once x repeats or turns back
// it is a scatter, which keeps a point in each cell of a grid that coarsens likewise.
type trace struct {
	logX, logY bool
	count      int64

	columns   []column
	width     float64 // of a column; 0 while each is one point
	direction int

	grid     map[point]point
	cell     point    // a grid cell's sides
	extremes [4]point // of a scatter: least and greatest x, then y
}

type column struct{ first, last, lowest, highest point }

func (c *column) absorb(next column) {
	c.last = next.last
	if next.lowest.y < c.lowest.y {
		c.lowest = next.lowest
	}
	if next.highest.y > c.highest.y {
		c.highest = next.highest
	}
}

// scaled is where a value falls along its axis.
func scaled(v float64, log bool) float64 {
	if log {
		return math.Log10(v)
	}
	return v
}

func (t *trace) scattered() bool { return t.grid != nil }

func (t *trace) add(p point) {
	t.count++
	if n := len(t.columns); n > 0 {
		// Past 2⁵³, neighbouring generations are one float.
		direction := cmp.Compare(p.x, t.columns[n-1].last.x)
		t.direction = cmp.Or(t.direction, direction)
		if direction*t.direction < 0 || direction == 0 && math.Abs(p.x) < 1<<53 {
			t.scatter()
		}
	}
	if t.scattered() {
		t.addToGrid(p)
		return
	}
	t.addColumn(column{p, p, p, p})
	for len(t.columns) > maxColumns {
		span := scaled(p.x, t.logX) - scaled(t.columns[0].first.x, t.logX)
		t.width = max(2*t.width, powerOfTwoAbove(math.Abs(span)/maxColumns))
		old := t.columns
		t.columns = t.columns[:0]
		for _, c := range old {
			t.addColumn(c)
		}
	}
}

// powerOfTwoAbove makes widths whose columns nest, so that widening loses nothing more than it must.
func powerOfTwoAbove(v float64) float64 { return math.Exp2(math.Ceil(math.Log2(max(v, 1e-300)))) }

func (t *trace) addColumn(c column) {
	place := func(c column) float64 { return math.Floor(scaled(c.first.x, t.logX) / t.width) }
	if n := len(t.columns); n > 0 && t.width > 0 && place(c) == place(t.columns[n-1]) {
		t.columns[n-1].absorb(c)
	} else {
		t.columns = append(t.columns, c)
	}
}

func (t *trace) scatter() {
	line := t.points()
	t.columns, t.grid, t.extremes = nil, map[point]point{}, [4]point{line[0], line[0], line[0], line[0]}
	for _, p := range line {
		t.addToGrid(p)
	}
}

func (t *trace) addToGrid(p point) {
	e := &t.extremes
	grown := false
	for i, beyond := range [4]bool{p.x < e[0].x, p.x > e[1].x, p.y < e[2].y, p.y > e[3].y} {
		if beyond {
			e[i], grown = p, true
		}
	}
	if grown || t.cell == (point{}) {
		t.resize(point{
			powerOfTwoAbove((scaled(e[1].x, t.logX) - scaled(e[0].x, t.logX)) / gridSide),
			powerOfTwoAbove((scaled(e[3].y, t.logY) - scaled(e[2].y, t.logY)) / gridSide),
		})
	}
	t.keep(p)
}

func (t *trace) resize(cell point) {
	if cell == t.cell {
		return
	}
	kept := t.gridPoints()
	clear(t.grid)
	t.cell = cell
	for _, p := range kept {
		t.keep(p)
	}
}

func (t *trace) keep(p point) {
	t.grid[point{math.Floor(scaled(p.x, t.logX) / t.cell.x), math.Floor(scaled(p.y, t.logY) / t.cell.y)}] = p
}

func byPosition(a, b point) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.y, b.y)) }

// gridPoints are sorted, so that the same rows always give the same picture.
func (t *trace) gridPoints() []point { return slices.SortedFunc(maps.Values(t.grid), byPosition) }

// points returns what is kept, by rising x.
func (t *trace) points() []point {
	var all []point
	if t.scattered() {
		all = append(t.gridPoints(), t.extremes[:]...)
	}
	for _, c := range t.columns {
		all = append(all, c.first, c.lowest, c.highest, c.last)
	}
	slices.SortFunc(all, byPosition)
	return slices.Compact(all)
}

// sparse is true of a line with so few points that each deserves a dot.
func (t *trace) sparse() bool { return t.count <= 40 }
