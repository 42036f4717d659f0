package db

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lifelab/internal/input/refusal"
	"lifelab/life"
)

// These checks come before a transaction's method writes anything, so it may go on after one has failed.
// They refuse what could not be read back, resumed or reproduced.

const keyLength = 32

// refuse says what could not be done, if there is a cause.
func refuse(what string, cause error) error {
	if cause == nil {
		return nil
	}
	return refusal.Errorf("cannot %s: %w", what, cause)
}

func unless(holds bool, complaint string) error {
	if holds {
		return nil
	}
	return errors.New(complaint)
}

func isGeneration(g int64) bool { return 0 <= g && g <= life.Limit }

func checkOptionalName(name string) error {
	if name == "" {
		return nil
	}
	return CheckName(name)
}

func validateGoal(g Goal) error {
	return unless(isGeneration(g.Generations), "its goal is not a generation from 0 to 2^62")
}

func (r *Recording) validate(u Update) error {
	if err := r.Run.Plan.Validate(); err != nil {
		return err
	}
	if r.Run.ID == 0 {
		if err := r.Run.validateStart(u, present(r.Base, r.Added)); err != nil {
			return err
		}
	}
	if u.Verdict.Proved() && !r.Run.Plan.Chance.None() {
		return errors.New("it has a verdict, which no run that is left to chance can have")
	}
	return cmp.Or(checkOptionalName(r.Name), validateGoal(r.Goal), u.validateRows(&r.Run), u.validate())
}

func (r *Run) validateStart(u Update, shared []SharedCells) error {
	hasCells := func(c Checkpoint) bool { return c.Generation == 0 && len(c.Chunks) > 0 }
	switch {
	case len(r.Key) != keyLength || r.Plan.IsSoup() && r.Key != r.Plan.Key(nil):
		return fmt.Errorf("its key %q is not the one that Plan.Key gives", r.Key)
	case r.Plan.IsEdited() && !r.hasEditedStart(u, shared):
		return errors.New("its start is edited, and lacks its shared cells or the digest of generation 0")
	case !r.Plan.IsEdited() && !r.Plan.IsSoup() && !slices.ContainsFunc(u.Checkpoints, hasCells):
		return errors.New("it has no start: neither a soup, nor a checkpoint with the cells of generation 0")
	}
	return unless(len(u.Rows) > 0, "its first update has no row for generation 0")
}

func (r *Run) hasEditedStart(u Update, shared []SharedCells) bool {
	sameKey := func(key string, cells SharedCells) bool { return key == cells.Key && cells.Chunks != nil }
	return r.Plan.IsSoup() == (r.BaseCells == "") && slices.EqualFunc(r.sharedKeys(), shared, sameKey) &&
		slices.ContainsFunc(u.Checkpoints, func(c Checkpoint) bool { return c.Generation == 0 })
}

// validateRows sees that the run would have each of its plan's rows up to its end, once.
func (u Update) validateRows(run *Run) error {
	plan, next := run.Plan, int64(0)
	if run.ID != 0 {
		next = plan.NextRow(run.LastGeneration)
	}
	counted := plan.CountsChanges()
	for _, row := range u.Rows {
		if row.Generation != next || !isGeneration(next) {
			return fmt.Errorf("it has a row for generation %d where the next is %d", row.Generation, next)
		}
		if row.Population < 0 || counted && next > 0 && min(row.Births, row.Deaths) < 0 {
			return fmt.Errorf("generation %d has a negative count", next)
		}
		next++
		if !counted {
			next = plan.NextRow(row.Generation)
		}
	}
	if end := u.End; end != nil && (end.Generation < 0 || end.Generation >= next || end.Population < 0) {
		const stray = "it cannot end with %d cells at generation %d, when its next row is to be %d"
		return fmt.Errorf(stray, end.Population, end.Generation, next)
	}
	return nil
}

func (u Update) validate() error {
	if !slices.Contains([]Status{Running, Interrupted, Done, Failed}, u.Status) {
		return fmt.Errorf("status %q is not running, interrupted, done or failed", u.Status)
	}
	for _, c := range u.Checkpoints {
		if !isGeneration(c.Generation) || c.Digest == "" {
			return fmt.Errorf("its checkpoint at generation %d needs a digest, and a generation from 0", c.Generation)
		}
	}
	for _, c := range u.Census {
		if c.Code == "" || c.Count < 1 {
			return fmt.Errorf("its census has %d of an object with the code %q", c.Count, c.Code)
		}
	}
	if v := u.Verdict; min(v.SettledAt, v.Period, v.ProvedAt) < 0 {
		return errors.New("its verdict has a negative generation or period")
	}
	return validateGoal(*cmp.Or(u.Goal, &Goal{}))
}

func (tx *Tx) validateJoin(runID int64, m Membership) error {
	justRecorded := runID != 0 && runID == tx.lastRecorded
	stored := justRecorded || tx.scan("SELECT 1 FROM runs WHERE id = ?", values{runID}, new(int))
	return cmp.Or(tx.err, refuse("put a run in a sweep", cmp.Or(
		unless(stored, "the run is not stored"),
		unless(strings.TrimSpace(m.Name) != "", "the sweep has no name"),
		validateGoal(m.Goal),
		unless(!m.Ended || isGeneration(m.End.Generation) && m.End.Population >= 0, "its end is negative"),
	)))
}

func (p SearchPlan) validate() error {
	soups := p.Seeded(p.Soup.Seed)
	return cmp.Or(
		soups.Validate(),
		unless(soups.IsSoup(), "it has no soup"),
		unless(p.Soup.Seed == 0, "its soup has a seed, which only a totals may have"),
		unless(isGeneration(p.Generations) && p.MaxPopulation >= 0, "one of its cut-offs is negative"),
	)
}

func (tx *Tx) validateTotals(search StoredSearch, totals SoupTotals) error {
	const query = "SELECT 1 FROM searches WHERE id = ? AND key = ?"
	stored := tx.scan(query, values{search.ID, search.key()}, new(int))
	wrong := func(f Finding) bool { return f.Code == "" || min(f.Count, f.Escaped, f.SampleSeed) < 0 }
	return cmp.Or(tx.err, refuse("add soups to a search", cmp.Or(
		unless(stored, "the search is not stored"),
		unless(0 <= totals.First && totals.First <= totals.Last, "there are no seeds, or they are negative"),
		unless(0 <= totals.Unsettled && totals.Unsettled-1 <= totals.Last-totals.First, "more are unsettled than there are"),
		unless(!slices.ContainsFunc(totals.Findings, wrong), "a finding has no code, or a negative count or seed"),
	)))
}

// validateOffer sees that a run is the snapshot's own, since its rows are copied by its id.
func (s *Snapshot) validateOffer(run Run) error {
	return refuse("import the run", cmp.Or(s.checkHolds("runs", run.ID, run.Key), run.Plan.Validate()))
}

func (s *Snapshot) validateSearchOffer(search StoredSearch) error {
	if err := search.validate(); err != nil {
		return refuse("import the search", err)
	}
	return refuse("import the search", s.checkHolds("searches", search.ID, search.key()))
}

func (s *Snapshot) checkHolds(table string, id int64, key string) error {
	if s == nil {
		return errors.New("the snapshot is nil")
	}
	found, err := s.one("SELECT 1 FROM "+table+" WHERE id = ? AND key = ?", values{id, key}, values{new(int)})
	return cmp.Or(err, unless(found, "it was not read from "+s.db.name))
}
