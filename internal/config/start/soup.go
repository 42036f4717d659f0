package start

import (
	"cmp"
	"errors"
	"fmt"

	"lifelab/internal/config"
	"lifelab/internal/plan"
	"lifelab/life"
)

// completeSoup gives the soup what was not said of it, and sees that its settings go together.
func (s *Start) completeSoup(settings config.Settings) error {
	soup := &s.Soup
	mirror, err := settings["mirror"].OneOf(plan.Mirrors[:s.Law.Dimensions()]...)
	if err != nil {
		return err
	}
	soup.Mirror, soup.Size = len(mirror), cmp.Or(soup.Size, plan.DefaultSoupSize(s.Law, s.Space, soup.Hollow))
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
func fitCount(settings config.Settings, s *life.Soup) (err error) {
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
	s.Count, err = cells.Whole(0, 0, s.Size.Volume())
	return err
}
