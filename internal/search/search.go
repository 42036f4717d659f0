// Package search settles many soups and tallies the objects that they leave.
package search

import (
	"context"
	"errors"

	"lifelab/internal/engines"
	"lifelab/internal/settle"
	"lifelab/life"
)

// A Recipe is all that decides a search's totals, besides the seeds.
type Recipe struct {
	Rule  life.Rule
	World life.World
	// Soup's Seed is ignored.
	Soup life.Soup
	// A soup is cut off at Generations, or on being seen with more than MaxPopulation cells.
	Generations, MaxPopulation int64
}

// DefaultCutoffs returns the Generations and MaxPopulation for a search that names none.
func DefaultCutoffs(life.Rule, life.World, life.Soup) (generations, maxPopulation int64) {
	return 100_000, 10_000
}

// A Finding tallies one object.
type Finding struct {
	settle.Object
	// Count is the number in settled soups, and Escaped the number seen leaving unsettled ones.
	// SampleSeed is the lowest seed that gave one.
	Count, Escaped, SampleSeed int64
}

// Totals sum a range of soups.
type Totals struct {
	Soups, Unsettled int64
	// Findings are in the order of their codes.
	Findings []Finding
}

// A Worker settles soups on one goroutine.
type Worker struct{}

// NewWorker returns a worker for the recipe.
func NewWorker(Recipe, engines.Choice) *Worker { return &Worker{} }

// Settle totals so many soups, their seeds counting up from firstSeed.
func (w *Worker) Settle(context.Context, int64, int64) (Totals, error) {
	return Totals{}, errors.ErrUnsupported
}
