package life

import (
	"context"
	"errors"
	"fmt"
)

// Limit is the largest generation, and the largest size of a coordinate.
const Limit = 1 << 62

var (
	// ErrMemory is wrapped by errors that report cells outgrowing the memory allowed them.
	ErrMemory = errors.New("over the memory limit")
	// ErrOverflow is wrapped by errors that report a generation or coordinate beyond [Limit],
	// or a population beyond 2⁶³-1.
	ErrOverflow = errors.New("number out of range")
)

// An Engine advances one world, in two dimensions or three. It is not safe for concurrent use.
type Engine interface {
	// Advance runs n generations and tallies the one it reached, which is an earlier one only
	// on cancellation or an error; the engine then stands at that generation, intact.
	// A non-nil each, at least n long, gets the tally of every generation run.
	// With a nil each, or an n of 0, Births and Deaths are not counted and are zero.
	Advance(ctx context.Context, n int64, each []Tally) (Tally, error)
	// Snapshot returns the cells now. Later steps do not change them.
	Snapshot() *Cells
}

// A Tally counts one generation. Population includes decaying cells; a birth is an empty
// cell filling and a death a cell emptying.
type Tally struct {
	Generation, Population, Births, Deaths int64
}

// Options say what an engine may use. No result depends on them.
type Options struct {
	// Threads is the most threads to step on. Zero means one.
	Threads int
	// MaxMemory is the most bytes for the engine and one snapshot together. Zero means no limit.
	MaxMemory int64
	// Portable asks for the plain Go kernels even where the CPU has faster ones.
	Portable bool
}

// A State is everything that an engine starts or resumes from.
type State struct {
	Rule       Rule
	World      World
	Generation int64
	Cells      *Cells
}

// Validate reports why the state's parts do not make a world that can be stepped.
func (s State) Validate() error {
	if err := s.World.Admits(s.Rule); err != nil {
		return err
	}
	bounds := s.Cells.Bounds()
	switch {
	case s.Generation < 0 || s.Generation > Limit:
		return fmt.Errorf("%w: generation %d is not from 0 to 2^62", ErrOverflow, s.Generation)
	case s.Rule.Dimensions() == 2 && !s.Cells.Flat():
		return fmt.Errorf("the cells leave the plane z = 0, but rule %s is 2D", s.Rule)
	case s.World.Bounded() && !s.World.Box().Covers(bounds):
		return fmt.Errorf("the cells span %s, outside the %s world at %s", bounds, s.World.Size, s.World.Box())
	case int(s.Cells.MaxState()) >= s.Rule.States:
		return fmt.Errorf("a cell has state %d, but rule %s has states 0 to %d", s.Cells.MaxState(), s.Rule, s.Rule.States-1)
	}
	return nil
}
