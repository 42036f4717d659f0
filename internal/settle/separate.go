package settle

import (
	"slices"

	"lifelab/life"
)

// A reel is one whole period of some cells in a world. The frame after the last is the first, shifted.
type reel struct {
	rule   life.Rule
	world  life.World
	frames [][]cell
	shift  life.Point
}

// locate returns the position in the world that p stands for, if there is one.
func (r reel) locate(p life.Point) (life.Point, bool) {
	if !r.world.Bounded() {
		return p, true
	}
	box := r.world.Box()
	if inside := box.Contains(p); inside || r.world.Edge == life.Dead {
		return p, inside
	}
	v, sides := axes(p.Sub(box.Min)), axes(box.Max.Sub(box.Min))
	for axis, side := range sides {
		v[axis] -= floorDiv(v[axis], side) * side
	}
	return point(v).Add(box.Min), true
}

// separate returns the frames of each object: cells that touch are one, as are a cell and its
// parents, and so are parts that need each other.
func (r reel) separate() (objects [][][]cell) {
	// Cells are numbered through all the frames.
	starts := make([]int32, len(r.frames)+1)
	for t, frame := range r.frames {
		starts[t+1] = starts[t] + int32(len(frame))
	}
	parts := newSets(int(starts[len(r.frames)]))
	r.joinTouching(parts, starts)
	joinNeedy(parts, r.contested(parts, starts), r.rule)

	numbers := map[int32]int{}
	for t, frame := range r.frames {
		for i, c := range frame {
			part := parts.find(starts[t] + int32(i))
			n, ok := numbers[part]
			if !ok {
				n, numbers[part] = len(objects), len(objects)
				objects = append(objects, make([][]cell, len(r.frames)))
			}
			objects[n][t] = append(objects[n][t], c)
		}
	}
	return objects
}

func (r reel) joinTouching(parts sets, starts []int32) {
	adjacent, parents := touching(r.rule), append(r.rule.Neighbourhood.Offsets(), life.Point{})
	adjacent = adjacent[:len(adjacent)/2] // the other half are their opposites
	index := map[life.Point]int32{}
	for t, frame := range r.frames {
		clear(index)
		for i, c := range frame {
			index[c.Point] = int32(i)
		}
		find := func(p life.Point) (int32, bool) {
			p, _ = r.locate(p)
			i, ok := index[p]
			return i, ok
		}
		for i, c := range frame {
			for _, offset := range adjacent {
				if j, ok := find(c.Add(offset)); ok {
					parts.join(starts[t]+int32(i), starts[t]+j)
				}
			}
		}
		next, shift := t+1, life.Point{}
		if next == len(r.frames) {
			next, shift = 0, r.shift
		}
		for i, c := range r.frames[next] {
			// A cell that was already there touches all its parents.
			for _, offset := range slices.Backward(parents) {
				itself := offset == life.Point{}
				if j, ok := find(c.Add(shift).Add(offset)); ok && (itself || frame[j].State == 1) {
					if parts.join(starts[next]+int32(i), starts[t]+j); itself {
						break
					}
				}
			}
		}
	}
}

// contested returns the live neighbours of each position, in each frame, that has them from several
// parts. Such a position is empty and stays so, or the parts would have been joined.
func (r reel) contested(parts sets, starts []int32) (sites [][]int32) {
	if !slices.ContainsFunc(parts[:starts[1]], func(i int32) bool { return parts.find(i) != 0 }) {
		return nil
	}
	// Each position has a chain of its neighbours' parts.
	type link struct{ part, next int32 }
	var links []link
	offsets, heads := r.rule.Neighbourhood.Offsets(), map[life.Point]int32{}
	for t, frame := range r.frames {
		clear(heads)
		links = append(links[:0], link{})
		for i, c := range frame {
			for _, offset := range offsets {
				if p, inside := r.locate(c.Add(offset)); inside && c.State == 1 {
					links = append(links, link{parts.find(starts[t] + int32(i)), heads[p]})
					heads[p] = int32(len(links) - 1)
				}
			}
		}
		var site []int32
		for _, head := range heads {
			for site = site[:0]; head != 0; head = links[head].next {
				site = append(site, links[head].part)
			}
			if slices.Min(site) != slices.Max(site) {
				sites = append(sites, slices.Clone(site))
			}
		}
	}
	return sites
}

// joinNeedy joins each part that would give a birth alone to what prevents it. Where several parts
// could, it waits until all else is done and then takes them all. Each round decides before it
// joins, so that the result does not depend on the order of the sites.
func joinNeedy(parts sets, sites [][]int32, rule life.Rule) {
	counts := map[int32]int{}
	for {
		var certain, doubtful [][2]int32
		for _, site := range sites {
			clear(counts)
			for _, i := range site {
				counts[parts.find(i)]++
			}
			for part, count := range counts {
				if rule.Next(0, count) == 0 {
					continue
				}
				var others, helpers [][2]int32
				for other, more := range counts {
					if other == part {
						continue
					}
					if others = append(others, [2]int32{part, other}); rule.Next(0, count+more) == 0 {
						helpers = append(helpers, [2]int32{part, other})
					}
				}
				switch len(helpers) {
				case 0:
					doubtful = append(doubtful, others...)
				case 1:
					certain = append(certain, helpers...)
				default:
					doubtful = append(doubtful, helpers...)
				}
			}
		}
		if len(certain) == 0 {
			certain = doubtful
		}
		if len(certain) == 0 {
			return
		}
		for _, pair := range certain {
			parts.join(pair[0], pair[1])
		}
	}
}
