package lab

import (
	"context"

	"lifelab/db"
	"lifelab/internal/experiment"
	"lifelab/internal/experiment/merge"
)

type (
	// A Merge says what one File brought: its Runs, and its Experiments under "search" and "survey".
	Merge = merge.Report
	// Merged says what became of a run or an experiment: the id that it came From, its ID here, and the Change.
	Merged = experiment.Merged
)

// Merge adds the runs and experiments of other databases to the lab's: all of them, or none. A file's name may be a
// pattern, such as shard-*.db. If an error comes with the merges, they stand, but soups are left to be counted again.
func (l *Lab) Merge(ctx context.Context, files []string, watch Watcher) ([]Merge, error) {
	return merge.Files(ctx, l.driver(watch, 0), kinds, files)
}

// CopyRun copies a run, as it stands at one instant, to another lab. Its recipe alone is enough to record it again.
func (l *Lab) CopyRun(ctx context.Context, stored db.Run, to *Lab, recipeOnly bool) (Merged, error) {
	return merge.Run(ctx, l.runs, stored.ID, to.DB(), recipeOnly)
}
