package sweep

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/config/start"
	"lifelab/internal/engine"
	"lifelab/internal/experiment"
	"lifelab/internal/experiment/grid"
	"lifelab/internal/run"
	"lifelab/internal/testkit"
	"lifelab/life"
)

type Tally = experiment.Tally

func newLab(t testing.TB) *run.Lab {
	path := filepath.Join(t.TempDir(), "lab.db")
	lab := &run.Lab{DB: testkit.Must(db.Open(t.Context(), path, db.Options{Mode: db.Create}))}
	t.Cleanup(func() { testkit.Must(0, lab.DB.Close()) })
	return lab
}

// planned reads flags of the form name=value.
func planned(t testing.TB, lab *run.Lab, flags string) *Sweep {
	settings := config.Settings{}
	for flag := range strings.FieldsSeq(flags) {
		name, text, _ := strings.Cut(flag, "=")
		settings[name] = config.Value{Texts: append(settings[name].Texts, text), Layer: config.Flag, Place: "--" + name}
	}
	runs := func(reference string, generation int64) (db.Run, life.Setup, error) {
		return lab.Generation(t.Context(), reference, generation)
	}
	return testkit.Must(New(settings, settings["name"].Text(), &start.Resolver{Runs: runs})).(*Sweep)
}

func recordShard(t testing.TB, lab *run.Lab, flags string, shard experiment.Shard, jobs int) Tally {
	return testkit.Must(planned(t, lab, flags).Do(t.Context(), experiment.Driver{Lab: lab, Jobs: jobs}, shard))
}

type lines []string

func (*lines) Columns([]string) error { return nil }

func (l *lines) Row(row []db.Value) error {
	*l = append(*l, fmt.Sprint(row))
	return nil
}

func query(t *testing.T, lab *run.Lab, sql string) (result lines) {
	testkit.Must(0, lab.DB.Query(t.Context(), sql, nil, &result))
	return result
}

func TestNeitherJobsNorShardsChangeTheResults(t *testing.T) {
	const flags = "pattern=glider add=glider offset=5..6,-1..0 turn=0..3 " +
		"until=settled generations=300 max-population=30"
	const results = `SELECT offset_x, offset_y, turn, status, last_generation, final_population, outcome
		FROM sweep_results ORDER BY 1, 2, 3`
	whole, shared := newLab(t), newLab(t)
	tally := recordShard(t, whole, flags, experiment.Whole, 1)
	for i := range int64(3) {
		recordShard(t, shared, flags, experiment.Shard{Index: 3 - i, Count: 3}, 4)
	}
	want, got := query(t, whole, results), query(t, shared, results)
	if tally.Recorded != 16 || len(want) != 16 || !slices.Equal(got, want) {
		t.Errorf("after %+v:\n%q\n%q", tally, want, got)
	}
	again := recordShard(t, shared, flags, experiment.Whole, 2)
	if again != (Tally{Found: 16, Outgrown: tally.Outgrown}) {
		t.Errorf("a second pass gave %+v", again)
	}
}

func TestEachSweepEndsARunByItsOwnLimit(t *testing.T) {
	const flags = "pattern=r-pentomino pattern=block generations=200 "
	lab := newLab(t)
	tally := recordShard(t, lab, flags+"name=a max-population=11", experiment.Whole, 1)
	recordShard(t, lab, flags+"name=b", experiment.Whole, 1)
	recordShard(t, lab, flags+"name=c max-population=6", experiment.Whole, 1)
	// The R-pentomino's populations begin 5, 6, 7, 9, 8, 9, 12.
	got := query(t, lab, "SELECT sweep, status, last_generation FROM sweep_results WHERE run_id = "+
		"(SELECT id FROM runs WHERE pattern = 'r-pentomino') ORDER BY 1")
	if !slices.Equal(got, lines{"[a outgrown 6]", "[b done 200]", "[c outgrown 2]"}) || tally.Outgrown != 1 {
		t.Errorf("got %q, after %+v", got, tally)
	}
	other := planned(t, lab, flags+"name=a max-population=8")
	missing := testkit.Must(other.Missing(t.Context(), experiment.Driver{Lab: lab}, experiment.Whole))
	got = query(t, lab, "SELECT last_generation FROM sweep_results WHERE sweep = 'a' AND status = 'outgrown'")
	if missing != nil || !slices.Equal(got, lines{"[3]"}) {
		t.Errorf("with another limit, work is missing or the run ends at %q", got)
	}
}

