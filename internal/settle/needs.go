package settle

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"

	"lifelab/life"
)

// A site is what one position sees, in one phase, if that is of several parts.
// The position is then empty and stays so, or the parts would have been joined.
type site []sighting

func (seen site) shared(parts sets) bool {
	return slices.ContainsFunc(seen, func(v sighting) bool { return !parts.same(v.segment, seen[0].segment) })
}

func (seen site) appendKey(key []byte) []byte {
	for _, v := range seen {
		for _, n := range [...]int32{v.segment, v.first, v.count, int32(v.state)} {
			key = binary.AppendUvarint(key, uint64(n))
		}
	}
	return key
}

// A sighting is some of a segment's cells, at consecutive places among a law's offsets.
type sighting struct {
	segment      int32
	first, count int32
	state        uint8
}

// sharedSites returns each kind of site that the phases have. So many bytes are in use already.
func (s *separation) sharedSites(ctx context.Context, inUse int64) (sites []site, err error) {
	const positionBytes, siteBytes, sightingBytes = 64, 96, 32
	var seen site
	var key []byte
	known, visited := map[string]bool{}, map[life.Point]bool{}
	for segments, err := range s.numbered() {
		if err != nil {
			return nil, err
		}
		clear(visited)
		for _, each := range segments {
			for p := range s.between(each).Points() {
				if !s.index.box.Contains(p) {
					p = locate(s.loop.world, p)
				}
				if visited[p] {
					continue
				}
				visited[p], seen = true, s.lookFrom(p, seen[:0])
				if !seen.shared(s.parts) {
					continue
				}
				if key = seen.appendKey(key[:0]); !known[string(key)] {
					known[string(key)], sites = true, append(sites, slices.Clone(seen))
					inUse += siteBytes + sightingBytes*int64(len(seen))
				}
			}
			if err := cmp.Or(s.fit(inUse+positionBytes*int64(len(visited))), ctx.Err()); err != nil {
				return nil, err
			}
		}
	}
	return sites, nil
}

// between returns a box round the positions that may see both a segment and a later one of another part.
func (s *separation) between(from segment) (box life.Box) {
	for _, offsets := range s.onward(s.contacts.reachable) {
		for _, other := range s.beside(from, offsets) {
			if !s.parts.same(from.number, other.number) && s.meet(from, other) {
				box = box.Union(grown(from.box(), s.sight).Intersect(grown(other.box(), s.sight)))
			}
		}
	}
	return box
}

// lookFrom adds the visible cells among a position's neighbours.
func (s *separation) lookFrom(p life.Point, seen site) site {
	upsideDown := s.triangular && s.loop.world.Odd(p)
	for _, offsets := range s.contacts.neighbours {
		if upsideDown {
			offsets.Y = -offsets.Y
		}
		from := p.Add(offsets.Point)
		for _, other := range s.index.under(from, p.X+offsets.last) {
			if s.contacts.visible[other.State] {
				first, count := offsets.index+int32(other.X-from.X), int32(other.last-other.X+1)
				seen = append(seen, sighting{s.parts.find(other.number), first, count, other.State})
			}
		}
	}
	return seen
}

// joinNeedy joins each part that would give a birth alone to what prevents it. Where several parts
// could, it waits until all else is done and then takes them all. Each round decides before it
// joins, so that the result does not depend on the order of the sites.
func joinNeedy(law life.Law, parts sets, sites []site) {
	n := needs{law: law, parts: parts, around: make([]uint8, law.Neighbours())}
	for {
		n.certain, n.doubtful = nil, nil
		for _, each := range sites {
			n.examine(each)
		}
		pairs := n.certain
		if len(pairs) == 0 {
			pairs = n.doubtful
		}
		if len(pairs) == 0 {
			return
		}
		for _, pair := range pairs {
			parts.join(pair[0], pair[1])
		}
	}
}

// needs gathers the pairs of parts of which the first needs the second, or may.
type needs struct {
	law               life.Law
	parts             sets
	certain, doubtful [][2]int32

	around  []uint8
	present []int32
}

func (n *needs) examine(seen site) {
	n.present = n.present[:0]
	for _, v := range seen {
		if part := n.parts.find(v.segment); !slices.Contains(n.present, part) {
			n.present = append(n.present, part)
		}
	}
	for _, part := range n.present {
		if len(n.present) == 1 || !n.givesBirth(seen, part, part) {
			continue
		}
		var others, helpers [][2]int32
		for _, other := range n.present {
			switch {
			case other == part:
			case n.givesBirth(seen, part, other):
				others = append(others, [2]int32{part, other})
			default:
				helpers = append(helpers, [2]int32{part, other})
			}
		}
		switch len(helpers) {
		case 0:
			n.doubtful = append(n.doubtful, others...)
		case 1:
			n.certain = append(n.certain, helpers...)
		default:
			n.doubtful = append(n.doubtful, helpers...)
		}
	}
}

// givesBirth asks the law whether a site would fill if it saw only two of its parts, which may be the same.
func (n *needs) givesBirth(seen site, part, other int32) bool {
	clear(n.around)
	for _, v := range seen {
		if owner := n.parts.find(v.segment); owner == part || owner == other {
			for i := range v.count {
				n.around[v.first+i] = v.state
			}
		}
	}
	return n.law.Next(0, n.around) != 0
}
