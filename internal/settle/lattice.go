package settle

import (
	"slices"

	"lifelab/life"
)

// A lattice has the moves that some offsets add up to, forwards or backwards. A cell can act only on those that are
// such a move away, so unless it has every move, space falls into copies of it that never meet.
//
// It is held as a basis in echelon form: row i is zero, or else its first entry that is not zero is at i.
type lattice [3][3]int64

func latticeOf(offsets []life.Point) (l lattice) {
	for _, p := range offsets {
		// Euclid's algorithm leaves the greatest common divisor in each row.
		v := p.Axes()
		for i := range l {
			for v = l.reduce(v, i); v[i] != 0; v = l.reduce(v, i) {
				l[i], v = v, l[i]
			}
		}
	}
	return l
}

// reduce takes from a move as many of each row as will go, from the first row given.
func (l *lattice) reduce(v [3]int64, first int) [3]int64 {
	for i := first; i < len(l); i++ {
		if l[i][i] != 0 {
			v = point(v).Sub(times(point(l[i]), v[i]/l[i][i])).Axes()
		}
	}
	return v
}

func (l *lattice) has(move life.Point) bool { return l.reduce(move.Axes(), 0) == [3]int64{} }

// fills reports whether it has every move.
func (l lattice) fills(dimensions int) bool {
	return abs(l[0][0]) == 1 && abs(l[1][1]) == 1 && (dimensions == 2 || abs(l[2][2]) == 1)
}

// holds reports whether the cells all lie on one copy of it.
func (l *lattice) holds(cells []cell) bool {
	return !slices.ContainsFunc(cells, func(c cell) bool { return !l.has(c.Sub(cells[0].Point)) })
}
