package db

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lifelab/internal/input/refusal"
	"lifelab/internal/plan"
	"lifelab/life"
	"lifelab/rulebook"
)

// A Status says whether a run has reached its goal.
type Status string

// A run whose process has died is Interrupted, whatever the file says.
const (
	Running     Status = "running"
	Interrupted Status = "interrupted"
	Done        Status = "done"
	Failed      Status = "failed"
)

// A Verdict is what was proved of a run. The zero Verdict claims nothing.
type Verdict struct {
	Outcome   string
	SettledAt int64
	// Period is 0 if it is beyond 2⁶².
	Period int64
	// ProvedAt is the generation at which the proof was found, which a cap can bring forward.
	ProvedAt int64
	// Uncounted is the number of cells at SettledAt that are in no object of the census.
	// It is [NotCounted] where an earlier prover left that unknown.
	Uncounted int64
}

// Proved reports whether there is a verdict.
func (v Verdict) Proved() bool { return v.Outcome != "" }

func (v Verdict) contradicts(o Verdict) bool {
	o.ProvedAt, o.Uncounted = v.ProvedAt, v.Uncounted
	return v.Proved() && o.Proved() && v != o
}

// A Run is a row of runs.
type Run struct {
	ID        int64
	Key, Name string
	Plan
	Verdict
	Goal    Goal
	Status  Status
	Failure string

	InitialPopulation, FinalPopulation, PeakPopulation int64
	LastGeneration                                     int64
	// Kept is the generation up to which rows stay, whatever a verdict says.
	Kept int64
	// Looked is the generation up to which a verdict has been sought, or -1.
	Looked int64
	// Prover is the version of the prover that the verdict and Looked are due to.
	Prover int64
	// MaxPopulation, unless 0, goes with the Goal: the run ends at its first row with more cells.
	MaxPopulation int64
	// BaseCells is the [CellsKey] of an edited run's pattern, which is among the [SharedCells].
	BaseCells string
	// Standalone is true of a run that was asked for by itself, and so outlives its sweeps.
	Standalone bool

	owner string
}

// progressColumns are those that change as a run is recorded.
const progressColumns = `status, last_generation, initial_population, final_population, peak_population,
	outcome, settled_at, period, proved_generation, uncounted_cells, target_generation, until_settled,
	max_population, kept_generation, looked_generation, prover, failure, owner, standalone`

func (r *Run) progress() values {
	return values{
		string(r.Status), r.LastGeneration, r.InitialPopulation, r.FinalPopulation, r.PeakPopulation,
		orNull(r.Outcome), nullUnless(r.Proved(), r.SettledAt), orNull(r.Period), nullUnless(r.Proved(), r.ProvedAt),
		nullUnless(r.Proved() && r.Uncounted != NotCounted, r.Uncounted),
		r.Goal.Generations, r.Goal.UntilSettled, orNull(r.MaxPopulation),
		r.Kept, nullUnless(r.Looked >= 0, r.Looked), r.Prover, orNull(asText(r.Failure)), orNull(r.owner),
		r.Standalone,
	}
}

func placeholders(n int) string { return strings.Repeat("?, ", n-1) + "?" }

const lawColumns = `dimensions, family, "range", neighbourhood, states, birth, survival`

func lawValues(law life.Law) values {
	masks, hasMasks := rulebook.AsCounting(law)
	return values{
		law.Dimensions(), law.Family(), law.Range(), law.Neighbourhood(), law.States(),
		nullUnless(hasMasks, int64(masks.Birth)), nullUnless(hasMasks, int64(masks.Survival)),
	}
}

var runInsertion = withNextID("runs",
	"key, base_cells, asked_at, "+lawColumns+", "+runSettings.names()+", "+progressColumns)

func (tx *Tx) insertRun(r *Run, askedAt string) {
	args := slices.Concat(values{r.Key, orNull(r.BaseCells), orNull(askedAt)},
		lawValues(r.Law), runSettings.values(r.Plan), r.progress())
	tx.storeLaw(r.Law)
	r.ID = tx.insertWithID(runInsertion, args...)
}

func (tx *Tx) updateRun(r *Run) {
	args := r.progress()
	update := "UPDATE runs SET (" + progressColumns + ") = (" + placeholders(len(args)) + ") WHERE id = ?"
	tx.exec(update, append(args, r.ID)...)
}

// A runRow is a run as it is scanned, before its values have been checked.
type runRow struct {
	Run
	draft plan.Draft
}

