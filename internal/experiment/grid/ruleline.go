package grid

import (
	"errors"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/rulebook"
)

// A name is made of words that are too long and too plain to be a part of a spelling.
const nameWord, nameBreak = `(?:\pL[\pL'’-]{2,}|of)`, `(?:[\s,;"()&]|:\s|\s[-–—=]\s)`

var (
	besideName = lazy.Regexp(`^((?:` + nameWord + nameBreak + `+)*)(.*?\d.*?)` +
		`((?:` + nameBreak + `+` + nameWord + `)*)` + nameBreak + `*$`)
	// A qualifier says in words what a spelling says, and so is no name.
	qualifier = lazy.Regexp(`(?i)\b(hex|hexagonal|hexahedral|triangular|moore|(von)?neumann|faces|edges|corners|` +
		`circular|euclidean|torus|toroidal|klein|bounded|history|neighbou?rhood|states?|range|radius)\b`)
	namedNeighbourhood = lazy.Regexp(`(?i)^[^:]*(hex|neumann)[^:]*`)
	// Spaces mean nothing in a rule, so a word after one could pass for Hensel's letters.
	looseLetters = lazy.Regexp(`(?i)\s[^\s\dBS/:]`)
)

// ruleOnLine reads a line of a list, which is one whole rule, perhaps with a name before or after it.
func ruleOnLine(line string, find rulebook.RuleFinder) (text string, _ rulebook.ParsedLaw, _ error) {
	text = strings.Trim(line, " \t\";,")
	if m := besideName.FindStringSubmatch(text); m != nil && !qualifier.MatchString(m[1]+m[3]) {
		if _, err := ParseRule(m[2], nil); err == nil {
			text = m[2]
		}
	}
	rule, err := ParseRule(text, find)
	split := err == nil && rule.Law.Family() == "hensel" && looseLetters.MatchString(text)
	if split || strings.Contains(text, "\t") {
		err = errors.New("it has more than a rule")
	}
	if err != nil {
		return "", rule, err
	}
	if _, counts := rulebook.AsCounting(rule.Law); counts {
		text = namedNeighbourhood.ReplaceAllLiteralString(text, rule.Law.String())
	}
	return text, rule, nil
}
