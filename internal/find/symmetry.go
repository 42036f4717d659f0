package find

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"iter"
	"slices"
	"strings"

	"lifelab/life"
)

// A motion takes each site to one with the same state: turned, then shifted, and delay generations later.
type motion struct {
	turn  life.Transform
	shift life.Point
	delay int64
}

func (m motion) apply(p life.Point) life.Point { return m.turn.Apply(p).Add(m.shift) }

// A group has all the motions of a symmetry, the identity first.
type group []motion

var identity = life.Identity()

func (g group) String() string {
	switch {
	case len(g) == 1:
		return "none"
	case g[len(g)-1].delay > 0:
		return fmt.Sprintf("%d-fold with a glide", len(g))
	}
	return fmt.Sprintf("%d-fold", len(g))
}

// corners yields the corners of a unit square or cube.
func (q Question) corners() iter.Seq[life.Point] {
	return life.Size{W: 2, H: 2, D: int64(q.Rule.Dimensions() - 1)}.At(life.Point{}).Points()
}

var errUnsuited = errors.New("the period or move does not divide")

// groupAbout returns the motions of some turns and a glide, which may be the identity, about a centre that moves with
// the object. The centre starts half a cell short of the box's middle along each axis where short is 1.
func (p *problem) groupAbout(short life.Point, turns []life.Transform, glide life.Transform) (g group, _ error) {
	powers := []life.Transform{identity}
	for next := glide; !slices.Contains(turns, next); next = next.Then(glide) {
		powers = append(powers, next)
	}
	steps, box := int64(len(powers)), p.box(0)
	twiceCentre := box.Min.Add(box.Max).Sub(life.Point{X: 1, Y: 1, Z: 1}).Sub(short)
	for i, power := range powers {
		for _, turn := range turns {
			turn = turn.Then(power)
			shift := fraction(twiceCentre.Sub(turn.Apply(twiceCentre)), steps, 1).Add(fraction(p.Move, int64(2*i), 1))
			if p.Period%steps != 0 || !divides(2*steps, shift) {
				return nil, errUnsuited
			}
			g = append(g, motion{turn, fraction(shift, 1, 2*steps), int64(i) * p.Period / steps})
			if err := p.admits(g[len(g)-1]); err != nil {
				return nil, err
			}
		}
	}
	return g, nil
}

// admits says why no answer could keep a motion.
func (p *problem) admits(m motion) error {
	seen := m.turn
	if p.flipsTriangles(m.shift) {
		seen = seen.Then(reversal('y'))
	}
	switch {
	case !slices.Contains(p.rule.symmetries, seen):
		return errors.New("the rule does not have it")
	case m.turn.Apply(p.Move) != p.Move:
		return fmt.Errorf("it turns the move %s into %s", p.Move, m.turn.Apply(p.Move))
	case p.ParentOf != nil && (m.delay > 0 || p.box(p.Period).Covers(p.ParentOf.Bounds()) && !m.keeps(p.ParentOf)):
		return errors.New("the pattern does not have it about the box's middle")
	}
	return nil
}

func (m motion) keeps(cells *life.Cells) bool {
	for at := range cells.All() {
		if cells.At(m.apply(at)) == 0 {
			return false
		}
	}
	return true
}

func reversal(axis rune) life.Transform {
	turn := identity
	diagonal := map[rune]*int64{'x': &turn.X.X, 'y': &turn.Y.Y, 'z': &turn.Z.Z}
	*diagonal[axis] = -1
	return turn
}

// namedGroup returns the symmetry that the question names.
func (p *problem) namedGroup() (group, error) {
	soup, names := life.Soup{Size: p.Box, Symmetry: p.Symmetry}, life.SoupSymmetries(p.Box.Dimensions())
	switch {
	case p.Mirror != "" && p.Symmetry != "":
		return nil, errors.New("--mirror does not go with --symmetry")
	case p.Mirror != "" && !slices.Contains(Mirrors, p.Mirror):
		return nil, fmt.Errorf("--mirror is one of %s, not %.40q", strings.Join(Mirrors, ", "), p.Mirror)
	case p.Symmetry != "" && p.Symmetry != AnySymmetry && !slices.Contains(names, p.Symmetry):
		return nil, fmt.Errorf("--symmetry is any or one of %s, not %.40q", strings.Join(names, ", "), p.Symmetry)
	case soup.SymmetricSize() != p.Box:
		const unfit = "a %s box cannot have the symmetry %s, which needs %s"
		return nil, fmt.Errorf(unfit, p.Box, p.Symmetry, soup.SymmetryNeeds())
	}
	turns := soup.SymmetryTurns()
	for _, axis := range p.Mirror {
		turns = append(turns, reversal(axis))
	}
	g, err := p.groupAbout(life.Point{}, life.Generated(turns...), identity)
	if err != nil {
		return nil, fmt.Errorf("the symmetry %s does not suit: %w", cmp.Or(p.Symmetry, "of --mirror "+p.Mirror), err)
	}
	return g, nil
}

