package db

// Names may share a search, and ask it for different seeds. This file is for what falls to each.

import (
	"cmp"
	"slices"

	"lifelab/db/internal/sqlfile"
)

// A Share says how the totals of a search under one of its names stand to the whole search's.
type Share struct {
	// Name is empty for the whole search.
	Name string
	// Unasked counts the soups in the totals that the name did not ask for, but that cannot be told apart.
	Unasked int64
	// LeftOut counts the search's soups that are not in the totals.
	LeftOut int64
}

// SearchesUnder is [DB.SearchesCalled], but with only the soups that were asked for under a name.
// A name that has no soups yet has no searches.
func (v *view) SearchesUnder(reference string) ([]StoredSearch, error) {
	if allDigits(reference) {
		return v.SearchesCalled(reference)
	}
	searches, err := v.selectSearches("WHERE id IN (SELECT search_id FROM search_names WHERE name = ?) ORDER BY id",
		reference)
	if len(searches) == 0 && err == nil {
		_, err = v.Experiment("search", reference)
	}
	for i := range searches {
		s := &searches[i]
		whole := s.Soups
		_, failure := v.one(`SELECT coalesce(sum(soups), 0), coalesce(sum(soups - asked), 0),
				coalesce(sum(unsettled), 0),
				iif(count(uncounted_cells) = count(*), coalesce(sum(uncounted_cells), 0), -1)
			FROM named_ranges WHERE name = ? AND search_id = ?`,
			values{reference, s.ID}, values{&s.Soups, &s.Share.Unasked, &s.Unsettled, &s.Uncounted})
		s.Share.Name, s.Share.LeftOut, err = reference, whole-s.Soups, cmp.Or(err, failure)
	}
	return searches, err
}

// FindingsOf is [DB.Findings] for a search that may be under a name.
func (v *view) FindingsOf(s StoredSearch) ([]Finding, error) {
	if s.Share.LeftOut == 0 {
		return v.Findings(s.ID)
	}
	return v.selectFindings(`(
		SELECT object_id, sum(count) AS count, sum(escaped) AS escaped, min(sample_seed) AS sample_seed
		FROM named_ranges r JOIN range_findings USING (search_id, first_seed) WHERE r.name = ? AND search_id = ?
		GROUP BY object_id) f ON o.id = f.object_id `+findingsOrder, s.Share.Name, s.ID)
}

// SeedsOf lists the seeds that are in the totals of a search, which may be under a name.
func (v *view) SeedsOf(s StoredSearch) (joined []Seeds, _ error) {
	ranges, err := v.Ranges(s.ID, s.Share.Name)
	for _, r := range ranges {
		if n := len(joined); n > 0 && joined[n-1].Last == r.First-1 {
			joined[n-1].Last = r.Last
		} else {
			joined = append(joined, r)
		}
	}
	return joined, err
}

// NotablesOf lists those of a search's oddest soups that are in its totals. Under a name, they may be too few.
func (v *view) NotablesOf(s StoredSearch) ([]Notable, error) {
	notables, err := v.Notables(s.ID)
	if err != nil || s.Share.LeftOut == 0 {
		return notables, err
	}
	seeds, err := v.SeedsOf(s)
	return slices.DeleteFunc(notables, func(n Notable) bool { return !Among(seeds, n.Seed) }), err
}

// Straddling lists the stored ranges of a search within which a name's seeds begin or end, each cut at those places.
func (v *view) Straddling(s StoredSearch) (straddling [][]Seeds, _ error) {
	const query = `WITH asked AS (SELECT a.* FROM search_names n JOIN asked_seeds a USING (name)
			WHERE n.search_id = ?1 AND a.search_key = ?2)
		SELECT first_seed - 1 FROM asked WHERE first_seed > 0 UNION SELECT last_seed FROM asked ORDER BY 1`
	ends, err := sqlfile.Column[int64](v.reader, query, s.ID, s.Key())
	for _, end := range ends {
		holding, err := v.ranges(s.ID, Seeds{end, end})
		if err != nil {
			return nil, err
		}
		if len(holding) == 0 || holding[0].Last == end {
			continue
		}
		if n := len(straddling); n == 0 || straddling[n-1][0].First != holding[0].First {
			straddling = append(straddling, []Seeds{holding[0].Seeds})
		}
		pieces := &straddling[len(straddling)-1]
		(*pieces)[len(*pieces)-1].Last = end
		*pieces = append(*pieces, Seeds{end + 1, holding[0].Last})
	}
	return straddling, err
}

// SplitRange puts consecutive ranges in the place of the one that they make up, or returns ErrStale if that has gone.
func (tx *Tx) SplitRange(search StoredSearch, pieces []SoupTotals) error {
	whole := Seeds{pieces[0].First, pieces[len(pieces)-1].Last}
	stored, err := tx.ranges(search.ID, whole)
	if err != nil || len(stored) != 1 || stored[0].Seeds != whole {
		return cmp.Or(err, ErrStale)
	}
	tx.dropRanges(search.ID, whole)
	for _, piece := range pieces {
		tx.addToRange(search, piece.First, tx.selfID(), piece)
	}
	return tx.err
}

// AskSeeds stores the seeds, which must not overlap, that a name asks of each search. It returns how many soups are in
// the name's other searches. Searches that are stored already take the name.
func (tx *Tx) AskSeeds(name string, asked map[SearchPlan][]Seeds) (others int64, _ error) {
	tx.exec("DELETE FROM asked_seeds WHERE name = ?", name)
	for plan, ranges := range asked {
		key := plan.Key()
		for _, seeds := range ranges {
			tx.exec("INSERT INTO asked_seeds (name, search_key, first_seed, last_seed) VALUES (?, ?, ?, ?)",
				name, key, seeds.First, seeds.Last)
		}
	}
	const keys = "(SELECT search_key FROM asked_seeds WHERE name = ?1)"
	tx.exec("INSERT OR IGNORE INTO search_names (search_id, name) SELECT id, ?1 FROM searches WHERE key IN "+keys, name)
	tx.exec("UPDATE searches SET name = ?1 WHERE name IS NULL AND key IN "+keys, name)
	tx.scan(`SELECT coalesce(sum(s.soups), 0) FROM search_names n JOIN searches s ON s.id = n.search_id
		WHERE n.name = ?1 AND s.key NOT IN `+keys, values{name}, &others)
	return others, tx.err
}

// AskedSeeds lists the seeds that a name asks of a search, in order.
func (v *view) AskedSeeds(name, searchKey string) ([]Seeds, error) {
	return v.seeds("asked_seeds WHERE name = ? AND search_key = ?", name, searchKey)
}
