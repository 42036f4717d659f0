// Package identify says what a pattern is. It watches for a fixed amount of work, so its answer is quick and is
// the same on any machine. A proof ends the watch; without one, all that it says is an observation.
package identify

import (
	"context"

	"lifelab/internal/engine"
	"lifelab/internal/settle"
	"lifelab/internal/settle/growth"
	"lifelab/life"
)

// The kinds of pattern, besides settle's Still, Oscillator and Spaceship.
const (
	Settles = "settles"
	Gun     = "gun"
	Puffer  = "puffer"
	Grows   = "grows"
	Unknown = "unknown"
)

// An Identity is what was found of a pattern. What does not apply is zero.
type Identity struct {
	// Object has a Code only if the whole pattern recurs. The period and move of a gun or puffer are its engine's.
	settle.Object
	// Verdict is nil unless the pattern was proved to settle.
	Verdict *settle.Verdict
	// Box has the longest that each side gets in a period, or else the sides at the start.
	Box      life.Size
	Symmetry string
	// Heat is the births and deaths in a generation, on average over a period. It is negative if not known.
	Heat float64
	// MinRule and MaxRule are the least and greatest rules of the family in which it evolves the same.
	MinRule, MaxRule life.Law

	// Watched is the number of generations that were stepped.
	Watched int64
	// Course is what the population did, in a pattern that was not proved to settle.
	Course growth.Course
	Order  growth.Order
	// Growth is the cells gained in a generation, if the order is linear.
	Growth float64
	// Emits is what one more period leaves of each object.
	Emits []settle.Count
}

// Identify looks into the future of a setup.
func Identify(ctx context.Context, start life.Setup, choice engine.Choice) (Identity, error) {
	start = start.At(0, start.Cells)
	id := Identity{Box: start.Cells.Bounds().Size(), Symmetry: symmetryOf(start), Heat: -1}
	id.Population = start.Cells.Population()
	w, err := newWatch(start, choice)
	if err != nil {
		return id, err
	}
	id.Verdict, err = w.untilKnown(ctx)
	if err != nil {
		return id, err
	}
	free, err := w.setFree(ctx, id.Verdict)
	if err != nil {
		return id, err
	}
	if free != nil {
		return Identify(ctx, life.Setup{Law: start.Law, Cells: free}, choice)
	}
	id.Watched = w.generation()
	if id.Verdict == nil {
		id.Course = w.curve.Course()
		err = w.describeGrowth(ctx, &id)
	} else {
		err = w.describeSettled(ctx, &id)
	}
	if start.Law.Dimensions() == 2 {
		id.Box.D = 0
	}
	return id, err
}
