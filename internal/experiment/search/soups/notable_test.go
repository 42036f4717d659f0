package soups

import (
	"errors"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

	"lifelab/db"
	"lifelab/internal/engine"
	"lifelab/internal/settle"
	"lifelab/internal/testkit"
	"lifelab/life"
)

// notables shares the sifting among so many goroutines.
func notables(t *testing.T, plan db.SearchPlan, jobs int, kept, offered []db.Notable) []db.Notable {
	list := NewShortlist(plan, kept, slices.Clone(offered))
	var group errgroup.Group
	for range jobs {
		group.Go(func() error { return list.Sift(t.Context(), engine.Choice{}) })
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	return list.Kept()
}

func reasonsOf(t *testing.T, plan db.SearchPlan, seed int64) (reasons []string) {
	offered := totalsOf(plan, seed, 1).Candidates
	for _, n := range notables(t, plan, 1, nil, offered) {
		reasons = append(reasons, n.Reason)
	}
	return reasons
}

func TestOnlyEstablishedGrowthIsNamed(t *testing.T) {
	twice := mirrored
	twice.Mirror = 2
	torus := testkit.Must(life.NewSpace(life.Size{W: 128, H: 128}, "wrap"))
	for name, c := range map[string]struct {
		plan db.SearchPlan
		seed int64
		want []string
	}{
		"a gun":        {recipeFor("3D2,4/5,8", life.Space{}, twice), 185, []string{"linear", "outgrown"}},
		"a puffer":     {recipeFor("3D3,7,9/6,8", life.Space{}, twice), 26, []string{"linear"}},
		"an explosion": {recipeFor("B2/S", life.Space{}, square), 1, []string{"outgrown", "quadratic"}},
		"a replicator": {recipeFor("B1357/S1357", life.Space{}, square), 1, []string{"outgrown"}},
		"a full torus": {recipeFor("B1/S012345678", torus, square), 1, []string{"outgrown"}},
	} {
		if got := reasonsOf(t, c.plan, c.seed); !slices.Equal(got, c.want) {
			t.Errorf("%s is noted as %q, want %q", name, got, c.want)
		}
	}
}

func TestTheListsDoNotDependOnTheOrderOfSoups(t *testing.T) {
	plan := recipeFor("3D4..6/5", life.Space{}, mirrored)
	offered := totalsOf(plan, 1, 24).Candidates
	var singly []db.Notable
	for _, n := range slices.Backward(offered) {
		singly = notables(t, plan, 1, singly, []db.Notable{n})
	}
	atOnce := notables(t, plan, 3, nil, offered)
	if !slices.Equal(singly, atOnce) || atOnce[0].Reason != "cubic" {
		t.Errorf("got %v and %v", singly, atOnce)
	}
}

func TestTheLongestAreThoseOfAllTheRuns(t *testing.T) {
	t.Parallel()
	small := life.Soup{Size: life.Size{W: 6, H: 6}, Density: 0.5}
	for _, plan := range []db.SearchPlan{
		recipeFor("4555", life.Space{}, cube),
		recipeFor("B3/S23", life.Space{}, small),
		recipeFor("B3/S23", life.Torus(life.Size{W: 16, H: 16}), small),
	} {
		const soups = 100
		var all []db.Notable
		for seed := range int64(soups) {
			soup := plan.Soup
			soup.Seed = seed
			start := life.Setup{Law: plan.Law, Space: plan.Space, Cells: testkit.Must(soup.Cells(plan.Space, 0))}
			v := testkit.Must((&settle.Prover{SkipCensus: true}).Settle(t.Context(), start, plan.Generations))
			if v != nil && v.SettledAt >= shortestLongLife(plan.Law) {
				all = append(all, db.Notable{Seed: seed, Reason: Longest, Value: v.SettledAt})
			}
		}
		got, want := notables(t, plan, 2, nil, totalsOf(plan, 0, soups).Candidates), db.KeepNotables(all)
		if !slices.Equal(got, want) || len(want) == 0 {
			t.Errorf("%s, %s: got %v, want %v", plan.Law, plan.Space, got, want)
		}
	}
}

func TestASiftThatFailsLosesNoCandidate(t *testing.T) {
	t.Parallel()
	plan := recipeFor("B2/S", life.Space{}, square)
	offered := totalsOf(plan, 1, 1).Candidates
	list := NewShortlist(plan, nil, slices.Clone(offered))
	if err := list.Sift(t.Context(), engine.Choice{MaxMemory: 16 << 10}); !errors.Is(err, life.ErrMemory) {
		t.Fatalf("got %v", err)
	}
	err := list.Sift(t.Context(), engine.Choice{})
	if want := notables(t, plan, 1, nil, offered); err != nil || !slices.Equal(list.Kept(), want) {
		t.Errorf("got %v and %v, want %v", list.Kept(), err, want)
	}
}
