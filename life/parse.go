package life

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A ParsedRule is all that a rule's text says.
type ParsedRule struct {
	Rule Rule
	// World is bounded if the text has a suffix such as :T100,50.
	World World
	// Note says how the text was read, if it could have meant something else.
	Note string
}

// ParseRule reads a rule in any of the usual spellings, such as B3/S23, 23/3, 345/2/4, 4555,
// 3D4,5/5, 4/4/5/M or highlife. Dimensions is 2 or 3 if something else has decided them, which
// the text must then suit, or 0 to follow the text: a spelling that suits both is 2D.
func ParseRule(text string, dimensions int) (ParsedRule, error) {
	parsed, err := parseRule(text, dimensions)
	if err != nil {
		return ParsedRule{}, fmt.Errorf("rule %.60q: %w", strings.TrimSpace(text), err)
	}
	return parsed, nil
}

func parseRule(text string, dimensions int) (parsed ParsedRule, err error) {
	body, suffix, bounded := strings.Cut(normalise(text), ":")
	spelt, err := splitRule(body)
	if err != nil {
		return parsed, err
	}
	if bounded {
		if parsed.World, err = parseWorldSuffix(suffix); err != nil {
			return parsed, err
		}
		if spelt.dimensions == 3 {
			return parsed, errors.New("a :T or :P suffix is for 2D rules; give a 3D world's size separately")
		}
		spelt.dimensions = 2
	}
	switch {
	case spelt.dimensions == 0 && dimensions == 3:
		spelt.dimensions = 3
	case spelt.dimensions == 0:
		spelt.dimensions = 2
	case dimensions != 0 && spelt.dimensions != dimensions:
		return parsed, fmt.Errorf("it is a %dD rule, but the world is %dD", spelt.dimensions, dimensions)
	}
	parsed.Rule, parsed.Note, err = spelt.rule()
	return parsed, err
}

var (
	typography  = strings.NewReplacer("–", "-", "—", "-", "−", "-", "…", "..")
	suffixWords = strings.NewReplacer("/MOORE", "/M", "/VONNEUMANN", "/N", "/NEUMANN", "/N")
	splitNumber = regexp.MustCompile(`(\d)\s+(\d)`)
)

// normalise drops case and spaces. A space between two digits is kept, to be refused: dropping
// it would turn two counts into one.
func normalise(text string) string {
	text = splitNumber.ReplaceAllString(typography.Replace(strings.ToUpper(text)), "$1\x00$2")
	return suffixWords.Replace(strings.Join(strings.Fields(text), ""))
}

var worldSuffix = regexp.MustCompile(`^([TP])(\d+)(?:,(\d+))?$`)

func parseWorldSuffix(suffix string) (World, error) {
	const remedy = "; use :Tw,h for a torus or :Pw,h for dead edges"
	m := worldSuffix.FindStringSubmatch(suffix)
	if m == nil {
		family := "this world suffix is"
		for prefix, name := range map[string]string{"K": "Klein bottles are", "C": "cross-surfaces are", "S": "spheres are"} {
			if strings.HasPrefix(suffix, prefix) {
				family = name
			}
		}
		if strings.HasPrefix(suffix, "T") && strings.ContainsAny(suffix, "+-") {
			family = "shifted tori are"
		}
		return World{}, errors.New(family + " not supported" + remedy)
	}
	if m[3] == "" {
		m[3] = m[2]
	}
	w, errW := strconv.ParseInt(m[2], 10, 64)
	h, errH := strconv.ParseInt(m[3], 10, 64)
	switch {
	case errW != nil || errH != nil || max(w, h) > Limit:
		return World{}, errors.New("the world's sides must be at most 2^62")
	case w == 0 && h == 0:
		return World{}, nil
	case w == 0 || h == 0:
		return World{}, errors.New("half-infinite worlds (a side of 0) are not supported" + remedy)
	case m[1] == "P":
		return World{Size{W: w, H: h}, Dead}, nil
	}
	return World{Size{W: w, H: h}, Wrap}, nil
}
