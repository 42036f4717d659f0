package bytewise

import (
	"unsafe"

	"lifelab/internal/engine/simd"
)

// portableKernels take a word of eight cells at a time where they can.
var portableKernels = kernelSet{
	paste:  pastePortable,
	recode: recodePortable,
	block:  blockPortable,
	batch:  batchPortable,
	add: [lanes][lanes]addKernel{
		{0: addPortable[int8, int8], 1: addPortable[int8, int16], 2: addPortable[int8, int32]},
		{1: addPortable[int16, int16], 2: addPortable[int16, int32]},
		{2: addPortable[int32, int32]},
	},
	accumulate: [lanes][lanes]addKernel{
		{0: addPortable[int8, int8], 1: addPortable[int8, int16]},
		{1: addPortable[int16, int16]},
	},
	smear:      smearsPortable(),
	judge:      [lanes]judgeKernel{judgePortable[uint8], judgePortable[uint16], judgePortable[uint32]},
	judgeAgain: [lanes]judgeKernel{judgeAgainPortable[uint8], judgeAgainPortable[uint16], judgeAgainPortable[uint32]},
	decay:      decayPortable,
	draws:      portableDraws,
	hold:       holdPortable,
	flip:       flipPortable,
	commit:     commitPortable,
	commitBits: commitPortable,
	read:       simd.ReadBits,
}

func pastePortable(to, from, low, high []byte, rows, stride int) {
	for x := 0; x < lineBytes; x += 8 {
		if mask := wordAt(low, x) & wordAt(high, x); mask != 0 {
			pasteWords(to[x:], from[x:], mask, rows, stride)
		}
	}
}

// pasteWords is paste for a column of one word, at which it is quicker than any vector.
func pasteWords(to, from []byte, mask uint64, rows, stride int) {
	words, step := numbersIn[uint64](to[:(rows-1)*stride+8]), uint(stride/8)
	sources := numbersIn[uint64](from)[:len(words)]
	for i := uint(0); i < uint(len(words)); i += step {
		words[i] |= sources[i] & mask
	}
}

func recodePortable(cells, table []byte) {
	entries := (*[shortTable]byte)(table)
	for i, state := range cells {
		cells[i] = entries[min(state, shortTable-1)]
	}
}

func blockPortable(live, cells, table, _ []byte, width, rows, stride int) {
	entries := (*[64]byte)(table)
	triples := func(i int) uint64 { return wordAt(cells, i)<<2 | wordAt(cells, i+1)<<1 | wordAt(cells, i+2) }
	for x := 0; x < width; x += 8 {
		top, middle := triples(x), triples(x+stride)
		for i := x; i < rows*stride; i += stride {
			upper, bottom := top<<3|middle, triples(i+2*stride)
			var word uint64
			for shift := 0; shift < 64; shift += 8 {
				word |= uint64(entries[upper>>shift&63]>>(bottom>>shift&7)&1) << shift
			}
			putWord(live, i, word)
			top, middle = middle, bottom
		}
	}
}

func batchPortable(sums, cells []byte, plus, minus []int) { sumFrom(sums, cells, 0, plus, minus) }

func sumFrom(sums, cells []byte, first int, plus, minus []int) {
	const top = 0x80 * everyByte // which are kept apart, so that no byte carries into the next
	for i := 0; i < len(sums); i += 8 {
		var sum uint64
		for _, offset := range plus {
			sum = (sum&^top + wordAt(cells, first+i+offset)) ^ sum&top
		}
		for _, offset := range minus {
			sum = (sum | top - wordAt(cells, first+i+offset)) ^ ^sum&top
		}
		putWord(sums, i, sum)
	}
}

type number interface {
	int8 | int16 | int32 | uint8 | uint16 | uint32 | uint64
}

// numbersIn returns bytes as lanes.
func numbersIn[T number](b []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(&b[0])), len(b)/int(unsafe.Sizeof(T(0))))
}

