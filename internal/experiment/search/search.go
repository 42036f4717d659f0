// Package search runs soup searches on several cores and keeps their totals in the database.
package search

import (
	"cmp"
	"errors"
	"iter"
	"maps"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/config/start"
	"lifelab/internal/experiment"
	"lifelab/internal/experiment/grid"
	"lifelab/internal/experiment/search/soups"
	"lifelab/internal/input/refusal"
	"lifelab/internal/plan"
	"lifelab/life"
)

// Keys are the settings that a series spreads. Each combination is one search.
var Keys = append(plan.StartKeys(plan.OfPattern, plan.OfRule, plan.OfWorld, plan.OfSoup),
	"generations", "max-population")

// DefaultSoups is how many soups each search settles if nothing else is said.
const DefaultSoups = 1000

// A Series is the searches of one command.
type Series struct {
	Name string
	Grid *grid.Grid
	// Seeds are in order, and do not overlap.
	Seeds []db.Seeds

	starts *start.Resolver
}

// New reads a series' settings.
func New(settings config.Settings, name string, starts *start.Resolver) (experiment.Work, error) {
	s := &Series{Name: name, starts: starts}
	var errSeeds, errGrid error
	s.Seeds, errSeeds = experiment.ReadSeeds(settings, "soups", DefaultSoups)
	settings = maps.Clone(settings)
	delete(settings, "seed")
	s.Grid, errGrid = grid.Spread(settings, starts.Rules, Keys...)
	_, errUntil := settings["until"].OneOf("settled")
	if err := cmp.Or(errSeeds, errGrid, errUntil); err != nil {
		return nil, err
	}
	if _, err := s.Plan(0); errors.Is(err, errNoSoup) {
		return nil, err
	}
	return s, s.Grid.Check(starts)
}

var errNoSoup = errors.New("a search settles soups, not a pattern; give --soup, or `lab run` the pattern")

// Plan returns search i.
func (s *Series) Plan(i int64) (recipe db.SearchPlan, err error) {
	settings := s.Grid.At(i)
	from, err := s.starts.Recipe(settings)
	if err != nil {
		return recipe, err
	}
	if !from.IsSoup() {
		return recipe, refusal.Of(errNoSoup)
	}
	recipe = db.SearchPlan{Law: from.Law, Space: from.Space, Soup: from.Soup}
	recipe.Soup.Seed = 0
	generations, population := soups.DefaultCutoffs(from.Law, from.Soup)
	// The grid has checked both.
	recipe.Generations, _ = settings["generations"].Whole(generations, 0, life.Limit)
	recipe.MaxPopulation, _ = settings["max-population"].Whole(population, 1, life.Limit)
	return recipe, nil
}

// A task is seeds for a search to cover, if it has not.
type task struct {
	plan  db.SearchPlan
	seeds []db.Seeds
	// name, unless empty, is given to the search. It is standalone if it is asked for without one.
	name       string
	standalone bool
}

// Size counts the soups in the shard's share of all the searches, up to 2⁶².
func (s *Series) Size(shard experiment.Shard) experiment.Size {
	soups := min(life.Size{W: experiment.CountSeeds(shard.Seeds(s.Seeds)), H: s.Grid.Len}.Volume(), life.Limit)
	return experiment.Size{Name: s.Name, Part: "search", Parts: s.Grid.Len, Total: soups}
}

// tasks yields the shard's share of each search, or why that combination cannot be searched.
func (s *Series) tasks(shard experiment.Shard) iter.Seq2[task, error] {
	return s.tasksIn(experiment.Whole.Dealt(s.Grid.Len), shard)
}

func (s *Series) tasksIn(order iter.Seq[int64], shard experiment.Shard) iter.Seq2[task, error] {
	share := shard.Seeds(s.Seeds)
	return experiment.Numbered(order, func(i int64) (task, error) {
		recipe, err := s.Plan(i)
		if err != nil {
			err = refusal.Errorf("%s: %w", grid.Spell(s.Grid.At(i), Keys...), err)
		}
		return task{recipe, share, s.Name, s.Name == ""}, err
	})
}

// Stored lists those of the searches that are stored, each once.
func (s *Series) Stored(database *db.DB) (searches []db.StoredSearch, _ error) {
	seen := map[int64]bool{0: true}
	for t, refused := range s.tasks(experiment.Whole) {
		if refused != nil {
			continue
		}
		stored, err := database.FindSearch(t.plan)
		if err != nil {
			return nil, err
		}
		if !seen[stored.ID] {
			seen[stored.ID], searches = true, append(searches, stored)
		}
	}
	return searches, nil
}

// Results is Stored, with the totals that fall to the series' name.
func (s *Series) Results(database *db.DB) ([]db.StoredSearch, error) {
	searches, err := s.Stored(database)
	if err != nil || s.Name == "" {
		return searches, err
	}
	named, err := database.SearchesUnder(s.Name)
	shares := map[int64]db.StoredSearch{}
	for _, search := range named {
		shares[search.ID] = search
	}
	for i, search := range searches {
		searches[i] = cmp.Or(shares[search.ID], search)
	}
	return searches, err
}

// missing returns the task's search, and those of its seeds that are still to be settled.
func (t task) missing(database *db.DB) (stored db.StoredSearch, missing []db.Seeds, err error) {
	stored, err = database.FindSearch(t.plan)
	if Erratum(stored) != "" {
		return stored, t.seeds, err
	}
	for _, seeds := range t.seeds {
		gaps, failure := database.Uncovered(stored.ID, seeds)
		missing, err = append(missing, gaps...), cmp.Or(err, failure)
	}
	return stored, missing, err
}
