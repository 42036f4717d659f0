package engine2d_test

import (
	"strings"
	"testing"

	"lifelab/engine2d"
	"lifelab/internal/testkit"
	"lifelab/life"
)

// drift is a rule of no known family, under which each cell takes the state of the one to its west.
type drift struct{}

func (drift) String() string                     { return "drift" }
func (drift) Next(_ uint8, around []uint8) uint8 { return around[0] }
func (drift) Symmetries() []life.Transform       { return nil }

func (drift) Traits() life.Traits {
	return life.Traits{Family: "drift", Dimensions: 2, States: 2, Offsets: []life.Point{{X: -1}}}
}

func TestALawOfOnesOwnRunsOnTheReferenceEngine(t *testing.T) {
	start := life.Setup{Law: life.NewLaw(drift{}), Cells: testkit.Cells(life.Point{})}
	if _, err := engine2d.New(start, life.Options{}); err == nil || !strings.Contains(err.Error(), "reference") {
		t.Errorf("the automatic choice gave %v", err)
	}
	engine := testkit.Must(engine2d.New(start, life.Options{Name: "reference"}))
	testkit.Must(engine.Advance(t.Context(), 7, nil))
	if got := engine.Snapshot(); !got.Equal(testkit.Cells(life.Point{X: 7})) {
		t.Errorf("the cell has gone to %s", got.Bounds())
	}
}
