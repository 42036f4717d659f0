package engine

import (
	"cmp"

	"lifelab/internal/engine/boxed"
	"lifelab/internal/engine/stepping"
	"lifelab/life"
)

// A Recycler makes engines for many short runs, one after another, that are looked at every few generations.
// It never tries a rival engine, and it reuses the last one's memory where it can.
type Recycler struct {
	Choice

	// box and last, which may be nil, are for this law and space.
	law   life.Law
	space life.Space
	box   *boxed.Engine
	last  stepping.Restarter
}

// StartSoup returns an engine at generation 0 of a soup, which lasts until the next start.
func (r *Recycler) StartSoup(law life.Law, space life.Space, soup life.Soup) (life.Engine, error) {
	bounds := soup.Box(space)
	if boxed.Fits(bounds) && soup.Validate(space) == nil {
		return r.StartScan(law, space, bounds, func(visit func(life.Point, int, []uint64)) { soup.Scan(space, visit) })
	}
	r.turnTo(law, space)
	cells, err := soup.Cells(space, r.MaxMemory)
	if err != nil {
		return nil, err
	}
	return r.unboxed(life.Setup{Law: law, Space: space, Cells: cells})
}

// StartScan is the same for valid cells within some bounds, which scan passes once each.
func (r *Recycler) StartScan(
	law life.Law, space life.Space, bounds life.Box, scan func(visit func(life.Point, int, []uint64)),
) (life.Engine, error) {
	r.turnTo(law, space)
	if r.box != nil && boxed.Fits(bounds) {
		r.box.Load(0, bounds, scan)
		return r.box, nil
	}
	return r.load(0, bounds, scan)
}

// load gives cells to an engine other than the box.
func (r *Recycler) load(
	generation int64, bounds life.Box, scan func(visit func(life.Point, int, []uint64)),
) (life.Engine, error) {
	if loader, loads := r.last.(stepping.Loader); loads && loader.Load(generation, bounds, scan) == nil {
		return r.last.(life.Engine), nil
	}
	var b life.Builder
	scan(b.AddRows)
	cells, err := b.Cells()
	if err != nil {
		return nil, err
	}
	return r.unboxed(life.Setup{Law: r.law, Space: r.space}.At(generation, cells))
}

func (r *Recycler) automatic() bool { return cmp.Or(r.Name, "auto") == "auto" }

// turnTo drops the engines of any other law or space.
func (r *Recycler) turnTo(law life.Law, space life.Space) {
	if law == r.law && space == r.space {
		return
	}
	*r = Recycler{Choice: r.Choice, law: law, space: space}
	if r.automatic() && boxed.Admits(law, space) {
		r.box = boxed.New(law, life.Options(r.Choice), r.load)
	}
}

func (r *Recycler) unboxed(setup life.Setup) (life.Engine, error) {
	if r.last != nil && setup.Validate() == nil && r.last.Restart(setup) == nil {
		return r.last.(life.Engine), nil
	}
	choice := r.Choice
	if r.automatic() {
		choice.Name = "tiled"
		if setup.Space.Bounded() {
			choice.Name = "dense"
		}
	}
	engine, err := choice.New(setup)
	r.last, _ = engine.(stepping.Restarter)
	return engine, err
}
