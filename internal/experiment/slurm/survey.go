package slurm

import (
	"cmp"
	"context"

	"lifelab/db"
	"lifelab/internal/experiment/grid"
	"lifelab/internal/experiment/survey"
	"lifelab/internal/experiment/survey/protocol"
)

// Survey is a survey as work.
type Survey struct {
	Plan *survey.Survey
	DB   *db.DB
}

func (s Survey) identity() string { return s.Plan.Name + " " + s.Plan.Definition }

func (s Survey) outstanding(ctx context.Context, shard grid.Shard) (copier, error) {
	var tried []db.Surveyed
	missing := false
	for law, refused := range s.Plan.Laws(shard) {
		if refused != nil {
			missing = true
			break
		}
		stored, err := s.DB.Surveyed(law)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if stored.Protocol < protocol.Version {
			missing = true
			break
		}
		tried = append(tried, stored)
	}
	if !missing {
		return nil, s.join(ctx, shard, tried)
	}
	return func(from *db.Snapshot, to *db.Tx) error {
		for law, refused := range s.Plan.Laws(shard) {
			if refused != nil {
				continue
			}
			stored, err := from.Surveyed(law)
			if err == nil && stored.Protocol >= protocol.Version {
				_, err = to.StoreSurveyed(s.Plan.Name, stored)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}, nil
}

// join puts a shard's rules, which another survey may have tried, in this one.
func (s Survey) join(ctx context.Context, shard grid.Shard, tried []db.Surveyed) error {
	err := s.DB.Write(ctx, func(tx *db.Tx) error {
		for _, account := range tried {
			if _, err := tx.StoreSurveyed(s.Plan.Name, account); err != nil {
				return err
			}
		}
		return tx.DefineSurvey(s.Plan.Name, s.Plan.Definition)
	})
	// Ships are counted once: after the last shard or, if that has work missing, by the merge.
	if err != nil || shard.Index < shard.Count {
		return err
	}
	return s.DB.CountShips(ctx, s.Plan.Name)
}
