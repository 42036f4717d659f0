package run

import (
	"errors"
	"slices"
	"testing"

	"lifelab/db"
	"lifelab/internal/settle"
	"lifelab/internal/testkit"
	"lifelab/life"
)

// In this file, runs 1 and 2 are said to settle a generation too soon, and run 3 is a glider.
func earlyVerdicts(t *testing.T) *bench {
	return benchOn(t, testkit.Released(t, "1-early-verdicts.db"))
}

func TestAnOldMistakeIsExplainedAndCorrected(t *testing.T) {
	b := earlyVerdicts(t)
	old, explained := errors.AsType[*Superseded](b.reproduce(1))
	if !explained || old.Stored != 0 || old.Proved != 1 {
		t.Fatalf("reproducing gave %v", b.reproduce(1))
	}
	result := b.record(drawn("345/2/4", until(1000), "12321", "12321"))
	run := result.Run
	if result.Action != Corrected || run.ID != 1 || run.SettledAt != 1 || run.FinalPopulation != 12 || b.outdated(run) {
		t.Errorf("it was %s, as %+v", result.Action, run)
	}
	if err := b.reproduce(1); err != nil || !b.noted("settles at generation 1, not at 0") {
		t.Errorf("%v, with the notes %q", err, b.notes)
	}
}

func TestACorrectionMovesTheEndInASweep(t *testing.T) {
	b := earlyVerdicts(t)
	before := testkit.Must(b.DB.Memberships(2))[0]
	run := b.record(again(b.stored(2))).Run
	after := testkit.Must(b.DB.Memberships(2))[0]
	if !after.Ended || after.End.Generation != before.End.Generation+1 || after.End.Population != run.FinalPopulation {
		t.Errorf("it ended at %v, and now at %v", before.End, after.End)
	}
}

func TestACorrectionThatIsCutShortIsLeftToResume(t *testing.T) {
	b := earlyVerdicts(t)
	if _, err := b.interrupt(again(b.stored(1)), 10); err == nil || b.stored(1).Proved() {
		t.Fatalf("it was not stopped: %v", err)
	}
	if result := b.record(again(b.stored(1))); result.Action != Resumed || result.Run.LastGeneration != 1 {
		t.Errorf("it was %s, and ends at %d", result.Action, result.Run.LastGeneration)
	}
}

func TestASoundOldVerdictIsOnlyConfirmed(t *testing.T) {
	b := earlyVerdicts(t)
	before := b.stored(3)
	result := b.record(again(before))
	same := result.Run.Verdict == before.Verdict
	if !b.outdated(before) || result.Action != Found || !same || b.outdated(b.stored(3)) {
		t.Errorf("it was %s, as %+v", result.Action, result.Run)
	}
}

func TestOtherFaultsInAnOldVerdictAreDamage(t *testing.T) {
	for _, script := range []string{"UPDATE census SET count = 9", "UPDATE runs SET period = 3"} {
		b := earlyVerdicts(t)
		b.edit(script)
		_, err := b.Record(t.Context(), again(b.stored(1)))
		if !isMismatch(err) || !isMismatch(b.reproduce(1)) || !b.stored(1).Proved() {
			t.Errorf("%s: got %v", script, err)
		}
	}
}

func TestABetterProverLooksAgain(t *testing.T) {
	const unproved = `UPDATE runs SET (outcome, settled_at, period, proved_generation) = (NULL, NULL, NULL, NULL),
		looked_generation = 2000, prover = `
	for prover, want := range map[string]Action{"prover": Found, "prover - 1": Examined} {
		b := newBench(t)
		b.Clock.Slice = 0
		b.record(rPentomino(db.Goal{Generations: 2000}))
		b.edit(unproved + prover)
		result := b.record(rPentomino(until(2000)))
		run := result.Run
		if result.Action != want || (run.SettledAt == 1103) != (want == Examined) || run.Prover != settle.Version {
			t.Errorf("after %s it was %s, as %+v", prover, result.Action, run)
		}
	}
}

// The second prover gave no verdict under chance, and so such a run went on to its cap.
func TestAnOldAsynchronousRunIsFoundToHaveFrozen(t *testing.T) {
	t.Parallel()
	b, request, size := newBench(t), soupUpTo(600), life.Size{W: 8, H: 8}
	request.Space, request.Soup = life.Torus(size), life.Soup{Size: size, Density: 0.5, Seed: 2}
	request.Chance = testkit.Must(life.NewChance(0.5, 0))
	b.record(request)
	b.edit("UPDATE runs SET until_settled = 1, looked_generation = 600, prover = 2")
	if !b.outdated(b.stored(1)) {
		t.Fatal("it is not outdated")
	}
	rows := truth(t, request, 600)
	empty := int64(slices.IndexFunc(rows, func(row life.Tally) bool { return row.Population == 0 }))
	run := testkit.Must(b.Correct(t.Context(), b.stored(1), Request{})).Run
	if run.Outcome != "extinct" || run.SettledAt != empty || b.outdated(b.stored(1)) {
		t.Errorf("it is empty from %d, and was corrected to %+v", empty, run)
	}
	if err := b.reproduce(1); err != nil || !slices.Equal(b.rows(1), rows) {
		t.Errorf("its rows have changed, or %v", err)
	}
}
