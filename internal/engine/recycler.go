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

// Start returns an engine at the setup, which lasts until the next call.
func (r *Recycler) Start(setup life.Setup) (life.Engine, error) {
	r.turnTo(setup.Law, setup.Space)
	if bounds := setup.Cells.Bounds(); r.box != nil && boxed.Fits(bounds) && setup.Validate() == nil {
		r.box.Load(setup.Generation, bounds, setup.Cells.Scan)
		return r.box, nil
	}
	return r.unboxed(setup)
}

// StartSoup is Start at generation 0 of a soup. A small one is drawn straight into its engine.
func (r *Recycler) StartSoup(law life.Law, space life.Space, soup life.Soup) (life.Engine, error) {
	r.turnTo(law, space)
	if bounds := soup.Box(space); r.box != nil && boxed.Fits(bounds) && soup.Validate(space) == nil {
		r.box.Load(0, bounds, func(visit func(life.Point, int, []uint64)) { soup.Scan(space, visit) })
		return r.box, nil
	}
	cells, err := soup.Cells(space, r.MaxMemory)
	if err != nil {
		return nil, err
	}
	return r.unboxed(life.Setup{Law: law, Space: space, Cells: cells})
}

func (r *Recycler) automatic() bool { return cmp.Or(r.Name, "auto") == "auto" }

// turnTo drops the engines of any other law or space.
func (r *Recycler) turnTo(law life.Law, space life.Space) {
	if law == r.law && space == r.space {
		return
	}
	*r = Recycler{Choice: r.Choice, law: law, space: space}
	if r.automatic() && boxed.Admits(law, space) {
		r.box = boxed.New(law, life.Options(r.Choice), r.unboxed)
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
