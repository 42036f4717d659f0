package run

import (
	"errors"
	"testing"

	"lifelab/db"
	"lifelab/internal/testkit"
	"lifelab/life"
)

func TestOneLimitCoversTheRunItsTwinAndItsMeasures(t *testing.T) {
	request := soupUpTo(2)
	request.Soup.Size = life.Size{W: 1024, H: 1024}
	request.Space, request.Edits.Flip.Kind = life.Torus(request.Soup.Size), "point"
	for _, name := range []string{"damage", "entropy"} {
		b, measured := newBench(t), request
		measured.Measures = []db.Measure{{Name: name, Every: 1}}
		b.Engine.Name, b.Engine.MaxMemory = "dense", 1<<16
		for b.CheckEngine(request.Plan) != nil {
			b.Engine.MaxMemory += b.Engine.MaxMemory / 16
		}
		if _, err := b.Record(t.Context(), measured); !errors.Is(err, life.ErrMemory) {
			t.Errorf("recording %s with just the engine's memory gave %v", name, err)
		}
		run := b.record(request).Run
		if _, err := b.Measure(t.Context(), run, measured.Measures, nil); !errors.Is(err, life.ErrMemory) {
			t.Errorf("measuring %s with just the engine's memory gave %v", name, err)
		}
		b.Engine.MaxMemory *= 2
		if taken := testkit.Must(b.Measure(t.Context(), run, measured.Measures, nil)); taken != 3 {
			t.Errorf("with twice that, %d values of %s were taken", taken, name)
		}
		b.Engine.MaxMemory = 0
		if err := b.reproduce(run.ID); err != nil {
			t.Errorf("without a limit, %v", err)
		}
	}
}
