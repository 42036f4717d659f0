package rulebook

import (
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"sync"

	"lifelab/internal/input/lazy"
	"lifelab/life"
)

// A RuleFinder returns the law of the rule file that has a name, as [ParseRuleFile] takes names.
// If there is none, its error wraps [ErrNoRuleFile].
type RuleFinder func(name string) (life.Law, error)

// ErrNoRuleFile says that the file which would define a rule is not there.
var ErrNoRuleFile = errors.New("no rule file")

const wireWorldName = "WireWorld"

//go:embed WireWorld.rule
var wireWorldText string

var wireWorld = sync.OnceValue(func() *fileRule {
	rule, err := readRuleFile(wireWorldName, "", strings.ReplaceAll(wireWorldText, "\r\n", "\n"))
	if err != nil {
		panic(err)
	}
	return rule
})

// nameKey drops a name's case, spaces and punctuation.
func nameKey(text string) string { return punctuation.ReplaceAllString(normalise(text), "") }

var (
	markedForm     = lazy.Regexp(`(?i)^(.+?)\s*(History|Super|Investigator)$`)
	vonNeumannForm = lazy.Regexp(`^(JVN29|NOBILI32|HUTTON32)$`)
	errNoSpelling  = errors.New("it is in no known spelling")
)

// mcellGame starts the rule of an MCell file whose game is not one of ours.
const mcellGame = "MCell "

const someSpellings = "B3/S23, B2-a/S12, 345/2/4 or 3D4,5/5"

// parseBody reads a rule without its world. A spelling comes first, then a file, and then a name that is built in,
// since Golly would use the file.
func (find RuleFinder) parseBody(text string, preferred int) (ParsedLaw, error) {
	text = strings.TrimSpace(text)
	if parsed, marked, err := parseMarked(text); marked {
		return parsed, err
	}
	parsed, err := parseSpelling(text, preferred)
	if err == nil && (namedRules[nameKey(text)] == "" || preferred == 3) {
		return parsed, nil
	}
	missing := ErrNoRuleFile
	if find != nil {
		law, err := find(text)
		if !errors.Is(err, ErrNoRuleFile) {
			return ParsedLaw{Law: law}, err
		}
		missing = err
	}
	switch {
	case nameKey(text) == nameKey(wireWorldName):
		return ParsedLaw{Law: life.NewLaw(wireWorld())}, nil
	case vonNeumannForm.MatchString(nameKey(text)):
		return parsed, errors.New("von Neumann's rules of 29 and 32 states are not supported; use Golly for them")
	case strings.HasPrefix(text, mcellGame):
		game := strings.TrimPrefix(text, mcellGame)
		return parsed, fmt.Errorf("MCell's %.40s rules are not supported; use a rule file instead", game)
	case errors.Is(err, errNoSpelling) && ruleName.MatchString(text):
		return parsed, fmt.Errorf("%w (such as %s), and there is %w", errNoSpelling, someSpellings, missing)
	}
	return parsed, err
}

// parseMarked reads a rule such as LifeHistory, whose extra states only mark the cells of a two-state rule.
func parseMarked(text string) (_ ParsedLaw, marked bool, _ error) {
	m := markedForm.FindStringSubmatch(text)
	if m == nil {
		return ParsedLaw{}, false, nil
	}
	parsed, err := parseSpelling(m[1], 2)
	switch {
	case err != nil:
		return parsed, false, nil
	case strings.EqualFold(m[2], "Investigator"):
		err = fmt.Errorf("the Investigator rules are not supported; for the rule beneath, use %s", parsed.Law)
	case parsed.Law.States() != 2 || parsed.Law.Dimensions() != 2:
		err = fmt.Errorf("%s goes only with a 2D rule of two states", m[2])
	}
	parsed.Marked = true
	return parsed, true, err
}
