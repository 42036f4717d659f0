package life

import (
	"context"
	"errors"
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

// Options say which engine is wanted and what it may use. No result depends on them.
type Options struct {
	// Name is "dense", "tiled", "bytewise", "hashlife" or "reference". Empty or "auto" takes the fastest.
	Name string
	// Stride is about how many generations will pass between the ones that are looked at.
	Stride int64
	// Threads is the most threads to step on. Zero means one.
	Threads int
	// MaxMemory is the most bytes for the engine and one snapshot together. Zero means no limit.
	MaxMemory int64
	// Portable asks for the plain Go kernels even where the CPU has faster ones.
	Portable bool
}
