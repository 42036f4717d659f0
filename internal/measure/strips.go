package measure

import (
	"runtime"
	"slices"

	"lifelab/internal/engine/pool"
	"lifelab/internal/engine/stepping"
	"lifelab/life"
)

// A reader is the Read of a stepping.Reader.
type reader func(corner life.Point, layer int, rows []uint64)

// rowsOf returns nil unless an engine is best read where it lies.
func rowsOf(engine life.Engine) reader {
	if counter, counts := engine.(*StepCounter); counts {
		engine = counter.Engine
	}
	if in, reads := engine.(stepping.Reader); reads && in.Crowded() {
		return in.Read
	}
	return nil
}

const (
	// tallStrip is rows enough to outweigh finding them, and few enough to stay in the nearest cache.
	tallStrip = 512
	// threadWords is the least of a world, in words of 64 cells, that pays for a thread.
	threadWords = 8 << 10
)

func (s Scene) threadsFor(words int64) int {
	if s.Threads < 2 || words < 2*threadWords {
		return 1
	}
	return int(min(int64(s.Threads), int64(runtime.GOMAXPROCS(0)), words/threadWords))
}

// share is [pool.Pool.Run] on threads of its own.
func share(threads, tasks int, do func(worker, task int)) {
	if threads == 1 {
		for task := range tasks {
			do(0, task)
		}
		return
	}
	workers := pool.Start(threads)
	defer workers.Stop()
	workers.Run(tasks, do)
}

// A strip is some rows of up to 64 cells, one under another.
type strip struct {
	corner life.Point
	// columns marks those that lie in the region which was cut into strips.
	columns uint64
	// rows is what they are read into. Each of the spares is as long.
	rows   []uint64
	spares [2][]uint64
}

// eachStrip cuts a region of the world into strips, from its corner, and shares them among the scene's threads.
// Each thread works into a value of its own.
func eachStrip[T any](s Scene, region life.Box, height int64, visit func(own *T, t strip)) []T {
	size := region.Size()
	across, down := (size.W+63)/64, (size.H+height-1)/height
	owns, height := make([]T, s.threadsFor(across*size.H*size.D)), min(height, size.H)
	memory := make([]uint64, 3*height*int64(len(owns)))
	share(len(owns), int(across*down*size.D), func(worker, task int) {
		x, band := int64(task)%across*64, int64(task)/across
		y, z := band%down*height, band/down
		mine, n := memory[3*height*int64(worker):], min(height, size.H-y)
		visit(&owns[worker], strip{
			corner: region.Min.Add(life.Point{X: x, Y: y, Z: z}), columns: 1<<(size.W-x) - 1,
			rows: mine[:n], spares: [2][]uint64{mine[n : 2*n], mine[2*n : 3*n]},
		})
	})
	return owns
}

// countStrips adds up what is counted in each strip of the world.
func countStrips(s Scene, count func(strip) uint64) (all uint64) {
	for _, some := range eachStrip(s, s.Space.Box(), tallStrip, func(own *uint64, t strip) { *own += count(t) }) {
		all += some
	}
	return all
}

// occupied reads the cells that are not empty.
func (t strip) occupied(from reader, layers int) []uint64 {
	from(t.corner, 0, t.rows)
	for k := 1; k < layers; k++ {
		from(t.corner, k, t.spares[0])
		for y, row := range t.spares[0][:len(t.rows)] {
			t.rows[y] |= row
		}
	}
	return t.rows
}

func blank(rows []uint64) bool {
	return !slices.ContainsFunc(rows, func(row uint64) bool { return row != 0 })
}

// origin is a corner of the grid of columns, 64 wide, that [eachOccupied] keeps to.
func (s Scene) origin() life.Point {
	if s.rows == nil {
		return life.Point{}
	}
	return s.Space.Box().Min
}

// eachOccupied visits rows of the world that have all its cells, perhaps on several threads.
// If visit returns false, it may leave out the rest.
func eachOccupied(s Scene, visit func(corner life.Point, rows []uint64) bool) {
	world, layers, goOn := s.Space.Box(), s.Law.Layers(), true
	if s.rows != nil {
		eachStrip(s, world, tallStrip, func(_ *struct{}, t strip) {
			if rows := t.occupied(s.rows, layers); !blank(rows) {
				visit(t.corner, rows)
			}
		})
		return
	}
	s.Cells.Walk(world, func(corner life.Point, square *life.Quad) bool {
		if goOn && square.Level() == life.BlockLevel {
			part := world.Intersect(life.Size{W: life.BlockSide, H: life.BlockSide}.At(corner))
			rows := occupied(square.Layers())[part.Min.Y-corner.Y : part.Max.Y-corner.Y]
			goOn = visit(life.Point{X: corner.X, Y: part.Min.Y, Z: corner.Z}, rows)
		}
		return goOn
	})
}
