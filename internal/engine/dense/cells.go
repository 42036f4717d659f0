package dense

import "lifelab/life"

// place stands an empty engine at a setup.
func (e *engine) place(setup life.Setup) {
	e.generation, e.population = setup.Generation, setup.Cells.Population()
	live := new(life.Layer)
	for block := range setup.Cells.Blocks() {
		p := block.Corner
		top, bottom := max(e.box.Min.Y-p.Y, 0), min(e.box.Max.Y-p.Y, life.BlockSide)
		p.Y += top
		*live = block.Layers[0]
		for k := range block.Layers {
			layer := &block.Layers[k]
			if e.decays() {
				e.convert(e.kernels.draw, layer[top:bottom], e.layer(k), p)
			}
			for y := 0; k > 0 && y < len(live); y++ {
				live[y] &^= layer[y]
			}
		}
		e.convert(e.kernels.draw, live[top:bottom], e.grids[0], p)
	}
	e.wrapSlices(e.grids[0], 0, e.slices)
	e.join(e.grids[0])
}

// Snapshot takes no more memory than the cells that it returns.
func (e *engine) Snapshot() *life.Cells {
	var b life.Builder
	e.Scan(b.AddRows)
	cells, _ := b.Cells() // the world lies within the limits, and the builder has none on memory
	return cells
}

// Scan makes the engine a stepping.Scanner. It goes block by block.
func (e *engine) Scan(visit func(corner life.Point, layer int, rows []uint64)) {
	for p := e.box.Min; p.Z < e.box.Max.Z; p.Z++ {
		for p.Y = e.box.Min.Y; p.Y < e.box.Max.Y; p.Y = nextBlock(p.Y) {
			rows := e.scanned[:min(nextBlock(p.Y), e.box.Max.Y)-p.Y]
			for p.X = e.box.Min.X; p.X < e.box.Max.X; p.X += life.BlockSide {
				// The highest layer goes first, so that the builder makes room for them all at once.
				for k := e.layers - 1; k >= 0; k-- {
					e.Read(p, k, rows)
					visit(p, k, rows)
				}
			}
		}
	}
}

// Crowded makes the engine a stepping.Reader. A snapshot would read every cell too.
func (e *engine) Crowded() bool { return true }

func (e *engine) Read(corner life.Point, layer int, rows []uint64) {
	e.convert(e.kernels.read, rows, e.layer(layer), corner)
	if beyond := corner.X + life.BlockSide - e.box.Max.X; beyond > 0 {
		for y := range rows {
			rows[y] &= ^uint64(0) >> beyond
		}
	}
}

func nextBlock(v int64) int64 { return v&^(life.BlockSide-1) + life.BlockSide }

// convert reads or draws rows of 64 cells, from p downwards, a slab at a time.
func (l *layout) convert(kernel rowKernel, rows []uint64, grid []byte, p life.Point) {
	stride := l.distance(life.Point{Y: 1})
	for len(rows) > 0 {
		offset, slab, downwards := l.locate(p)
		n := min(downwards, len(rows))
		kernel(&rows[0], &grid[offset], n, stride, slab)
		rows, p.Y = rows[n:], p.Y+int64(n)
	}
}
