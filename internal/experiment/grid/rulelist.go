package grid

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"lifelab/internal/config"
	"lifelab/internal/input/lazy"
	"lifelab/internal/input/table"
	"lifelab/life"
	"lifelab/rulebook"
)

// A ruleSet tells a rule from those seen before, however it is spelt.
type ruleSet map[meaning]bool

func (seen ruleSet) isNew(rule rulebook.ParsedLaw) bool {
	known := seen[meaningOf(rule)]
	seen[meaningOf(rule)] = true
	return !known
}

// A meaning is what a rule's text says, whatever its spelling or the name of its file.
type meaning struct {
	key    string
	space  life.Space
	marked bool
}

func meaningOf(rule rulebook.ParsedLaw) meaning {
	return meaning{rule.Law.Key(), rule.Space, rule.Marked}
}

var (
	// The # of a range rule's neighbourhood ,N# starts no comment.
	beforeComment = lazy.Regexp(`(?i)^(?:,\s*N#|[^#])*`)
	listHeader    = lazy.Regexp(`(?i)^"?((names?|rules?|notes?|comments?|description)\b[\s,;:"]*)+$`)
)

// readRuleList returns the rule on each line of a file, but for those already seen.
func readRuleList(value config.Value, path string, seen ruleSet, find rulebook.RuleFinder) (rules []string, _ error) {
	content, err := value.ReadFile(path)
	if err != nil {
		return nil, err
	}
	number, found := 0, false
	for line := range strings.Lines(content) {
		number++
		line = strings.TrimSpace(line)
		if table.IsIdle(line) {
			continue
		}
		line = cmp.Or(beforeComment.FindString(line), line)
		text, rule, err := ruleOnLine(line, find)
		if err != nil && !found && listHeader.MatchString(line) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w; a line is one whole rule, with # before anything else", number, err)
		}
		found = true
		if seen.isNew(rule) {
			rules = append(rules, text)
		}
	}
	if !found {
		return nil, errors.New("the file has no rules; put one on each line")
	}
	return rules, nil
}
