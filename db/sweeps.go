package db

import (
	"cmp"
	"maps"
	"slices"

	"lifelab/internal/input/refusal"
	"lifelab/life"
)

// A Sweep is a named set of runs.
type Sweep struct {
	// Kind is that of its experiment: "sweep", which is the default, or "collide". The two share their names.
	Kind, Name string
	// Definition is its flags, when it was last run.
	Definition string
}

// A Membership is a run's place in a sweep.
type Membership struct {
	runID int64
	Sweep
	Goal Goal
	// MaxPopulation, unless 0, ends the run at its first row with more cells.
	MaxPopulation int64
	// Ended says whether the run has met that goal, and End at what generation and population.
	Ended bool
	End   life.Tally
	// WithVerdict is true if the run's verdict is the sweep's result too.
	WithVerdict bool
	// Effect is what a collide makes of that verdict, once it has said.
	Effect string
}

// Join puts a run in a sweep, or moves its end there.
func (tx *Tx) Join(runID int64, m Membership) error {
	id, withVerdict := tx.StoreSweep(m.Sweep), m.Ended && m.WithVerdict
	const columns = "target_generation, until_settled, max_population, generation, population, with_verdict"
	args := values{
		m.Goal.Generations, m.Goal.UntilSettled, orNull(m.MaxPopulation),
		nullUnless(m.Ended, m.End.Generation), nullUnless(m.Ended, m.End.Population), withVerdict,
		nullUnless(withVerdict, orNull(m.Effect)), id, runID,
	}
	const insert = "INSERT OR IGNORE INTO sweep_runs (" + columns + `, effect, sweep_id, run_id)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`
	if tx.exec(insert, args...) > 0 {
		return tx.err
	}
	var before int64
	const formerEnd = "SELECT generation FROM sweep_runs WHERE sweep_id = ? AND run_id = ? AND generation IS NOT NULL"
	hadEnded := tx.scan(formerEnd, values{id, runID}, &before)
	tx.exec(`UPDATE sweep_runs SET (`+columns+`) = (?1, ?2, ?3, ?4, ?5, ?6), awaited = 0,
		effect = iif(?6, coalesce(?7, effect), NULL) WHERE sweep_id = ?8 AND run_id = ?9`, args...)
	if hadEnded {
		tx.trimMeasures(runID, before, before)
	}
	return tx.err
}

// ProvedBeyond reports whether the run settles within a goal, but was proved to only by going further.
func (r Run) ProvedBeyond(goal Goal) bool {
	return goal.UntilSettled && r.Proved() && r.SettledAt <= goal.Generations && goal.Generations < r.ProvedAt
}

// Needed shortens a goal to what is stored of a run: to where it settles, or first has a row with more cells
// than maxPopulation, unless that is 0.
func (v *view) Needed(run Run, goal Goal, maxPopulation int64) (Goal, error) {
	if goal.UntilSettled && run.Proved() {
		goal = Goal{Generations: min(goal.Generations, run.SettledAt)}
	}
	if run.Avalanches > 0 {
		current, err := v.AvalancheAt(run.ID, goal.Generations)
		if err != nil {
			return goal, err
		}
		goal.Generations = min(goal.Generations, life.Chain{Avalanches: run.Avalanches, Current: current}.End())
	}
	if maxPopulation <= 0 || run.PeakPopulation <= maxPopulation {
		return goal, nil
	}
	var first int64
	found, err := v.one(`SELECT generation FROM generations WHERE run_id = ? AND generation <= ? AND population > ?
		ORDER BY generation LIMIT 1`, values{run.ID, goal.Generations, maxPopulation}, values{&first})
	if found && run.LastRow(first) == first {
		goal.Generations = first
	}
	return goal, err
}

// endInSweeps completes a finished run's place in the sweeps that were stopped before it was.
func (tx *Tx) endInSweeps(run *Run) {
	open, err := tx.memberships("m.run_id = ? AND m.generation IS NULL", run.ID)
	tx.note(err)
	for _, m := range open {
		goal, errGoal := tx.Needed(*run, m.Goal, m.MaxPopulation)
		end, errEnd := tx.RowAt(run.ID, goal.Generations)
		tx.note(cmp.Or(errGoal, errEnd))
		sought := !goal.UntilSettled || run.Avalanches > 0 || end.Generation <= run.Looked
		if end.Generation == goal.Generations && sought && !run.ProvedBeyond(m.Goal) {
			m.Ended, m.End, m.WithVerdict = true, end, run.EndsSettled(m.Goal, end.Generation)
			tx.note(tx.Join(run.ID, m))
		}
	}
}

