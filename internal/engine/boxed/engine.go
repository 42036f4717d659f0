package boxed

import (
	"context"
	"math/bits"

	"lifelab/internal/engine/circuit"
	"lifelab/internal/engine/stepping"
	"lifelab/life"
	"lifelab/rulebook"
)

// stepsBetweenLooks is how many generations pass between looks at the context.
const stepsBetweenLooks = 1 << 10

// An Engine runs one start after another under one law.
type Engine struct {
	rule   tree
	kernel kernel
	band   int

	grids       [2]grid
	now, before *grid
	// origin is the position of the box's lowest corner.
	origin     life.Point
	generation int64

	// outside is the engine that spill gave, once the cells have touched a wall.
	outside life.Engine
	spill   Spill

	// These would otherwise be allocated at each use.
	found   report
	scanned [side]uint64
	add     func(life.Point, int, []uint64)
}

// A Spill returns another engine at cells that are given as to [Engine.Load]. It must be a [stepping.Scanner].
type Spill = func(generation int64, bounds life.Box, scan func(func(life.Point, int, []uint64))) (life.Engine, error)

// Admits reports whether a space is unbounded, and a law counts neighbours in 3D with two states.
func Admits(law life.Law, space life.Space) bool {
	rule, counts := rulebook.AsCounting(law)
	return counts && rule.Dimensions() == 3 && rule.States == 2 && space.Unbounded() && law.KeepsEmpty()
}

// New returns an empty engine for a law that it admits. It hands a pattern that outgrows it to spill.
func New(law life.Law, options life.Options, spill Spill) *Engine {
	return menu.Choose(options).start(law, spill)
}

func (set kernelSet) start(law life.Law, spill Spill) *Engine {
	rule, _ := circuit.OfLaw(law)
	e := &Engine{rule: rule.Tree, kernel: set.steps[rule.Class], band: set.band, spill: spill}
	e.now, e.before, e.add = &e.grids[0], &e.grids[1], e.addRows
	return e
}

// Fits reports whether cells with these bounds can be loaded.
func Fits(bounds life.Box) bool {
	const far = life.Limit / 2
	near := life.Box{Min: life.Point{X: -far, Y: -far, Z: -far}, Max: life.Point{X: far, Y: far, Z: far}}
	size := bounds.Max.Sub(bounds.Min)
	return near.Covers(bounds) && max(size.X, size.Y, size.Z) <= side-2
}

// Load stands the engine at the cells that scan passes once each, which lie within bounds that fit.
func (e *Engine) Load(generation int64, bounds life.Box, scan func(visit func(life.Point, int, []uint64))) {
	size := bounds.Max.Sub(bounds.Min)
	margin := life.Point{X: (side - size.X) / 2, Y: (side - size.Y) / 2, Z: (side - size.Z) / 2}
	e.origin, e.generation, e.outside = bounds.Min.Sub(margin), generation, nil
	e.now.clear()
	e.before.clear()
	if bounds.Empty() {
		return
	}
	e.now.xs, e.now.ys, e.now.zs = maskOf(margin.X, size.X), maskOf(margin.Y, size.Y), maskOf(margin.Z, size.Z)
	for y := range size.Y {
		e.now.planesOf[1+margin.Y+y] = e.now.zs
	}
	scan(e.add)
}

func (e *Engine) addRows(at life.Point, _ int, rows []uint64) {
	p := at.Sub(e.origin)
	to := e.now.from(0, int(p.Z))
	population := 0
	for y := max(p.Y, 0); y < min(p.Y+int64(len(rows)), side); y++ {
		to[y] |= uint32(bits.RotateLeft64(rows[y-p.Y], int(p.X)))
		population += bits.OnesCount64(rows[y-p.Y])
	}
	e.now.population += int64(population)
}

// Advance makes it a [life.Engine].
func (e *Engine) Advance(ctx context.Context, n int64, each []life.Tally) (life.Tally, error) {
	if e.outside != nil {
		return e.outside.Advance(ctx, n, each)
	}
	var done int64
	err := stepping.CheckAdvance(e.generation, n, each)
	for ; err == nil && done < n && !e.now.touchesWall(); done++ {
		if done%stepsBetweenLooks == 0 {
			if err = ctx.Err(); err != nil {
				break
			}
		}
		e.step()
		if each != nil {
			each[done] = e.tally()
		}
	}
	if err == nil && done < n {
		var outside life.Engine
		if outside, err = e.spill(e.generation, e.now.bounds(e.origin), e.Scan); err == nil {
			e.outside = outside
			return outside.Advance(ctx, n-done, each[min(done, int64(len(each))):])
		}
	}
	if each != nil && done > 0 {
		return each[done-1], err
	}
	return life.Tally{Generation: e.generation, Population: e.now.population}, err
}

func (e *Engine) tally() life.Tally {
	births := e.now.births(e.before)
	deaths := e.before.population + births - e.now.population
	return life.Tally{Generation: e.generation, Population: e.now.population, Births: births, Deaths: deaths}
}

func (e *Engine) step() {
	from, to := e.now, e.before
	var xs, ys, zs, population uint64
	for rows := widened(from.ys) | to.ys; rows != 0; {
		y := bits.TrailingZeros32(rows)
		rows &= ^uint32(0) << (y + e.band)
		first, planes := span(widened(from.planesIn(y-1, e.band+2)) | to.planesIn(y, e.band))
		e.kernel(from.rows[corner(y, first):], to.rows[corner(y, first):], planes, &e.rule, &e.found)
		var filled uint64
		for i := range min(e.band/2, mostWords) {
			columns, planes := e.found[columnsFound+i], e.found[planesFound+i]<<(first&(side-1))
			setTwoRows(to.planesOf[y+1+2*i:], planes)
			xs, zs, population = xs|columns, zs|planes, population+e.found[cellsFound+i]
			filled |= occupied(columns) << (2 * i)
		}
		ys |= (filled | filled>>31) << y
	}
	to.xs, to.ys, to.zs, to.population = folded(xs), uint32(ys), folded(zs), int64(population)
	e.now, e.before, e.generation = to, from, e.generation+1
}

// Scan makes it a [stepping.Scanner].
func (e *Engine) Scan(visit func(corner life.Point, layer int, rows []uint64)) {
	if e.outside != nil {
		e.outside.(stepping.Scanner).Scan(visit)
		return
	}
	top, rows := span(e.now.ys)
	for zs := e.now.zs; zs != 0; zs &= zs - 1 {
		z := bits.TrailingZeros32(zs)
		for y, row := range e.now.from(top, z)[:rows] {
			e.scanned[y] = uint64(row)
		}
		visit(e.origin.Add(life.Point{Y: int64(top), Z: int64(z)}), 0, e.scanned[:rows])
	}
}

// Snapshot makes it a [life.Engine].
func (e *Engine) Snapshot() *life.Cells {
	var b life.Builder
	e.Scan(b.AddRows)
	cells, _ := b.Cells() // every engine keeps its cells within the limits
	return cells
}
