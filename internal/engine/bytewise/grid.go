package bytewise

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"lifelab/internal/engine/simd"
	"lifelab/life"
)

const (
	// bookkeepingBytes is what a tile costs beside its cells: itself, its links, and its places in lists.
	bookkeepingBytes = 640
	// fewestSwept is the number of tiles below which none is worth freeing.
	fewestSwept = 16
)

type tile struct {
	corner life.Point
	// cells are the generations of each phase. Those of a row's bytes that are no cell are 0.
	cells [2][]byte
	*surround
	// near has the tile at each of the surround's moves, or nil.
	near []*tile
	// changed has the cells that differ from two generations ago, due those that see one of them,
	// and used all that may ever have been full.
	changed, due, used box
}

// A grid is the tiles that exist. The rest of the world is empty.
type grid struct {
	tiling
	tiles map[life.Point]*tile
	// stepped are the tiles that may have changed, and awake those that are due.
	stepped, awake []*tile
	// free tiles are empty. There is a sweep for more when so many tiles exist.
	free    []*tile
	sweepAt int
	inner   *surround

	// spent is the memory taken, without that for a snapshot.
	spent, maxMemory int64
	// A snapshot takes at most so much for each tile, and for the world.
	tileSnapshot, worldSnapshot int64
}

func newGrid(t tiling, layers int, maxMemory int64) grid {
	g := grid{
		tiling: t, tiles: map[life.Point]*tile{}, sweepAt: fewestSwept,
		maxMemory: simd.Addressable, worldSnapshot: simd.Addressable,
	}
	if maxMemory > 0 {
		g.maxMemory = min(maxMemory, simd.Addressable)
	}
	if t.space.Bounded() {
		g.worldSnapshot = min(life.SnapshotBytes(t.space.Box(), layers), simd.Addressable)
	}
	worstPlaced := life.Point{X: life.BlockSide - 1, Y: life.BlockSide - 1}
	size := life.Size{W: int64(t.x.side), H: int64(t.y.side), D: int64(t.z.side)}
	g.tileSnapshot = life.SnapshotBytes(size.At(worstPlaced), layers)
	return g
}

// affords reports whether so many more bytes and tiles would leave room for a snapshot.
func (g *grid) affords(bytes int64, tiles int) bool {
	snapshot := min(int64(len(g.tiles)+tiles)*g.tileSnapshot, g.worldSnapshot)
	return bytes <= g.maxMemory-g.spent-snapshot
}

func (g *grid) exceeded() error {
	const tooMuch = "%w: at a byte each, the cells of the world (%s) and a snapshot need more than %s"
	return fmt.Errorf(tooMuch, life.ErrMemory, g.space, humanize.IBytes(uint64(g.maxMemory)))
}

// phaseBytes has a line at each end, for kernels to read past the cells.
func (g *grid) phaseBytes() int { return g.volume + 2*lineBytes }

// tileBytes allows for what the allocator rounds up.
func (g *grid) tileBytes() int64 {
	const page = 8 << 10
	cells := int64(2*g.phaseBytes() + lineBytes)
	return cells + min(cells/8, page) + bookkeepingBytes
}

// obtain returns the tile at a corner, having made it if need be.
func (g *grid) obtain(corner life.Point) (*tile, error) {
	if t := g.tiles[corner]; t != nil {
		return t, nil
	}
	t, err := g.blank()
	if err != nil {
		return nil, err
	}
	t.corner, t.used, t.surround = corner, box{}, g.surroundAt(corner)
	g.tiles[corner] = t
	t.near = slices.Grow(t.near[:0], len(t.moves))
	for _, move := range t.moves {
		t.near = append(t.near, g.tiles[corner.Add(move)])
	}
	t.announce(t)
	return t, nil
}

// announce tells a tile's neighbours what is now in its place.
func (t *tile) announce(occupant *tile) {
	for _, other := range t.near {
		if other != nil && other != t {
			other.near[slices.Index(other.moves, t.corner.Sub(other.corner))] = occupant
		}
	}
}

func (g *grid) surroundAt(corner life.Point) *surround {
	if !g.inland(corner) {
		s := g.newSurround(corner)
		g.spent += s.bytes()
		return s
	}
	if g.inner == nil {
		g.inner = g.newSurround(corner)
	}
	return g.inner
}

// blank returns an empty tile. It fails rather than free so few that the time would all go on sweeping.
func (g *grid) blank() (*tile, error) {
	if len(g.free) == 0 && (len(g.tiles) >= g.sweepAt || !g.affords(g.tileBytes(), 1)) {
		g.sweep()
		if len(g.free) <= len(g.tiles)/64 && !g.affords(g.tileBytes(), 1) {
			return nil, g.exceeded()
		}
	}
	if last := len(g.free) - 1; last >= 0 {
		t := g.free[last]
		g.free = g.free[:last]
		return t, nil
	}
	g.spent += g.tileBytes()
	both := simd.Aligned(2 * g.phaseBytes())
	return &tile{cells: [2][]byte{both[:g.phaseBytes()], both[g.phaseBytes():]}}, nil
}

// sweep frees the tiles that are empty and asleep.
func (g *grid) sweep() {
	for _, t := range g.tiles {
		if t.changed.empty() && t.due.empty() && isBlank(g.usedBytes(t, 0)) && isBlank(g.usedBytes(t, 1)) {
			g.release(t)
		}
	}
	g.sweepAt = max(2*len(g.tiles), fewestSwept)
}

// release frees a tile that is empty and asleep.
func (g *grid) release(t *tile) {
	t.announce(nil)
	if t.surround != g.inner {
		g.spent -= t.bytes()
	}
	t.surround = nil
	delete(g.tiles, t.corner)
	g.free = append(g.free, t)
}

// usedBytes holds all that may be full in a phase of a tile.
func (g *grid) usedBytes(t *tile, phase int) []byte {
	if t.used.empty() {
		return nil
	}
	return t.cells[phase][g.at(0, t.used.y.from, t.used.z.from):g.at(0, t.used.y.to, t.used.z.to-1)]
}

func isBlank(cells []byte) bool { return bytes.Count(cells, []byte{0}) == len(cells) }

// wake finds the cells that are due. It may be called again after it has failed.
func (g *grid) wake() error {
	for _, t := range g.stepped {
		if t.changed.empty() {
			continue
		}
		// Seeing is mutual, so the cells that see a change are those that the changed ones see.
		seen := t.changed.grown(g.reach)
		if err := g.wakeWithin(t, t.rows, &seen); err != nil {
			return err
		}
		if err := g.wakeWithin(t, t.sides, &seen); err != nil {
			return err
		}
	}
	return nil
}

func (g *grid) wakeWithin(t *tile, patches []patch, seen *box) (err error) {
	for i := range patches {
		p := &patches[i]
		if !p.meets(seen) || p.source == nowhere {
			continue
		}
		other := t.near[p.source]
		if other == nil {
			other, err = g.obtain(t.corner.Add(t.moves[p.source]))
			if err != nil {
				return err
			}
		}
		if other.due.empty() {
			g.awake = append(g.awake, other)
		}
		part := p.cut(seen)
		part = part.moved(p.shift)
		other.due.include(&part)
	}
	return nil
}
