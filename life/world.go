package life

import "fmt"

// An Edge says what lies beyond a bounded world.
type Edge uint8

const (
	// Wrap joins opposite sides, making a torus. Where a side is 1 or 2, a cell counts once
	// for each direction that it is seen in.
	Wrap Edge = iota
	// Dead surrounds the world with cells that are always empty.
	Dead
)

func (e Edge) String() string {
	if e == Dead {
		return "dead"
	}
	return "wrap"
}

// A World is a [Space] whose edges are all alike and straight. The zero World is unbounded.
type World struct {
	Size Size
	Edge Edge
}

// Torus returns the space of a size whose edges all wrap. The zero Size gives an unbounded one.
func Torus(size Size) Space { return World{Size: size}.Space() }

// Bounded reports whether the world has a size.
func (w World) Bounded() bool { return w.Size != Size{} }

// Box returns the positions that the world has. As in Golly, a bounded one is centred.
func (w World) Box() Box {
	if !w.Bounded() {
		return Everywhere()
	}
	return w.Size.Centred()
}

// Admits reports why the rule cannot be stepped in the world.
func (w World) Admits(rule Rule) error {
	if err := rule.validate(); err != nil {
		return err
	}
	size := w.Size
	switch {
	case !w.Bounded() && rule.Birth&1 != 0:
		return fmt.Errorf("rule %s gives birth with 0 neighbours, which would fill an unbounded world at once", rule)
	case !w.Bounded():
		return nil
	case w.Edge > Dead:
		return fmt.Errorf("edge %d is neither Wrap nor Dead", w.Edge)
	case min(size.W, size.H) < 1 || size.D < 0 || max(size.W, size.H, size.D) > Limit:
		return fmt.Errorf("the sides of the %s world must be from 1 to 2^62", size)
	case size.Dimensions() != rule.Dimensions():
		return fmt.Errorf("rule %s is %dD, but the %s world is %dD", rule, rule.Dimensions(), size, size.Dimensions())
	}
	return nil
}

func (w World) String() string { return w.Space().String() }
