package tiled

import "lifelab/internal/engine/circuit"

// A report is what a kernel says of a tile that it has stepped. It may be out of date unless the job was counting.
type report struct {
	// changes is where the cells differ from two generations ago. Bit 16h + 8z + 4x + i is for the
	// pair of rows 4h + i, looking only at the two columns that the next tile reads if x is 1,
	// and only at the two sheets that it reads if z is 1.
	// With an alarm it is never out of date.
	changes            uint32
	population, births uint16
}

// reaches[p][j] picks the bits of a report on a step from phase p that matter to neighbour j.
var reaches = func() (table [2][8]uint32) {
	for p, edgeRows := range [2]uint32{1 << 19, 1} {
		for j := range table[p] {
			table[p][j] = [2]uint32{0x000F000F, edgeRows}[j>>1&1] << (j&1*4 + j>>2*8)
		}
	}
	return table
}()

// guardsFor tabulates, by phase, the reach of all the neighbours but those in a set.
func guardsFor(corners int) (table [2][128]uint32) {
	for p := range table {
		for awake := range table[p] {
			for j := 1; j < corners; j++ {
				table[p][awake] |= reaches[p][j] * uint32(^awake>>(j-1)&1)
			}
		}
	}
	return table
}

var flatGuards, solidGuards = guardsFor(4), guardsFor(8)

type (
	tree = circuit.Tree
	// A kernel steps the job's tiles and reports on each. One that applies the rule writes to out.
	// One for decay reads that, and writes the states and the live cells.
	kernel = func(*job)
)

// kernels are what a rule needs besides assembly: its plain Go, and its data.
type kernels struct {
	flat  [2]flatKernel // by phase
	solid solidKernel

	rule circuit.RowRule
	last [8]uint32
}

// A kernelSet is the assembly for one instruction set: steps by class of rule, and decays by depth of tile.
type kernelSet struct {
	steps  map[string][2]kernel
	decays map[int][2]kernel
}

func kernelsFor(rule circuit.RowRule) kernels {
	k := kernels{flat: portableFlat[rule.Class], solid: portableSolid[rule.Class], rule: rule}
	for bit := range k.last {
		k.last[bit] = -uint32((rule.States - 1) >> bit & 1)
	}
	return k
}

// prepare points the jobs at the arrays, which move when they grow.
func (e *engine) prepare() {
	guards, alarms := &flatGuards, make([]uint32, 0, len(e.places))
	if e.depth > 1 {
		guards = &solidGuards
	}
	for p := range e.jobs {
		from, to := &e.phases[p], &e.phases[1-p]
		e.jobs[p] = job{
			tiles: e.active, links: from.links, reports: from.reports, from: from.live, to: to.live, out: to.live,
			fromStates: from.states, toStates: to.states, alarms: alarms,
			guards: &guards[p], rule: &e.kernels.rule.Tree, table: &e.kernels.rule.Table,
			last: &e.kernels.last, layers: e.layers,
		}
		if e.layers > 0 {
			e.jobs[p].out = e.proposals
		}
	}
}

// wholeStep returns all that steps a job's tiles from a phase.
func (e *engine) wholeStep(set kernelSet, phase int) kernel {
	step, decay := set.steps[e.kernels.rule.Class][phase], set.decays[e.depth][phase]
	switch {
	case step == nil:
		return e.runPortable
	case e.layers == 0:
		return step
	}
	return func(j *job) {
		counting := j.counting
		j.counting = 0
		step(j)
		j.counting, j.alarms = counting, j.alarms[:0]
		decay(j)
	}
}
