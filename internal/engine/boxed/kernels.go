package boxed

import (
	"math/bits"
	"slices"

	"lifelab/internal/engine/circuit"
	"lifelab/internal/engine/simd"
	"lifelab/life"
)

type (
	tree = circuit.Tree
	// A kernel steps one band through so many planes, at least one. Both grids are given from the corner of the first
	// row's neighbourhood. The last plane and the one after it must be empty.
	kernel = func(from, to []uint32, planes int, rule *tree, found *report)
	// A report has three lists, each with a word for every two rows of a band.
	report = [3 * mostWords]uint64
)

const mostWords = 8

// The lists of a report: the columns in which each row has cells, its planes from the first, and numbers that add up
// to the band's cells.
const (
	columnsFound = iota * mostWords
	planesFound
	cellsFound
)

// A kernelSet has a kernel for each class of rule, and the number of rows in their band.
type kernelSet struct {
	band  int
	steps map[string]kernel
}

var menu = simd.Menu[kernelSet]{
	Engine:   "boxed",
	Portable: portable,
	Samples: func(set kernelSet) ([]life.Engine, error) {
		laws := slices.DeleteFunc(circuit.Samples(3), func(law life.Law) bool { return !Admits(law, life.Space{}) })
		return simd.SampleSoups(laws, false, func(s life.Setup) (life.Engine, error) {
			e, cells := set.start(s.Law, nil), s.Cells.Crop(life.Size{W: 25, H: 25, D: 25}.At(life.Point{}))
			e.Load(0, cells.Bounds(), cells.Scan)
			return e, nil
		})
	},
}

// twoRows makes a word, which is also the vector of the portable kernels.
func twoRows(rows []uint32) uint64 { return uint64(rows[1])<<32 | uint64(rows[0]) }

func setTwoRows(rows []uint32, cells uint64) { rows[1], rows[0] = uint32(cells>>32), uint32(cells) }

func putTwoRows(rows []uint32, cells uint64, found *report) {
	setTwoRows(rows, cells)
	found[columnsFound] |= cells
	found[planesFound] += found[planesFound] + occupied(cells)
	found[cellsFound] += uint64(bits.OnesCount64(cells))
}

// occupied leaves each of two rows 1 if it has any cells.
func occupied(cells uint64) uint64 {
	const low = 1<<63 - 1 - 1<<31
	return ((cells&low + low) | cells) &^ low >> 31
}