func TestPerturbationsDoNotEachStoreTheState(t *testing.T) {
	lab := newLab(t)
	recordShard(t, lab, "size=512x512 generations=10", experiment.Whole, 1)
	tally := recordShard(t, lab, "pattern=1@last flip=random seed=1..40 generations=3", experiment.Whole, 2)
	const copies = `SELECT round(((SELECT sum(length(data)) FROM checkpoint_chunks)
		+ (SELECT sum(length(data)) FROM start_chunks)) / (SELECT 1.0 * max(bytes) FROM checkpoints)),
		(SELECT count(DISTINCT flip_x || ',' || flip_y) FROM runs)`
	if got := query(t, lab, copies); tally.Recorded != 40 || got[0] != "[2 40]" {
		t.Errorf("after %+v, the copies of the state and the cells flipped are %s", tally, got)
	}
}

func TestOneRunThatCannotStartStopsNoOther(t *testing.T) {
	tally := recordShard(t, newLab(t), "pattern=glider size=8x8 shift=0..4,0 generations=1", experiment.Whole, 2)
	if tally != (Tally{Recorded: 3, Failed: 2}) {
		t.Errorf("got %+v", tally)
	}
}

func TestTheListIsOfTheRunsThatAreRecorded(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Must(0, os.WriteFile("cases.csv", []byte("rule,density\nB3/S23,0.3\n\"3D4,5/5\",0.1\n"), 0o600))
	const flags = "cases=cases.csv size=4..6:2 generations=2"
	lab := newLab(t)
	recordShard(t, lab, flags, experiment.Whole, 1)
	var got []string
	for entry := range planned(t, lab, flags).Entries(experiment.Whole) {
		if _, found, _ := lab.DB.RunWithKey(entry.Key); found {
			got = append(got, grid.Spell(entry.Settings, Keys...))
		}
	}
	if !slices.Equal(got, []string{
		"--rule B3/S23 --size 4x4 --density 0.3 --seed 1", "--rule B3/S23 --size 6x6 --density 0.3 --seed 1",
		"--rule 3D4,5/5 --size 4x4x4 --density 0.1 --seed 1", "--rule 3D4,5/5 --size 6x6x6 --density 0.1 --seed 1",
	}) {
		t.Errorf("got %q", got)
	}
}

func TestRemovingASweepSparesRunsThatAreWantedElsewhere(t *testing.T) {
	lab := newLab(t)
	recordShard(t, lab, "name=doomed size=4x4 seed=1..5 generations=1", experiment.Whole, 1)
	recordShard(t, lab, "name=other size=4x4 seed=2 generations=1", experiment.Whole, 1)
	named := testkit.Must(planned(t, lab, "size=4x4 seed=4 generations=1").request(0))
	named.Name, named.Sweep = "mine", db.Sweep{}
	testkit.Must(lab.Record(t.Context(), named))
	var removed int64
	testkit.Must(0, lab.DB.Write(t.Context(), func(tx *db.Tx) (err error) {
		_, removed, err = tx.RemoveSweep("doomed", true)
		return err
	}))
	got := query(t, lab, "SELECT seed FROM runs UNION ALL SELECT name FROM sweeps ORDER BY 1")
	if removed != 3 || !slices.Equal(got, lines{"[2]", "[4]", "[other]"}) {
		t.Errorf("it removed %d, and left %q", removed, got)
	}
}

func TestChangingOnlyTheSeedGivesWhatTheSettingsSay(t *testing.T) {
	t.Parallel()
	for _, flags := range []string{
		"size=8x8,9x9 density=0.2,0.4 seed=5..7,1e3,9223372036854775807",
		"pattern=glider size=8x8 synchrony=0.5,1,0.7 seed=1..3",
		"pattern=glider size=8x8 flip=random flip=1,1 seed=1..3",
		"size=8x8 seed=4 every=1,2",
	} {
		s := planned(t, newLab(t), flags+" generations=3")
		for n := range 2 * s.Len() {
			i := min(n, 2*s.Len()-1-n) // there and back
			got, errGot := s.ownRequest(i)
			want, errWant := s.readRequest(i)
			if got.Key(got.Cells) != want.Key(want.Cells) || (errGot == nil) != (errWant == nil) {
				t.Errorf("%s: %s gave %+v and %v", flags, s.spell(i), got.Plan, errGot)
			}
		}
	}
}

func TestATrialForetellsTheRowsOfAChainOfAvalanches(t *testing.T) {
	t.Parallel()
	const flags = "size=12x12 seed=1..4 avalanches=5"
	lab := newLab(t)
	s := planned(t, lab, flags)
	estimate := testkit.Must(experiment.Time(t.Context(), s, experiment.Whole, engine.Choice{Threads: 1}, 1))
	recordShard(t, lab, flags, experiment.Whole, 1)
	if rows := float64(testkit.Must(lab.DB.CountRows())); estimate.Rows < rows/4 || estimate.Rows > 4*rows {
		t.Errorf("%g rows were foretold, and %g stored", estimate.Rows, rows)
	}
}
