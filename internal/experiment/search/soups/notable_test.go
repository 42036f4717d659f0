package soups

import (
	"slices"
	"testing"

	"lifelab/db"
	"lifelab/internal/engine"
	"lifelab/internal/testkit"
	"lifelab/life"
)

func reasonsOf(t *testing.T, plan db.SearchPlan, seed int64) (reasons []string) {
	offered := totalsOf(plan, seed, 1).Candidates
	for _, n := range testkit.Must(Notables(t.Context(), plan, engine.Choice{}, nil, offered)) {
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
		singly = testkit.Must(Notables(t.Context(), plan, engine.Choice{}, singly, []db.Notable{n}))
	}
	atOnce := testkit.Must(Notables(t.Context(), plan, engine.Choice{Threads: 3}, nil, offered))
	if !slices.Equal(singly, atOnce) || atOnce[0].Reason != "cubic" {
		t.Errorf("got %v and %v", singly, atOnce)
	}
}
