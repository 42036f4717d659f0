package protocol

import (
	"context"

	"lifelab/db"
	"lifelab/internal/experiment/search/soups"
	"lifelab/internal/settle/growth"
	"lifelab/life"
)

const (
	// Each size is decided by the first outcome that so many soups have.
	majority = 3
	// longestSoup is the most generations that a soup is given.
	longestSoup = 10_000

	// The hunt's budget, in soups that settle at once.
	calmBudget, wildBudget = 4096, 512
	// barrenAfter is the soups after which a hunt ends if they have left nothing at all.
	barrenAfter = 256
	// mostSecondLooks is how many of a rule's soups that seem to grow linearly are watched for longer.
	mostSecondLooks = 4
)

// A limit is the least side at which most soups fail to settle, or 0, and whether most of those spread.
type limit struct {
	side    int64
	spreads bool
}

// A source makes soups of one recipe, with seeds counting up from 1.
type source struct {
	plan   db.SearchPlan
	worker *soups.Worker
	seed   int64
}

func (t *trial) source(soup life.Soup) *source {
	plan := db.SearchPlan{Law: t.law, Soup: soup}
	plan.Generations, plan.MaxPopulation = soups.DefaultCutoffs(t.law, soup)
	plan.Generations = min(plan.Generations, longestSoup)
	worker := soups.NewWorker(plan, t.choice)
	worker.SkipAshAbove(int(largestOscillator * t.law.Range()))
	return &source{plan: plan, worker: worker}
}

func (t *trial) soup(side int64, mirrors int) life.Soup {
	return life.Soup{Size: t.cube(side), Density: t.density, Mirror: mirrors}
}

func (t *trial) next(ctx context.Context, from *source) (soups.Fate, error) {
	from.seed++
	fate, err := from.worker.Follow(ctx, from.seed)
	soup := from.plan.Soup
	soup.Seed = from.seed
	t.findings.add(t.law, soup, fate)
	if err != nil || fate.Hint != growth.Linear || t.findings.linearSoup != "" || t.secondLooks == mostSecondLooks {
		return fate, err
	}
	t.secondLooks++
	linear, err := from.worker.Confirm(ctx, from.seed, growth.Linear, fate.Generation)
	if linear {
		t.findings.linearSoup = command("identify", t.law, soup)
	}
	return fate, err
}

// growSoups doubles the side of plain soups until most fail to settle, since small ones mislead.
func (t *trial) growSoups(ctx context.Context) (limit, error) {
	for side := t.unit(); side <= 8*t.unit(); side *= 2 {
		from := t.source(t.soup(side, 0))
		var settled, failed, spread int
		for settled < majority && failed < majority {
			fate, err := t.next(ctx, from)
			switch {
			case err != nil:
				return limit{}, err
			case fate.Settled:
				settled++
			case fate.Spreads:
				failed, spread = failed+1, spread+1
			default:
				failed++
			}
		}
		if failed == majority {
			return limit{side, 2*spread > failed}, nil
		}
	}
	return limit{}, nil
}

// hunt tries small symmetric soups, which give ships far more often than plain ones.
func (t *trial) hunt(ctx context.Context, found limit) error {
	side, budget := 2*t.unit(), int64(calmBudget)
	if 0 < found.side && found.side <= side {
		budget = wildBudget
	}
	sources := t.huntingGrounds(side)
	for turn := 0; budget > 0 && (turn < barrenAfter || t.findings.fruitful > 0); turn++ {
		fate, err := t.next(ctx, sources[turn%len(sources)])
		if err != nil {
			return err
		}
		budget -= t.cost(fate)
	}
	return nil
}

// cost is 1 for a soup that settles at once. It grows with the cells that were stepped, and then proved.
func (t *trial) cost(fate soups.Fate) int64 {
	work := (fate.Generation + 64) * fate.Population
	return 1 + work/inDimensions(t.law, int64(1<<14), 1<<12)
}

// huntingGrounds returns the sources that take turns: those whose symmetry the rule keeps, or else plain soups.
// Wide rules get hollow balls, which are the shape of their ships.
func (t *trial) huntingGrounds(side int64) (sources []*source) {
	symmetric := func(side int64, name string) life.Soup {
		soup := t.soup(side, 0)
		soup.Symmetry = name
		return soup
	}
	recipes := []life.Soup{t.soup(side, 1), t.soup(side-1, 1), symmetric(side, "D2_x")}
	if t.law.Dimensions() == 3 {
		recipes = []life.Soup{
			t.soup(side, 1), t.soup(side-2, 1), t.soup(side, 2),
			symmetric(side, "turn4"), symmetric(side+1, "turn4-mirrors"), symmetric(side-2, "diagonal"),
		}
	}
	if r := t.law.Range(); r > 1 {
		thin, thick := t.soup(3*r+2, 2), t.soup(3*r+2, 1)
		thin.Hollow, thick.Hollow, thick.Density = true, true, 0.75
		recipes = []life.Soup{thin, thick}
	}
	for _, soup := range recipes {
		if soup.CheckLasting(t.law, life.Space{}) == nil {
			sources = append(sources, t.source(soup))
		}
	}
	if len(sources) == 0 {
		sources = append(sources, t.source(t.soup(side-1, 0)))
	}
	return sources
}
