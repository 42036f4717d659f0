package start

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"lifelab/internal/config"
	"lifelab/internal/input/number"
	"lifelab/life"
)

// defaultSoupSide is 16 for a box at range 1, as soup searches have it by custom, and grows to hold several
// neighbourhoods. A hollow ball is from half its side to all of it, and so about one neighbourhood wide, as ships are.
func defaultSoupSide(rule life.Law, hollow bool) int64 {
	switch {
	case hollow:
		return max(3*rule.Range()+2, 8)
	case rule.Dimensions() == 3:
		return 4 * (rule.Range() + 3)
	}
	return 8 * (rule.Range() + 1)
}

// defaultSoupSize lets a box fill each side of the world that ends, and shrinks a ball to fit it.
func defaultSoupSize(rule life.Law, world life.Space, hollow bool) life.Size {
	side := defaultSoupSide(rule, hollow)
	along := func(worldSide int64) int64 {
		if worldSide == 0 || hollow && worldSide > side {
			return side
		}
		return worldSide
	}
	size := life.Size{W: along(world.Size().W), H: along(world.Size().H)}
	if rule.Dimensions() == 3 {
		size.D = along(world.Size().D)
	}
	return size
}

const defaultDensity = 0.5

// DefaultSoup is the soup that a rule and world get when nothing is said of it. Its seed is 0.
func DefaultSoup(rule life.Law, world life.Space) life.Soup {
	return life.Soup{Size: defaultSoupSize(rule, world, false), Density: defaultDensity}
}

func soup(settings config.Settings, rule life.Law, world life.Space) (s life.Soup, err error) {
	size, errSize := readIfSet(settings["soup"], config.Size)
	shape, errShape := settings["soup-shape"].OneOf(config.SoupShapes...)
	seed, errSeed := settings["seed"].Whole(0, 0, math.MaxInt64)
	mirror, errMirror := settings["mirror"].OneOf(config.Mirrors[:rule.Dimensions()]...)
	if err := cmp.Or(errSize, errShape, errSeed, errMirror); err != nil {
		return s, err
	}
	s.Hollow, s.Seed, s.Mirror = shape == "hollow", seed, len(mirror)
	s.Size = cmp.Or(size, defaultSoupSize(rule, world, s.Hollow))
	if err := readSymmetry(settings, &s, rule, world); err != nil {
		return s, err
	}
	if err := readFullness(settings, &s); err != nil {
		return s, err
	}
	err = s.Validate(world)
	switch {
	case err == nil:
		return s, nil
	case settings["soup"].Set():
		return s, fmt.Errorf("%w; use a smaller --soup, or a larger --size", err)
	}
	return s, fmt.Errorf("%w; use a smaller --size", err)
}

const changesCount = " would change the count of cells; give --density instead of --cells"

// readFullness sets the soup's density or its count of cells.
func readFullness(settings config.Settings, s *life.Soup) (err error) {
	density, cells := settings["density"], settings["cells"]
	switch {
	case cells.Set() && density.Set():
		return fmt.Errorf("%s and %s both say how full the soup is; leave out one", density, cells)
	case cells.Set() && s.Mirror > 0:
		return settings["mirror"].Refuse(errors.New("a mirror" + changesCount))
	case cells.Set() && s.Hollow:
		return settings["soup-shape"].Refuse(errors.New("hollowing" + changesCount))
	case cells.Set():
		s.Count, err = cells.Whole(0, 0, s.Size.Volume())
		return err
	case density.Set():
		s.Density, err = number.Fraction(density.Text())
		return density.Refuse(err)
	}
	s.Density = defaultDensity
	return nil
}
