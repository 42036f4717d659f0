package start

import (
	"cmp"
	"errors"
	"fmt"

	"lifelab/internal/config"
	"lifelab/internal/plan"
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

// DefaultSoup is the soup that a rule and world get when nothing is said of it. Its seed is 0.
func DefaultSoup(rule life.Law, world life.Space) life.Soup {
	return life.Soup{Size: defaultSoupSize(rule, world, false), Density: plan.Defaults.Soup.Density}
}

// completeSoup gives the soup what was not said of it, and sees that its settings go together.
func (s *Start) completeSoup(settings config.Settings) error {
	soup := &s.Soup
	mirror, err := settings["mirror"].OneOf(plan.Mirrors[:s.Law.Dimensions()]...)
	if err != nil {
		return err
	}
	soup.Mirror, soup.Size = len(mirror), cmp.Or(soup.Size, defaultSoupSize(s.Law, s.Space, soup.Hollow))
	if err := fitSymmetry(settings, soup, s.Law, s.Space); err != nil {
		return err
	}
	if err := fitCount(settings, soup); err != nil {
		return err
	}
	err = soup.Validate(s.Space)
	switch {
	case err == nil:
		return nil
	case settings["soup"].Set():
		return fmt.Errorf("%w; use a smaller --soup, or a larger --size", err)
	}
	return fmt.Errorf("%w; use a smaller --size", err)
}

const changesCount = " would change the count of cells; give --density instead of --cells"

// fitCount lets a count of cells, if there is one, replace the density.
func fitCount(settings config.Settings, s *life.Soup) error {
	density, cells := settings["density"], settings["cells"]
	switch {
	case !cells.Set():
		return nil
	case density.Set():
		return fmt.Errorf("%s and %s both say how full the soup is; leave out one", density, cells)
	case s.Mirror > 0:
		return settings["mirror"].Refuse(errors.New("a mirror" + changesCount))
	case s.Hollow:
		return settings["soup-shape"].Refuse(errors.New("hollowing" + changesCount))
	}
	s.Density = 0
	_, err := cells.Whole(0, 0, s.Size.Volume())
	return err
}
