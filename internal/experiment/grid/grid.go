// Package grid spreads lists and ranges of settings into every combination of them,
// without ever holding more than one.
package grid

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"lifelab/internal/config"
	"lifelab/internal/config/start"
	"lifelab/internal/input/refusal"
	"lifelab/internal/plan"
	"lifelab/internal/sys/shell"
	"lifelab/life"
	"lifelab/rulebook"
)

// A Grid numbers the combinations from 0, with the last key changing fastest.
type Grid struct {
	Len int64

	base config.Settings
	// products has one entry for each case, and firsts the number of its first combination.
	products []product
	firsts   []int64
}

// A product is every combination of the values on some axes.
type product struct {
	axes []axis
	len  int64
}

type axis struct {
	key   string
	value config.Value
	spans []span
	// firsts has the number of each span's first value.
	firsts []int64
	len    int64
}

// New spreads the given keys of the settings. The key "rule" also takes in those of RuleKeys,
// and with find, unless that is nil, the names of rule files.
func New(settings config.Settings, find rulebook.RuleFinder, keys ...string) (*Grid, error) {
	g := &Grid{base: settings}
	return g, g.addCase(nil, func(config.Settings) rulebook.RuleFinder { return find }, keys, map[string]axis{})
}

// Spread is New for all that an experiment takes: lists of patterns, and the setting cases.
// Rules gives the finder of rule files for some settings.
func Spread(settings config.Settings, rules func(config.Settings) rulebook.RuleFinder, keys ...string) (*Grid, error) {
	settings, err := withPatternLists(settings)
	if err != nil {
		return nil, err
	}
	cases := []config.Settings{{}}
	if settings["cases"].Set() {
		cases, err = readCases(settings, keys)
	}
	if err != nil {
		return nil, settings["cases"].Refuse(err)
	}
	g, shared := &Grid{base: settings}, map[string]axis{}
	for _, own := range cases {
		if err := g.addCase(own, rules, keys, shared); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// addCase keeps in shared the axes that are not the case's own, so that each is read once.
func (g *Grid) addCase(
	own config.Settings, rules func(config.Settings) rulebook.RuleFinder, keys []string, shared map[string]axis,
) (err error) {
	settings, p := g.base.Over(own), product{len: 1}
	for _, key := range keys {
		a, known := shared[key]
		isOwn := own[key].Layer > g.base[key].Layer
		if isOwn || !known {
			a, err = newAxis(settings, key, rules(settings))
		}
		switch {
		case err != nil:
			return err
		case a.len > (life.Limit-g.Len)/p.len:
			return a.tooMany()
		case a.len > 0:
			p.axes, p.len = append(p.axes, a), p.len*a.len
		}
		if !isOwn {
			shared[key] = a
		}
	}
	g.products, g.firsts, g.Len = append(g.products, p), append(g.firsts, g.Len), g.Len+p.len
	return nil
}

func newAxis(settings config.Settings, key string, find rulebook.RuleFinder) (a axis, err error) {
	if key == "rule" {
		a, err = ruleAxis(settings, find)
	} else {
		a, err = plainAxis(key, settings[key])
	}
	if err != nil {
		return a, err
	}
	a.spans = slices.DeleteFunc(a.spans, func(s span) bool { return s.len == 0 })
	for _, s := range a.spans {
		if s.len > life.Limit-a.len {
			return a, a.tooMany()
		}
		a.firsts, a.len = append(a.firsts, a.len), a.len+s.len
	}
	return a, nil
}

func plainAxis(key string, value config.Value) (axis, error) {
	a := axis{key: key, value: value}
	for _, text := range value.Texts {
		spans, err := newSpans(text, plan.Lookup(key))
		if err != nil {
			return a, value.With(text).Refuse(err)
		}
		a.spans = append(a.spans, spans...)
	}
	return a, nil
}

func (a axis) tooMany() error {
	return refusal.Errorf("%s makes more than 2^62 combinations; shorten the ranges", a.value.Place)
}

// locate returns which of some consecutive stretches holds item i, and where in it.
func locate(firsts []int64, i int64) (stretch int, within int64) {
	after, _ := slices.BinarySearch(firsts, i+1)
	return after - 1, i - firsts[after-1]
}

// at counts round the axis.
func (a axis) at(i int64) string {
	s, within := locate(a.firsts, i%a.len)
	return a.spans[s].at(within)
}

// last returns the axis that changes fastest, which is of one value if there is none.
func (p product) last() axis {
	if len(p.axes) == 0 {
		return axis{len: 1}
	}
	return p.axes[len(p.axes)-1]
}

// At returns the settings of combination i.
func (g *Grid) At(i int64) config.Settings {
	settings := maps.Clone(g.base)
	p, i := locate(g.firsts, i)
	for _, a := range slices.Backward(g.products[p].axes) {
		settings[a.key], i = a.value.With(a.at(i)), i/a.len
	}
	return settings
}

// Last returns the key that changes fastest, its value in combination i, and the first combination that has all of
// that one's other values.
func (g *Grid) Last(i int64) (key, text string, first int64) {
	p, within := locate(g.firsts, i)
	a := g.products[p].last()
	if a.key == "" {
		return "", "", i
	}
	return a.key, a.at(within), i - within%a.len
}

// Settings are those that the grid was spread from, with any lists of patterns read.
func (g *Grid) Settings() config.Settings { return g.base }

// Cases yields the settings of each case, with their lists and ranges. A grid without cases is one.
func (g *Grid) Cases() iter.Seq[config.Settings] {
	return func(yield func(config.Settings) bool) {
		for _, p := range g.products {
			settings := maps.Clone(g.base)
			for _, a := range p.axes {
				settings[a.key] = a.value
			}
			if !yield(settings) {
				return
			}
		}
	}
}

// SpanEnds returns, for a grid of one key, the number of the last value in each of its lists and ranges.
func (g *Grid) SpanEnds() (ends []int64) {
	a := g.products[0].last()
	for i, s := range a.spans {
		ends = append(ends, a.firsts[i]+s.len-1)
	}
	return ends
}

// Spell returns the settings of some keys as flags.
func Spell(settings config.Settings, keys ...string) string {
	var words []string
	for _, key := range keys {
		for _, text := range settings[key].Texts {
			words = append(words, config.Words(key, text)...)
		}
	}
	return shell.Join(words...)
}

// Check refuses a grid that has a value which cannot be read, or no combination that can start.
// A combination whose parts merely do not go together is left to fail in its turn.
func (g *Grid) Check(r *start.Resolver) error {
	const samples = 4096
	var first error
	for i := range min(g.Len, samples) {
		from, err := r.Recipe(g.At(i * max(min(g.products[0].last().len, g.Len/samples), 1)))
		if err == nil && r.Runnable != nil {
			err = r.Runnable(from)
		}
		if err == nil {
			return r.CheckPatterns(g.Cases())
		}
		first = cmp.Or(first, err)
	}
	return first
}
