package main

import "github.com/mmcloughlin/avo/operand"

// A sheet is two lines, one of its even rows and one of its odd.
const sheetBytes = 2 * lineBytes

func sheetVectors() int { return sheetBytes / target.bytes }

// halves is 2, or 1 if a vector holds both of a sheet's lines.
func halves() int { return min(sheetVectors(), 2) }

// sheets is where a sheet lies, and its neighbours along x, y and both.
type sheets struct {
	phase int
	at    [4]operand.Mem
	// whole has them as inputs, if a vector holds a sheet, so that a circuit loads each once.
	whole [4]*wire
}

// row returns a strip of the rows that lie i below the corners of the neighbourhoods of the other phase's
// first half. Rows 0 to 2 are then all that the half needs, and rows 1 to 3 all that any second half does.
func (s *sheets) row(i, strip int) row {
	own, beside := s.movedDown(0, i, strip), s.movedDown(1, i, strip)
	across := func(bits int, low, high *wire) *wire {
		return computed(func(v ...vector) vector { return target.funnel(v[0], v[1], bits) }, low, high)
	}
	if s.phase == 0 {
		return newRow(own, across(1, own, beside), across(2, own, beside))
	}
	return newRow(across(30, beside, own), across(31, beside, own), own)
}

// movedDown returns those rows from the sheet, or with x = 1 from its neighbour along x.
func (s *sheets) movedDown(x, i, strip int) *wire {
	if halves() == 1 {
		return s.permuted(x, i-2*s.phase)
	}
	part := func(sheet, strip int) operand.Mem { return s.at[sheet].Offset(i%2*lineBytes + strip*target.bytes) }
	own := input(part(x, strip))
	if i/2 == s.phase {
		return own
	}
	// The lane that moves in is from the next strip in the direction that the phase reads.
	next := strip + 1 - 2*s.phase
	further := part(x, next)
	if next < 0 || next == strips() {
		further = part(x+2, (next+strips())%strips())
	}
	return computed(func(v ...vector) vector {
		if s.phase == 0 {
			return target.slide(v[0], further, 1)
		}
		return target.slide(further, v[0], target.bytes/4-1)
	}, own)
}

// permuted gives each row's lane the row that lies so far down, in a vector that holds a whole sheet.
func (s *sheets) permuted(x, down int) *wire {
	const rows = 16
	if s.whole[x] == nil {
		s.whole[x], s.whole[x+2] = input(s.at[x]), input(s.at[x+2])
	}
	if down == 0 {
		return s.whole[x]
	}
	name := map[int]string{-2: "twoUp", -1: "oneUp", 1: "oneDown", 2: "twoDown"}[down]
	return computed(func(v ...vector) vector {
		lanes := loadVector(table(name, sheetBytes, func(i int) int {
			lane := i / 4
			// Rows from 16 up are those of the sheet beyond, and only a lane's lowest five bits are looked at.
			y := (lane%8*2 + lane/8 + down + 2*rows) % (2 * rows)
			return y/rows*rows + y%2*8 + y%rows/2
		}))
		asm.VPERMI2D(v[1], v[0], lanes)
		return lanes
	}, s.whole[x], s.whole[x+2])
}
