package settle

import (
	"iter"
	"slices"
	"sort"

	"lifelab/life"
)

// A loop is one whole period of some cells in a world of any kind. The phase after the last is the first, shifted.
type loop struct {
	world  life.Space
	period int64
	shift  life.Point
	// phases can be gone through again and again. They may be far too many to hold.
	phases iter.Seq2[[]cell, error]
	// largest is the most cells in a phase.
	largest int64
}

// loopOf returns the loop of phases that are held.
func loopOf(world life.Space, phases [][]cell, shift life.Point) loop {
	l := loop{world: world, period: int64(len(phases)), shift: shift}
	for _, phase := range phases {
		l.largest = max(l.largest, int64(len(phase)))
	}
	l.phases = func(yield func([]cell, error) bool) {
		for _, phase := range phases {
			if !yield(phase, nil) {
				return
			}
		}
	}
	return l
}

// A segment is a row of adjacent cells in one state, from its first cell up to and including x = last.
// Solid objects have far fewer segments than cells.
type segment struct {
	cell
	last int64
	// number is that of a segment of the loop's first phase from which it comes.
	number int32
}

func (s segment) box() life.Box { return life.Size{W: s.last - s.X + 1, H: 1}.At(s.Point) }

// appendSegments cuts cells into segments, which are single cells unless they may be long.
func appendSegments(segments []segment, cells []cell, long bool) []segment {
	segments = slices.Grow(segments, len(cells))
	for i, c := range cells {
		if long && i > 0 && c == (cell{Point: cells[i-1].Add(life.Point{X: 1}), State: cells[i-1].State}) {
			segments[len(segments)-1].last++
		} else {
			segments = append(segments, segment{cell: c, last: c.X})
		}
	}
	return segments
}

// A rowIndex finds one phase's segments by position.
type rowIndex struct {
	world   life.Space
	box     life.Box
	twisted bool
	rows    []row
	found   []segment
}

type row struct {
	y, z     int64
	segments []segment
}

func newRowIndex(world life.Space) rowIndex {
	return rowIndex{world: world, box: world.Box(), twisted: world.Twisted()}
}

func (r *rowIndex) load(segments []segment) {
	r.rows = r.rows[:0]
	for len(segments) > 0 {
		n, first := 1, segments[0]
		for n < len(segments) && segments[n].Y == first.Y && segments[n].Z == first.Z {
			n++
		}
		r.rows, segments = append(r.rows, row{first.Y, first.Z, segments[:n]}), segments[n:]
	}
}

func (r *rowIndex) rowAt(y, z int64) []segment {
	i := sort.Search(len(r.rows), func(i int) bool { return r.rows[i].z > z || r.rows[i].z == z && r.rows[i].y >= y })
	if i == len(r.rows) || r.rows[i].y != y || r.rows[i].z != z {
		return nil
	}
	return r.rows[i].segments
}

// under returns the parts of segments that lie from p up to x = last. One that is seen across a seam
// is placed as it is seen. The result lasts until the next call.
func (r *rowIndex) under(p life.Point, last int64) []segment {
	r.found = r.found[:0]
	for p.X <= last {
		at, exists := p, true
		if !r.box.Contains(p) {
			at, exists = r.world.Locate(p)
		}
		length := int64(1)
		if exists && (at == p || !r.twisted) {
			length = min(last-p.X+1, r.box.Max.X-at.X)
		}
		if exists {
			r.collect(at, length, p)
		}
		p.X += length
	}
	return r.found
}

// collect finds what lies in a stretch of a row, and places it as if that started at seen.
func (r *rowIndex) collect(from life.Point, length int64, seen life.Point) {
	row, last := r.rowAt(from.Y, from.Z), from.X+length-1
	if len(row) == 0 {
		return
	}
	first := sort.Search(len(row), func(i int) bool { return row[i].last >= from.X })
	for _, s := range row[first:] {
		if s.X > last {
			break
		}
		s.last = seen.X + min(s.last, last) - from.X
		s.Point = seen.Add(life.Point{X: max(s.X-from.X, 0)})
		r.found = append(r.found, s)
	}
}
