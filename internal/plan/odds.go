package plan

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/internal/input/number"
	"lifelab/life"
	"lifelab/rulebook"
)

var oddText = lazy.Regexp(`(?i)^\s*([BS])\s*(\d+)(?:\s*(?:\.\.|-)\s*(\d+))?\s*=(.*)$`)

// parseOdds reads the setting chances, as a chance that has nothing else.
func parseOdds(text string) (life.Chance, error) {
	var odds life.Odds
	if text == "" || strings.EqualFold(strings.TrimSpace(text), "none") {
		return life.Chance{}, nil
	}
	for entry := range strings.SplitSeq(text, ",") {
		parts := oddText.FindStringSubmatch(entry)
		if parts == nil {
			const unlike = "%.40q is not like B3=0.9 or S2..3=0.95; put commas only between those"
			return life.Chance{}, fmt.Errorf(unlike, entry)
		}
		first, errFirst := number.Whole(parts[2], 0, math.MaxInt32)
		last, errLast := number.Whole(cmp.Or(parts[3], parts[2]), first, math.MaxInt32)
		probability, err := number.Fraction(parts[4])
		if err := cmp.Or(errFirst, errLast, err); err != nil {
			return life.Chance{}, fmt.Errorf("in %.40q, %w", entry, err)
		}
		survival := strings.EqualFold(parts[1], "S")
		odds = append(odds, life.Odd{Survival: survival, First: first, Last: last, Probability: probability})
	}
	return life.Chance{}.WithOdds(odds)
}

// spellOdds gives the setting chances its one spelling.
func spellOdds(text string) (string, error) {
	chance, err := parseOdds(text)
	return chance.Odds().String(), err
}

// MakeChance returns the chance that a draft's settings come to, under a law.
func (d *Draft) MakeChance(law life.Law) (life.Chance, error) {
	given, errOdds := parseOdds(d.Chances)
	chance, errChance := life.NewChance(d.Synchrony, d.Noise)
	_, errLaw := rulebook.Ladder(law, given.Odds())
	if err := cmp.Or(errOdds, errChance, errLaw); err != nil {
		return life.Chance{}, err
	}
	return chance.WithOdds(given.Odds())
}

// Restates reports whether some odds are all certain, and say just what a law does.
func Restates(law life.Law, odds life.Odds) bool {
	ladder, _ := rulebook.Ladder(law, odds)
	return len(ladder) == 1 && ladder[0].Law.Key() == law.Key()
}

// oddsAxes has one for each run of totals that some cases give chances to, and treat alike.
func oddsAxes(cases []Case) (axes []Axis) {
	var given life.Odds
	for _, c := range cases {
		for _, o := range c.Chance.Odds() {
			if o.Probability = 0; !slices.Contains(given, o) {
				given = append(given, o)
			}
		}
	}
	for _, survival := range []bool{false, true} {
		var cuts []int64
		for _, o := range given {
			if o.Survival == survival {
				cuts = append(cuts, o.First, o.Last+1)
			}
		}
		slices.Sort(cuts)
		cuts = slices.Compact(cuts)
		for i := 1; i < len(cuts); i++ {
			if _, isGiven := given.At(survival, cuts[i-1]); isGiven {
				axes = append(axes, oddAxis(life.Odd{Survival: survival, First: cuts[i-1], Last: cuts[i] - 1}))
			}
		}
	}
	return axes
}

func oddAxis(o life.Odd) Axis {
	return Axis{Name: o.Totals(), Part: OfChance, Numeric: true, text: func(d *Draft) string {
		if probability, given := d.Chance.Odds().At(o.Survival, o.First); given {
			return fmt.Sprint(probability)
		}
		for _, certain := range []float64{0, 1} { // as at the end of a range
			odd := o
			if odd.Probability = certain; Restates(d.Law, life.Odds{odd}) {
				return fmt.Sprint(certain)
			}
		}
		return ""
	}}
}
