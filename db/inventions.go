package db

import (
	"fmt"
	"math"
	"slices"

	"lifelab/life"
)

// An Invent is one search of the experiment with that Name. Its Definition is a range of rules and limits, as flags.
type Invent struct{ Name, Definition string }

// An Invention is an object that an invent keeps. Its Name is not stored.
type Invention struct {
	Object
	// Fingerprint is the same for one object from any seed.
	Fingerprint int64
	// It works from MinRule to MaxRule. Rule is the calmest in which the Seed led to it, and has that RuleGrowth.
	MinRule, MaxRule, Rule string
	RuleGrowth, Seed       int64
	// Class is the rule's by that version of the survey's Protocol, or empty. Due is true if it is to be classed next.
	Class    string
	Protocol int64
	Due      bool
}

const (
	ofInvent = " WHERE name = ?1 AND definition = ?2"
	ofMotion = ofInvent + " AND period = ?3 AND dx = ?4 AND dy = ?5 AND dz = ?6"
)

// Invents lists the searches that have a name, or all if that is empty.
func (v *view) Invents(name string) ([]Invent, error) {
	var in Invent
	return list(v, `SELECT name, definition FROM invented_seeds WHERE ?1 IN ('', name)
		UNION SELECT name, definition FROM inventions WHERE ?1 IN ('', name) ORDER BY 1, 2`,
		values{name}, &in, values{&in.Name, &in.Definition})
}

// InventedSeeds lists those that a search has tried, in order. It fails if other versions tried any.
func (v *view) InventedSeeds(in Invent, by Versions) ([]Seeds, error) {
	const others = "SELECT 1 FROM invented_seeds" + ofInvent + " AND (version, prover) != (?3, ?4)"
	mixed, err := v.one(others, values{in.Name, in.Definition, by.Version, by.Prover}, values{new(int)})
	if mixed {
		const form = "another version of the lab made invent %s in %s; use that version, or another --name"
		err = fmt.Errorf(form, in.Name, v.db.name)
	}
	if err != nil {
		return nil, err
	}
	return v.seeds("invented_seeds"+ofInvent, in.Name, in.Definition)
}

// AddInventedSeeds joins some seeds to the ranges that they touch.
func (tx *Tx) AddInventedSeeds(in Invent, by Versions, s Seeds) error {
	const touching = " FROM invented_seeds" + ofInvent + " AND last_seed >= ?3 AND first_seed <= ?4"
	around := values{in.Name, in.Definition, s.First - 1, min(s.Last, math.MaxInt64-1) + 1}
	var old Seeds
	if tx.scan("SELECT min(first_seed), max(last_seed)"+touching+" GROUP BY name", around, &old.First, &old.Last) {
		s = Seeds{min(s.First, old.First), max(s.Last, old.Last)}
		tx.exec("DELETE"+touching, around...)
	}
	tx.exec(`INSERT INTO invented_seeds (name, definition, first_seed, last_seed, version, prover)
		VALUES (?, ?, ?, ?, ?, ?)`, in.Name, in.Definition, s.First, s.Last, by.Version, by.Prover)
	return tx.err
}

// Inventions lists what a search keeps: ships first, by period and move, and the smallest of each first.
func (v *view) Inventions(in Invent) ([]Invention, error) {
	return v.inventions(ofInvent, in.Name, in.Definition)
}

// InventionsLike lists those that have an object's period and move.
func (v *view) InventionsLike(in Invent, o Object) ([]Invention, error) {
	return v.inventions(ofMotion, in.Name, in.Definition, o.Period, o.DX, o.DY, o.DZ)
}

func (v *view) inventions(where string, args ...any) ([]Invention, error) {
	var i Invention
	return list(v, `SELECT code, '', kind, population, period, dx, dy, dz, fingerprint, min_rule, max_rule, rule,
			rule_growth, seed, coalesce(class, ''), coalesce(protocol, 0), due != 0 FROM inventions`+where+`
		ORDER BY dx = 0, period, dx, dy, dz, population, rule_growth, seed, fingerprint`,
		args, &i, append(i.fields(), &i.Fingerprint, &i.MinRule, &i.MaxRule, &i.Rule, &i.RuleGrowth,
			&i.Seed, &i.Class, &i.Protocol, &i.Due))
}

// ReplaceInventions makes some inventions, which are alike in period and move, all that a search keeps of those.
func (tx *Tx) ReplaceInventions(in Invent, kept []Invention) error {
	o := kept[0]
	motion := values{in.Name, in.Definition, o.Period, o.DX, o.DY, o.DZ}
	tx.exec("DELETE FROM inventions"+ofMotion, motion...)
	for _, i := range kept {
		args := slices.Concat(motion, values{i.Fingerprint, i.Code, i.Kind, i.Population,
			i.MinRule, i.MaxRule, i.Rule, i.RuleGrowth, i.Seed, orNull(i.Class), orNull(i.Protocol), i.Due})
		tx.exec(`INSERT INTO inventions (name, definition, period, dx, dy, dz, fingerprint, code, kind, population,
			min_rule, max_rule, rule, rule_growth, seed, class, protocol, due) VALUES (`+placeholders(18)+")", args...)
	}
	return tx.err
}

// RuleClass returns the class that a version of the protocol has given a rule in any survey or invent, or "".
func (v *view) RuleClass(law life.Law, protocol int64) (class string, err error) {
	_, err = v.one(`SELECT class FROM surveyed_rules WHERE rule = ?1 AND protocol = ?2
		UNION ALL SELECT class FROM inventions WHERE rule = ?1 AND protocol = ?2 AND class IS NOT NULL LIMIT 1`,
		values{law.String(), protocol}, values{&class})
	return class, err
}

// DeleteInvent deletes all that is kept under a name, and returns how many seeds it had tried.
func (tx *Tx) DeleteInvent(name string) (seeds int64, err error) {
	const tried = "SELECT coalesce(sum(last_seed - first_seed + 1), 0) FROM invented_seeds WHERE name = ?"
	tx.scan(tried, values{name}, &seeds)
	tx.exec("DELETE FROM invented_seeds WHERE name = ?", name)
	tx.exec("DELETE FROM inventions WHERE name = ?", name)
	return seeds, tx.err
}