var selectRunRows = `SELECT id, key, coalesce(name, ''),
	status, last_generation, initial_population, final_population, peak_population,
	coalesce(outcome, ''), coalesce(settled_at, 0), coalesce(period, 0), coalesce(proved_generation, 0),
	iif(outcome IS NULL, 0, coalesce(uncounted_cells, -1)), standalone != 0,
	target_generation, until_settled != 0, kept_generation, coalesce(looked_generation, -1), prover,
	coalesce(failure, ''), coalesce(owner, ''), coalesce(max_population, 0), coalesce(base_cells, ''),
	` + runSettings.selected() + " FROM runs "

func (v *view) runRows(where string, args ...any) ([]runRow, error) {
	var r runRow
	return list(v, selectRunRows+where, args, &r, slices.Concat(values{
		&r.ID, &r.Key, &r.Name,
		&r.Status, &r.LastGeneration, &r.InitialPopulation, &r.FinalPopulation, &r.PeakPopulation,
		&r.Outcome, &r.SettledAt, &r.Period, &r.ProvedAt, &r.Uncounted, &r.Standalone,
		&r.Goal.Generations, &r.Goal.UntilSettled, &r.Kept, &r.Looked, &r.Prover, &r.Failure, &r.owner,
		&r.MaxPopulation, &r.BaseCells,
	}, runSettings.fields(&r.draft)))
}

// read returns the run even if its row is unreadable, but then without a plan.
func (r runRow) read(v *view) (Run, error) {
	run := r.Run
	if run.Status == Running && !v.db.file.Alive(run.owner) {
		run.Status = Interrupted
	}
	stored, err := v.readPlan(&r.draft)
	if err := cmp.Or(err, r.check()); err != nil {
		return run, v.unreadable("run", run.ID, err)
	}
	run.Plan = stored
	return run, nil
}

func (r runRow) check() error {
	switch {
	case !slices.Contains([]Status{Running, Interrupted, Done, Failed}, r.Status):
		return fmt.Errorf("status %q is not running, interrupted, done or failed", r.Status)
	case min(r.draft.Soup.Seed, r.LastGeneration, r.Goal.Generations, r.Kept, r.SettledAt, r.ProvedAt, r.Period) < 0:
		return errors.New("its seed, its period or one of its generations is negative")
	}
	return nil
}

func (v *view) selectRun(where string, args ...any) (Run, bool, error) {
	rows, err := v.runRows(where, args...)
	if err != nil || len(rows) == 0 {
		return Run{}, false, err
	}
	run, err := rows[0].read(v)
	return run, true, err
}

// RunWithKey returns the run that [Plan.Key] identifies, if it is stored.
func (v *view) RunWithKey(key string) (run Run, found bool, err error) {
	// Most keys of a new sweep are absent, and asking for the id alone is several times quicker.
	var id int64
	found, err = v.one("SELECT id FROM runs WHERE key = ?", values{key}, values{&id})
	if !found {
		return Run{}, false, err
	}
	return v.selectRun("WHERE id = ?", id)
}

// Lookup returns the run that an id, a name or "last" refers to, if there is one.
func (v *view) Lookup(reference string) (run Run, found bool, err error) {
	switch {
	case reference == "last":
		return v.selectRun("WHERE id = (SELECT id FROM runs ORDER BY asked_at DESC, id DESC LIMIT 1)")
	case allDigits(reference):
		id, _ := strconv.ParseInt(reference, 10, 64)
		return v.selectRun("WHERE id = ?", id)
	}
	return v.selectRun("WHERE id = (SELECT run_id FROM run_names WHERE name = ?)", reference)
}

// Run is Lookup for a run that has to be there.
func (v *view) Run(reference string) (Run, error) {
	run, found, err := v.Lookup(reference)
	if err == nil && !found {
		err = refusal.Errorf("%s has no run %q; `lab ls` lists its runs", v.db.name, reference)
	}
	return run, err
}

// RunWithID is Run for an id.
func (v *view) RunWithID(id int64) (Run, error) { return v.Run(strconv.FormatInt(id, 10)) }

// Remove deletes a run with all that belongs to it, unless it is being recorded.
func (tx *Tx) Remove(runID int64) error {
	run, _, err := tx.selectRun("WHERE id = ?", runID)
	if err != nil && !IsUnreadable(err) {
		return err
	}
	if err := tx.CheckIdle(run); err != nil {
		return err
	}
	tx.exec("DELETE FROM runs WHERE id = ?", runID)
	return tx.err
}
