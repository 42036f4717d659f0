package invent

import (
	"math/rand/v2"
	"slices"

	"lifelab/life"
)

// headings are those that a seed may be made for, each as often as it is listed. In 2D they have no z.
var headings = []life.Point{
	{X: 1}, {X: 1, Y: 1}, {X: 1, Y: 1, Z: 1}, {X: 2, Y: 1}, {X: 2, Y: 1}, {X: 2, Y: 1, Z: 1}, {X: 2, Y: 1, Z: 1},
	{X: 3, Y: 2, Z: 1}, {X: 3, Y: 2, Z: 1}, {X: 3, Y: 2, Z: 1},
}

// A sower makes seeds.
type sower struct {
	offsets, shifts []life.Point
	// turns has, for each heading, the symmetries that keep it. The identity is left out unless it is alone.
	turns [][]life.Transform
	draws rand.PCG
}

func newSower(law life.Law) *sower {
	depth := int64(law.Dimensions() - 2)
	near := life.Size{W: 3, H: 3, D: 1 + 2*depth}.Centred()
	s := &sower{offsets: law.Offsets(), shifts: slices.Collect(near.Points())}
	for _, heading := range headings {
		heading.Z *= depth
		turns := slices.DeleteFunc(slices.Clone(law.Symmetries()), func(t life.Transform) bool {
			return t.Apply(heading) != heading
		})
		s.turns = append(s.turns, turns[min(1, len(turns)-1):])
	}
	return s
}

func (s *sower) below(n int) int { return int(s.draws.Uint64() % uint64(n)) }

func pick[T any](s *sower, from []T) T { return from[s.below(len(from))] }

// sow returns a seed's cells, by the recipe in the package's comment.
func (s *sower) sow(number int64) (cells []life.Point) {
	const tries = 200
	s.draws.Seed(uint64(number), 1)
	s.draws.Seed(s.draws.Uint64(), s.draws.Uint64())
	turn := pick(s, pick(s, s.turns))
	shift := pick(s, s.shifts)
	for orbit(life.Point{}, turn, shift) == nil {
		shift = pick(s, s.shifts)
	}
	wanted, side := 4+s.below(4), int64(4+s.below(2))
	if turn == life.Identity() {
		wanted, side = wanted+3, side-1
	}
	from := life.Point{}
	for range tries {
		p := from.Add(pick(s, s.offsets))
		if s.below(2) == 0 {
			p = p.Add(pick(s, s.offsets))
		}
		if !slices.Contains(cells, p) {
			more := slices.Concat(cells, orbit(p, turn, shift))
			if size := bounds(more).Size(); max(size.W, size.H, size.D) <= side {
				cells, wanted = more, wanted-1
			}
		}
		if wanted == 0 {
			break
		}
		if len(cells) > 0 {
			from = pick(s, cells)
		}
	}
	return cells
}

// orbit returns where turning and shifting take a cell, again and again, or nil if it never comes back.
func orbit(start life.Point, turn life.Transform, shift life.Point) (cells []life.Point) {
	const longest = 6
	for p := start; len(cells) < longest; {
		cells = append(cells, p)
		if p = turn.Apply(p).Add(shift); p == start {
			return cells
		}
	}
	return nil
}

func bounds(cells []life.Point) (box life.Box) {
	for _, p := range cells {
		box = box.Union(life.Size{W: 1, H: 1}.At(p))
	}
	return box
}
