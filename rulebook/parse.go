package rulebook

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/life"
)

// A ParsedLaw is all that a rule's text says.
type ParsedLaw struct {
	Law life.Law
	// Space is unbounded unless the text has a suffix such as :T100,50.
	Space life.Space
	// Note says how the text was read, if it could have meant something else.
	Note string
	// Marked is set for a History or Super rule. Law is then its base, whose live cells are those in odd states.
	Marked bool
}

// ParseLaw reads a rule in any of the usual spellings, such as B3/S23, 23/3, 345/2/4, 4555,
// 3D4,5/5, 4/4/5/M or highlife. Dimensions is 2 or 3 if something else has decided them, which
// the text must then suit, or 0 to follow the text: a spelling that suits both is 2D.
func ParseLaw(text string, dimensions int) (ParsedLaw, error) {
	return RuleFinder(nil).ParseLaw(text, dimensions)
}

// ParseLaw is [ParseLaw] that also takes the name of a rule file.
func (find RuleFinder) ParseLaw(text string, dimensions int) (ParsedLaw, error) {
	parsed, err := find.parseLaw(text, dimensions)
	if err != nil {
		return ParsedLaw{}, refuseRule(text, err)
	}
	return parsed, nil
}

func refuseRule(text string, cause error) error {
	return fmt.Errorf("rule %.60q: %w", strings.TrimSpace(text), cause)
}

// A familyParser reads a rule as it was typed, without its suffix. It returns errOtherFamily if the text
// is not in its spellings. A spelling that suits both 2D and 3D is read in the dimensions that are preferred.
type familyParser func(text string, preferred int) (ParsedLaw, error)

var errOtherFamily = errors.New("the rule is of another family")

// families are tried in order. The last one explains a text that none can read.
var families = []familyParser{parseRanged, parseHensel, parseMap, parseWolfram, parseTotalistic}

func parseSpelling(text string, preferred int) (parsed ParsedLaw, err error) {
	for _, parse := range families {
		parsed, err = parse(text, preferred)
		if !errors.Is(err, errOtherFamily) {
			break
		}
	}
	return parsed, err
}

var driveLetter = lazy.Regexp(`^[A-Za-z]:[\\/]`)

// CutWorld splits a rule's text at the colon before its world. That of a Windows drive belongs to the rule's path.
func CutWorld(text string) (rule, world string, found bool) {
	drive := driveLetter.FindString(text)
	rule, world, found = strings.Cut(text[len(drive):], ":")
	return drive + rule, world, found
}

func (find RuleFinder) parseLaw(text string, dimensions int) (ParsedLaw, error) {
	body, suffix, hasSuffix := CutWorld(text)
	preferred := cmp.Or(dimensions, 2)
	if hasSuffix {
		preferred = 2
	}
	parsed, err := find.parseBody(body, preferred)
	switch {
	case err != nil:
		return parsed, err
	case hasSuffix && parsed.Law.Dimensions() == 3:
		return parsed, errors.New("a :T or :P suffix is for 2D rules; give a 3D world's size separately")
	case dimensions != 0 && parsed.Law.Dimensions() != dimensions:
		return parsed, fmt.Errorf("it is a %dD rule, but the world is %dD", parsed.Law.Dimensions(), dimensions)
	case hasSuffix:
		parsed.Space, err = parseSuffix(normalise(suffix))
	}
	// Golly reads a side of 0 as twice the range in these rules, and as endless in all others.
	if err == nil && hasSuffix && parsed.Law.Range() > 1 && !parsed.Space.Bounded() {
		const remedy = "leave out the suffix for an unbounded one"
		err = fmt.Errorf(":%s: a range rule's world has no side of 0; %s", suffix, remedy)
	}
	return parsed, err
}

var (
	typography  = strings.NewReplacer("–", "-", "—", "-", "−", "-", "…", "..")
	suffixWords = strings.NewReplacer("/MOORE", "/M", "/VONNEUMANN", "/N", "/NEUMANN", "/N")
)

// normalise drops case and spaces. A space between two digits is kept, as a zero byte: dropping
// it would turn two counts into one.
func normalise(text string) string {
	var joined []byte
	for word := range strings.FieldsSeq(typography.Replace(strings.ToUpper(text))) {
		if len(joined) > 0 && isDigit(joined[len(joined)-1]) && isDigit(word[0]) {
			joined = append(joined, 0)
		}
		joined = append(joined, word...)
	}
	return suffixWords.Replace(string(joined))
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }
