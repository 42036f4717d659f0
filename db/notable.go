package db

import (
	"cmp"
	"slices"
)

// NotablesKept is how many soups a search keeps for each reason.
const NotablesKept = 5

// A Notable is one of a search's oddest soups.
type Notable struct {
	Seed int64 `json:"seed"`
	// Reason is longest for a soup that settled. One that was cut off is outgrown if it had too many cells, and else
	// timeout; and it is linear, quadratic or cubic if it was seen to go on growing so.
	Reason string `json:"reason"`
	// Value is the generation at which it settled or was cut off.
	Value int64 `json:"value"`
}

// CompareNotables puts first, for each reason, the soups that are kept: the greatest values, then the lowest seeds.
func CompareNotables(a, b Notable) int {
	return cmp.Or(cmp.Compare(a.Reason, b.Reason), cmp.Compare(b.Value, a.Value), cmp.Compare(a.Seed, b.Seed))
}

// KeepNotables sorts soups in place, and returns those that a search would keep.
func KeepNotables(all []Notable) []Notable {
	slices.SortFunc(all, CompareNotables)
	all, kept := slices.Compact(all), map[string]int{}
	return slices.DeleteFunc(all, func(n Notable) bool {
		kept[n.Reason]++
		return kept[n.Reason] > NotablesKept
	})
}

// Notables lists a search's oddest soups, in the order of [CompareNotables].
func (v *view) Notables(searchID int64) ([]Notable, error) {
	var n Notable
	const query = "SELECT seed, reason, value FROM notable_soups WHERE search_id = ? ORDER BY reason, value DESC, seed"
	return list(v, query, values{searchID}, &n, values{&n.Seed, &n.Reason, &n.Value})
}

// StoreNotables offers soups to a search's lists. In whatever order and however often they come, the same are kept.
func (tx *Tx) StoreNotables(searchID int64, offered []Notable) error {
	if len(offered) == 0 {
		return tx.err
	}
	before, err := tx.Notables(searchID)
	after := KeepNotables(slices.Concat(before, offered))
	if err != nil || slices.Equal(before, after) {
		return err
	}
	tx.exec("DELETE FROM notable_soups WHERE search_id = ?", searchID)
	for _, n := range after {
		const insert = "INSERT OR IGNORE INTO notable_soups (search_id, seed, reason, value) VALUES (?, ?, ?, ?)"
		tx.exec(insert, searchID, n.Seed, n.Reason, n.Value)
	}
	return tx.err
}
