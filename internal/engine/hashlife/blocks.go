package hashlife

import "lifelab/rulebook"

// A squareTable has the middle 2×2 cells, a generation on, of each 4×4 square of live and empty cells.
// Both go in reading order from the low bit.
type squareTable [1 << 16]uint8

func newSquareTable(block *rulebook.BlockTable) *squareTable {
	// These are the two middle cells of three rows of four.
	var pairs [1 << 12]uint8
	for rows := range pairs {
		for x := range 2 {
			index := 0
			for cell := range 9 {
				index = index<<1 | rows>>(cell/3*4+cell%3+x)&1
			}
			if block.Live[index] {
				pairs[rows] |= 1 << x
			}
		}
	}
	table := new(squareTable)
	for square := range table {
		table[square] = pairs[square%len(pairs)] | pairs[square>>4]<<2
	}
	return table
}

// window is a windowKernel. It takes two words at a time, and from them four squares, one in each 16 bits.
func (t *squareTable) window(next *window, live *paddedWindow, _ *tree) {
	const lanes, four, two = 0x0001000100010001, 0b1111, 0b11
	for y := 0; y < len(next); y += 2 {
		a, b, c, d := live[y], live[y+1], live[y+2], live[y+3]
		var upper, lower uint64
		for x := uint(1); x < 16 && a|b|c|d != 0; x += 2 {
			squares := a&(four*lanes) | b&(four*lanes)<<4 | c&(four*lanes)<<8 | d&(four*lanes)<<12
			middles := uint64(t[uint16(squares)]) | uint64(t[uint16(squares>>16)])<<16 |
				uint64(t[uint16(squares>>32)])<<32 | uint64(t[squares>>48])<<48
			upper |= middles & (two * lanes) << x
			lower |= middles >> 2 & (two * lanes) << x
			a, b, c, d = a>>2, b>>2, c>>2, d>>2
		}
		next[y], next[y+1] = upper, lower
	}
}
