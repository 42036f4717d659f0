package lab_test

import (
	"cmp"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lifelab/db"
	"lifelab/internal/testkit"
	"lifelab/lab"
	"lifelab/life"
)

var editRow = flag.Int("edit-row", 0, "edit this row of each table, counting round")

// noResults are the tables, columns and edits that change no result, by the reason why not.
// Any other edit to any table must be caught.
var noResults = map[string]string{
	"who wrote it, and when": `invocations stretches experiment_workers runs.owner runs.asked_at
		seed_ranges.invocation_id experiment_plans.started_at experiment_plans.updated_at experiment_commands.given_at
		find_questions.solver find_questions.seconds`,
	"the user's own words": `notes run_names runs.name runs.pattern runs.added searches.name search_names/add
		sweeps.definition survey_definitions catalogue_entries find_questions.parent_of`,
	"what is left to do": `pending_seeds runs.failure runs.target_generation runs.until_settled runs.max_population
		runs.kept_generation runs.looked_generation sweep_runs.awaited run_measures.every run_measures/add
		experiment_plans.shard experiment_plans.cut_off experiment_commands.finished experiment_commands.failure`,
	"how the file is kept": `retired_ids runs.standalone searches.standalone checkpoints.bytes
		start_chunks.part input_chunks.part`,
	"where to look, or which version looked, while the result is the same": `runs.proved_generation runs.prover
		run_measures.version seed_ranges.method surveyed_rules.protocol inventions.protocol/change
		invented_seeds.version invented_seeds.prover find_questions.version find_questions.prover`,
	"a name that an earlier lab did not know": "objects.name/null survey_finds.name/null",
	"a copy of what can be made again": `rule_masks.rule rule_masks/delete checkpoint_chunks.run_id
		checkpoint_chunks.generation checkpoint_chunks.part checkpoint_chunks/delete checkpoint_chunks/add`,
	"a row that may be true of a seed beyond the search, as its check says": "notable_soups/add",
	"a row that nothing refers to": `objects/add sweeps/add rule_files/add rule_masks/add start_chunks/add
		input_chunks/add command_inputs/add asked_seeds/add surveyed_rules/add find_questions/add`,
	"an experiment that has lost its commands, as its check then says": `experiment_plans.kind experiment_plans.name
		experiment_plans/delete experiment_plans/add experiment_commands.kind experiment_commands.name
		experiment_commands/delete`,
}

