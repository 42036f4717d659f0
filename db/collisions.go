package db

import "cmp"

// SetEffect stores what a collide makes of a run's verdict, unless that verdict is not its own.
func (tx *Tx) SetEffect(collide string, runID int64, effect string) error {
	tx.exec(`UPDATE sweep_runs SET effect = ? WHERE sweep_id = (SELECT id FROM sweeps WHERE name = ?)
		AND run_id = ? AND with_verdict`, effect, collide, runID)
	return tx.err
}

// A Yield is the collisions that had the same products and effect. Those two are empty if they have no verdict.
type Yield struct {
	Rule, Products, Effect string
	// Census has the products, and Uncounted the cells that are in none of them.
	Census    []Count
	Uncounted int64
	// Runs begin with the quickest to settle.
	Runs []int64
}

// Yields groups those of a collide's collisions that are done. The effects that leave most as it was come first,
// and for each effect the commonest products.
func (v *view) Yields(collide string) (all []Yield, _ error) {
	var row struct {
		Yield
		runID int64
	}
	rows, err := list(v, `SELECT rule, coalesce(products, ''), coalesce(effect, ''), coalesce(uncounted_cells, 0),
			run_id
		FROM collisions c WHERE name = ?
		ORDER BY effect IS NULL, instr('eats reflects moves makes vanishes', effect), rule,
			count(*) OVER (PARTITION BY rule, products, effect, uncounted_cells) DESC, products, uncounted_cells,
			settled_at, (SELECT key FROM runs WHERE id = c.run_id)`, values{collide},
		&row, values{(*respelt)(&row.Rule), &row.Products, &row.Effect, &row.Uncounted, &row.runID})
	var last Yield
	for _, row := range rows {
		if all == nil || Compare(row.Yield, last).What != "" {
			if last = row.Yield; last.Effect != "" {
				var unread error
				last.Census, unread = v.Census(row.runID)
				err = cmp.Or(err, unread)
			}
			all = append(all, last)
		}
		all[len(all)-1].Runs = append(all[len(all)-1].Runs, row.runID)
	}
	return all, err
}

// A Maker is the best of a collide's collisions that make an object: it leaves the fewest others, and the soonest.
type Maker struct {
	// Name is the collide's, Rule as the database spells it, and Pattern what the run calls its start.
	Name      string `json:"name"`
	Rule      string `json:"rule"`
	Pattern   string `json:"pattern"`
	RunID     int64  `json:"run_id"`
	SettledAt int64  `json:"settled_at"`
	// Besides counts the other objects that it leaves, and Collisions all those of the collide that make the object.
	Besides    int64 `json:"besides"`
	Collisions int64 `json:"collisions"`
}

// Makers lists those of a code, the best first. In another rule it may stand for an object that evolves otherwise.
func (v *view) Makers(code string) ([]Maker, error) {
	var m Maker
	return list(v, `SELECT name, rule, pattern, run_id, settled_at, besides, collisions FROM (
			SELECT *, count(*) OVER (PARTITION BY name, rule) AS collisions,
				row_number() OVER (PARTITION BY name, rule ORDER BY besides, settled_at, key) AS place
			FROM (SELECT s.name, r.rule, coalesce(r.pattern, '') AS pattern, r.id AS run_id, r.settled_at, r.key,
					(SELECT sum(count) - 1 FROM census WHERE run_id = r.id) AS besides
				FROM sweeps s CROSS JOIN objects o CROSS JOIN sweep_runs m ON m.sweep_id = s.id
					CROSS JOIN census c ON c.run_id = m.run_id AND c.object_id = o.id JOIN runs r ON r.id = m.run_id
				WHERE s.kind = 'collide' AND m.effect = 'makes' AND o.code = ?))
		WHERE place = 1 ORDER BY besides, settled_at, name, rule`, values{code},
		&m, values{&m.Name, &m.Rule, &m.Pattern, &m.RunID, &m.SettledAt, &m.Besides, &m.Collisions})
}
