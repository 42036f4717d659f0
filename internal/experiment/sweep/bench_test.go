package sweep

import (
	"testing"

	"lifelab/internal/experiment"
	"lifelab/internal/run"
	"lifelab/internal/testkit"
	"lifelab/life"
)

func record(b *testing.B, flags string) *run.Lab {
	lab := newLab(b)
	if tally := recordShard(b, lab, flags, experiment.Whole, 2); tally.Failed > 0 {
		b.Errorf("%d runs failed", tally.Failed)
	}
	return lab
}

func BenchmarkTenThousandShortRuns(b *testing.B) {
	for b.Loop() {
		record(b, "size=64x64 generations=100 seed=1..10000")
	}
}

func BenchmarkAMillionRows(b *testing.B) {
	for b.Loop() {
		record(b, "pattern=blinker generations=1e6")
	}
}

func BenchmarkReproduceAMillionRows(b *testing.B) {
	lab := record(b, "pattern=blinker generations=1e6")
	for b.Loop() {
		testkit.Must(lab.Reproduce(b.Context(), testkit.Must(lab.DB.Run("1")), 0, life.Limit, func(run.Progress) {}))
	}
}
