package start

import (
	"cmp"
	"errors"
	"fmt"

	"lifelab/internal/config"
	"lifelab/life"
)

// fitSymmetry gives a symmetric soup a size that suits, unless it was given one.
func fitSymmetry(settings config.Settings, s *life.Soup, rule life.Law, world life.Space) error {
	value := settings["symmetry"]
	switch {
	case s.Symmetry == "":
		return nil
	case s.Mirror > 0:
		return fmt.Errorf("%s and %s both give the soup a symmetry; leave out one", settings["mirror"], value)
	case s.Hollow:
		return value.Refuse(errors.New("a hollow soup is lopsided; give it a --mirror instead"))
	case settings["cells"].Set():
		return value.Refuse(errors.New("a symmetry" + changesCount))
	case !settings["soup"].Set():
		s.Size = defaultSymmetricSize(*s, rule, world)
	}
	// Alone in an endless world, only the symmetry can be at fault.
	if err := s.Validate(life.Space{}); err != nil {
		return value.Refuse(err)
	}
	return nil
}

// defaultSymmetricSize doubles the endless sides of a flat soup, so that there is still as much in it that is random.
func defaultSymmetricSize(s life.Soup, rule life.Law, world life.Space) life.Size {
	if rule.Dimensions() == 2 {
		s.Size.W, s.Size.H = cmp.Or(world.Size().W, 2*s.Size.W), cmp.Or(world.Size().H, 2*s.Size.H)
	}
	fitted := s.SymmetricSize()
	if min(fitted.W, fitted.H) < 1 {
		return s.Size
	}
	return fitted
}

// noteFleetingSymmetry tells the user of a soup that will not stay symmetric.
func (r *Resolver) noteFleetingSymmetry(settings config.Settings, start Start) {
	given := settings["mirror"]
	if start.Soup.Symmetry != "" {
		given = settings["symmetry"]
	} else if start.Soup.Mirror == 0 {
		return
	}
	// A library entry's soup is as its author meant it.
	if given.Layer == config.Pattern && settings["rule"].Layer <= config.Pattern {
		return
	}
	// Of a sweep's many rules and worlds, the first that loses it stands for the rest.
	type warning struct{ about string }
	if _, warned := r.noted.Load(warning{given.String()}); warned {
		return
	}
	if err := start.Soup.CheckLasting(start.Law, start.Space); err != nil {
		r.noted.Store(warning{given.String()}, true)
		r.note(fmt.Sprintf("the symmetry of %s will not last: %v", given, err))
	}
}
