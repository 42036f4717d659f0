package rulebook

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/life"
)

// A rangeText is a range rule cut into its parts, each without the letter that introduces it.
type rangeText struct {
	dimensions int
	parts      map[byte]string
}

var (
	rangeStart = lazy.Regexp(`^R-?\d*,`)
	// Kellie Evans's form gives the range, then the ends of birth and of survival, and counts the cell itself.
	evansForm = lazy.Regexp(`^(\d+),(\d+),(\d+),(\d+),(\d+)$`)
	// Catagolue's says the same, after any number of states.
	catagolueForm = lazy.Regexp(`^(?:G(\d+))?R(\d+)B(\d+)T(\d+)S(\d+)T(\d+)$`)
)

const rangeExample = "R5,C0,S33-57,B34-45,NM"

func parseRanged(text string, preferred int) (ParsedLaw, error) {
	spelt, err := splitRanged(normalise(text))
	if err != nil {
		return ParsedLaw{}, err
	}
	if spelt.dimensions < preferred {
		return ParsedLaw{}, errors.New("it is a 2D rule, but the world is 3D; a range rule in 3D starts with 3DR")
	}
	law, err := spelt.law()
	return ParsedLaw{Law: law}, err
}

func splitRanged(text string) (rangeText, error) {
	spelt := rangeText{dimensions: 2, parts: map[byte]string{}}
	text, solid := strings.CutPrefix(text, "3D")
	if solid {
		spelt.dimensions = 3
	}
	text = evansForm.ReplaceAllString(text, "R$1,M1,B$2-$3,S$4-$5")
	text = catagolueForm.ReplaceAllString(text, "R$2,C0$1,M1,B$3-$4,S$5-$6")
	if !rangeStart.MatchString(text) {
		return spelt, errOtherFamily
	}
	text, shape, shaped := strings.Cut(strings.TrimSuffix(text, ","), ",N")
	if shaped {
		spelt.parts['N'] = shape
	}
	for text != "" {
		letter, end := text[0], len(text)
		if next := partStart.FindStringIndex(text); next != nil {
			end = next[0]
		}
		if !strings.ContainsRune("RCMSB", rune(letter)) {
			return spelt, fmt.Errorf("%.20q is no part of a range rule, such as %s", text[:end], rangeExample)
		}
		if _, twice := spelt.parts[letter]; twice {
			return spelt, fmt.Errorf("it has two %c parts", letter)
		}
		spelt.parts[letter], text = text[1:end], strings.TrimPrefix(text[end:], ",")
	}
	return spelt, nil
}

var partStart = lazy.Regexp(`,[A-Z]`)

// number reads a part that is one number.
func (t rangeText) number(letter byte, meaning string, least, most int) (int, error) {
	part, given := t.parts[letter]
	if !given {
		return least, nil
	}
	n, err := strconv.Atoi(part)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%c%s: %s is from %d to %d", letter, excerpt(part), meaning, least, most)
	}
	return n, nil
}

// excerpt is as much of a normalised part as a message should repeat.
func excerpt(part string) string { return fmt.Sprintf("%.24s", strings.ReplaceAll(part, "\x00", " ")) }

func (t rangeText) law() (life.Law, error) {
	states, err := t.number('C', "the number of states", 0, life.MaxStates)
	if err != nil {
		return life.Law{}, err
	}
	rule, err := t.neighbourhood(max(states, 2))
	if err != nil {
		return life.Law{}, err
	}
	middle, err := t.number('M', "how often the cell itself counts", 0, 1)
	if err != nil {
		return life.Law{}, err
	}
	// Weights say for themselves whether the centre counts.
	own := middle
	if rule.spelling[0] == 'W' {
		own = 0
	}
	most := rule.Most()
	rule.Survival, err = t.totals('S', own, most+middle)
	if err != nil {
		return life.Law{}, err
	}
	rule.Birth, err = t.totals('B', 0, most+middle)
	if err != nil {
		return life.Law{}, err
	}
	beyond := Span{most + 1, most + 1} // may be written under M1, though no cell reaches it
	rule.Survival, rule.Birth = rule.Survival.with(beyond, false), rule.Birth.with(beyond, false)
	return rule.law(), nil
}

