// Package survey puts many rules through one protocol on several cores, and stores a row for each.
package survey

import (
	"errors"
	"iter"

	"lifelab/internal/config"
	"lifelab/internal/config/start"
	"lifelab/internal/experiment"
	"lifelab/internal/experiment/grid"
	"lifelab/internal/experiment/survey/protocol"
	"lifelab/internal/input/refusal"
	"lifelab/life"
	"lifelab/rulebook"
)

// A Survey is some rules under a name.
type Survey struct {
	Name string
	// Definition is the flags that chose the rules.
	Definition string

	rules *grid.Grid
	find  rulebook.RuleFinder
}

// Engines step both a torus and an unbounded world, as every rule's trials need.
var Engines = []string{"auto", "reference", "bytewise"}

// New reads a survey's settings. One with no name is named after them.
func New(settings config.Settings, name string, starts *start.Resolver) (experiment.Work, error) {
	if _, err := settings["engine"].OneOf(Engines...); err != nil {
		return nil, err
	}
	if !settings["rule"].Set() && !settings["min-rule"].Set() && !settings["max-rule"].Set() {
		return nil, refusal.Errorf("say which rules to survey, with --rule, --rule @FILE, or --min-rule and --max-rule")
	}
	find := starts.Rules(settings)
	rules, err := grid.New(settings, find, "rule")
	if err != nil {
		return nil, err
	}
	s := &Survey{rules: rules, find: find}
	s.Definition = grid.Spell(settings, append([]string{"rule"}, grid.RuleKeys...)...)
	s.Name = experiment.Name(name, "survey", s.Definition)
	// A range's rules are alike in all that can be refused, and they come last.
	_, err = s.law(rules.Len - 1)
	return s, err
}

// Size counts a shard's rules.
func (s *Survey) Size(shard experiment.Shard) experiment.Size {
	rules := shard.Share(s.rules.Len)
	return experiment.Size{Name: s.Name, Part: "rule", Parts: rules, Total: rules}
}

func (s *Survey) law(i int64) (life.Law, error) {
	value := s.rules.At(i)["rule"]
	parsed, err := grid.ParseRule(value.Text(), s.find)
	switch {
	case err != nil:
	case !parsed.Space.Unbounded():
		err = errors.New("a survey makes its own worlds; leave out the rule's suffix")
	default:
		err = protocol.Check(parsed.Law)
	}
	return parsed.Law, value.Refuse(err)
}

// accounts yields an empty one for each of a shard's rules, or why that cannot be surveyed.
func (s *Survey) accounts(shard experiment.Shard) iter.Seq2[*account, error] {
	return experiment.Numbered(shard.Dealt(s.rules.Len), func(i int64) (*account, error) {
		law, err := s.law(i)
		return &account{law: law}, err
	})
}
