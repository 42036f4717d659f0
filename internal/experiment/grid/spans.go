package grid

import (
	"errors"
	"slices"
	"strings"

	"lifelab/internal/config"
	"lifelab/internal/input/lazy"
	"lifelab/internal/input/number"
	"lifelab/internal/plan"
	"lifelab/life"
)

// A span is one typed value: itself, a range, or a file of rules.
type span struct {
	len int64
	at  func(i int64) string
}

func listed(texts ...string) span {
	return span{int64(len(texts)), func(i int64) string { return texts[i] }}
}

var (
	decimalComma = lazy.Regexp(`^\s*0,\d+\s*$`)
	lonelySides  = lazy.Regexp(`^\s*[1-9]\d*(,\s*[1-9]\d*)*\s*$`)
)

// newSpans reads and checks one text of a setting. Patterns are left to whoever reads them.
func newSpans(text string, setting plan.Setting) (spans []span, err error) {
	texts := []string{text}
	if setting.Kind == plan.Number && decimalComma.MatchString(text) && setting.Check("0.5") == nil {
		return nil, errors.New("it may be one fraction or two numbers; " +
			"write a fraction as 0.5, and for two repeat the flag")
	}
	if setting.Kind == plan.Size && lonelySides.MatchString(text) {
		return sideSpans(text)
	}
	if setting.Kind == plan.Number || setting.Kind == plan.Size || setting.Kind == plan.Word {
		texts, err = number.SplitList(text)
	}
	for _, text := range texts {
		s, err := newSpan(text, setting)
		if err != nil {
			return nil, err
		}
		spans = append(spans, s)
	}
	return spans, err
}

func newSpan(text string, setting plan.Setting) (span, error) {
	switch {
	case setting.Kind == plan.Odds:
		return combined(strings.Split(text, ","), ",", oddSpan, setting.Check)
	case !number.IsRange(text):
		return listed(text), setting.Check(text)
	case setting.Kind == plan.Point:
		return combined(plan.Coordinates(text), ",", axisSpan, setting.Check)
	case setting.Kind == plan.Size && len(number.Sides(text)) > 1:
		return combined(number.Sides(text), "x", axisSpan, setting.Check)
	case setting.Kind == plan.Size:
		sides, err := rangeSpan(text, wholeFrom(1, life.Limit))
		return sides.onEverySide(), err
	case setting.Kind == plan.Number:
		return rangeSpan(text, setting.Check)
	}
	return listed(text), setting.Check(text)
}

// sideSpans reads a list of the sides of squares or cubes. No side runs to millions, so 64,128,256 is three.
func sideSpans(text string) ([]span, error) {
	sides := strings.Fields(strings.ReplaceAll(text, ",", " "))
	if len(slices.Compact(slices.Clone(sides))) < len(sides) {
		return nil, errors.New("it lists a side twice; for one size write " + strings.Join(sides, "x"))
	}
	if _, err := number.SplitList(text); err != nil && len(sides) == 2 {
		return nil, err
	}
	return []span{listed(sides...).onEverySide()}, nil
}

func (s span) onEverySide() span {
	return span{s.len, func(i int64) string { return s.at(i) + config.EverySide }}
}

func wholeFrom(least, most int64) func(string) error {
	return func(text string) error {
		_, err := number.Whole(text, least, most)
		return err
	}
}

func rangeSpan(text string, check func(string) error) (span, error) {
	if number.IsGeometric(text) {
		values, err := number.Geometric(text, check("0.5") != nil)
		if err != nil {
			return span{}, err
		}
		return listed(values...), listed(values...).check(check)
	}
	r, err := number.ParseRange(text)
	if err != nil {
		return span{}, err
	}
	s := span{r.Len, r.At}
	return s, s.check(check)
}

// check goes by the ends, which show that all are in bounds, and the second, which shows that a step keeps them whole.
func (s span) check(check func(string) error) error {
	for _, i := range []int64{0, min(1, s.len-1), s.len - 1} {
		if err := check(s.at(i)); err != nil {
			return errors.New("it includes " + s.at(i) + ", but " + err.Error())
		}
	}
	return nil
}

// axisSpan reads a point's coordinate or a size's side.
func axisSpan(text string) (span, error) {
	if number.IsRange(text) {
		return rangeSpan(text, wholeFrom(-life.Limit, life.Limit))
	}
	return listed(strings.TrimSpace(text)), nil
}

// oddSpan reads one of the chances, such as B3=0.8..1:0.02.
func oddSpan(text string) (span, error) {
	totals, probability, _ := strings.Cut(text, "=")
	if !number.IsRange(probability) {
		return listed(text), nil
	}
	s, err := rangeSpan(probability, plan.Lookup("density").Check)
	return span{s.len, func(i int64) string { return totals + "=" + s.at(i) }}, err
}

// combined gives every combination of the parts of a value, each of which may be a range.
func combined(
	texts []string, separator string, read func(string) (span, error), check func(string) error,
) (span, error) {
	axes, total := make([]span, len(texts)), int64(1)
	for i, text := range texts {
		var err error
		axes[i], err = read(text)
		if err != nil {
			return span{}, err
		}
		if axes[i].len > life.Limit/total {
			return span{}, errors.New("it has more than 2^62 values; shorten the ranges")
		}
		total *= axes[i].len
	}
	s := span{total, func(i int64) string {
		parts := make([]string, len(axes))
		for k, axis := range slices.Backward(axes) {
			parts[k], i = axis.at(i%axis.len), i/axis.len
		}
		return strings.Join(parts, separator)
	}}
	return s, s.check(check)
}
