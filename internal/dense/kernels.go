package dense

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"

	"lifelab/internal/circuit"
)

// Every kernel takes n bytes from each of its pointers, n being a positive multiple of vectorBytes.
// It may read around them, as far as the cells' neighbours lie.
const vectorBytes = 32

type (
	tree = circuit.Tree

	// A nearKernel writes to dst the cells of mask that the rule gives life, counting the cells
	// of src at the offsets. Its size is the number of those.
	nearKernel = func(dst, src, mask *byte, n int, offsets *[18]int, rule *tree)
	// A squareKernel does the same for the 8 neighbours in 2D. Its size is the highest count in the rule.
	squareKernel = func(dst, src, mask *byte, n, slice int, rule *tree)
	// A sectionKernel counts the 3×3 cells that share each cell's x, into four bit planes sumsStride apart.
	sectionKernel = func(sums, src *byte, n, row, slice int)
	// A cubeKernel is a squareKernel for the 27 cells of three such sums side by side.
	cubeKernel = func(dst, src, mask *byte, n int, sums *byte, rule *tree)
	// An ageKernel moves states on, given in live the cells that the rule gives life, and takes out
	// of live those that are decaying. It notes which cells were occupied, and which now are.
	// Its size is the number of layers, and last has a vector for each, all the last state's bit.
	ageKernel = func(live, states, was, is *byte, n, layer int, last *byte)
)

// A kernelSet is all the kernels for one kind of CPU. The generator in avo/ lists each family by rising size.
type kernelSet struct {
	near    []sized[nearKernel]
	square  []sized[squareKernel]
	section []sized[sectionKernel]
	cube    []sized[cubeKernel]
	age     []sized[ageKernel]
	count   func(is, was *byte, n int) (population, stayed int)
	blend   func(dst, src *byte, n, left, right int, take, keep uint64)
}

type sized[Kernel any] struct {
	size int
	run  Kernel
}

// smallest returns the first of a family that has at least the given size.
func smallest[Kernel any](family []sized[Kernel], size int) Kernel {
	return family[slices.IndexFunc(family, func(k sized[Kernel]) bool { return k.size >= size })].run
}

// countPortable counts the bits of is, and those that was has too.
func countPortable(is, was *byte, n int) (population, stayed int) {
	for i := 0; i < n; i += 8 {
		cells := load(is, i)
		population += bits.OnesCount64(cells)
		stayed += bits.OnesCount64(cells & load(was, i))
	}
	return population, stayed
}

// blendPortable keeps some bits of dst, and takes others from src shifted left and then right.
func blendPortable(dst, src *byte, n, left, right int, take, keep uint64) {
	for i := 0; i < n; i += 8 {
		store(dst, i, load(dst, i)&keep|load(src, i)<<(left&63)>>(right&63)&take)
	}
}

// word addresses memory as the assembly does, with no bounds check.
func word(p *byte, offset int) []byte { return (*[8]byte)(unsafe.Add(unsafe.Pointer(p), offset))[:] }

func load(p *byte, offset int) uint64     { return binary.LittleEndian.Uint64(word(p, offset)) }
func store(p *byte, offset int, w uint64) { binary.LittleEndian.PutUint64(word(p, offset), w) }

// alignedBytes returns zeroed memory that starts on a cache line.
func alignedBytes(n int) []byte {
	memory := make([]byte, n+lineBytes)
	return memory[-uintptr(unsafe.Pointer(&memory[0]))%lineBytes:][:n]
}
