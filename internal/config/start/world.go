package start

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"lifelab/internal/config"
	"lifelab/internal/pattern/atlas"
	"lifelab/internal/plan"
	"lifelab/internal/settle/apgcode"
	"lifelab/life"
	"lifelab/rulebook"
)

func (r *Resolver) ruleAndWorld(settings config.Settings, from *source) (rule rulebook.ParsedLaw, err error) {
	ruleValue := settings["rule"]
	if !ruleValue.Set() {
		text, err := defaultRule(from)
		if err != nil {
			return rule, err
		}
		ruleValue.Texts = []string{text}
	}
	find := r.rulesFor(from)
	sizeValue, edgeValue, err := withSuffix(ruleValue, settings["size"], settings["edge"], find)
	if err != nil {
		return rule, err
	}
	world, err := readWorld(sizeValue, edgeValue)
	if err != nil {
		return rule, err
	}
	drawn, err := r.drawing(settings)
	if err != nil {
		return rule, err
	}
	dimensions, decider, err := agreeOnDimensions(world, sizeValue, settings["soup"], from, drawn.source)
	if err != nil {
		return rule, err
	}
	body, _, _ := rulebook.CutWorld(ruleValue.Text())
	parsed, err := drawn.parse(body, dimensions, find)
	if err != nil {
		if alone, fails := drawn.parse(body, 0, find); fails == nil && alone.Law.Dimensions() == 3 {
			return rule, fmt.Errorf("%s is 3D, but %s is 2D; change one of them", ruleValue, decider)
		}
		return rule, fmt.Errorf("%s: %w", ruleValue.Place, err)
	}
	if parsed.Note != "" && ruleValue.Set() {
		r.note(fmt.Sprintf("rule %s is %s", body, parsed.Note))
	}
	err = world.Admits(parsed.Law)
	if err != nil && !world.Bounded() && !parsed.Law.KeepsEmpty() {
		err = fmt.Errorf("%w; bound it with --size", err)
	}
	parsed.Space = world
	return parsed, err
}

// defaultRule is B3/S23, except for the code of an object that is known by name in another rule, or catalogued.
// No 3D object is at home in B3/S23, where nearly all explode.
func defaultRule(from *source) (string, error) {
	switch {
	case from.isCode && apgcode.Home(from.label) != "":
		return apgcode.Home(from.label), nil
	case from.isCode && from.pattern.Dimensions == 3 && atlas.Home(from.label) != "":
		return atlas.Home(from.label), nil
	case from.isCode && from.pattern.Dimensions == 3:
		const ruleless = "%.60s is a 3D object, and a code does not say its rule; " +
			"give that with --rule, as in --rule 4555"
		return "", fmt.Errorf(ruleless, from.label)
	}
	return plan.Defaults.Rule, nil
}

// withSuffix moves a rule's suffix, such as :T100,50, into size and edge, at the rule's own layer.
func withSuffix(rule, size, edge config.Value, find rulebook.RuleFinder) (_, _ config.Value, err error) {
	if _, _, found := rulebook.CutWorld(rule.Text()); !found {
		return size, edge, nil
	}
	parsed, err := find.ParseLaw(rule.Text(), 0)
	if err != nil {
		return size, edge, fmt.Errorf("%s: %w", rule.Place, err)
	}
	if parsed.Space.Unbounded() {
		return size, edge, nil
	}
	pick := func(given config.Value, text string) config.Value {
		if given.Layer == rule.Layer && !strings.EqualFold(given.Text(), text) {
			const clash = "%s has a world of its own, which is not %s; leave out one or the other"
			err = cmp.Or(err, fmt.Errorf(clash, rule, given))
		}
		if given.Layer > rule.Layer {
			return given
		}
		return config.Value{Texts: []string{text}, Layer: rule.Layer, Place: "the suffix of " + rule.Place}
	}
	size, edge = pick(size, parsed.Space.Sides()), pick(edge, parsed.Space.Edge())
	return size, edge, err
}

func readWorld(sizeValue, edgeValue config.Value) (life.Space, error) {
	draft, err := read(config.Settings{"size": sizeValue, "edge": edgeValue}, keyed("size", "edge"))
	if err != nil {
		return life.Space{}, err
	}
	world, err := life.NewSpace(draft.Size, draft.Edge)
	if err == nil && edgeValue.Layer > config.Pattern && !sizeValue.Set() {
		err = errors.New("an unbounded world has no edge; give it a --size")
	}
	return world, edgeValue.Refuse(err)
}

// agreeOnDimensions returns 2 or 3 and what says so, or 0 if only the rule can.
func agreeOnDimensions(
	world life.Space, sizeValue, soupValue config.Value, sources ...*source,
) (dimensions int, decider string, err error) {
	soupSize, _ := plan.ParseSize(soupValue.Text()) // it is unset, or has been read
	claim := func(n int, who fmt.Stringer) {
		if n != 0 && dimensions != 0 && n != dimensions {
			const clash = "%s is %dD, but %s is %dD; change one of them (three sides make a size 3D, even if one is 1)"
			err = cmp.Or(err, fmt.Errorf(clash, decider, dimensions, who, n))
		}
		if n != 0 {
			dimensions, decider = n, who.String()
		}
	}
	claim(world.Size().Dimensions(), sizeValue)
	claim(soupSize.Dimensions(), soupValue)
	for _, from := range sources {
		if from != nil && from.pattern != nil {
			claim(from.pattern.Dimensions, from)
		}
	}
	return dimensions, decider, err
}

func (s *source) String() string { return s.label }
