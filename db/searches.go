package db

import (
	"errors"
	"slices"

	"lifelab/internal/input/refusal"
	"lifelab/internal/plan"
)

// A StoredSearch is a row of searches.
type StoredSearch struct {
	ID   int64
	Name string
	SearchPlan
	Soups, Unsettled int64
	// Uncounted sums the cells of its settled soups that are in no object, or is [NotCounted] if that is unknown.
	Uncounted int64
	// OldestProver and NewestProver are the versions that settled its soups, or 0 if it has none.
	OldestProver, NewestProver int64
	// Standalone is true if it was ever asked for without a name, and so outlives its names.
	Standalone bool
	// Share is set by [DB.SearchesUnder].
	Share Share
}

// Seeds are those from First to Last, both included. There are none if Last is the lower.
type Seeds struct{ First, Last int64 }

// Len is the number of seeds.
func (s Seeds) Len() int64 { return max(s.Last-s.First+1, 0) }

// Among reports whether any of some ranges has a seed.
func Among(ranges []Seeds, seed int64) bool {
	return slices.ContainsFunc(ranges, func(r Seeds) bool { return r.First <= seed && seed <= r.Last })
}

// seeds lists ranges in order, given a table and the condition that chooses them.
func (v *view) seeds(from string, args ...any) ([]Seeds, error) {
	var s Seeds
	return list(v, "SELECT first_seed, last_seed FROM "+from+" ORDER BY 1", args, &s, values{&s.First, &s.Last})
}

// A Finding tallies one object: how many settled soups left, how many were seen leaving
// unsettled ones, and the lowest seed that gave either.
type Finding struct {
	Object
	Count, Escaped, SampleSeed int64
}

// A searchRow is a search as it is scanned, before its values have been checked.
type searchRow struct {
	StoredSearch
	draft plan.Draft
}

// selectSearches returns those that cannot be read too, without a law, and an unreadableError for each.
func (v *view) selectSearches(where string, args ...any) (searches []StoredSearch, unreadable error) {
	columns := `id, coalesce(name, ''), soups, unsettled, generations, max_population, standalone != 0,
		(SELECT iif(count(uncounted_cells) = count(*), coalesce(sum(uncounted_cells), 0), -1)
			FROM seed_ranges WHERE search_id = searches.id),
		(SELECT coalesce(min(method), 0) FROM seed_ranges WHERE search_id = searches.id),
		(SELECT coalesce(max(method), 0) FROM seed_ranges WHERE search_id = searches.id), ` + searchSettings.selected()
	var s searchRow
	fields := append(values{
		&s.ID, &s.Name, &s.Soups, &s.Unsettled, &s.Generations, &s.MaxPopulation, &s.Standalone,
		&s.Uncounted, &s.OldestProver, &s.NewestProver,
	}, searchSettings.fields(&s.draft)...)
	rows, err := list(v, "SELECT "+columns+" FROM searches "+where, args, &s, fields)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		plan, err := v.readPlan(&row.draft)
		err = v.unreadable("search", row.ID, err)
		if err != nil && !IsUnreadable(err) {
			return nil, err
		}
		row.Law, row.Space, row.Soup = plan.Law, plan.Space, plan.Soup
		searches, unreadable = append(searches, row.StoredSearch), errors.Join(unreadable, err)
	}
	return searches, unreadable
}

// StoredSearches lists every search, by id.
// With an error that [IsUnreadable] it still does, and those at fault have no law.
func (v *view) StoredSearches() ([]StoredSearch, error) { return v.selectSearches("ORDER BY id") }

// FindSearch returns the search with a plan. One that is not stored has an ID of 0 and no soups.
func (v *view) FindSearch(plan SearchPlan) (StoredSearch, error) {
	found, err := v.selectSearches("WHERE key = ?", plan.Key())
	if len(found) == 0 {
		return StoredSearch{SearchPlan: plan}, err
	}
	return found[0], err
}

// SearchesCalled returns the search that an id refers to, or all those with a name. It refuses if there is none.
func (v *view) SearchesCalled(reference string) ([]StoredSearch, error) {
	where := "WHERE id IN (SELECT search_id FROM search_names WHERE name = ?) ORDER BY id"
	if allDigits(reference) {
		where = "WHERE id = ?"
	}
	searches, err := v.selectSearches(where, reference)
	if err == nil && len(searches) == 0 {
		const none = "%s has no search %q; `lab ls --searches` lists its searches"
		err = refusal.Errorf(none, v.db.name, reference)
	}
	return searches, err
}

