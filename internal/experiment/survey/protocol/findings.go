package protocol

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"lifelab/db"
	"lifelab/internal/engine"
	"lifelab/internal/experiment/search/soups"
	"lifelab/internal/settle"
	"lifelab/internal/settle/apgcode"
	"lifelab/internal/settle/identify"
	"lifelab/internal/sys/shell"
	"lifelab/life"
)

const (
	// A rule keeps its smallest ships, and its small oscillators with the longest periods above 2.
	mostShips, mostOscillators = 32, 3
	largestOscillator          = 64
)

// findings are all that a rule's soups have given.
type findings struct {
	soups int64
	// fruitful counts the soups that left anything.
	fruitful   int64
	linearSoup string
	found      map[string]*db.SurveyFind
}

func command(verb string, law life.Law, soup life.Soup) string {
	return shell.Join(append([]string{"lab", verb}, db.Plan{Law: law, Soup: soup}.Flags()...)...)
}

func (all *findings) add(law life.Law, soup life.Soup, fate soups.Fate) {
	all.soups++
	if fate.Population > 0 {
		all.fruitful++
	}
	for _, c := range fate.Objects {
		if c.Kind != settle.Spaceship && (c.Period <= 2 || c.Population > largestOscillator*law.Range()) {
			continue
		}
		if all.found == nil {
			all.found = map[string]*db.SurveyFind{}
		}
		if all.found[c.Code] == nil {
			all.found[c.Code] = &db.SurveyFind{Object: db.Object(c.Object), Soup: command("view", law, soup)}
		}
		if fate.Settled {
			all.found[c.Code].Count += c.Count
		} else {
			all.found[c.Code].Escaped += c.Count
		}
	}
}

// leftLittle is true if no ship came out, and hardly any soup left anything.
func (all *findings) leftLittle() bool { return !all.hasShip() && all.fruitful*50 < all.soups }

func (all *findings) hasShip() bool {
	for _, find := range all.found {
		if find.Kind == settle.Spaceship {
			return true
		}
	}
	return false
}

// finds returns what is worth keeping, with the range of rules of each.
func (all *findings) finds(ctx context.Context, law life.Law, choice engine.Choice) (kept []db.SurveyFind, _ error) {
	best := func(a, b *db.SurveyFind) int {
		if a.Kind == settle.Oscillator && b.Kind == settle.Oscillator && a.Period != b.Period {
			return cmp.Compare(b.Period, a.Period)
		}
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Population, b.Population), cmp.Compare(a.Code, b.Code))
	}
	room := map[string]int{settle.Spaceship: mostShips, settle.Oscillator: mostOscillators}
	for _, find := range slices.SortedFunc(maps.Values(all.found), best) {
		if room[find.Kind] == 0 {
			continue
		}
		room[find.Kind]--
		cells, _, err := apgcode.Decode(find.Code)
		if err != nil {
			return nil, err
		}
		rules, err := identify.Rules(ctx, life.Setup{Law: law, Cells: cells}, find.Period, choice)
		if err != nil {
			return nil, err
		}
		least, greatest := rules.Ends()
		find.MinRule, find.MaxRule = least.String(), greatest.String()
		kept = append(kept, *find)
	}
	slices.SortFunc(kept, func(a, b db.SurveyFind) int { return cmp.Compare(a.Code, b.Code) })
	return kept, nil
}
