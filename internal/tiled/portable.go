package tiled

import (
	"math/bits"
	"sync"

	"lifelab/internal/circuit"
)

type (
	// A window is a slab lined up with the other phase's grid. Entry [i][y][x] has the cells at x
	// across and y down from the neighbourhood's corner, for word i of the even rows. The odd rows' start at y = 1.
	window [4][4][3]uint64
	// A slabKernel finds the cells that the rule gives life, from one window in 2D and three in 3D.
	slabKernel = func(next *slab, in *[3]window, rule *tree)
)

// A workspace is kept off the stack, from where calls through a func would move it.
type workspace struct {
	windows [solidDepth + 2]window
	next    slab
	states  [8]window
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// runPortable does the work of both kernels in plain Go.
func (e *engine) runPortable(j *job) {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	margin := min(e.depth-1, 1)
	for _, tile := range j.tiles {
		for z := range e.depth + 2*margin {
			e.lineUp(&w.windows[z], j.from, 1, 0, tile, z)
		}
		var r report
		for z := range e.depth {
			e.kernels.slab(&w.next, (*[3]window)(w.windows[z:]), j.rule)
			var was, is, changed slab
			if e.layers == 0 {
				to := &j.to[int(tile)*e.depth+z]
				for i, cells := range &w.next {
					was[i], changed[i] = w.windows[z+margin].centre(i), cells^to[i]
				}
				is, *to = w.next, w.next
			} else {
				was, is, changed = e.decayPortable(w, tile, z)
			}
			for i, cells := range &is {
				r.population += uint16(bits.OnesCount64(cells))
				r.births += uint16(bits.OnesCount64(cells &^ was[i]))
			}
			r.changes |= changesIn(&changed, e.phase, z)
		}
		j.reports[tile] = r
		j.population, j.births = j.population+int64(r.population), j.births+int64(r.births)
		if r.changes&j.guards[j.links[int(tile)*e.corners]] != 0 {
			j.alarms = append(j.alarms, tile)
		}
	}
}

func (w *window) centre(word int) uint64 { return w[word%4][1+word/4][1] }

func (e *engine) decayPortable(w *workspace, tile uint32, z int) (was, is, changed slab) {
	to, at := &e.phases[1-e.phase], int(tile)*e.depth+z
	for bit := range e.layers {
		e.lineUp(&w.states[bit], e.phases[e.phase].states, e.layers, bit, tile, z+min(e.depth-1, 1))
	}
	var storage [8]uint64
	state := storage[:e.layers]
	for j, proposal := range &w.next {
		for bit := range state {
			state[bit] = w.states[bit].centre(j)
		}
		to.live[at][j], was[j], is[j] = circuit.Age(state, proposal, e.kernels.states)
		for bit, cells := range state {
			old := &to.states[at*e.layers+bit][j]
			changed[j], *old = changed[j]|(*old^cells), cells
		}
	}
	return was, is, changed
}

// lineUp fills a window from one layer of the zth slab that a tile reads.
func (e *engine) lineUp(w *window, slabs []slab, layers, bit int, tile uint32, z int) {
	links := e.phases[e.phase].links[int(tile)*e.corners:]
	around := [4]uint32{tile, links[1], links[2], links[3]}
	if e.depth > 1 {
		if z -= 2 * e.phase; z < 0 || z >= solidDepth {
			around, z = [4]uint32(links[4:]), z&(solidDepth-1)
		}
	}
	at := func(j int) *slab { return &slabs[(int(around[j])*e.depth+z)*layers+bit] }
	own, beside := stacked(at(0), at(2), e.phase), stacked(at(1), at(3), e.phase)
	const first1, first2, last1, last2 = 1<<32 | 1, 3<<32 | 3, 1<<63 | 1<<31, 3<<62 | 3<<30
	for i := range w {
		for y := range w[i] {
			a, b := own[y][i], beside[y][i]
			if e.phase == 0 {
				w[i][y] = [3]uint64{a, a>>1&^last1 | b<<31&last1, a>>2&^last2 | b<<30&last2}
			} else {
				w[i][y] = [3]uint64{a<<2&^first2 | b>>30&first2, a<<1&^first1 | b>>31&first1, a}
			}
		}
	}
}

// stacked returns a window's four sets of rows, from a slab and the next one along y.
func stacked(own, beyond *slab, phase int) (rows [4][4]uint64) {
	for half := range 2 {
		a, b := (*[4]uint64)(own[4*half:]), (*[4]uint64)(beyond[4*half:])
		if phase == 0 {
			rows[half] = *a
			rows[2+half] = [4]uint64{a[0]>>32 | a[1]<<32, a[1]>>32 | a[2]<<32, a[2]>>32 | a[3]<<32, a[3]>>32 | b[0]<<32}
		} else {
			rows[half] = [4]uint64{b[3]>>32 | a[0]<<32, a[0]>>32 | a[1]<<32, a[1]>>32 | a[2]<<32, a[2]>>32 | a[3]<<32}
			rows[2+half] = *a
		}
	}
	return rows
}

// changesIn returns bits that each neighbour's reach meets just when it reads a change that a step from a phase made in slab z.
func changesIn(changed *slab, phase, z int) (flags uint32) {
	const middleRows = 2
	all := changed[0] | changed[1] | changed[2] | changed[3] | changed[4] | changed[5] | changed[6] | changed[7]
	edgeRows, edgeColumns := (changed[3]|changed[7])>>32, uint64(3<<62|3<<30)
	if phase == 1 {
		edgeRows, edgeColumns = (changed[0]|changed[4])<<32, 3<<32|3
	}
	reach := &reaches[phase]
	for j, cells := range [4]uint64{all, all & edgeColumns, edgeRows, edgeRows & edgeColumns} {
		flags |= uint32(min(cells, 1)) * [4]uint32{middleRows, middleRows << 4, reach[2], reach[3]}[j]
	}
	if z/2 != phase {
		flags |= flags << 8
	}
	return flags
}
