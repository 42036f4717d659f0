package db

import (
	"database/sql"
	"slices"
	"strings"
	"testing"

	"lifelab/internal/testkit"
)

// releasedCopy returns a copy of the format 1 database, and a connection to it such as a user has.
func releasedCopy(t *testing.T) (string, *sql.DB) {
	path := testkit.Released(t, "1.db")
	user := testkit.Must(sql.Open("sqlite", path))
	user.SetMaxIdleConns(0)
	t.Cleanup(func() { user.Close() })
	return path, user
}

func answer(t *testing.T, user *sql.DB, query string) (text string) {
	t.Helper()
	if err := user.QueryRow(query).Scan(&text); err != nil {
		t.Errorf("%s: %v", query, err)
	}
	return text
}

func TestMigratingKeepsWhatUsersHaveAdded(t *testing.T) {
	path, user := releasedCopy(t)
	testkit.Must(user.Exec(`
		ALTER TABLE runs ADD COLUMN note TEXT DEFAULT 'seen';
		ALTER TABLE runs ADD COLUMN Family TEXT;
		UPDATE runs SET Family = 'mine ' || id;
		CREATE INDEX by_birth ON runs (birth, note);
		CREATE VIEW families AS SELECT id, Family AS f FROM runs;
		CREATE VIEW best AS SELECT max(final_population) AS most FROM sweep_results;
		CREATE VIEW spread AS SELECT median(seed) FROM runs;
		CREATE TABLE gone (x); CREATE VIEW broken AS SELECT x FROM gone; DROP TABLE gone;
		CREATE TABLE rule_files (mine); INSERT INTO rule_files VALUES ('a table');
		CREATE VIEW "Start_Chunks" AS SELECT 'a view' AS mine -- of one row
		;
		CREATE VIEW upon AS SELECT mine FROM start_chunks;
		CREATE UNIQUE INDEX rule_counts ON rule_files (mine);
		CREATE TRIGGER kept INSTEAD OF DELETE ON sweep_results BEGIN SELECT 1; END;`))
	questions := []string{
		"SELECT group_concat(note) FROM runs INDEXED BY by_birth WHERE birth > 0",
		"SELECT group_concat(f) FROM families",
		"SELECT most FROM best",
		"SELECT mine FROM upon",
		"SELECT group_concat(key || birth || survival || last_generation) FROM runs",
		"SELECT count(*) FROM sqlite_schema WHERE name IN ('spread', 'broken', 'kept')",
	}
	ask := func() (answers []string) {
		for _, question := range questions {
			answers = append(answers, answer(t, user, question))
		}
		return answers
	}
	before := ask()
	var notes []string
	options := Options{Notify: func(note string) { notes = append(notes, note) }}
	testkit.Must(0, testkit.Must(Open(t.Context(), path, options)).Close())

	if after := ask(); !slices.Equal(before, after) {
		t.Errorf("before: %q\nafter: %q", before, after)
	}
	for query, want := range map[string]string{
		"SELECT user_family || ', ' || family FROM runs WHERE id = 1":  "mine 1, totalistic",
		"SELECT mine FROM user_rule_files INDEXED BY user_rule_counts": "a table",
		"SELECT mine FROM user_start_chunks":                           "a view",
		"SELECT min(min_count) FROM rule_counts WHERE rule = 'B3/S23'": "2",
		"PRAGMA integrity_check":                                       "ok",
	} {
		if got := answer(t, user, query); got != want {
			t.Errorf("%s gave %q, want %q", query, got, want)
		}
	}
	if len(notes) != 4 || !strings.Contains(notes[3], "your column runs.family is now user_family") {
		t.Errorf("the notes were %q", notes)
	}
}

func TestAViewThatAUserHasRedefinedIsKept(t *testing.T) {
	path, user := releasedCopy(t)
	testkit.Must(user.Exec("DROP VIEW sweep_results; CREATE VIEW sweep_results AS SELECT 'mine'"))
	open(t, path)
	own, labs := answer(t, user, "SELECT * FROM user_sweep_results"), answer(t, user, "SELECT sweep FROM sweep_results")
	if own != "mine" || labs != "pair" {
		t.Errorf("the user's view gives %q, and the lab's %q", own, labs)
	}
}

func TestNothingInheritsFromRowsDeletedInFormat1(t *testing.T) {
	path, user := releasedCopy(t)
	testkit.Must(user.Exec("DELETE FROM sweeps; DELETE FROM runs; DELETE FROM sqlite_sequence"))
	d, r := open(t, path), newRecording(1, Goal{Generations: 3})
	r.Name = "flat"
	testkit.Must(0, d.Write(t.Context(), func(tx *Tx) error {
		testkit.Must(0, tx.Record(r, Update{Status: Done, Rows: rows(0, 3)}))
		return tx.Join(r.Run.ID, Membership{Sweep: Sweep{Name: "new"}})
	}))
	const counts = `SELECT (SELECT count(*) FROM sweep_runs JOIN sweeps ON id = sweep_id) || ' '
		|| (SELECT count(*) FROM generations JOIN runs ON id = run_id)`
	if got := answer(t, user, counts); got != "1 4" || testkit.Must(d.Run("flat")).ID != r.Run.ID {
		t.Errorf("the new sweep has runs, and the new run rows: %s", got)
	}
}
