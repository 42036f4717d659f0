package search

import (
	"cmp"
	"context"
	"fmt"

	"github.com/dustin/go-humanize"

	"lifelab/db"
	"lifelab/internal/settle"
)

// Erratum says how this prover's totals for a search may differ from those stored. It is empty if they stand.
func Erratum(s db.StoredSearch) string {
	if s.Soups == 0 || s.OldestProver >= settle.Version {
		return ""
	}
	known := settle.CensusErratum(s.OldestProver, s.Law, s.Space, s.Uncounted == 0)
	switch {
	case s.Unsettled > 0:
		return cmp.Or(known, "before version 3 the growth of a soup that did not settle was judged too soon")
	case s.Uncounted == db.NotCounted:
		return cmp.Or(known, "before version 3 the cells that are in no object were not counted")
	}
	return known
}

// Outdated says why a search has soups to be counted again, and is empty if it has none.
func Outdated(database *db.DB, s db.StoredSearch) (string, error) {
	pending, err := database.Pending(s.ID)
	if len(pending) > 0 {
		return fmt.Sprintf("%s of its soups are still to be counted again", humanize.Comma(count(pending))), err
	}
	return Erratum(s), err
}

// Withdraw empties a search whose totals are outdated, and leaves its seeds pending.
func Withdraw(ctx context.Context, database *db.DB, plan db.SearchPlan, note func(string)) error {
	if stored, err := database.FindSearch(plan); err != nil || Erratum(stored) == "" {
		return err
	}
	return database.Write(ctx, func(tx *db.Tx) error {
		stored, err := tx.FindSearch(plan) // another process may have done it meanwhile
		if err != nil || Erratum(stored) == "" {
			return err
		}
		note(fmt.Sprintf("search %d is being counted again: %s", stored.ID, Erratum(stored)))
		return tx.WithdrawTotals(stored.ID)
	})
}

// Recounts returns the tasks that count the pending seeds of some searches, and the number of their soups.
// A search that has some loses any outdated totals first.
func Recounts(
	ctx context.Context, database *db.DB, searches []db.StoredSearch, note func(string),
) (tasks []Task, soups int64, _ error) {
	for _, s := range searches {
		seeds, err := database.Pending(s.ID)
		if err == nil && len(seeds) == 0 {
			continue
		}
		errWithdraw := Withdraw(ctx, database, s.SearchPlan, note)
		seeds, errPending := database.Pending(s.ID)
		if err := cmp.Or(err, errWithdraw, errPending); err != nil {
			return nil, 0, err
		}
		tasks, soups = append(tasks, Task{Plan: s.SearchPlan, Seeds: seeds}), soups+count(seeds)
	}
	return tasks, soups, nil
}
