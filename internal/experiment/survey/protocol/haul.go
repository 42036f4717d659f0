package protocol

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"lifelab/db"
	"lifelab/internal/config/start"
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

// A haul is all that a rule's soups have given.
type haul struct {
	soups int64
	// fruitful counts the soups that left anything.
	fruitful   int64
	linearSoup string
	found      map[string]*db.SurveyFind
}

func command(verb string, law life.Law, soup life.SoupRecipe) string {
	return shell.Join(append([]string{"lab", verb, "--rule", law.String()}, start.SoupFlags(soup)...)...)
}

func (h *haul) add(law life.Law, soup life.SoupRecipe, fate soups.Fate) {
	h.soups++
	if fate.Population > 0 {
		h.fruitful++
	}
	for _, c := range fate.Objects {
		if c.Kind != settle.Spaceship && (c.Period <= 2 || c.Population > largestOscillator*law.Range()) {
			continue
		}
		if h.found == nil {
			h.found = map[string]*db.SurveyFind{}
		}
		if h.found[c.Code] == nil {
			h.found[c.Code] = &db.SurveyFind{Object: db.Object(c.Object), Soup: command("view", law, soup)}
		}
		if fate.Settled {
			h.found[c.Code].Count += c.Count
		} else {
			h.found[c.Code].Escaped += c.Count
		}
	}
}

// leftLittle is true if no ship came out, and hardly any soup left anything.
func (h *haul) leftLittle() bool { return !h.hasShip() && h.fruitful*50 < h.soups }

func (h *haul) hasShip() bool {
	for _, find := range h.found {
		if find.Kind == settle.Spaceship {
			return true
		}
	}
	return false
}

// finds returns what is worth keeping, with the range of rules of each.
func (h *haul) finds(ctx context.Context, law life.Law, choice engine.Choice) (kept []db.SurveyFind, _ error) {
	best := func(a, b *db.SurveyFind) int {
		if a.Kind == settle.Oscillator && b.Kind == settle.Oscillator && a.Period != b.Period {
			return cmp.Compare(b.Period, a.Period)
		}
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Population, b.Population), cmp.Compare(a.Code, b.Code))
	}
	room := map[string]int{settle.Spaceship: mostShips, settle.Oscillator: mostOscillators}
	for _, find := range slices.SortedFunc(maps.Values(h.found), best) {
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
