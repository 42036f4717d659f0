// Package merge adds the runs, sweeps, searches and surveys of other databases to one, and checks them on the way.
package merge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"lifelab/db"
	"lifelab/internal/experiment/search"
	"lifelab/internal/input/refusal"
	"lifelab/internal/run"
	"lifelab/internal/sys/shell"
)

// An Item says what became of a run or a search.
type Item struct {
	// From is its id in the file that it came from.
	From int64
	db.Imported
}

// A Survey says how many rules were added to one.
type Survey struct {
	Name  string
	Added int64
}

// A Report says what a file brought.
type Report struct {
	File           string
	Runs, Searches []Item
	Surveys        []Survey
}

// Files merges all of some files into a lab's database, or none. Begin hears of each, by its place among them.
// Searches may be left with seeds pending.
func Files(ctx context.Context, into *run.Lab, paths []string, begin func(i int)) ([]Report, error) {
	reports := make([]Report, len(paths))
	err := into.DB.Write(ctx, func(tx *db.Tx) error {
		for i, path := range paths {
			begin(i)
			err := read(ctx, path, into.Note, func(from *db.Snapshot) (err error) {
				reports[i], err = transfer{into, path, from, tx}.all(ctx)
				return err
			})
			if err != nil {
				return err
			}
		}
		return countShips(tx, reports)
	})
	if err != nil {
		return nil, fmt.Errorf("nothing was merged: %w", err)
	}
	return reports, nil
}

// countShips waits until all files are in, since each ship is checked against every rule of its survey.
// Surveys share their rules, so one that no file has may have changed too.
func countShips(tx *db.Tx, reports []Report) error {
	if !slices.ContainsFunc(reports, func(r Report) bool { return len(r.Surveys) > 0 }) {
		return nil
	}
	surveys, err := tx.Surveys()
	for _, survey := range surveys {
		err = cmp.Or(err, tx.CountShips(survey.Name))
	}
	return err
}

// Run copies one of a lab's runs, as it stands at one instant, into another database.
func Run(ctx context.Context, source *run.Lab, id int64, into *db.DB, recipeOnly bool) (item Item, err error) {
	err = into.Write(ctx, func(tx *db.Tx) error {
		return source.DB.Snapshot(ctx, func(from *db.Snapshot) error {
			theirs, err := from.Run(strconv.FormatInt(id, 10))
			if err == nil {
				item, err = transfer{source, source.DB.Path(), from, tx}.run(ctx, theirs, recipeOnly)
			}
			return err
		})
	})
	return item, err
}

// A transfer is from one file. Its lab gives the limit on memory, and takes the notes.
type transfer struct {
	lab  *run.Lab
	path string
	from *db.Snapshot
	to   *db.Tx
}

func (t transfer) all(ctx context.Context) (Report, error) {
	report := Report{File: t.path}
	for theirs, err := range t.from.Runs() {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return report, err
		}
		item, err := t.run(ctx, theirs, false)
		if err != nil {
			return report, err
		}
		report.Runs = append(report.Runs, item)
	}
	searches, err := t.from.StoredSearches()
	if err != nil {
		return report, err
	}
	for _, theirs := range searches {
		item, err := t.search(theirs)
		if err != nil {
			return report, err
		}
		report.Searches = append(report.Searches, item)
	}
	report.Surveys, err = t.surveys()
	return report, err
}

// search never adds outdated totals to this prover's. The seeds of those are left to be counted again.
func (t transfer) search(theirs db.StoredSearch) (Item, error) {
	ours, err := t.to.FindSearch(theirs.SearchPlan)
	if err == nil && search.Erratum(ours) != "" && theirs.NewestProver > ours.NewestProver {
		err = t.to.WithdrawTotals(ours.ID)
	}
	if err != nil {
		return Item{}, err
	}
	seedsOnly := search.Erratum(theirs) != "" && ours.NewestProver > theirs.NewestProver
	ours, change, err := t.to.MergeSearch(t.from, theirs, seedsOnly)
	return Item{theirs.ID, db.Imported{ID: ours.ID, Change: change}}, err
}

func (t transfer) surveys() (merged []Survey, _ error) {
	surveys, err := t.from.Surveys()
	for _, theirs := range surveys {
		added, err := t.to.MergeSurvey(t.from, theirs.Name)
		if err != nil {
			return nil, err
		}
		merged = append(merged, Survey{theirs.Name, added})
	}
	return merged, err
}

// run checks only what is kept of a copy. The rest is just compared with the one here.
func (t transfer) run(ctx context.Context, theirs db.Run, recipeOnly bool) (Item, error) {
	imported, err := t.to.ImportRun(ctx, t.from, theirs, recipeOnly)
	var unreadable []db.Checkpoint
	if err == nil && imported.Change != db.Unchanged {
		unreadable, err = t.lab.Verify(ctx, t.from, theirs)
	}
	if err == nil && imported.TookVerdict {
		err = t.lab.VerifyVerdict(ctx, t.from, theirs)
	}
	if errors.As(err, new(*run.Superseded)) {
		err = nil // it stays outdated here, as it was there
	}
	if damage, damaged := errors.AsType[*run.Mismatch](err); damaged {
		remove := shell.Join("lab", "rm", strconv.FormatInt(theirs.ID, 10), "--db", t.path)
		const form = "%s is damaged: %s; `%s` leaves that run out, to be recorded again"
		return Item{}, refusal.Errorf(form, t.path, damage.Error(), remove)
	}
	if err != nil || recipeOnly {
		return Item{theirs.ID, imported}, err
	}
	for _, c := range unreadable {
		const form = "run %d of %s has a damaged checkpoint at generation %d, so only its digest is taken"
		t.lab.Notef(form, theirs.ID, t.path, c.Generation)
		err = cmp.Or(err, t.to.ReplaceCheckpoint(imported.ID, c))
	}
	return Item{theirs.ID, imported}, err
}