// EndsSettled reports whether a goal that was met at a generation was met by the run's verdict.
func (r Run) EndsSettled(goal Goal, end int64) bool {
	return goal.UntilSettled && r.Proved() && r.SettledAt == end
}

// Memberships lists the sweeps that a run is in, by name.
func (v *view) Memberships(runID int64) ([]Membership, error) {
	return v.memberships("m.run_id = ?", runID)
}

func (v *view) memberships(where string, args ...any) ([]Membership, error) {
	var m Membership
	return list(v, `SELECT m.run_id, s.kind, s.name, s.definition, m.target_generation, m.until_settled != 0,
			coalesce(m.max_population, 0),
			m.generation IS NOT NULL, coalesce(m.generation, 0), coalesce(m.population, -(m.generation IS NOT NULL)),
			m.with_verdict != 0, coalesce(m.effect, '')
		FROM sweep_runs m CROSS JOIN sweeps s ON s.id = m.sweep_id WHERE `+where+" ORDER BY s.name", args,
		&m, values{
			&m.runID, &m.Kind, &m.Name, (*respelt)(&m.Definition), &m.Goal.Generations, &m.Goal.UntilSettled,
			&m.MaxPopulation, &m.Ended, &m.End.Generation, &m.End.Population, &m.WithVerdict, &m.Effect,
		})
}

// A StoredSweep is a row of sweeps, with its runs counted as the view sweep_results has them.
type StoredSweep struct {
	Sweep
	Runs, Done, Outgrown, Failed, Settled int64
}

// Sweep returns the sweep that has a name. It refuses if there is none.
func (v *view) Sweep(name string) (s StoredSweep, _ error) {
	found, err := v.one(`SELECT s.kind, s.name, s.definition, count(r.id),
			count(r.id) FILTER (WHERE m.generation IS NOT NULL AND (m.population > m.max_population) IS NOT TRUE),
			count(r.id) FILTER (WHERE m.population > m.max_population),
			count(r.id) FILTER (WHERE m.generation IS NULL AND r.status = 'failed'),
			count(r.id) FILTER (WHERE m.with_verdict)
		FROM sweeps s LEFT JOIN sweep_runs m ON m.sweep_id = s.id LEFT JOIN runs r ON r.id = m.run_id
		WHERE s.name = ? GROUP BY s.id`, values{name},
		values{&s.Kind, &s.Name, (*respelt)(&s.Definition), &s.Runs, &s.Done, &s.Outgrown, &s.Failed, &s.Settled})
	if err == nil && !found {
		err = refusal.Errorf("%s has no sweep %q; `lab ls --sweeps` lists its sweeps", v.db.name, name)
	}
	return s, err
}

// RemoveSweep deletes a sweep. With withRuns, so it does those of its runs that were never asked for by
// themselves and are in no other sweep, and counts them. It refuses a sweep that has a run being recorded.
// After an error the transaction must not be committed.
func (tx *Tx) RemoveSweep(name string, withRuns bool) (_ StoredSweep, removed int64, err error) {
	sweep, err := tx.Sweep(name)
	if err != nil {
		return sweep, 0, err
	}
	const members = "SELECT m.run_id FROM sweeps s CROSS JOIN sweep_runs m ON m.sweep_id = s.id WHERE s.name = ?1"
	owned, err := tx.runRows("WHERE owner IS NOT NULL AND id IN ("+members+")", name)
	for _, row := range owned {
		run, _ := row.read(tx.view) // its status holds even if the rest cannot be read
		err = cmp.Or(err, tx.CheckIdle(run))
	}
	if err != nil {
		return sweep, 0, err
	}
	if withRuns {
		removed = tx.exec(`DELETE FROM runs WHERE name IS NULL AND NOT standalone AND id IN (`+members+`
			AND NOT EXISTS (SELECT 1 FROM sweep_runs other CROSS JOIN sweeps o ON o.id = other.sweep_id
				WHERE other.run_id = m.run_id AND o.id != s.id))`, name)
	}
	left, err := tx.memberships("s.name = ? AND m.generation IS NOT NULL", name)
	tx.note(err)
	tx.exec("DELETE FROM sweeps WHERE name = ?", name)
	for _, m := range left {
		tx.trimMeasures(m.runID, m.End.Generation, m.End.Generation)
	}
	clear(tx.sweepIDs)
	return sweep, removed, tx.err
}

