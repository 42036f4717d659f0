package slurm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"lifelab/db"
	"lifelab/internal/experiment/grid"
	"lifelab/internal/experiment/search"
	"lifelab/internal/experiment/sweep"
	"lifelab/internal/run"
)

// Work is a sweep or a search, as far as handing it to Slurm goes.
type Work interface {
	// identity is the same each time that the same work is submitted.
	identity() string
	// outstanding returns nil if the main database has all of a shard's work.
	outstanding(ctx context.Context, shard grid.Shard) (copier, error)
}

// A copier gives a shard's file what the main database has of its work.
type copier func(from *db.Snapshot, to *db.Tx) error

// missingShards visits and lists the shards that have work missing.
func (p *Plan) missingShards(ctx context.Context, visit func(context.Context, int64, copier) error) ([]int64, error) {
	var missing []int64
	for i := int64(1); i <= p.Shards; i++ {
		copyStored, err := p.Work.outstanding(ctx, grid.Shard{Index: i, Count: p.Shards})
		if err == nil && copyStored != nil {
			missing = append(missing, i)
			err = visit(ctx, i, copyStored)
		}
		if err != nil {
			return nil, err
		}
		p.Progress(i, p.Shards)
	}
	return missing, nil
}

// stage makes a shard's file, so that the merge finds it even if its task never starts.
func (p *Plan) stage(ctx context.Context, shard int64, copyStored copier) error {
	if err := os.MkdirAll(p.Folder, 0o777); err != nil {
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

// Sweep is a sweep as work.
type Sweep struct {
	Plan *sweep.Sweep
	Lab  *run.Lab
}

func (s Sweep) identity() string { return s.Plan.Name + " " + s.Plan.Definition }

func (s Sweep) outstanding(ctx context.Context, shard grid.Shard) (copier, error) {
	have, err := s.Plan.Stored(ctx, s.Lab, shard)
	if err == nil && have.Missing == 0 && have.Outside > 0 {
		quiet := sweep.Watcher{Progress: func(sweep.Tally) {}, Failure: func(error) {}}
		_, err = s.Plan.Record(ctx, s.Lab, shard, 1, quiet)
	}
	if err != nil || have.Missing == 0 {
		return nil, err
	}
	return func(from *db.Snapshot, to *db.Tx) error {
		for _, key := range have.Keys {
			stored, found, err := from.RunWithKey(key)
			if found {
				_, err = to.ImportRun(ctx, from, stored, false)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}, nil
}

// Search is the searches of one command as work.
type Search struct {
	Plan *search.Series
	DB   *db.DB
}

func (s Search) identity() string {
	keys := slices.Concat(search.Keys, grid.RuleKeys, []string{"cases"})
	return fmt.Sprint(grid.Spell(s.Plan.Grid.Settings(), keys...), s.Plan.Seeds)
}

func (s Search) outstanding(ctx context.Context, shard grid.Shard) (copier, error) {
	var begun []db.StoredSearch
	missing := false
	for task, refused := range s.Plan.Tasks(shard) {
		if refused != nil {
			missing = true
			continue
		}
		stored, gaps, err := task.Missing(s.DB)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		missing = missing || len(gaps) > 0
		if !slices.Equal(gaps, task.Seeds) {
			begun = append(begun, stored)
		}
	}
	if !missing {
		return nil, nil
	}
	return func(from *db.Snapshot, to *db.Tx) error {
		for _, stored := range begun {
			if err := to.CopySeeds(from, stored, s.Plan.Share(shard)); err != nil {
				return err
			}
		}
		return nil
	}, nil
}
