package life

import (
	"errors"
	"fmt"
	"math"
)

// These bound a chain. A note is kept of each generation within the cap.
const (
	MaxAvalanches   = 1e9
	MaxAvalancheCap = 1e7
)

// A Chain has a bounded world flipped again in the generation after the first of each cycle that it comes to.
// The zero Chain is none.
type Chain struct {
	// Flip is the first, which generation 0 has. The rest are of its kind.
	Flip Flip
	// Avalanches is the number of flips. If the cells have not recurred Cap generations after one, the next follows.
	Avalanches, Cap int64
	// Current is the last to have begun. At generation 0 it may be left out.
	Current Avalanche
}

// An Avalanche is what comes of a flip.
type Avalanche struct {
	// Number counts from 1, and Generation is the first whose cells have the flip.
	Number, Generation int64
	At                 Point
	// Duration is the generations from there to the first of the cycle, or the cap if Period is 0.
	Duration, Period int64
	// Size counts the changes of state in that time, but for those of cells that change then without the flip too.
	Size int64
}

// End is the avalanche's last generation.
func (a Avalanche) End() int64 { return a.Generation + a.Duration }

// Capped reports whether the cells had not recurred by the cap.
func (a Avalanche) Capped() bool { return a.Period == 0 }

// None reports whether the world is left alone.
func (c Chain) None() bool { return c == Chain{} }

// End is the last generation of the last avalanche. Until that has begun, it is beyond every generation.
func (c Chain) End() int64 {
	if c.None() || c.Current.Number < c.Avalanches {
		return math.MaxInt64
	}
	return c.Current.End()
}

// Suits reports why the chain cannot run in a space, or beside some chance.
func (c Chain) Suits(space Space, chance Chance) error {
	switch {
	case c.None():
		return nil
	case c.Avalanches < 1 || c.Avalanches > MaxAvalanches || c.Cap < 1 || c.Cap > MaxAvalancheCap:
		return errors.New("there may be from 1 to 1e9 avalanches, with a cap from 1 to 1e7")
	case c.Flip.Kind == "":
		return errors.New("avalanches need a flip; give one, such as near")
	case !space.Bounded():
		return errors.New("avalanches need a bounded world, with an end to every side")
	case !chance.None():
		return fmt.Errorf("an avalanche ends in a cycle, and there are none under chance (%s); leave one out", chance)
	}
	return nil
}

// reaches reports why a setup at a generation cannot tell when the next flip is due.
func (c Chain) reaches(generation int64) error {
	now := c.Current
	isOver := generation > now.End() && now.Number < c.Avalanches
	if generation < now.Generation || isOver {
		return fmt.Errorf("the chain's current avalanche is not that of generation %d", generation)
	}
	return nil
}
