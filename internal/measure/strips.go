package measure

import (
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

// tallStrip is rows enough to outweigh finding them, and few enough to stay in the nearest cache.
const tallStrip = 512

// A strip is some rows of up to 64 cells, one under another.
type strip struct {
	corner life.Point
	// columns marks those that lie in the region which was cut into strips.
	columns uint64
	// rows is what they are read into. Each of the others is as long.
	rows   []uint64
	others [2][]uint64
	// worker numbers the thread that has it.
	worker int
}

var spareRows spares[[3][tallStrip]uint64]

// eachStrip cuts a region of the world into strips, from its corner, and shares them among the region's threads.
func eachStrip(s Scene, region life.Box, height int64, visit func(strip)) {
	size := region.Size()
	across, down := (size.W+63)/64, (size.H+height-1)/height
	// The dense engine keeps planes an eighth of its world apart in the same bytes, so those are read together.
	slab := (s.Space.Box().Size().D + 7) / 8
	slabs, planes := (size.D+slab-1)/slab, min(slab, size.D)
	pool.New(s.threadsIn(region)).Run(int(across*down*slabs*planes), func(worker, task int) {
		x, band := int64(task)%across*64, int64(task)/across
		y, plane := band%down*height, band/down
		z := plane%slabs*slab + plane/slabs
		if z >= size.D {
			return
		}
		memory, n := spareRows.take(), min(height, size.H-y)
		visit(strip{
			corner: region.Min.Add(life.Point{X: x, Y: y, Z: z}), columns: 1<<(size.W-x) - 1,
			rows: memory[0][:n], others: [2][]uint64{memory[1][:n], memory[2][:n]}, worker: worker,
		})
		spareRows.Put(memory)
	})
}

// countStrips adds up what is counted in each strip of the world.
func countStrips(s Scene, count func(strip) uint64) (all uint64) {
	sums := make([]struct {
		cells uint64
		_     apart
	}, s.threadsIn(s.Space.Box()))
	eachStrip(s, s.Space.Box(), tallStrip, func(t strip) { sums[t.worker].cells += count(t) })
	for i := range sums {
		all += sums[i].cells
	}
	return all
}

// occupied reads the cells that are not empty.
func (t strip) occupied(from reader, layers int) []uint64 {
	from(t.corner, 0, t.rows)
	for k := 1; k < layers; k++ {
		from(t.corner, k, t.others[0])
		for y, row := range t.others[0][:len(t.rows)] {
			t.rows[y] |= row
		}
	}
	return t.rows
}

func blank(rows []uint64) bool {
	for len(rows) >= 4 && rows[0]|rows[1]|rows[2]|rows[3] == 0 {
		rows = rows[4:]
	}
	return !slices.ContainsFunc(rows, func(row uint64) bool { return row != 0 })
}

// looksEmpty reports whether hardly any of some strips, spread all over the world, have cells.
func (s Scene) looksEmpty() bool {
	const samples, enough = 16, 2
	world, memory := s.Space.Box(), spareRows.take()
	defer spareRows.Put(memory)
	size, found := world.Size(), 0
	for i := int64(0); i < samples && found < enough; i++ {
		// No two lie alike along any axis.
		p := life.Point{X: size.W * (5 * i % samples), Y: size.H * (7 * i % samples), Z: size.D * i}
		p = world.Min.Add(life.Point{X: p.X / samples, Y: p.Y / samples, Z: p.Z / samples})
		rows := memory[0][:min(life.BlockSide, world.Max.Y-p.Y)]
		if s.rows(p, 0, rows); !blank(rows) {
			found++
		}
	}
	return found < enough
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
		eachStrip(s, world, tallStrip, func(t strip) {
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
