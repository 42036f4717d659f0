// Package start turns layered settings into what a run begins with: a rule, a world, and a soup or cells.
package start

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"slices"
	"sync"

	"lifelab/internal/config"
	"lifelab/internal/input/refusal"
	"lifelab/internal/plan"
	"lifelab/life"
	"lifelab/rulebook"
)

// A Start is a run's recipe, with its cells if it is no soup.
type Start struct {
	plan.Plan
	// Cells and Added are the patterns that the plan's Start makes generation 0 from.
	Cells, Added *life.Cells
	// Seeded is false if no seed was given. It is then 0.
	Seeded bool
}

// NeedsSeed reports whether the start is random, and has still to be given its seed.
func (s Start) NeedsSeed() bool { return s.UsesSeed() && !s.Seeded }

// A Resolver reads each pattern once, and gives each note once. It is safe for concurrent use.
type Resolver struct {
	Stdin     io.Reader
	MaxMemory int64
	// RuleDir, unless empty, is a folder of rule files.
	RuleDir string
	// Sealed says that no pattern or rule is looked for among files, or on Stdin.
	Sealed bool
	// StoredRule, unless nil, finds a rule file in the database by its name and digest.
	StoredRule func(spelling string) (life.Law, bool)
	// Runs, unless nil, are the stored runs that a pattern may be a generation of.
	Runs Runs
	// Note tells the user how something was read.
	Note func(string)
	// Runnable, unless nil, tells a grid why a start cannot be stepped.
	Runnable func(Start) error
	// Keeps has it keep all that it reads, for [Resolver.Inputs].
	Keeps bool

	inputs  sync.Map // from an inputKey to its bytes
	replays bool     // it has only its inputs
	reading sync.Mutex
	sources map[string]*source
	rules   sync.Map // from a ruleQuery to a func that answers it
	noted   sync.Map
}

func (r *Resolver) note(text string) {
	_, again := r.noted.LoadOrStore(text, true)
	if !again && r.Note != nil {
		r.Note(text)
	}
}

var (
	soupKeys     = plan.StartKeys(plan.OfSoup)
	replacedKeys = plan.StartKeys(plan.OfPattern, plan.OfSoup)
	editKeys     = plan.StartKeys(plan.OfEdit)
)

// Recipe reads the settings of a start, and every. Its errors are refusals.
func (r *Resolver) Recipe(settings config.Settings) (Start, error) {
	start, err := r.resolve(highestStart(settings))
	return start, refusal.Of(err)
}

// highestStart drops the parts of a start that come from any layer below the highest that has one.
func highestStart(settings config.Settings) config.Settings {
	top := settings["pattern"].Layer
	for _, key := range soupKeys {
		top = max(top, settings[key].Layer)
	}
	kept := maps.Clone(settings)
	for _, key := range replacedKeys {
		if kept[key].Layer < top {
			delete(kept, key)
		}
	}
	for _, key := range editKeys {
		if kept[key].Layer < min(top, config.Sweep) { // a named sweep's edits suit any start
			delete(kept, key)
		}
	}
	return kept
}

func (r *Resolver) resolve(settings config.Settings) (start Start, err error) {
	from := new(source)
	if settings["pattern"].Set() {
		from, err = r.source(settings["pattern"].Text())
		if err != nil {
			return start, err
		}
		settings = from.apply(settings)
	}
	settings = r.withSides(settings, from)
	draft, err := read(settings, isPlain)
	if err != nil {
		return start, err
	}
	rule, err := r.ruleAndWorld(settings, from)
	if err != nil {
		return start, err
	}
	start = Start{Plan: draft.Plan, Seeded: settings["seed"].Set()}
	start.Law, start.Space = rule.Law, rule.Space
	err = cmp.Or(start.readChance(settings, draft), start.readChain(settings), start.readTurn(settings))
	if err != nil {
		return start, err
	}
	if from.pattern == nil {
		err = start.completeSoup(settings)
		if err == nil {
			r.noteFleetingSymmetry(settings, start)
		}
	} else {
		err = start.takePattern(from, settings, rule)
	}
	if add := settings["add"]; err == nil && add.Set() {
		err = add.Refuse(r.add(&start, add.Text(), rule))
	}
	if err != nil || !start.IsEdited() {
		return start, err
	}
	return start, r.checkEdits(start, settings)
}

// read parses some of the settings, each by itself, over their defaults.
func read(settings config.Settings, wanted func(plan.Setting) bool) (*plan.Draft, error) {
	draft := plan.Defaults
	for _, s := range plan.Settings {
		if value := settings[s.Key]; value.Set() && wanted(s) {
			if err := s.Read(&draft, value.Text()); err != nil {
				return &draft, value.Refuse(err)
			}
		}
	}
	return &draft, nil
}

// isPlain leaves out the goal, and the settings whose bounds depend on the rule or the soup.
func isPlain(s plan.Setting) bool {
	return s.Part != plan.OfGoal && !keyed("mirror", "cells", "turn")(s)
}

func keyed(keys ...string) func(plan.Setting) bool {
	return func(s plan.Setting) bool { return slices.Contains(keys, s.Key) }
}

func (s *Start) takePattern(from *source, settings config.Settings, rule rulebook.ParsedLaw) (err error) {
	for _, key := range soupKeys {
		err = cmp.Or(err, onlyForSoups(settings[key], from))
	}
	s.Soup = life.Soup{Seed: s.Soup.Seed}
	if !s.UsesSeed() {
		s.Soup.Seed = 0
		// At the certain end of a range of chance, a sweep's seeds are all one run.
		isSet := func(key string) bool { return settings[key].Set() }
		mentionsChance := slices.ContainsFunc(plan.StartKeys(plan.OfChance, plan.OfChain), isSet)
		if seed := settings["seed"]; seed.Layer > config.Pattern && !mentionsChance {
			err = cmp.Or(err, onlyForSoups(seed, from))
		}
	}
	if err != nil {
		return err
	}
	s.Pattern = from.label
	s.Cells, err = s.place(from, rule)
	return err
}

// place leaves a pattern that is to be shifted where it lies, and offers a shift for one that needs it.
func (s Start) place(from *source, rule rulebook.ParsedLaw) (*life.Cells, error) {
	if s.Edits.Shift != (life.Point{}) {
		return from.blame(from.pattern.Position(rule))
	}
	placed, err := from.pattern.PlaceUnder(rule)
	if err == nil {
		return placed, nil
	}
	if cells, unfit := from.pattern.Position(rule); unfit == nil {
		err = s.offer(err, "--shift", cells.Bounds())
	}
	return from.blame(nil, err)
}

func onlyForSoups(value config.Value, from *source) error {
	if !value.Set() {
		return nil
	}
	return value.Refuse(errors.New("it is for soups, and " + from.label + " has cells of its own; " +
		"leave out one or the other"))
}
