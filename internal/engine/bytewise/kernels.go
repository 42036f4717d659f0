package bytewise

import (
	"lifelab/internal/engine/draws"
	"lifelab/internal/engine/simd"
)

const (
	// A line is a cache line, and the widest vector. Kernels take whole lines, and at least one.
	lineBytes = 64
	// overshoot is how far the batch kernel may read and write past what it is asked for.
	overshoot = 4 * lineBytes
	// shortTable is the number of entries that a vector instruction can look up.
	shortTable = 16
	// longestSmear is the most numbers in a run that are quicker to add than to accumulate.
	longestSmear  = 15
	shortestSmear = 5
	// smearedBytes is how far back that kernel reads.
	smearedBytes = 16
)

// A kernelSet is all the kernels for one kind of processor. A kernel that is given no width or rows
// goes along the whole of its first slice. Rows are stride bytes apart in every slice that has them.
// Soon is only brought into cache, ready for commit.
type kernelSet struct {
	// paste ORs into a line of each row those bytes of from that both masks have.
	paste func(to, from, low, high []byte, rows, stride int)
	// recode looks up each cell in a short table, whose last entry is for all higher states too.
	recode func(cells, table []byte)

	// block sets live to 0 or 1, from cells of 0 or 1 that start north-west of the first.
	block func(live, cells, table, soon []byte, width, rows, stride int)

	// batch sets each byte to the cells at some offsets from it, less those at others.
	batch func(sums, cells []byte, plus, minus []int)
	// add sets each result to the earlier one plus a signed number, and is indexed by the lanes of
	// numbers and results. Earlier may be the results themselves, or start a line or more before them.
	add [lanes][lanes]addKernel
	// accumulate is add where earlier starts one lane before the results. It has no lanes of 32 bits.
	accumulate [lanes][lanes]addKernel
	// smear is batch and then add in bytes, where each of the batch's sums is first added to those before it.
	// The index is the length of that run, which is odd and at least shortestSmear. It takes one or two pairs.
	smear [longestSmear + 1]smearKernel
	// judge sets live to 1 for the cells that are empty and have a total in birth, and those that are full and
	// have one in survival. It sets the rest to 0, which judgeAgain does not. They are indexed by the totals' lane.
	judge, judgeAgain [lanes]judgeKernel

	// decay turns whether each cell lives into its next state. Every byte of states is their number.
	decay func(next, now []byte, states uint64)
	draws drawKernels
	// hold gives next the state now of the cells that have no bit in moving, which has a word for each line.
	hold func(next, now []byte, moving []uint64)
	// flip fills the cells that have a bit and are empty, and empties the rest that have one.
	flip func(next []byte, flipping []uint64)
	// commit copies to old those bytes of next that both masks and the pattern have, in as many columns
	// as differs is long, and counts what that changes. It leaves 0 in next for all the cells that it did not
	// change, and in differs for all such columns. commitBits is the same, only for states 0 and 1.
	commit, commitBits func(c *counters, old, now, next, differs, low, high []byte, pattern uint64, rows, stride int)

	// read gathers one bit of each of 64 cells into a word, for n rows.
	read func(rows *uint64, cells *byte, n, stride, bit int)
}

type (
	addKernel   = func(results, earlier, numbers []byte)
	smearKernel = func(results, earlier, cells []byte, plus, minus []int)
	judgeKernel = func(live, now, totals, soon []byte, birth, survival *interval)
)

// The generated files import nothing for these.
type drawKernels = draws.Kernels

var portableDraws = draws.Portable

// An interval is the totals from first to so many more. Each number is repeated in every lane of its 32 bits.
type interval struct {
	first, more uint32
	// allowed has 1 in each byte, unless the interval is empty.
	allowed uint32
}

// counters are the changes in the number of cells that are full, and in that of those which are full now too.
// Each is spread over the lanes of a vector.
type counters struct{ population, overlap [lineBytes / 8]int64 }

// take returns the counts and starts afresh.
func (c *counters) take() (population, overlap int64) {
	for i := range c.population {
		population += c.population[i]
		overlap += c.overlap[i]
	}
	*c = counters{}
	return population, overlap
}

var menu = simd.Menu[*kernelSet]{Engine: "bytewise", Portable: &portableKernels, Samples: samples}