// everything fills every table that holds results, with as little work as will do that.
func everything(t *testing.T) (path string) {
	folder := t.TempDir()
	const drift = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,2\n2,0,0,1\n"
	for name, text := range map[string]string{"Drift.rule": drift, "pair.cells": "OOO\n\n\n\n\nOO\nOO\n"} {
		testkit.Must(0, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	l, ctx := open(t, folder), t.Context()
	for _, settings := range []lab.Settings{
		{
			"pattern": filepath.Join(folder, "pair.cells"), "size": "20x20", "add": "glider", "offset": "-7,-7",
			"flip": "6,6", "until": "settled", "generations": "200", "max-population": "99",
		},
		{"size": "6x6", "density": "0.3", "seed": "1", "noise": "0.1", "generations": "4", "measure": "live"},
		{"size": "7x7", "chances": "B3=0.9", "seed": "1", "generations": "4", "measure": "activity"},
		{"size": "7x7", "seed": "1", "avalanches": "6", "avalanche-cap": "5"},
		{"size": "6x6", "rule": "R2,C0,S5-9,B7-8\n" + filepath.Join(folder, "Drift.rule"), "generations": "2"},
	} {
		settings["name"] = "it"
		testkit.Must(l.Sweep(ctx, settings, lab.Watcher{}))
	}
	pair := lab.Settings{"name": "met", "pattern": "glider", "add": "block", "generations": "30"}
	testkit.Must(l.Collide(ctx, pair, lab.Watcher{}))
	soups := lab.Settings{"name": "it", "soup": "5x5", "soups": "6", "generations": "60"}
	testkit.Must(l.Search(ctx, soups, lab.Watcher{}))
	testkit.Must(l.Survey(ctx, lab.Settings{"name": "it", "rule": "B2/S"}, lab.Watcher{}))
	ships := lab.Settings{"name": "it", "period": "4", "move": "1,1", "box": "3x3\n3x4", "all": "true"}
	testkit.Must(l.Find(ctx, ships, lab.Watcher{}))
	rules := lab.Settings{"min-rule": "3D/", "max-rule": "3D0..26/7..26", "seeds": "8", "generations": "3"}
	testkit.Must(l.Invent(ctx, rules, lab.Watcher{}))
	testkit.Must(0, l.Close())
	return filepath.Join(folder, "lab.db")
}

// reproduceAll returns the first fault.
func reproduceAll(t *testing.T, path string) error {
	l := testkit.Must(lab.Open(path, db.ReadOnly, lab.Options{Threads: 1}))
	defer l.Close()
	sample := lab.Sample{Known: map[string]error{}}
	for stored, err := range l.DB().Runs() {
		if err == nil {
			_, err = l.Reproduce(t.Context(), stored, 0, life.Limit, nil)
		}
		if sample.Known[stored.Key] = err; err != nil {
			return err
		}
	}
	for _, e := range testkit.Must(l.Reproducible()) {
		if _, err := l.ReproduceExperiment(t.Context(), e.Kind, e.Name, sample, lab.Watcher{}); err != nil {
			return err
		}
	}
	return nil
}

func column(database *sql.DB, query string, args ...any) (all []string) {
	rows := testkit.Must(database.Query(query, args...))
	defer rows.Close()
	for rows.Next() {
		all = append(all, "")
		testkit.Must(0, rows.Scan(&all[len(all)-1]))
	}
	return testkit.Must(all, rows.Err())
}

// edits has, for each table, a statement that deletes a row and one that adds a row. For each column it has those
// that change a value, clear one and fill one in, where the table has a row for that.
func edits(database *sql.DB) map[string]string {
	all := map[string]string{}
	const tables = "SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
	for _, table := range column(database, tables) {
		info := func(what, rest string) []string {
			return column(database, "SELECT "+what+" FROM pragma_table_info(?) "+rest, table)
		}
		const quoted = `'"' || name || '"'`
		names, types, keys := info(quoted, ""), info("type", ""), info(quoted, "WHERE pk ORDER BY pk")
		nullable, key := info(quoted, `WHERE NOT pk AND NOT "notnull"`), cmp.Or(strings.Join(keys, ", "), "rowid")
		one := func(label, statement, where string) {
			rows := fmt.Sprintf("FROM %s WHERE %s", table, where)
			if column(database, "SELECT count(*) "+rows)[0] != "0" {
				const form = `%s WHERE (%s) = (SELECT %[2]s %s
					ORDER BY %[2]s LIMIT 1 OFFSET %[4]d %% (SELECT count(*) %[3]s))`
				all[label] = fmt.Sprintf(form, statement, key, rows, *editRow)
			}
		}
		all[table+"/delete"] = "" // until it is seen to have a row
		one(table+"/delete", "DELETE FROM "+table, "TRUE")
		copied := slices.Clone(names)
		for i, name := range names {
			other := map[string]string{
				"INTEGER": "coalesce(%s, 0) + 101", "REAL": "coalesce(%s / 2, 0) + 0.125",
				"TEXT": "coalesce(%s, '') || '1'", "BLOB": "substr(%s, 2)",
			}[types[i]]
			other = fmt.Sprintf(other, name)
			label, set := table+"."+strings.Trim(name, `"`), "UPDATE "+table+" SET "+name+" = "
			if types[i] == "INTEGER" && !slices.Contains(keys, name) {
				one(label+"/change", set+fmt.Sprintf("iif(%s > 0, %[1]s - 1, 1)", name), name+" IS NOT NULL")
			} else {
				one(label+"/change", set+other, name+" IS NOT NULL")
			}
			if slices.Contains(nullable, name) {
				one(label+"/null", set+"NULL", name+" IS NOT NULL")
				one(label+"/fill", set+other, name+" IS NULL")
			}
			if len(keys) > 0 && name == keys[len(keys)-1] || slices.Contains([]string{`"key"`, `"code"`}, name) ||
				table == "sweeps" {
				copied[i] = other
			}
		}
		one(table+"/add", fmt.Sprintf("INSERT INTO %s SELECT %s FROM %[1]s", table, strings.Join(copied, ", ")), "TRUE")
	}
	return all
}

func TestAnEditToAnyResultIsCaught(t *testing.T) {
	t.Parallel()
	sound := everything(t)
	testkit.Must(0, reproduceAll(t, sound))
	database := testkit.Must(sql.Open("sqlite", sound))
	all := edits(database)
	testkit.Must(0, database.Close())
	var exempt []string
	for _, list := range noResults {
		exempt = append(exempt, strings.Fields(list)...)
	}
	for label, edit := range all {
		column, how, _ := strings.Cut(label, "/")
		table, _, _ := strings.Cut(column, ".")
		covers := func(entry string) bool { return entry == table || entry == column || entry == label }
		if slices.ContainsFunc(exempt, covers) || testing.Short() && how != "delete" {
			continue
		}
		t.Run(label, func(t *testing.T) {
			t.Parallel()
			if edit == "" {
				t.Fatal("nothing fills this table; have everything do that, or say in noResults why it has no results")
			}
			path := filepath.Join(t.TempDir(), "lab.db")
			testkit.Must(0, os.WriteFile(path, testkit.Must(os.ReadFile(sound)), 0o600))
			user := testkit.Must(sql.Open("sqlite", path+"?_pragma=synchronous(0)"))
			testkit.Must(user.Exec(edit))
			testkit.Must(0, user.Close())
			// A row that makes no sense any more is reported as that.
			if err := reproduceAll(t, path); !errors.As(err, new(*lab.Mismatch)) && !db.IsUnreadable(err) {
				t.Errorf("%s\ngives %v", edit, err)
			}
		})
	}
}
