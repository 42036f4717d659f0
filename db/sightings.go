package db

// A Sighting says where in the database an object with some code has turned up, in one rule.
type Sighting struct {
	// Rule is as the database spells it.
	Rule string
	// Where is "run" or "search", Places is the number of those that have it, and First the id of the first.
	Where         string
	Places, First int64
	// Count is the number of the objects in them all.
	Count int64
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