// NamelessSearches lists the ids of those that have seeds which no name asks for.
func (v *view) NamelessSearches() ([]string, error) {
	return v.texts(`SELECT id FROM searches
		WHERE id NOT IN (SELECT search_id FROM search_names) OR id IN (SELECT search_id FROM (
			SELECT search_id, first_seed FROM seed_ranges EXCEPT SELECT search_id, first_seed FROM named_ranges))
		ORDER BY id`)
}

// SearchNames lists all that a search has.
func (v *view) SearchNames(searchID int64) ([]string, error) {
	return v.texts("SELECT name FROM search_names WHERE search_id = ?", searchID)
}

// Findings lists a search's objects: spaceships first, and within each kind the rarest.
func (v *view) Findings(searchID int64) ([]Finding, error) {
	return v.selectFindings("findings f ON o.id = f.object_id WHERE f.search_id = ? "+findingsOrder, searchID)
}

const findingsOrder = "ORDER BY o.kind != 'spaceship', f.count + f.escaped, o.period DESC, o.population DESC, o.code"

func (v *view) selectFindings(joined string, args ...any) ([]Finding, error) {
	var f Finding
	return list(v, "SELECT "+objectColumns+", f.count, f.escaped, f.sample_seed FROM objects o JOIN "+joined,
		args, &f, append(f.fields(), &f.Count, &f.Escaped, &f.SampleSeed))
}

// StoreSearch returns the search with a plan, stored if it was not, and given the name unless that is empty.
func (tx *Tx) StoreSearch(plan SearchPlan, name string) (StoredSearch, error) {
	if err := CheckName(name); name != "" && err != nil {
		return StoredSearch{}, refusal.Errorf("cannot store the search: %w", err)
	}
	search, err := tx.FindSearch(plan)
	tx.note(err)
	if search.ID == 0 {
		columns := "key, soups, unsettled, generations, max_population, " + searchSettings.names()
		args := append(values{plan.Key(), 0, 0, plan.Generations, plan.MaxPopulation},
			searchSettings.values(plan.Seeded(0))...)
		tx.storeLawAndMasks(plan.Law)
		search.ID = tx.insertWithID(withNextID("searches", columns), args...)
	}
	tx.nameSearch(&search, name)
	return search, tx.err
}

func (tx *Tx) nameSearch(search *StoredSearch, name string) {
	if name == "" {
		return
	}
	tx.exec("INSERT OR IGNORE INTO search_names (search_id, name) VALUES (?, ?)", search.ID, name)
	if search.Name == "" {
		search.Name = name
		tx.exec("UPDATE searches SET name = ? WHERE id = ?", name, search.ID)
	}
}

// KeepSearch notes that a search was asked for without a name.
func (tx *Tx) KeepSearch(searchID int64) error {
	tx.exec("UPDATE searches SET standalone = 1 WHERE id = ? AND NOT standalone", searchID)
	return tx.err
}

// DeleteSearches deletes the search that an id refers to, or those with a name. One that has another name,
// or was asked for without any, is kept and only loses that name.
func (tx *Tx) DeleteSearches(reference string) (deleted, kept []StoredSearch, err error) {
	searches, err := tx.SearchesCalled(reference)
	if err != nil && !IsUnreadable(err) {
		return nil, nil, err
	}
	for _, search := range searches {
		var other string
		const otherName = "SELECT name FROM search_names WHERE search_id = ? AND name != ? ORDER BY name LIMIT 1"
		shared := tx.scan(otherName, values{search.ID, reference}, &other)
		if allDigits(reference) || !shared && !search.Standalone {
			tx.exec("DELETE FROM searches WHERE id = ?", search.ID)
			deleted = append(deleted, search)
			continue
		}
		tx.exec("DELETE FROM search_names WHERE search_id = ? AND name = ?", search.ID, reference)
		tx.exec("UPDATE searches SET name = ? WHERE id = ? AND name = ?", orNull(other), search.ID, reference)
		kept = append(kept, search)
	}
	return deleted, kept, tx.err
}
