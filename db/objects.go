package db

import (
	"fmt"
	"hash/crc32"

	"lifelab/life"
)

// An Object is a still life, oscillator or spaceship of some rule.
type Object struct {
	Code, Name, Kind               string
	Population, Period, DX, DY, DZ int64
}

// Label is its code, cut short enough for a message yet still its own.
func (o Object) Label() string {
	const longest = 60
	if len(o.Code) <= longest {
		return o.Code
	}
	return fmt.Sprintf("%.*s… (%08x)", longest, o.Code, crc32.ChecksumIEEE([]byte(o.Code)))
}

// A Count is how many of an object a settled run has.
type Count struct {
	Object
	Count int64
}

// agrees leaves names out, since a later lab may know more of them.
func (c Count) agrees(other Count) bool {
	c.Name = other.Name
	return c == other
}

const objectColumns = "o.code, coalesce(o.name, ''), o.kind, o.population, o.period, o.dx, o.dy, o.dz"

func (o *Object) fields() values {
	return values{&o.Code, &o.Name, &o.Kind, &o.Population, &o.Period, &o.DX, &o.DY, &o.DZ}
}

type objectKey struct{ rule, code string }

func (tx *Tx) objectID(rule life.Law, o Object) int64 {
	key := objectKey{rule.String(), o.Code}
	id, known := tx.objectIDs[key]
	if known {
		return id
	}
	if !tx.scan("SELECT id FROM objects WHERE rule IN (?, ?) AND code = ?", append(spellings(rule), o.Code), &id) {
		id = tx.insertWithID(withNextID("objects", "rule, code, name, kind, population, period, dx, dy, dz"),
			rule.String(), o.Code, orNull(o.Name), o.Kind, o.Population, o.Period, o.DX, o.DY, o.DZ)
	}
	tx.objectIDs[key] = id
	return id
}

// Census lists what a settled run left, the commonest first.
func (v *view) Census(runID int64) ([]Count, error) {
	var c Count
	return list(v, "SELECT "+objectColumns+`, c.count FROM census c JOIN objects o ON o.id = c.object_id
		WHERE c.run_id = ? ORDER BY c.count DESC, o.population, o.code`, values{runID},
		&c, append(c.fields(), &c.Count))
}

func (tx *Tx) insertCensus(run *Run, census []Count) {
	for _, c := range census {
		tx.exec(`INSERT INTO census (run_id, object_id, count) VALUES (?, ?, ?)
			ON CONFLICT DO UPDATE SET count = excluded.count`, run.ID, tx.objectID(run.Law, c.Object), c.Count)
	}
}

func (tx *Tx) replaceCensus(run *Run, census []Count) {
	tx.exec("DELETE FROM census WHERE run_id = ?", run.ID)
	tx.insertCensus(run, census)
}

// DropUnusedObjects deletes those that corrections have left in no census and no search.
func (tx *Tx) DropUnusedObjects() error {
	clear(tx.objectIDs)
	tx.exec("DELETE FROM objects WHERE id NOT IN (SELECT object_id FROM census UNION SELECT object_id FROM findings)")
	return tx.err
}

// ObjectsOf lists at most so many of the objects that runs and searches have met in a rule:
// spaceships, then oscillators, then still lifes, and the smallest of each first.
func (v *view) ObjectsOf(rule life.Law, most int) ([]Object, error) {
	var o Object
	return list(v, "SELECT "+objectColumns+` FROM objects o WHERE o.rule IN (?, ?)
		ORDER BY o.kind != 'spaceship', o.period = 1, o.population, o.code LIMIT ?`,
		append(spellings(rule), most), &o, o.fields())
}

// A Sighting says where in the database an object with some code has turned up, in one rule.
type Sighting struct {
	// Rule is as the database spells it.
	Rule string `json:"rule"`
	// Where is "run" or "search", Places is the number of those that have it, and First the id of the first.
	Where  string `json:"where"`
	Places int64  `json:"places"`
	First  int64  `json:"first_id"`
	// Count is the number of the objects in them all.
	Count int64 `json:"count"`
}

// Sightings lists where a code has turned up. In another rule it may stand for an object that evolves otherwise.
func (v *view) Sightings(code string) ([]Sighting, error) {
	var s Sighting
	return list(v, `
		SELECT o.rule, 'run', count(*), min(c.run_id), sum(c.count)
		FROM objects o JOIN census c ON c.object_id = o.id WHERE o.code = ?1 GROUP BY o.rule
		UNION ALL
		SELECT o.rule, 'search', count(*), min(f.search_id), sum(f.count + f.escaped)
		FROM objects o JOIN findings f ON f.object_id = o.id WHERE o.code = ?1 GROUP BY o.rule
		ORDER BY 5 DESC, 1, 2`, values{code}, &s, values{&s.Rule, &s.Where, &s.Places, &s.First, &s.Count})
}
