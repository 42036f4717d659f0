package dense

import (
	"cmp"
	"math/bits"
	"slices"

	"lifelab/internal/engine/circuit"
	"lifelab/internal/engine/draws"
	"lifelab/internal/engine/simd"
	"lifelab/life"
)

// Unless it says otherwise, a kernel takes n bytes from each of its pointers, n being a positive
// multiple of its set's vectorBytes. It may read around them, as far as the cells' neighbours lie.
// In a fused set, those that make cells also add them to c.
type (
	tree = circuit.Tree

	// A nearKernel writes to dst the cells of mask that the rule gives life, counting the cells
	// of src at the offsets. Its span is the number of those.
	nearKernel = func(c *counters, dst, src, mask *byte, n int, offsets *[18]int, rule *tree)
	// A squareKernel does the same for a band of squareBand slices, counting 3×3 cells.
	// The rule must lie within its span of counts.
	squareKernel = func(c *counters, dst, src, mask *byte, n, slice int, rule *tree)
	// A conwayKernel is a squareKernel with B3/S23 built in, which saves a fifth of the instructions.
	conwayKernel = func(c *counters, dst, src, mask *byte, n, slice int)
	// A sectionKernel counts the 3×3 cells that share each cell's x, into four bit planes for each
	// slice, all sumsStride apart. above and below are a row from src. Its span is the number of slices.
	sectionKernel = func(sums, above, src, below *byte, n, slice int)
	// A cubeKernel is a squareKernel for one slice in 3D. It adds each such sum to the next two.
	cubeKernel = func(c *counters, dst, src, mask *byte, n int, sums *byte, rule *tree)
	// A columnKernel does the work of both, for a band of up to columnBand slices.
	columnKernel = func(c *counters, dst, src, mask *byte, n, row, slice, slices int, rule *tree)
	// An ageKernel moves states on, given in live the cells that the rule gives life, and takes out
	// of live those that are decaying. Unless it counts, it notes which cells were occupied and which now are.
	// Its span is the number of layers, and last has a vector for each, all the last state's bit.
	ageKernel = func(c *counters, live, states, was, is *byte, n, layer int, last *byte)
	// A rowKernel converts n rows of 64 cells, which lie stride bytes apart in one slab.
	rowKernel = func(rows *uint64, grid *byte, n, stride, slab int)
	// A lineKernel takes n lines of 64 bytes, which lie stride bytes apart in next and in other and share one line
	// of mask. Each has eight of the words, one for its cells in each slab.
	lineKernel = func(words *uint64, next, other, mask *byte, n, stride int)
)

// The generated files import nothing for these.
type (
	drawKernels = draws.Kernels
	key         = draws.Key
)

var portableDraws, readPortable = draws.Portable, simd.ReadBits

// A kernelSet is all the kernels for one kind of CPU. The generator in avo/ lists each family's quickest first.
type kernelSet struct {
	vectorBytes int
	fused       bool

	near   []spanned[nearKernel]
	square []spanned[squareKernel]
	conway []spanned[conwayKernel]
	age    []spanned[ageKernel]
	// A set has either columns, or sections and cubes.
	column  []spanned[columnKernel]
	section []spanned[sectionKernel]
	cube    []spanned[cubeKernel]

	// count adds up the bits of is, and those that was has too. It uses so many of a counter's planes.
	count  func(c *counters, is, was *byte, n int)
	planes int
	// blend keeps some bits of dst, and takes others from src shifted left and then right.
	blend func(dst, src *byte, n, left, right int, take, keep uint64)
	// read gets cells from the grid, and draw adds cells to it.
	read, draw rowKernel
	// differ sets words to the cells in which next and other differ. hold gives next the other's state of the cells
	// that words do not have, and flip flips those that they do.
	differ, hold, flip lineKernel
	// seed adds a stride to the keys of a multiple of eight rows.
	seed  func(seeds []uint64, rows []key, stride uint64)
	draws drawKernels
}

var menu = simd.Menu[*kernelSet]{Engine: "dense", Portable: portableKernels, Samples: samples}

// samples starts each of package circuit's laws, and then the first again with chance.
func samples(kernels *kernelSet) ([]life.Engine, error) {
	start := func(chance life.Chance, laws ...life.Law) ([]life.Engine, error) {
		return simd.SampleSoups(laws, true, func(setup life.Setup) (life.Engine, error) {
			setup.Chance = chance
			return newEngine(setup, kernels, pace{threads: 1, deepest: 1})
		})
	}
	laws := slices.Concat(circuit.Samples(2), circuit.Samples(3))
	chance, errChance := life.NewChance(0.8, 0.1)
	certain, errCertain := start(life.Chance{}, laws...)
	uncertain, err := start(chance, laws[0])
	return append(certain, uncertain...), cmp.Or(errChance, errCertain, err)
}

// kernelsFor returns the quickest kernels for a world.
func kernelsFor(world life.Space, options life.Options) *kernelSet {
	kernels := menu.Choose(options)
	if kernels.vectorBytes < widestBytes || world.Size().Dimensions() == 2 {
		return kernels
	}
	// The thinnest slices would leave over half of a wider vector empty.
	if narrower := menu.For(simd.AVX2); newLayout(life.Setup{Space: world}, narrower, 1).slice < widestBytes {
		return narrower
	}
	return kernels
}

// A spanned kernel is right for the numbers from low to high.
type spanned[Kernel any] struct {
	low, high int
	// offset is what it adds to each count.
	offset int
	run    Kernel
}

func byNumber[Kernel any](family []spanned[Kernel], n int) Kernel {
	return family[slices.IndexFunc(family, func(k spanned[Kernel]) bool { return k.low <= n && n <= k.high })].run
}

// byRule returns the quickest kernel for a rule, and the tree to give it.
func byRule[Kernel any](family []spanned[Kernel], rule circuit.Rule) (Kernel, tree) {
	k := family[slices.IndexFunc(family, func(k spanned[Kernel]) bool { return rule.Within(k.low, k.high) })]
	leaves := rule.Plus(k.offset).Modulo(bits.Len(uint(k.high - k.low))).Tree()
	if k.high-k.low >= wideSpan {
		leaves = leaves.Widened()
	}
	return k.run, leaves
}

// A counter is a count in the making, with room for any set's vectors. A bit of planes[k] is worth 2^k.
type counter struct {
	totals [widestBytes / 8]uint64
	planes [counterPlanes][widestBytes / 8]uint64
}

// counters are of the cells that are occupied, and of those among them that already were.
type counters struct{ population, stayed counter }

const countersBytes = 2 * (1 + counterPlanes) * widestBytes

// take returns the count that a set's kernels have made, and starts afresh.
func (c *counter) take(set *kernelSet) (sum int64) {
	for _, total := range &c.totals {
		sum += int64(total)
	}
	clear(c.totals[:])
	for k := range c.planes[:set.planes] {
		// No set with planes has wider vectors than this, and a small world leaves most planes empty.
		plane := (*[4]uint64)(c.planes[k][:])
		if plane[0]|plane[1]|plane[2]|plane[3] == 0 {
			continue
		}
		for _, lane := range plane {
			sum += int64(bits.OnesCount64(lane) << k)
		}
		clear(plane[:])
	}
	return sum
}
