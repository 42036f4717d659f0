package engine

import (
	"cmp"

	"lifelab/internal/engine/stepping"
	"lifelab/life"
)

// A Recycler makes engines for many short runs, one after another, that are looked at every few generations.
// It never tries a rival engine, and it reuses the last one's memory where it can.
type Recycler struct {
	Choice

	last  stepping.Restarter
	law   life.Law
	space life.Space
}

// Start returns an engine at the setup, which lasts until the next call.
func (r *Recycler) Start(setup life.Setup) (life.Engine, error) {
	if r.last != nil && setup.Law == r.law && setup.Space == r.space && setup.Validate() == nil {
		if err := r.last.Restart(setup); err == nil {
			return r.last.(life.Engine), nil
		}
	}
	choice := r.Choice
	if cmp.Or(choice.Name, "auto") == "auto" {
		choice.Name = "tiled"
		if setup.Space.Bounded() {
			choice.Name = "dense"
		}
	}
	r.last, r.law, r.space = nil, setup.Law, setup.Space
	engine, err := choice.New(setup)
	r.last, _ = engine.(stepping.Restarter)
	return engine, err
}
