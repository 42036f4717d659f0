package slurm

import (
	"context"
	"errors"
	"os"

	"lifelab/db"
	"lifelab/internal/experiment"
	"lifelab/internal/terminal"
)

// missingShards lists the shards that have work missing, and if they are to be done, makes their files.
func (p *arrayPlan) missingShards(ctx context.Context, stage bool) (missing []int64, _ error) {
	bar := p.NewBar()
	defer bar.Close()
	for i := int64(1); i <= p.shards; i++ {
		copyStored, err := p.Work.Missing(ctx, p.Driver, experiment.Shard{Index: i, Count: p.shards})
		if copyStored != nil {
			missing = append(missing, i)
		}
		if copyStored != nil && stage {
			err = p.stage(ctx, i, copyStored)
		}
		if err != nil {
			return nil, err
		}
		bar.Show(i, p.shards, func() string { return "checking " + terminal.Plural(p.shards, "shard") })
	}
	return missing, nil
}

// stage makes a shard's file, so that the merge finds it even if its task never starts.
func (p *arrayPlan) stage(ctx context.Context, shard int64, copyStored experiment.Copier) error {
	if err := os.MkdirAll(p.folder, 0o777); err != nil {
		return err
	}
	file, err := db.Open(ctx, p.shardFile(shard), db.Options{Mode: db.CreateShared})
	if err != nil {
		return err
	}
	err = file.Write(ctx, func(to *db.Tx) error {
		return p.DB.Snapshot(ctx, func(from *db.Snapshot) error { return copyStored(from, to) })
	})
	return errors.Join(err, file.Close())
}
