package start

import (
	"cmp"
	"errors"

	"lifelab/internal/config"
	"lifelab/internal/plan"
	"lifelab/life"
)

var errUnbounded = errors.New("it is for bounded worlds; give a --size with an end to every side")

func (s *Start) readChance(settings config.Settings, draft *plan.Draft) (err error) {
	s.Chance, err = draft.MakeChance(s.Law)
	if err == nil && plan.Restates(s.Law, s.Chance.Odds()) {
		s.Chance, err = s.Chance.WithOdds(nil)
	}
	switch {
	case err != nil || s.Space.Bounded():
		return settings["chances"].Refuse(err)
	case len(s.Chance.Odds()) > 0:
		return settings["chances"].Refuse(errUnbounded)
	case draft.Synchrony != plan.Defaults.Synchrony:
		return settings["synchrony"].Refuse(errUnbounded)
	case draft.Noise != plan.Defaults.Noise:
		return settings["noise"].Refuse(errUnbounded)
	}
	return nil
}

// readChain gives avalanches their usual cap and flip.
func (s *Start) readChain(settings config.Settings) error {
	count, limit := settings["avalanches"], settings["avalanche-cap"]
	switch {
	case limit.Set() && !count.Set():
		return limit.Refuse(errors.New("it caps each avalanche; say how many with --avalanches"))
	case s.Avalanches == 0:
		s.AvalancheCap = 0
		return nil
	case !s.Space.Bounded():
		return count.Refuse(errUnbounded)
	case !settings["flip"].Set():
		s.Edits.Flip.Kind = life.FlipNear
	}
	s.AvalancheCap = cmp.Or(s.AvalancheCap, DefaultCap)
	return count.Refuse(s.Chain().Suits(s.Space, s.Chance))
}