// StoreSweep makes a sweep's row before it has any runs.
func (tx *Tx) StoreSweep(s Sweep) (id int64) {
	id, known := tx.sweepIDs[s]
	if known {
		return id
	}
	definition, kind := definitionToStore(s.Definition), cmp.Or(s.Kind, "sweep")
	const update = "UPDATE sweeps SET definition = ? WHERE name = ? RETURNING id, kind"
	var held string
	if !tx.scan(update, values{definition, s.Name}, &id, &held) {
		id = tx.insertWithID(withNextID("sweeps", "kind, name, definition"), kind, s.Name, definition)
	} else if held != kind {
		const taken = "%s has a %s called %q, so a %s cannot have that name; choose another, or `lab rm` it first"
		tx.note(refusal.Errorf(taken, tx.db.name, held, s.Name, kind))
	}
	tx.sweepIDs[s] = id
	return id
}

// A Member is a run's place in a sweep, in brief.
type Member struct {
	RunID         int64
	Goal          Goal
	MaxPopulation int64
	Ended         bool
	// Awaited is true if a command has yet to take it further, or to measure it.
	Awaited bool
	// Measures has the names of the run's, between commas.
	Measures string
}

// Members are a sweep's, by the keys of their runs.
type Members map[string]Member

// InOrder lists them by their runs' ids.
func (m Members) InOrder() []Member {
	return slices.SortedFunc(maps.Values(m), func(a, b Member) int { return cmp.Compare(a.RunID, b.RunID) })
}

// Members returns a sweep's.
func (v *view) Members(sweep string) (Members, error) {
	members := Members{}
	var key string
	var m Member
	err := v.reader.Each(`SELECT r.key, r.id, m.target_generation, m.until_settled != 0, coalesce(m.max_population, 0),
			m.generation IS NOT NULL, m.awaited != 0,
			(SELECT coalesce(',' || group_concat(name) || ',', '') FROM run_measures WHERE run_id = r.id)
		FROM sweeps s CROSS JOIN sweep_runs m ON m.sweep_id = s.id CROSS JOIN runs r ON r.id = m.run_id
		WHERE s.name = ?`, values{sweep},
		values{
			&key, &m.RunID, &m.Goal.Generations, &m.Goal.UntilSettled, &m.MaxPopulation,
			&m.Ended, &m.Awaited, &m.Measures,
		},
		func() error {
			members[key] = m
			return nil
		})
	return members, err
}

// Await says whether a run is to count as not done in a sweep, until it joins again.
func (tx *Tx) Await(sweep string, runID int64, awaited bool) error {
	tx.exec("UPDATE sweep_runs SET awaited = ? WHERE sweep_id = (SELECT id FROM sweeps WHERE name = ?) AND run_id = ?",
		awaited, sweep, runID)
	return tx.err
}

// SweepDefinition returns the flags of a sweep's last command, and the measures that all of its runs have at every row.
func (v *view) SweepDefinition(name string) (flags string, measures []string, _ error) {
	var id int64
	_, err := v.one("SELECT id, definition FROM sweeps WHERE name = ?", values{name}, values{&id, (*respelt)(&flags)})
	if err != nil {
		return "", nil, err
	}
	measures, err = v.texts(`SELECT DISTINCT name FROM run_measures a
		WHERE run_id = (SELECT min(run_id) FROM sweep_runs WHERE sweep_id = ?1) AND every = 1 AND NOT EXISTS (
			SELECT 1 FROM sweep_runs m WHERE m.sweep_id = ?1 AND NOT EXISTS (
				SELECT 1 FROM run_measures b WHERE b.run_id = m.run_id AND b.name = a.name)) ORDER BY name`, id)
	return flags, measures, err
}

// ExperimentsWith lists those that a run is part of.
func (v *view) ExperimentsWith(runID int64) (all []Topic, err error) {
	places, err := v.Memberships(runID)
	for _, m := range places {
		all = append(all, Topic{Kind: m.Kind, Name: m.Name})
	}
	return all, err
}
