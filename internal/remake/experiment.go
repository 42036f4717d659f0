package remake

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/config/start"
	"lifelab/internal/experiment"
	"lifelab/internal/experiment/search"
	"lifelab/internal/experiment/sweep"
	"lifelab/internal/input/refusal"
	"lifelab/internal/measure"
)

type kind struct {
	experiment.Kind
	extras
}

type extras struct {
	// spread are the keys that a case may set.
	spread []string
	// rest, unless nil, returns the command for what an experiment has that no stored command asks for.
	rest func(s *Speller, ctx context.Context, k kind, e db.Experiment, works []experiment.Work) (Command, error)
}

// extrasOf has only the kinds that take cases or lists of rules, or whose results may come without their commands.
var extrasOf = map[string]extras{
	"sweep":   {append([]string{"generations"}, sweep.Keys...), (*Speller).restOfSweep},
	"search":  {search.Keys, (*Speller).restOfSearch},
	"survey":  {[]string{"rule"}, (*Speller).restOfSurvey},
	"collide": {nil, (*Speller).restOfCollide},
}

// Named returns the command of a "run", or of an experiment of some kind. Runs and searches may go by their ids.
// An experiment's is each command that was given under its name, in order, and so includes what has yet to be done.
func (s *Speller) Named(ctx context.Context, verb, name string) (Command, error) {
	database := s.Lab.DB
	which := slices.IndexFunc(s.Kinds, func(k experiment.Kind) bool { return k.Name == verb })
	switch {
	case verb == "run":
		stored, err := database.Run(name)
		if err != nil {
			return Command{}, err
		}
		return s.Run(ctx, stored, false)
	case which < 0:
		return Command{}, refusal.Errorf("there is no command for a %s", verb)
	case verb == "search" && db.CheckName(name) != nil:
		return s.searches(name)
	}
	k := kind{s.Kinds[which], extrasOf[verb]}
	e, errExperiment := database.Experiment(verb, name)
	commands, errCommands := database.Commands(verb, name)
	works, errWorks := k.Works(commands, name, s.Lab.Engine.MaxMemory)
	if err := cmp.Or(errExperiment, errCommands, errWorks); err != nil {
		return Command{}, err
	}
	var all Command
	var err error
	if k.rest != nil {
		all, err = k.rest(s, ctx, k, e, works)
	}
	later, errLater := s.laterMeasures(k, name, works)
	for _, c := range commands {
		settings, errSettings := experiment.Settings(c)
		if words := builtIn(slices.Concat(settings["measure"].Texts, later)); len(words) > 0 {
			settings["measure"] = config.Value{Texts: words, Layer: config.Flag}
		} else {
			delete(settings, "measure")
		}
		r := &respelling{kind: k, settings: settings, inputs: c.Inputs, speller: s}
		next, errNext := r.command(ctx, name)
		all, err = all.And(next), cmp.Or(err, errSettings, errNext)
	}
	return all, cmp.Or(err, errLater)
}

// builtIn drops a user's own measures from the values of --measure, as no command takes them.
func builtIn(texts []string) (kept []string) {
	isOwn := func(word string) bool { return !measure.BuiltIn(strings.ToLower(start.MeasureName(word))) }
	for _, text := range texts {
		if words := slices.DeleteFunc(strings.Split(text, ","), isOwn); len(words) > 0 {
			kept = append(kept, strings.Join(words, ","))
		}
	}
	return kept
}

// laterMeasures are those that a sweep's runs were given by no command of its own.
func (s *Speller) laterMeasures(k kind, name string, works []experiment.Work) (names []string, err error) {
	if k.Unit != sweep.Kind.Unit {
		return nil, nil
	}
	names, err = s.Lab.DB.SweepMeasures(name)
	for _, work := range works {
		for _, m := range work.(*sweep.Sweep).Measures {
			names = slices.DeleteFunc(names, func(name string) bool { return name == m.Name })
		}
	}
	return names, err
}