// viewpoints returns the turns of the box that leave the question as it is.
func (p *problem) viewpoints() (views group) {
	sides := p.Box.At(life.Point{}).Max
	for _, turn := range p.rule.symmetries {
		if turn.Skew() || unsigned(turn.Apply(sides)) != sides {
			continue
		}
		if view, err := p.groupAbout(life.Point{}, []life.Transform{identity, turn}, identity); err == nil {
			views = append(views, view[1])
		}
	}
	return views
}

// stages returns the symmetries to try. Of those that are the same but for a turn of the box, it keeps one.
func (p *problem) stages() (stages []group) {
	if p.Symmetry != AnySymmetry {
		return []group{p.asked}
	}
	turnsMove := func(turn life.Transform) bool { return turn.Apply(p.Move) != p.Move }
	pool, views := slices.DeleteFunc(slices.Clone(p.rule.symmetries), turnsMove), p.viewpoints()
	seed, seen := maphash.MakeSeed(), map[uint64]bool{}
	// meet returns a symmetry if it suits the question and has not been met before.
	meet := func(short life.Point, turns []life.Transform, glide life.Transform) group {
		g, err := p.groupAbout(short, turns, glide)
		key := setHash(seed, g)
		if err != nil || seen[key] {
			return nil
		}
		seen[key] = true
		return g
	}
	for _, turns := range subgroups(pool) {
		for _, glide := range glides(pool, turns) {
			for short := range p.corners() {
				g := meet(short, turns, glide)
				if g == nil {
					continue
				}
				stages = append(stages, g)
				for _, view := range views {
					by := view.turn
					meet(unsigned(by.Apply(short)), seenFrom(by, turns...), seenFrom(by, glide)[0])
				}
			}
		}
	}
	slices.SortStableFunc(stages, func(a, b group) int { return len(b) - len(a) })
	return stages
}

func unsigned(p life.Point) life.Point {
	return life.Point{X: max(p.X, -p.X), Y: max(p.Y, -p.Y), Z: max(p.Z, -p.Z)}
}

// setHash does not depend on the order.
func setHash[T comparable](seed maphash.Seed, set []T) (sum uint64) {
	for _, member := range set {
		sum += maphash.Comparable(seed, member)
	}
	return sum
}

// seenFrom returns what some turns become if all space is turned by the view.
func seenFrom(view life.Transform, turns ...life.Transform) (seen []life.Transform) {
	back := identity
	for back.Then(view) != identity {
		back = back.Then(view)
	}
	for _, turn := range turns {
		seen = append(seen, back.Then(turn).Then(view))
	}
	return seen
}

// subgroups returns all of a group's, the trivial one first.
func subgroups(pool []life.Transform) [][]life.Transform {
	groups, generators := [][]life.Transform{{identity}}, [][]life.Transform{nil}
	seed, seen := maphash.MakeSeed(), map[uint64]bool{}
	for i := 0; i < len(groups); i++ {
		for _, turn := range pool {
			if slices.Contains(groups[i], turn) {
				continue
			}
			more := append(slices.Clip(generators[i]), turn)
			if turns := life.Generated(more...); !seen[setHash(seed, turns)] {
				seen[setHash(seed, turns)] = true
				groups, generators = append(groups, turns), append(generators, more)
			}
		}
	}
	return groups
}

// glides returns the identity, and one turn for each way in which an object with some symmetry may come back turned.
func glides(pool, turns []life.Transform) (glides []life.Transform) {
	var covered []life.Transform
	foreign := func(turn life.Transform) bool { return !slices.Contains(turns, turn) }
	for _, glide := range pool {
		if slices.Contains(covered, glide) || slices.ContainsFunc(seenFrom(glide, turns...), foreign) {
			continue
		}
		glides = append(glides, glide)
		for _, turn := range turns {
			covered = append(covered, turn.Then(glide))
		}
	}
	return glides
}
