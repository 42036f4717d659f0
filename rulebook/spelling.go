package rulebook

import (
	"cmp"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"lifelab/internal/input/lazy"
	"lifelab/life"
)

// A spelling is a rule's text cut into its parts.
type spelling struct {
	birth, survival, states, suffix string
	dimensions                      int  // 0 if the text suits both
	wholeNumbers                    bool // the sides are lists of numbers, not rows of digits
}

// namedRules are keyed without case, spaces or punctuation.
var namedRules = map[string]string{
	"LIFE": "B3/S23", "CONWAY": "B3/S23", "CONWAYSLIFE": "B3/S23", "GAMEOFLIFE": "B3/S23",
	"HIGHLIFE": "B36/S23", "SEEDS": "B2/S", "DAYANDNIGHT": "B3678/S34678", "DAYNIGHT": "B3678/S34678",
	"LIFEWITHOUTDEATH": "B3/S012345678", "REPLICATOR": "B1357/S1357", "DIAMOEBA": "B35678/S5678",
	"2X2": "B36/S125", "34LIFE": "B34/S34", "MORLEY": "B368/S245", "MAZE": "B3/S12345",
	"ANNEAL": "B4678/S35678", "BRIANSBRAIN": "/2/3", "STARWARS": "345/2/4",
}

func pattern(form string) lazy.Form { return lazy.Regexp("^(?:" + form + ")$") }

// sidesForms are the orders in which birth, survival and states are written, given the forms of the other parts.
func sidesForms(mark, side, suffix string) []lazy.Form {
	const states = `(?:(?:/[CG]?|G)(?P<states>\d+))?`
	birth, survival := "(?P<birth>"+side+")", "(?P<survival>"+side+")"
	return []lazy.Form{
		pattern(mark + survival + "/" + birth + states + suffix),
		pattern(mark + "B" + birth + "(?:(?:[/_]?S|/)" + survival + ")?" + states + suffix),
		pattern(mark + "S" + survival + "(?:(?:[/_]?B|/)" + birth + ")?" + states + suffix),
		pattern(`[GC](?P<states>\d+)/?B` + birth + "/?S" + survival + suffix),
	}
}

// readings yields the text as each form that suits it cuts it.
func readings(forms []lazy.Form, text string) iter.Seq[spelling] {
	return func(yield func(spelling) bool) {
		for _, form := range forms {
			m := form.FindStringSubmatch(text)
			if m == nil {
				continue
			}
			part := func(name string) string { return m[form.SubexpIndex(name)] }
			s := spelling{
				birth: part("birth"), survival: part("survival"), states: part("states"), suffix: part("suffix"),
			}
			if !yield(s) {
				return
			}
		}
	}
}

const optionalSuffix = `/?(?P<suffix>VN|FE|FC|EC|[VHFECMN])?`

var (
	punctuation = lazy.Regexp(`[-_'’&]`)
	// A neighbourhood may be named in full.
	hexagonalWord  = pattern(`(.*[\dS]),?\(?HEX(?:AGONAL)?\)?`)
	vonNeumannWord = pattern(`(.*[\dS]),?\(?(?:VON)?NEUMANN\)?`)
	// B3/S23c is a non-totalistic 2D rule, not one over a cube's corners.
	henselLetter = pattern(`.*\d(?:[CEN]|EC)`)
	// Bays gives the ends of survival and then of birth: four digits, or four numbers set apart.
	baysForm  = pattern(`(?:LIFE[-_]?)?\(?(\d{4}|\d+(?:[\x00,]\d+){3})\)?` + optionalSuffix)
	spellings = sidesForms(`(?:3D)?`, `[0-9,.\-]*`, optionalSuffix)
)

func parseTotalistic(text string, preferred int) (ParsedLaw, error) {
	spelt, err := splitRule(normalise(text))
	if err != nil {
		return ParsedLaw{}, err
	}
	spelt.dimensions = cmp.Or(spelt.dimensions, preferred)
	law, err := spelt.law()
	if err != nil {
		return ParsedLaw{}, err
	}
	return ParsedLaw{Law: law, Note: spelt.note(law)}, nil
}

func (s spelling) law() (life.Law, error) {
	named, isUnion := unions[s.suffix]
	if !isUnion {
		rule, err := s.rule()
		return rule.Law(), err
	}
	spelt, err := s.ranged()
	if err != nil {
		return life.Law{}, err
	}
	return spelt.over(1, named.has)
}

