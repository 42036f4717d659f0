package bytewise

import (
	"math"

	"lifelab/life"
)

// widestTile keeps a few rows of a bounded world within the fastest cache.
const widestTile = 2048

// An axis says how the world is cut into tiles along one of x, y and z.
type axis struct {
	// Tiles are so many cells long, and one starts at origin. Cells see as far as reach.
	side, reach int
	origin      int64
	// extent is the world's length from origin, or 0 if it is endless. The last tile may be short.
	extent int64
	wraps  bool
}

// corner is where the tile that holds a position starts.
func (a *axis) corner(v int64) int64 { return v - modulo(v-a.origin, int64(a.side)) }

func (a *axis) length(corner int64) int {
	if a.extent == 0 {
		return a.side
	}
	return int(min(int64(a.side), a.origin+a.extent-corner))
}

// divide cuts a bounded axis into tiles that are about equal and at most so long, and as many for each thread.
// No thread is worth tiles that see more beyond them than they hold.
func (a *axis) divide(longest, threads int) {
	tiles := (a.extent-1)/int64(longest) + 1
	even := tiles + modulo(-tiles, int64(threads))
	tiles = max(tiles, min(even, a.extent/int64(2*a.reach+1)))
	a.side = int((a.extent-1)/tiles + 1)
}

// scatter gives an axis short tiles, for some cells that lie between two positions.
func (a *axis) scatter(side int, from, to int64) {
	if a.extent != 0 {
		a.side = int(min(int64(side), a.extent))
		return
	}
	// A small pattern disturbs the fewest tiles from the middle of one.
	a.side = side
	spare := modulo(from%int64(side)-to%int64(side), int64(side))
	a.origin = (from - spare/2) % int64(side)
}

func modulo(n, d int64) int64 { return (n%d + d) % d }

// A tiling says how a world is cut into tiles, and where a tile's cells lie in its bytes.
type tiling struct {
	space   life.Space
	x, y, z axis
	reach   vec
	// These are the bytes in a row, a plane and one generation of a tile.
	row, plane, volume int
}

// newTiling gives an endless axis small tiles, as most of it is empty, and likewise a vast world that starts nearly so.
// Otherwise tiles are large, and waste less on their surroundings.
func newTiling(setup life.Setup, r *rule, threads int) tiling {
	space := setup.Space
	t := tiling{space: space, reach: r.reach}
	size, first, cells := space.Size(), space.Box().Min, setup.Cells.Bounds()
	solid := setup.Law.Dimensions() == 3
	t.x = axis{reach: r.reach.x, extent: size.W, origin: first.X}
	t.y = axis{reach: r.reach.y, extent: size.H, origin: first.Y}
	t.z = axis{reach: r.reach.z, extent: size.D, origin: first.Z}
	if !solid {
		t.z = axis{side: 1, extent: 1}
	}
	for i, a := range []*axis{&t.x, &t.y, &t.z} {
		a.wraps = space.Wraps(i) && !space.Twisted()
	}

	const vast, roomEach = 1 << 24, 1 << 10
	sparse := size.Volume() > vast && size.Volume()/roomEach > setup.Cells.Population() && !everywhere(setup)
	if t.x.extent == 0 || sparse {
		t.x.scatter(max(wholeLines(4*t.x.reach+20), r.leastRow)-2*t.x.reach, cells.Min.X, cells.Max.X)
	} else {
		t.x.divide(widestTile, 1)
		t.x.side = int(min(int64(wholeLines(t.x.side)), t.x.extent)) // so that each starts with a word of draws
	}
	switch {
	case solid && (space.Unbounded() || sparse):
		t.y.scatter(16+2*t.y.reach, cells.Min.Y, cells.Max.Y)
		t.z.scatter(16+2*t.z.reach, cells.Min.Z, cells.Max.Z)
	case solid:
		// Tiles that are as deep as they are high see the least beyond themselves.
		high := min(max(int(math.Sqrt(float64(threads)*float64(size.H)/float64(size.D))), 1), threads)
		t.y.divide(100+2*t.y.reach, high)
		t.z.divide(100+2*t.z.reach, threads/high)
	case t.y.extent == 0 || sparse:
		t.y.scatter(min(24+8*t.y.reach, 64+2*t.y.reach), cells.Min.Y, cells.Max.Y)
	default:
		t.y.divide(min(64+24*t.y.reach, 256+4*t.y.reach), threads)
	}

	t.row = max(wholeLines(t.x.side+2*t.x.reach), r.leastRow)
	t.plane = t.row * t.y.side
	t.volume = t.plane * t.z.side
	return t
}

// everywhere reports whether cells may change where none near has.
func everywhere(setup life.Setup) bool { return !setup.Law.KeepsEmpty() || !setup.Chance.None() }

func (t *tiling) corner(p life.Point) life.Point {
	return life.Point{X: t.x.corner(p.X), Y: t.y.corner(p.Y), Z: t.z.corner(p.Z)}
}

// whole is all the cells of the tile at a corner.
func (t *tiling) whole(corner life.Point) box {
	return box{span{0, t.x.length(corner.X)}, span{0, t.y.length(corner.Y)}, span{0, t.z.length(corner.Z)}}
}

// corners yields the corner of each tile that meets a region of the world.
func (t *tiling) corners(region life.Box) func(yield func(life.Point) bool) {
	return func(yield func(life.Point) bool) {
		first := t.corner(region.Min)
		for p := first; p.Z < region.Max.Z; p.Z += int64(t.z.side) {
			for p.Y = first.Y; p.Y < region.Max.Y; p.Y += int64(t.y.side) {
				for p.X = first.X; p.X < region.Max.X; p.X += int64(t.x.side) {
					if !yield(p) {
						return
					}
				}
			}
		}
	}
}

// at is where a cell lies in a tile's bytes.
func (t *tiling) at(x, y, z int) int { return lineBytes + x + y*t.row + z*t.plane }

func pointAt(corner life.Point, x, y, z int) life.Point {
	return corner.Add(life.Point{X: int64(x), Y: int64(y), Z: int64(z)})
}

// inWorld returns the positions that a box stands for in the tile at a corner.
func (b *box) inWorld(corner life.Point) life.Box {
	return life.Box{Min: pointAt(corner, b.x.from, b.y.from, b.z.from), Max: pointAt(corner, b.x.to, b.y.to, b.z.to)}
}