func (t rangeText) radius() (int64, error) {
	r, err := t.number('R', fmt.Sprintf("the range in %dD", t.dimensions), 1, int(maxRange(t.dimensions)))
	return int64(r), err
}

// neighbourhood reads the R and N parts, and returns the rule over them in which nothing lives.
func (t rangeText) neighbourhood(states int) (ranged, error) {
	spelling, given := t.parts['N']
	if !given {
		spelling = "M"
	}
	r, err := t.radius()
	if err != nil {
		return ranged{}, err
	}
	var form shape
	multipliers := liveOnly(states)
	switch {
	case strings.HasPrefix(spelling, "@"):
		form, err = customShape(spelling[1:], t.dimensions, r)
	case strings.HasPrefix(spelling, "W"):
		form, multipliers, err = weightedShape(spelling[1:], t.dimensions, r, states)
	default:
		form, err = namedShape(spelling, t.dimensions, r)
	}
	if err != nil {
		return ranged{}, fmt.Errorf("%s: %w", "N"+excerpt(spelling), err)
	}
	return newRanged(stencilOf(form, spelling, t.dimensions, r), multipliers), nil
}

func namedShape(spelling string, dimensions int, r int64) (shape, error) {
	var form shape
	if len(spelling) == 1 {
		form = shapeOf(spelling[0], dimensions)
	}
	switch {
	case dimensions == 3 && !form.solid:
		return form, errors.New("the neighbourhood comes last, and in 3D is one of M N 2 C B D + X * @ W")
	case form.weight == nil:
		return form, errors.New("the neighbourhood comes last, and is one of M N 2 C B D + X * # H A 3 L G @ W")
	case form.maxRange != 0 && r > form.maxRange:
		return form, fmt.Errorf("a %s neighbourhood has a range of at most %d, not %d", form.name, form.maxRange, r)
	}
	return form, nil
}

// totals reads the S or B part, whose totals lie from own to most, and takes own from each.
func (t rangeText) totals(letter byte, own, most int) (Totals, error) {
	list, given := t.parts[letter]
	if !given {
		return nil, fmt.Errorf("it has no %c part; write one even if it is empty, as in R2,C0,S,B4-5", letter)
	}
	spans, err := parseSpans(list)
	if err != nil {
		return nil, fmt.Errorf("%c%s: %w", letter, excerpt(list), err)
	}
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.First, b.First) })
	var totals Totals
	for _, span := range spans {
		switch {
		case span.First < own:
			const countsItself = "%c%s: under M1 a live cell counts itself, so its total is at least 1"
			return nil, fmt.Errorf(countsItself, letter, excerpt(list))
		case span.Last > most:
			const tooMany = "%c%s: %d is more than %d, the greatest total in this neighbourhood"
			return nil, fmt.Errorf(tooMany, letter, excerpt(list), span.Last, most)
		}
		totals = totals.extended(span.First-own, span.Last-own)
	}
	return totals, nil
}

var spanForm = lazy.Regexp(`^(\d{1,10})(?:(?:-|\.\.)(\d{1,10}))?$`)

// parseSpans reads a list such as 2,4-5,7..9, and leaves it in the order given.
func parseSpans(list string) (spans []Span, err error) {
	if list == "" {
		return nil, nil
	}
	for item := range strings.SplitSeq(list, ",") {
		m := spanForm.FindStringSubmatch(item)
		if m == nil {
			return nil, fmt.Errorf("%q is neither a count nor a range such as 5..7", excerpt(item))
		}
		first, _ := strconv.Atoi(m[1])
		last, _ := strconv.Atoi(cmp.Or(m[2], m[1]))
		if first > last {
			return nil, fmt.Errorf("the range %d..%d runs backwards", first, last)
		}
		spans = append(spans, Span{First: first, Last: last})
	}
	return spans, nil
}
