package measure

import (
	"context"
	"slices"

	"lifelab/life"
)

var boxNames = []string{"box_width", "box_height", "box_depth"}

// The sides of the box round the cells, once each axis that wraps is cut at its widest gap.
func init() { define(definition{names: boxNames, take: box, corrections: []correction{boxWasUncut}}) }

func boxWasUncut(name string, _ life.Law, space life.Space) string {
	return wasUncut(space, slices.Index(boxNames, name))
}

func box(_ context.Context, s Scene) ([]float64, error) {
	values := make([]float64, len(boxNames))
	for axis, along := range spreadsOf(s) {
		values[axis] = float64(uint64(along.to - along.from))
		if gap, found := along.cut(s.Space, axis); found {
			values[axis] = float64(s.Space.Size().Sides()[axis] - gap.width)
		}
	}
	return values, nil
}
