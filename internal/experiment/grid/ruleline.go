package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/rulebook"
)

// A line of a list has one rule, and perhaps a name. Every word of it is in the rule, or else cannot bear on it.

// A word is a part of a line between spaces, commas or the ends of a field.
type word struct {
	text       string
	start, end int
	field      int
	afterComma bool
}

var (
	fieldBreak = lazy.Regexp(`[\t;"()|]|[:=]\s|\s[-–—=]\s`)
	wordForm   = lazy.Regexp(`[^\s\pZ,]+`)
)

func splitWords(line string) (words []word) {
	start := 0
	for field, gap := range append(fieldBreak.FindAllStringIndex(line, -1), []int{len(line), len(line)}) {
		for _, at := range wordForm.FindAllStringIndex(line[start:gap[0]], -1) {
			from, to := start+at[0], start+at[1]
			afterComma := strings.HasSuffix(strings.TrimRight(line[:from], " "), ",")
			words = append(words, word{line[from:to], from, to, field, afterComma})
		}
		start = gap[1]
	}
	return words
}

// A reading is a run of words within a field that is a rule.
type reading struct {
	from, to int
	text     string
	parsed   rulebook.ParsedLaw
}

func (r reading) has(word int) bool { return r.from <= word && word < r.to }

var spelling = lazy.Regexp(`\d.*[/,]|/.*\d|^(?i:[BW])\d|\d{4}|\d \d|^(?i:MAP)`)

// isSpelt is false of a rule that is only named.
func (r reading) isSpelt() bool { return spelling.MatchString(r.text) }

var namedNeighbourhood = lazy.Regexp(`(?i)^[^:]*(hex|neumann)[^:]*`)

// spelt is the text, with a letter for a neighbourhood that it names in full.
func (r reading) spelt() string {
	if _, counts := rulebook.AsCounting(r.parsed.Law); counts {
		return namedNeighbourhood.ReplaceAllLiteralString(r.text, r.parsed.Law.String())
	}
	return r.text
}

// maxWords bounds the runs that are tried.
const maxWords = 60

func readings(line string, words []word, find rulebook.RuleFinder) (all []reading) {
	for from, first := range words {
		whole := false
		for to := from; to < len(words) && words[to].field == first.field; to++ {
			text := line[first.start:words[to].end]
			parsed, err := ParseRule(text, find)
			if err != nil {
				continue
			}
			// The name in "B3/S23 Rain" is not Hensel's letters.
			isName := whole && parsed.Law.Family() == "hensel" && !spelling.MatchString(words[to].text)
			if !isName {
				all, whole = append(all, reading{from, to + 1, text, parsed}), true
			}
		}
	}
	return all
}

// ruleOnLine finds the longest run of words that is a rule.
// One that is spelt out comes before one that is named, as in "Long Life B345/S5".
func ruleOnLine(line string, find rulebook.RuleFinder) (reading, error) {
	line = strings.Trim(line, " \t\";,")
	parsed, errWhole := ParseRule(line, find)
	words := splitWords(line)
	// Spaces mean nothing in a rule, but a tab ends it.
	if errWhole == nil && !strings.Contains(line, "\t") && (len(words) == 1 || parsed.Law.Family() != "hensel") {
		return reading{text: line, parsed: parsed}, nil
	}
	if len(words) > maxWords {
		return reading{}, cmp.Or(errWhole, fmt.Errorf("it has over %d words; put # before a comment", maxWords))
	}
	all := readings(line, words, nil)
	choices := slices.DeleteFunc(slices.Clone(all), func(r reading) bool { return !r.isSpelt() })
	if len(choices) == 0 {
		all = readings(line, words, find)
		choices = all
	}
	if len(choices) == 0 {
		return reading{text: line, parsed: parsed}, errWhole
	}
	rule := slices.MaxFunc(choices, func(a, b reading) int { return cmp.Compare(len(a.text), len(b.text)) })
	for i, w := range words {
		agrees := func(r reading) bool { return r.has(i) && meaningOf(r.parsed) == meaningOf(rule.parsed) }
		if slices.ContainsFunc(all, agrees) {
			continue
		}
		if slices.ContainsFunc(choices, func(r reading) bool { return r.has(i) }) || mayBearOn(rule, words, i) {
			const unclear = "%.40q may be a name, a second rule or a part of the rule %.60q; " +
				"spell one whole rule a line, and put # before a name"
			return rule, fmt.Errorf(unclear, w.text, rule.text)
		}
	}
	return rule, nil
}

var (
	// A fragment is spelt as a part of some rule is.
	fragment = lazy.Regexp(`(?i:\d.*/|/.*\d|^/|^[BSRCMG]\d|^:|^N[@W]?[\dA-F]*\d|^[TPK]\d)|` +
		`^(N\S|N@.*|[BSVHFECMN]|[vh]|VN|FE|FC|EC)$`)
	// A qualifier says in words what a spelling says.
	qualifier = lazy.Regexp(`(?i)^(hex|hexagonal|hexahedral|triangular|moore|(?:von-?)?neumann|` +
		`faces|edges|corners|circular|euclidean|[23]d|torus|toroidal|klein|bounded|history|` +
		`neighbou?rhood|(?:\d+-?)?states?|range|radius)(?:\W|$)`)
)

// mayBearOn reports whether leaving out word i could change what rule the line means.
func mayBearOn(rule reading, words []word, i int) bool {
	w := words[i]
	if m := qualifier.FindStringSubmatch(w.text); m != nil {
		return !strings.Contains(factsOf(rule.parsed), " "+strings.ToLower(m[1]))
	}
	if fragment.MatchString(w.text) {
		return true
	}
	if w.field != words[rule.from].field || i != rule.from-1 && i != rule.to {
		return false
	}
	if !rule.isSpelt() {
		return true // "Long Life" is not Life
	}
	if i == rule.to && w.afterComma && len(w.text) <= 2 {
		return true
	}
	// A number beside a rule may be one more count: after it, or before a first count.
	startsWithDigit := func(text string) bool { return text[0]-'0' <= 9 }
	_, err := ParseRule(w.text+rule.text, nil)
	inList := startsWithDigit(rule.text) && words[rule.from].afterComma && !strings.HasPrefix(rule.text, "3D")
	return startsWithDigit(w.text) && (i == rule.to || inList || err == nil)
}

// factsOf lists the qualifiers that are true of a rule.
func factsOf(rule rulebook.ParsedLaw) string {
	shape := rule.Law.Neighbourhood()
	facts := fmt.Sprintf(" neighborhood neighbourhood %s %s %dd %d-states",
		shape, strings.TrimPrefix(shape, "von-"), rule.Law.Dimensions(), rule.Law.States())
	if !rule.Space.Unbounded() {
		facts += " torus toroidal klein bounded"
	}
	return facts
}

// checkHeader refuses a column that holds a part of each rule.
func checkHeader(line string) error {
	for _, w := range splitWords(line) {
		if qualifier.MatchString(w.text) && strings.ContainsAny(line, ",;\t") {
			return fmt.Errorf("the column %.40q would be left out; spell each rule whole, and remove it", w.text)
		}
	}
	return nil
}
