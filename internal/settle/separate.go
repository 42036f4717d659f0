package settle

import (
	"context"
	"iter"
	"slices"

	"lifelab/life"
)

// A separation sorts a loop's cells into parts. It holds only two phases at a time: every cell comes from
// some segment of the first phase, and takes that one's number.
type separation struct {
	*catalogue
	loop  loop
	index rowIndex
	// buffers hold the segments of even and of odd phases.
	buffers [2][]segment
	// split says that some cells never meet, and long that those side by side along x do.
	split, long bool
	// parts joins the numbers.
	parts sets
}

// separate finds a loop's objects: cells that touch are one, as are a cell and its parents,
// and so are parts that need each other.
func (c *catalogue) separate(ctx context.Context, whole loop) (*separation, error) {
	inUse := whole.largest * separatedCellBytes
	if err := c.fit(inUse); err != nil {
		return nil, err
	}
	c.prepareCensus()
	s := &separation{catalogue: c, loop: whole, index: newRowIndex(whole.world)}
	s.split, s.long = !c.contacts.lattice.fills(c.law.Dimensions()), c.contacts.lattice.has(life.Point{X: 1})
	if err := s.joinInContact(ctx); err != nil {
		return nil, err
	}
	if s.parts.count() > 1 && !c.contacts.coarse {
		sites, err := s.sharedSites(ctx, inUse)
		if err != nil {
			return nil, err
		}
		joinNeedy(c.law, s.parts, sites)
	}
	return s, nil
}

// places returns the place of each number's part among the parts.
func (s *separation) places() (places []int, count int) {
	places = make([]int, len(s.parts))
	for i := range places {
		if first := int(s.parts.find(int32(i))); first == i {
			places[i], count = count, count+1
		} else {
			places[i] = places[first]
		}
	}
	return places, count
}

// numbered yields each phase's segments, which the index then holds. The first time, it joins all of a cell's parents.
func (s *separation) numbered() iter.Seq2[[]segment, error] {
	return func(yield func([]segment, error) bool) {
		t, joined := 0, s.parts != nil
		for cells, err := range s.loop.phases {
			segments := appendSegments(s.buffers[t%2][:0], cells, s.long)
			for i := range segments {
				segments[i].number = int32(i)
				if t > 0 {
					segments[i].number = s.parentOf(segments[i], joined)
				}
			}
			s.buffers[t%2] = segments
			t++
			if s.parts == nil {
				s.parts = newSets(len(segments))
			}
			s.index.load(segments)
			if !yield(segments, err) {
				return
			}
		}
	}
}

// onward returns those of the spans that are enough to find each pair of cells.
// Across a twist, each of two cells may lie behind the other.
func (s *separation) onward(spans []span) []span {
	if s.index.twisted {
		return spans
	}
	return spans[len(spans)/2:]
}

// beside returns what lies at a span's offsets from a segment's cells.
func (s *separation) beside(from segment, offsets span) []segment {
	return s.index.under(from.Add(offsets.Point), from.last+offsets.last)
}

// meet reports whether a segment and one that is seen from it lie on one lattice. Seen so, the seam of a world
// with an odd side makes no difference.
func (s *separation) meet(from, seen segment) bool {
	return !s.split || s.contacts.lattice.has(seen.Sub(from.Point))
}

func (s *separation) joinInContact(ctx context.Context) error {
	var first []segment
	for segments, err := range s.numbered() {
		if err != nil {
			return err
		}
		if first == nil {
			first = slices.Clone(segments)
		}
		for _, each := range segments {
			for _, offsets := range s.onward(s.contacts.touching) {
				for _, other := range s.beside(each, offsets) {
					if s.meet(each, other) {
						s.parts.join(each.number, other.number)
					}
				}
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		if s.parts.count() == 1 {
			return nil // all is one already
		}
	}
	for _, child := range first {
		child.Point, child.last = child.Add(s.loop.shift), child.last+s.loop.shift.X
		s.parts.join(child.number, s.parentOf(child, false))
	}
	return nil
}

// parentOf returns the number of a segment that one of the next phase came from, and joins the others
// to it unless they are joined already.
func (s *separation) parentOf(child segment, joined bool) int32 {
	number := int32(-1)
	adopt := func(parent segment) {
		if number < 0 {
			number = parent.number
		}
		s.parts.join(number, parent.number)
	}
	for _, before := range s.beside(child, span{}) {
		adopt(before)
		if before.box() == child.box() {
			return number // cells that were already there touch all their parents
		}
	}
	for _, offsets := range s.contacts.parents {
		if joined && number >= 0 {
			break
		}
		for _, parent := range s.beside(child, offsets) {
			if s.contacts.visible[parent.State] && s.meet(child, parent) {
				adopt(parent)
			}
		}
	}
	return number
}

// byPart yields each phase as the cells of each part. They last until the next.
func (s *separation) byPart() iter.Seq2[[][]cell, error] {
	return func(yield func([][]cell, error) bool) {
		places, count := s.places()
		parts := make([][]cell, count)
		for segments, err := range s.numbered() {
			for i := range parts {
				parts[i] = parts[i][:0]
			}
			for _, each := range segments {
				part := &parts[places[each.number]]
				for c := each.cell; c.X <= each.last; c.X++ {
					*part = append(*part, c)
				}
			}
			if !yield(parts, err) {
				return
			}
		}
	}
}
