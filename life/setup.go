package life

import (
	"cmp"
	"fmt"
)

// A Setup is everything that an engine starts or resumes from, for any law in any space.
type Setup struct {
	Law        Law
	Space      Space
	Generation int64
	Cells      *Cells
	Chance     Chance
	// Seed, from 0 to 2⁶³-1, decides the draws of Chance.
	Seed int64
}

// Setup returns the state as a setup.
func (s State) Setup() Setup {
	return Setup{Law: s.Rule.Law(), Space: s.World.Space(), Generation: s.Generation, Cells: s.Cells}
}

// State returns the setup as a [State], if it is one.
func (s Setup) State() (State, bool) {
	rule, counts := s.Law.Counts()
	world, plain := s.Space.World()
	if !counts || !plain || !s.Chance.None() {
		return State{}, false
	}
	return State{rule, world, s.Generation, s.Cells}, true
}

// At returns the same experiment at another generation, which has these cells.
func (s Setup) At(generation int64, cells *Cells) Setup {
	s.Generation, s.Cells = generation, cells
	return s
}

// Validate reports why the setup's parts do not make a world that can be stepped.
func (s Setup) Validate() error {
	if err := cmp.Or(s.Space.Admits(s.Law), s.Chance.Suits(s.Space)); err != nil {
		return err
	}
	if s.Seed < 0 {
		return fmt.Errorf("seed %d is not from 0 to 2^63-1", s.Seed)
	}
	return s.checkCells(s.Law, s.Law.Dimensions(), s.Law.States())
}

// checkCells takes the rule in parts, so that a State can be checked without making its Law.
func (s Setup) checkCells(rule fmt.Stringer, dimensions, states int) error {
	bounds, box := s.Cells.Bounds(), s.Space.Box()
	switch {
	case s.Generation < 0 || s.Generation > Limit:
		return fmt.Errorf("%w: generation %d is not from 0 to 2^62", ErrOverflow, s.Generation)
	case dimensions == 2 && !s.Cells.Flat():
		return fmt.Errorf("the cells leave the plane z = 0, but rule %s is 2D", rule)
	case !box.Covers(bounds):
		return fmt.Errorf("the cells span %s, outside the %s world at %s", bounds, s.Space.Size(), box)
	case int(s.Cells.MaxState()) >= states:
		return fmt.Errorf("a cell has state %d, but rule %s has states 0 to %d", s.Cells.MaxState(), rule, states-1)
	}
	return nil
}

// A Neighbour is a cell that another one sees.
type Neighbour struct {
	// Offset is the move to it, and At where that ends.
	Offset, At Point
	// Exists is false beyond a dead edge.
	Exists bool
}

// Neighbours returns the cells that the one at p sees, in the order of [Law.Offsets].
func (s Setup) Neighbours(p Point) []Neighbour {
	neighbours := make([]Neighbour, s.Law.Neighbours())
	for i, offset := range s.Law.def.offsets {
		if s.Law.Triangular() && s.Space.Odd(p) {
			offset.Y = -offset.Y
		}
		at, exists := s.Space.Locate(p.Add(offset))
		neighbours[i] = Neighbour{Offset: offset, At: at, Exists: exists}
	}
	return neighbours
}
