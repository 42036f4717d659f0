package measure

import "math/bits"

// squareWindows counts, for each set of a window's four cells, the windows in which those are all occupied.
// The bits of a set, and of a kind, are the cells down the left column and then down the right.
type squareWindows struct {
	within [1 << 4]uint64
	_      apart
}

func (w *squareWindows) add(words []uint64, down, _, columns int) {
	count := func(set int, windows uint64) { w.within[set] += uint64(bits.OnesCount64(windows)) }
	for i := 0; 64*i < columns; i++ {
		a, b := words[i], words[i+down]
		c, d := a>>1, b>>1
		if i+1 < down {
			c, d = c|words[i+1]<<63, d|words[i+1+down]<<63
		}
		if a|b|c|d == 0 {
			continue
		}
		for right, there := range [...]uint64{^uint64(0), c, d, c & d} {
			there &= 1<<uint(columns-64*i) - 1
			count(right<<2, there)
			count(right<<2|1, there&a)
			count(right<<2|2, there&b)
			count(right<<2|3, there&a&b)
		}
	}
}

// kinds takes from each set's count, a cell at a time, the windows that have that cell too.
func (w *squareWindows) kinds() []uint64 {
	for cell := 1; cell < len(w.within); cell <<= 1 {
		for set := range w.within {
			if set&cell == 0 {
				w.within[set] -= w.within[set|cell]
			}
		}
	}
	return w.within[:]
}

// cubeWindows weaves four rows into a nibble for each column, so that a window is a byte, and two that overlap
// are twelve bits and one addition.
type cubeWindows struct {
	single [1 << 8]uint64
	// double has narrow counters, to stay in the nearest cache. It has taken so many words since it was emptied.
	double [1 << 12]uint32
	words  int
	_      apart
}

// exchange swaps the bits of b under a mask with those of a that lie a shift higher.
func exchange(a, b uint64, shift uint, mask uint64) (_, _ uint64) {
	differ := (a>>shift ^ b) & mask
	return a ^ differ<<shift, b ^ differ
}

// weave returns words whose nibbles are every fourth column of the rows, from columns 0, 1, 2 and 3.
func weave(a, b, c, d uint64) (_, _, _, _ uint64) {
	const ones, twos = 0x5555555555555555, 0x3333333333333333
	a, b = exchange(a, b, 1, ones)
	c, d = exchange(c, d, 1, ones)
	a, c = exchange(a, c, 2, twos)
	b, d = exchange(b, d, 2, twos)
	return a, b, c, d
}

func (w *cubeWindows) add(words []uint64, down, back, columns int) {
	as, bs, cs, ds := words[:down], words[down:][:down], words[back:][:down], words[back+down:][:down]
	var following uint64 // the column after those in hand, as the rows are taken from the right
	for i := len(as) - 1; i >= 0; i-- {
		if as[i]|bs[i]|cs[i]|ds[i]|following == 0 {
			continue
		}
		first, second, third, fourth := weave(as[i], bs[i], cs[i], ds[i])
		fifth := first>>4 | following<<60
		following = first & 0xf
		if left := columns - 64*i; left < 64 {
			woven := [...]uint64{first, second, third, fourth, fifth}
			for x := range left {
				w.single[woven[x&3]>>(x&60)&0xf|woven[x&3+1]>>(x&60)&0xf<<4]++
			}
			continue
		}
		w.addDoubles(first, second, third)
		w.addDoubles(third, fourth, fifth)
		w.words++
		if w.words == 1<<26 {
			w.emptyDoubles()
		}
	}
}

// addDoubles counts the two windows that each nibble of three words makes.
func (w *cubeWindows) addDoubles(left, middle, right uint64) {
	const nibbles, bytes = 0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff
	even, odd := exchange(left, middle, 4, nibbles)
	a, b := exchange(even, right, 8, bytes)
	c, d := exchange(odd, right>>4, 8, bytes)
	w.addLanes(a)
	w.addLanes(b)
	w.addLanes(c)
	w.addLanes(d)
}

func (w *cubeWindows) addLanes(lanes uint64) {
	w.double[lanes&0xfff]++
	w.double[lanes>>16&0xfff]++
	w.double[lanes>>32&0xfff]++
	w.double[lanes>>48&0xfff]++
}

func (w *cubeWindows) emptyDoubles() {
	for kinds, n := range &w.double {
		if n != 0 {
			w.single[uint8(kinds)] += uint64(n)
			w.single[kinds>>4] += uint64(n)
		}
	}
	clear(w.double[:])
	w.words = 0
}

func (w *cubeWindows) kinds() []uint64 {
	w.emptyDoubles()
	return w.single[:]
}