func splitRule(text string) (spelling, error) {
	if definition, ok := namedRules[punctuation.ReplaceAllString(text, "")]; ok {
		text = definition
	}
	text = vonNeumannWord.ReplaceAllString(hexagonalWord.ReplaceAllString(text, "${1}H"), "${1}V")
	if m := baysForm.FindStringSubmatch(text); m != nil {
		return baysSpelling(m[1], m[2]), nil
	}
	for s := range readings(spellings, text) {
		s.inferDimensions(strings.HasPrefix(text, "3D"), text[0] == 'B' || text[0] == 'S')
		if s.wholeNumbers || !henselLetter.MatchString(text) {
			return s, nil
		}
	}
	return spelling{}, fmt.Errorf("%w; write birth and survival counts, as in %s", errNoSpelling, someSpellings)
}

func baysSpelling(numbers, suffix string) spelling {
	ends := strings.FieldsFunc(numbers, func(r rune) bool { return !unicode.IsDigit(r) })
	if len(ends) == 1 {
		ends = strings.Split(numbers, "")
	}
	return spelling{
		survival: ends[0] + "-" + ends[1], birth: ends[2] + "-" + ends[3],
		suffix: suffix, dimensions: 3, wholeNumbers: true,
	}
}

func (s *spelling) inferDimensions(marked3D, lettered bool) {
	softology := s.suffix == "M" || s.suffix == "N" || s.suffix == "VN"
	punctuated := strings.ContainsAny(s.birth+s.survival, ",.-")
	s.wholeNumbers = marked3D || softology && !lettered && s.states != "" || punctuated
	switch {
	case s.wholeNumbers:
		s.dimensions = 3
	case s.suffix == "V" || s.suffix == "H":
		s.dimensions = 2
	case s.suffix != "":
		s.dimensions = 3
	}
}

var suffixes = map[int]map[string]Neighbourhood{
	2: {"": Moore, "V": VonNeumann, "H": Hexagonal},
	3: {
		"": Moore3D, "M": Moore3D, "F": Faces, "N": Faces, "VN": Faces, "V": Faces,
		"E": Edges, "C": Corners, "FE": FacesEdges, "H": Hexahedral,
	},
}

func (s spelling) rule() (rule Counting, err error) {
	rule.Neighbourhood = suffixes[s.dimensions][s.suffix]
	rule.States, err = parseStates(s.states)
	birth, errBirth := s.counts(s.birth)
	survival, errSurvival := s.counts(s.survival)
	if err := cmp.Or(err, errBirth, errSurvival); err != nil {
		return rule, err
	}
	rule.Birth, rule.Survival = birth, survival
	err = rule.validate()
	if err != nil && s.dimensions == 2 && s.suffix == "" && (birth|survival)>>9 != 0 {
		err = fmt.Errorf("%w in 2D; a 3D rule is spelt like 3D4,5/9", err)
	}
	return rule, err
}

// note says how a 3D rule was read, if the two digits of a side could also be one count.
func (s spelling) note(law life.Law) (note string) {
	for _, side := range []string{s.birth, s.survival} {
		count, _ := strconv.Atoi(side)
		if s.dimensions == 3 && !s.wholeNumbers && len(side) == 2 && count >= 10 && count <= law.Neighbours() {
			const form = "read digit by digit, as %s; for a count of %d use the 3D spelling, survival first"
			note = fmt.Sprintf(form, law, count)
		}
	}
	return note
}

func (s spelling) counts(side string) (set uint32, err error) {
	if s.wholeNumbers {
		return parseCountList(side)
	}
	for _, digit := range side {
		if s.dimensions == 3 && set>>(digit-'0') != 0 {
			return 0, fmt.Errorf("the digits of %s do not ascend, so it may be one count or several; "+
				"use the 3D spelling, survival first, as in 3D4,10/5", side)
		}
		set |= 1 << (digit - '0')
	}
	return set, nil
}

func parseCountList(list string) (set uint32, err error) {
	spans, err := parseSpans(list)
	for _, span := range spans {
		if span.Last > Moore3D.Size() {
			return 0, fmt.Errorf("a count of %d is more than 26 neighbours; put commas between counts", span.Last)
		}
		set |= 1<<(span.Last+1) - 1<<span.First
	}
	return set, err
}
