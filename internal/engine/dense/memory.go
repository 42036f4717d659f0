package dense

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"lifelab/internal/engine/draws"
	"lifelab/internal/engine/simd"
	"lifelab/life"
)

const (
	lineBytes = 64
	pageBytes = 4096
)

// checkMemory reports whether the engine and one snapshot would take more than is allowed.
func checkMemory(setup life.Setup, options life.Options) error {
	size, layers := setup.Space.Size(), setup.Law.Layers()
	snapshot := life.OrderedSnapshotBytes(setup.Space.Box(), layers)
	// A grid is never more than a few times a snapshot, so this also keeps the layout's sums in range.
	if snapshot > simd.Addressable {
		return fmt.Errorf("%w: a %s world needs more than %s", life.ErrMemory, size, humanize.IBytes(simd.Addressable))
	}
	kernels := kernelsFor(setup.Space, options)
	threads := usefulPace(setup, kernels, options).threads
	l, grids := newLayout(setup, kernels, threads), 2
	if setup.Law.States() > 2 {
		grids += layers
	}
	masks, scratch := 2*(l.slice+chunkBytes), scratchBytes
	if len(setup.Chance.Odds()) > 0 {
		grids++
	}
	if !setup.Chance.None() {
		scratch += draws.PickerBytes(slabs * patchLines)
	}
	scratch *= threads
	need, limit := snapshot+int64(grids*(l.bytes+pageBytes)+masks+scratch), int64(simd.Addressable)
	if options.MaxMemory > 0 {
		limit = min(limit, options.MaxMemory)
	}
	if need > limit {
		return fmt.Errorf("%w: a %s world needs %s, and the limit is %s",
			life.ErrMemory, size, humanize.IBytes(uint64(need)), humanize.IBytes(uint64(limit)))
	}
	return nil
}

// newGrids returns the two grids that take turns. A load stalls behind a recent store to the same
// place in another page, so they lie where a band's slices in one are furthest, in that sense,
// from those in the other.
func (l *layout) newGrids() (now, next []byte) {
	second, widest := l.bytes, 0
	for start := l.bytes; l.bytes > 4*pageBytes && start < l.bytes+pageBytes; start += lineBytes {
		gap := pageBytes
		for k := -squareBand; k <= squareBand; k++ {
			apart := (start + k*l.slice) & (pageBytes - 1)
			gap = min(gap, apart, pageBytes-apart)
		}
		if gap > widest {
			second, widest = start, gap
		}
	}
	both := simd.Aligned(second + l.bytes)
	return both[:l.bytes], both[second:]
}
