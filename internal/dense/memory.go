package dense

import (
	"fmt"
	"math"

	"github.com/dustin/go-humanize"

	"lifelab/life"
)

// addressable is more memory than any machine has, and little enough that Go can ask for it
// and that no sum of a layout's sizes overflows.
const addressable = min(1<<44, math.MaxInt>>4)

// checkMemory reports whether the engine and one snapshot would take more than is allowed.
func checkMemory(state life.State, options life.Options) error {
	size, layers := state.World.Size, state.Rule.Layers()
	snapshot := life.SnapshotBytes(state.World.Box(), layers)
	// A grid is never more than a few times a snapshot, so this also keeps the layout's sums in range.
	if snapshot > addressable {
		return fmt.Errorf("%w: a %s world needs more than %s", life.ErrMemory, size, humanize.IBytes(addressable))
	}
	l, grids := newLayout(state.World), int64(2)
	if state.Rule.States > 2 {
		grids += int64(layers)
	}
	need, limit := snapshot+grids*int64(l.bytes)+2*int64(l.slice), int64(addressable)
	if options.MaxMemory > 0 {
		limit = min(limit, options.MaxMemory)
	}
	if need > limit {
		return fmt.Errorf("%w: a %s world needs %s, and the limit is %s",
			life.ErrMemory, size, humanize.IBytes(uint64(need)), humanize.IBytes(uint64(limit)))
	}
	return nil
}
