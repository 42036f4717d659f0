package plan

import (
	"math/big"
	"slices"
	"testing"

	"lifelab/life"
)

func rowsOf(plan Plan, most int64) (generations []int64) {
	for g := int64(0); g <= most; g = plan.NextRow(g) {
		generations = append(generations, g)
	}
	return generations
}

func TestLogarithmicRows(t *testing.T) {
	for perDecade, want := range map[int64][]int64{
		1: {0, 1, 10, 100, 1000},
		3: {0, 1, 2, 4, 10, 21, 46, 100, 215, 464, 1000},
	} {
		if got := rowsOf(Plan{Every: 1, PerDecade: perDecade}, 1000); !slices.Equal(got, want) {
			t.Errorf("%d a decade: got %v", perDecade, got)
		}
	}
	root := new(big.Int).Sqrt(new(big.Int).Exp(big.NewInt(10), big.NewInt(37), nil))
	if got := (Plan{Every: 1, PerDecade: 2}).LastRow(life.Limit); got != root.Int64() {
		t.Errorf("the last row is %d, want %s", got, root)
	}
}

func TestTheWaysOfCountingRowsAgree(t *testing.T) {
	for _, plan := range []Plan{{Every: 1 << 60}, {Every: life.Limit}, {Every: 1, PerDecade: MaxPerDecade}} {
		all := rowsOf(plan, life.Limit)
		for i, g := range all[1:] {
			if plan.LastRow(g) != g || plan.LastRow(g-1) != all[i] || plan.RowsUpTo(g) != int64(i+2) {
				t.Errorf("every %s: they disagree at %d", plan.EveryText(), g)
			}
		}
	}
}
