package db

import (
	"crypto/sha256"
	"fmt"

	"lifelab/life"
)

// A SearchRecipe identifies a search: it is all that decides what a soup leaves, but for the seed.
type SearchRecipe struct {
	Rule  life.Rule
	World life.World
	// Soup's Seed is 0.
	Soup                       life.Soup
	Generations, MaxPopulation int64
}

// key is stored, so the text hashed here never changes.
func (r SearchRecipe) key() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "search %s generations %d population %d\n", keyText(r.Rule, r.World, r.Soup), r.Generations, r.MaxPopulation))
	return fmt.Sprintf("%x", sum[:16])
}

// A Search is a row of searches.
type Search struct {
	ID   int64
	Name string
	SearchRecipe
	Soups, Unsettled int64
}

// Seeds are those from First to Last, both included. There are none if Last is the lower.
type Seeds struct{ First, Last int64 }

// Len is the number of seeds.
func (s Seeds) Len() int64 { return max(s.Last-s.First+1, 0) }

// A Finding tallies one object: how many settled soups left, how many were seen leaving
// unsettled ones, and the lowest seed that gave either.
type Finding struct {
	Object
	Count, Escaped, SampleSeed int64
}

// A Haul is what a range of soups gave. An object may be among its findings more than once.
type Haul struct {
	Seeds
	Unsettled int64
	Findings  []Finding
}

func (v *view) selectSearches(where string, args ...any) (searches []Search, err error) {
	var search Search
	var s setting
	err = v.each("SELECT id, coalesce(name, ''), soups, unsettled, generations, max_population, "+settingColumns+" FROM searches "+where, args,
		append(values{&search.ID, &search.Name, &search.Soups, &search.Unsettled, &search.Generations, &search.MaxPopulation}, s.fields()...),
		func() (err error) {
			search.Rule, search.World, search.Soup, err = s.read()
			searches = append(searches, search)
			return err
		})
	return searches, err
}

// Searches lists every search, by id.
func (v *view) Searches() ([]Search, error) { return v.selectSearches("ORDER BY id") }

// SearchFor returns the search with a recipe. One that is not stored has an ID of 0 and no soups.
func (v *view) SearchFor(recipe SearchRecipe) (Search, error) {
	found, err := v.selectSearches("WHERE key = ?", recipe.key())
	if len(found) == 0 {
		return Search{SearchRecipe: recipe}, err
	}
	return found[0], err
}

// Findings lists a search's objects: spaceships first, and within each kind the rarest.
func (v *view) Findings(searchID int64) ([]Finding, error) {
	return v.selectFindings(`findings f ON o.id = f.object_id WHERE f.search_id = ?
		ORDER BY o.kind != 'spaceship', f.count + f.escaped, o.period DESC, o.population DESC, o.code`, searchID)
}

func (v *view) selectFindings(joined string, args ...any) ([]Finding, error) {
	var f Finding
	return list(v, "SELECT "+objectColumns+", f.count, f.escaped, f.sample_seed FROM objects o JOIN "+joined,
		args, &f, append(f.fields(), &f.Count, &f.Escaped, &f.SampleSeed))
}

// A seedRange is a stored range, without its findings.
type seedRange struct {
	Seeds
	unsettled int64
	author    Author
}

// ranges lists the search's stored ranges that share a seed with these.
func (v *view) ranges(searchID int64, seeds Seeds) ([]seedRange, error) {
	var r seedRange
	return list(v, "SELECT r.first_seed, r.last_seed, r.unsettled, "+authorColumns+` FROM seed_ranges r JOIN invocations i ON i.id = r.invocation_id
		WHERE r.search_id = ? AND r.first_seed <= ? AND r.last_seed >= ? ORDER BY r.first_seed`,
		values{searchID, seeds.Last, seeds.First}, &r, append(values{&r.First, &r.Last, &r.unsettled}, r.author.fields()...))
}

// Uncovered returns those of the seeds that the search has not counted.
func (v *view) Uncovered(searchID int64, seeds Seeds) (gaps []Seeds, err error) {
	if seeds.Len() == 0 {
		return nil, nil
	}
	covered, err := v.ranges(searchID, seeds)
	for _, r := range covered {
		if r.First > seeds.First {
			gaps = append(gaps, Seeds{seeds.First, r.First - 1})
		}
		if r.Last >= seeds.Last {
			return gaps, err
		}
		seeds.First = r.Last + 1
	}
	return append(gaps, seeds), err
}

// EnsureSearch returns the search with a recipe, stored if it was not, and renamed unless name is empty.
func (tx *Tx) EnsureSearch(recipe SearchRecipe, name string) (Search, error) {
	search, err := tx.SearchFor(recipe)
	if tx.note(err); search.ID == 0 {
		args := append(values{recipe.key(), 0, 0, recipe.Generations, recipe.MaxPopulation}, settingOf(recipe.Rule, recipe.World, recipe.Soup).fields()...)
		search.ID = tx.exec("INSERT INTO searches (key, soups, unsettled, generations, max_population, "+settingColumns+") VALUES "+placeholders(len(args)), args...)
	}
	if name != "" && name != search.Name {
		search.Name = name
		tx.exec("UPDATE searches SET name = ? WHERE id = ?", name, search.ID)
	}
	return search, tx.err
}

// AddHaul adds soups to a search. If it has any of them already, it adds none and returns ErrStale.
func (tx *Tx) AddHaul(search Search, haul Haul) error {
	if counted, err := tx.ranges(search.ID, haul.Seeds); err != nil {
		return err
	} else if len(counted) > 0 {
		return ErrStale
	}
	// Only this invocation's own range is lengthened, so one that was merged elsewhere stays a range here.
	first := haul.First
	tx.scan("SELECT first_seed FROM seed_ranges WHERE search_id = ? AND last_seed = ? AND invocation_id = ?",
		values{search.ID, haul.First - 1, tx.selfID()}, &first)
	tx.addToRange(search, first, tx.selfID(), haul)
	return tx.err
}

const addFinding = ` ON CONFLICT DO UPDATE SET
	count = count + excluded.count, escaped = escaped + excluded.escaped, sample_seed = min(sample_seed, excluded.sample_seed)`

func (tx *Tx) addToRange(search Search, first, authorID int64, haul Haul) {
	tx.exec(`INSERT INTO seed_ranges VALUES (?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET last_seed = excluded.last_seed, unsettled = unsettled + excluded.unsettled`,
		search.ID, first, haul.Last, haul.Unsettled, authorID)
	tx.exec("UPDATE searches SET soups = soups + ?, unsettled = unsettled + ? WHERE id = ?", haul.Len(), haul.Unsettled, search.ID)
	for _, f := range sumFindings(haul.Findings) {
		id := tx.objectID(search.Rule, f.Object)
		tx.exec("INSERT INTO range_findings VALUES (?, ?, ?, ?, ?, ?)"+addFinding, search.ID, first, id, f.Count, f.Escaped, f.SampleSeed)
		tx.exec("INSERT INTO findings VALUES (?, ?, ?, ?, ?)"+addFinding, search.ID, id, f.Count, f.Escaped, f.SampleSeed)
	}
}

func sumFindings(findings []Finding) (sums []Finding) {
	places := map[string]int{}
	for _, f := range findings {
		i, seen := places[f.Code]
		if !seen {
			places[f.Code], sums = len(sums), append(sums, f)
			continue
		}
		sum := &sums[i]
		sum.Count, sum.Escaped, sum.SampleSeed = sum.Count+f.Count, sum.Escaped+f.Escaped, min(sum.SampleSeed, f.SampleSeed)
	}
	return sums
}
