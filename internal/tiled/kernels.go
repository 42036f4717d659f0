package tiled

import (
	"lifelab/internal/circuit"
	"lifelab/life"
)

// A report is what a kernel says of a tile that it has stepped. From the low end it has 16 bits of
// population, 16 of births, and 32 that are set where the cells are as they were two generations ago.
// Of those, bit 16h + 8z + 4x + i is for the pair of rows 4h + i, looking only at the two columns
// that the next tile reads if x is 1, and only at the two slabs that it reads if z is 1.
type report = uint64

// reaches[p][j] picks the bits of a report on a step from phase p that matter to neighbour j.
var reaches = func() (table [2][8]uint32) {
	for p, edgeRows := range [2]uint32{1 << 19, 1} {
		for j := range table[p] {
			table[p][j] = [2]uint32{0x000F000F, edgeRows}[j>>1&1] << (j&1*4 + j>>2*8)
		}
	}
	return table
}()

type (
	tree = circuit.Tree

	// A stepKernel writes the next live cells of n tiles, at least one, and a report on each.
	stepKernel = func(tiles, links *uint32, reports *report, n int, from, to *slab, rule *tree)
	// A decayKernel writes their next states and live cells, given what a stepKernel proposed, and
	// replaces its reports. Entry k of last is all bit k of the last state.
	decayKernel = func(tiles, links *uint32, reports *report, n int, from, to, proposals, live *slab, layers int, last *[8]uint32)
)

// kernels are what steps one rule. The vector ones come by phase, and are nil where the CPU has none.
type kernels struct {
	step  [2]stepKernel
	decay [2]decayKernel
	slab  slabKernel

	rule   tree
	states int
	last   [8]uint32
}

func kernelsFor(rule life.Rule, options life.Options) kernels {
	class, tree := circuit.RowClass(rule)
	k := kernels{slab: portableSlabs[class], rule: tree, states: rule.States}
	k.step, k.decay = vectorKernels(class, shapeOf(rule).depth, options)
	for bit := range k.last {
		k.last[bit] = -uint32((rule.States - 1) >> bit & 1)
	}
	return k
}

// run steps a stretch of the queue, writing only to those tiles and their reports.
func (e *engine) run(first, last int) {
	from, to, k := &e.phases[e.phase], &e.phases[1-e.phase], &e.kernels
	step := k.step[e.phase]
	switch {
	case first == last:
	case step == nil:
		e.runPortable(first, last)
	case e.layers == 0:
		step(&from.queue[first], &from.links[0], &e.reports[first], last-first, &from.live[0], &to.live[0], &k.rule)
	default:
		tiles, links, reports := &from.queue[first], &from.links[0], &e.reports[first]
		step(tiles, links, reports, last-first, &from.live[0], &e.proposals[0], &k.rule)
		k.decay[e.phase](tiles, links, reports, last-first, &from.states[0], &to.states[0], &e.proposals[0], &to.live[0], e.layers, &k.last)
	}
}