func addPortable[Narrow, Wide number](results, earlier, numbers []byte) {
	to := numbersIn[Wide](results)
	before, added := numbersIn[Wide](earlier)[:len(to)], numbersIn[Narrow](numbers)[:len(to)]
	for i := range to {
		to[i] = before[i] + Wide(added[i])
	}
}

func smearsPortable() (kernels [longestSmear + 1]smearKernel) {
	for run := shortestSmear; run <= longestSmear; run += 2 {
		kernels[run] = func(results, earlier, cells []byte, plus, minus []int) {
			var numbers [smearedBytes + 8*lineBytes]byte
			leaving, entering := numbers[smearedBytes-run:], numbers[smearedBytes:]
			for first := 0; first < len(results); first += len(entering) {
				n := min(len(entering), len(results)-first)
				sumFrom(numbers[:smearedBytes+n], cells, first-smearedBytes, plus, minus)
				var sum byte
				for _, number := range leaving[:run] {
					sum += number
				}
				for i, before := range earlier[first:][:n] {
					sum += entering[i] - leaving[i]
					results[first+i] = before + sum
				}
			}
		}
	}
	return kernels
}

func judgePortable[T number](live, now, totals, soon []byte, birth, survival *interval) {
	clear(live)
	judgeAgainPortable[T](live, now, totals, soon, birth, survival)
}

func judgeAgainPortable[T number](live, now, totals, _ []byte, birth, survival *interval) {
	numbers, now := numbersIn[T](totals)[:len(live)], now[:len(live)]
	sides := [2]interval{*birth, *survival}
	for i, total := range numbers {
		// This goes by carries and borrows, as no processor could predict a branch.
		side := &sides[(uint(now[i])+0xff)>>8&1]
		outside := (uint64(T(side.more)) - uint64(total-T(side.first))) >> 63
		live[i] |= byte(side.allowed) &^ byte(outside)
	}
}

func decayPortable(next, now []byte, states uint64) {
	// By whether the cell is empty, live or decaying, and then by whether it is to live.
	gains := [8]byte{0, 1, 1, 0, 1, 1}
	for i, state := range now[:len(next)] {
		state += gains[(2*min(state, 2)+next[i])&7]
		next[i] = min(state, state-byte(states))
	}
}

func holdPortable(next, now []byte, moving []uint64) {
	for line, moved := range moving[:len(next)/lineBytes] {
		for i, held := line*lineBytes, ^moved; held != 0; i, held = i+8, held>>8 {
			mask := spread(byte(held)) * 0xff
			putWord(next, i, wordAt(next, i)&^mask|wordAt(now, i)&mask)
		}
	}
}

func flipPortable(next []byte, flipping []uint64) {
	for line, flipped := range flipping[:len(next)/lineBytes] {
		for i := line * lineBytes; flipped != 0; i, flipped = i+8, flipped>>8 {
			mask, cells := spread(byte(flipped))*0xff, wordAt(next, i)
			putWord(next, i, (nonZero(cells)^everyByte)&mask|cells&^mask)
		}
	}
}

func commitPortable(c *counters, old, now, next, differs, low, high []byte, pattern uint64, rows, stride int) {
	for x := 0; x < len(differs); x += 8 {
		mask := wordAt(low, x) & wordAt(high, x) & pattern
		var column uint64
		// Each byte of these counts one for every row, and one more or less if its cell is filled or emptied.
		var population, overlap uint64
		for i := x; i < rows*stride; i += stride {
			was := wordAt(old, i)
			change := (was ^ wordAt(next, i)) & mask
			putWord(next, i, change)
			putWord(old, i, was^change)
			column |= change
			lost, gained, full := nonZero(was), nonZero(was^change), nonZero(wordAt(now, i))
			population += everyByte + gained - lost
			overlap += everyByte + gained&full - lost&full
		}
		putWord(differs, x, column)
		c.population[0] += sumOfBytes(population) - int64(8*rows)
		c.overlap[0] += sumOfBytes(overlap) - int64(8*rows)
	}
}

func sumOfBytes(word uint64) int64 {
	const everyPair = 0x0001000100010001
	return int64((word&(0xff*everyPair) + word>>8&(0xff*everyPair)) * everyPair >> 48)
}
