// Package survey puts many rules through one protocol on several cores, and stores a row for each.
package survey

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"

	"lifelab/db"
	"lifelab/internal/config"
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

// New reads a survey's settings. One with no name is named after them.
func New(settings config.Settings, name string, find rulebook.RuleFinder) (*Survey, error) {
	if !settings["rule"].Set() && !settings["min-rule"].Set() && !settings["max-rule"].Set() {
		return nil, refusal.Errorf("say which rules to survey, with --rule, --rule @FILE, or --min-rule and --max-rule")
	}
	rules, err := grid.New(settings, find, "rule")
	if err != nil {
		return nil, err
	}
	s := &Survey{rules: rules, find: find}
	s.Definition = grid.Spell(settings, append([]string{"rule"}, grid.RuleKeys...)...)
	sum := sha256.Sum256([]byte(s.Definition))
	s.Name = cmp.Or(name, fmt.Sprintf("survey-%x", sum[:3]))
	// A range's rules are alike in all that can be refused, and they come last.
	_, err = s.law(rules.Len - 1)
	return s, err
}

// Len is the number of rules.
func (s *Survey) Len() int64 { return s.rules.Len }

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

// Laws yields a shard's rules, or why one cannot be surveyed.
func (s *Survey) Laws(shard grid.Shard) iter.Seq2[life.Law, error] {
	return func(yield func(life.Law, error) bool) {
		for i := range shard.Dealt(s.Len()) {
			if !yield(s.law(i)) {
				return
			}
		}
	}
}

// Outdated lists those of a stored survey's rules that an earlier protocol tried.
func Outdated(database *db.DB, name string) (laws []life.Law, _ error) {
	for row, err := range database.SurveyRows(name) {
		if err != nil {
			return nil, err
		}
		if row.Protocol < protocol.Version {
			laws = append(laws, row.Law)
		}
	}
	return laws, nil
}
