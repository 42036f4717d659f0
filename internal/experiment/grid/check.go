package grid

import (
	"cmp"

	"lifelab/internal/config/start"
)

// Check refuses a grid that has a value which cannot be read, or no combination that can start.
// A combination whose parts merely do not go together is left to fail in its turn.
func (g *Grid) Check(r *start.Resolver) error {
	const samples = 4096
	var first error
	for i := range min(g.Len, samples) {
		from, err := r.Recipe(g.At(i * max(min(g.Repeats(), g.Len/samples), 1)))
		if err == nil && r.Runnable != nil {
			err = r.Runnable(from)
		}
		if err == nil {
			return r.CheckPatterns(g.Cases())
		}
		first = cmp.Or(first, err)
	}
	return first
}
