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
	}
	if !missing {
		// Rules that another survey has tried need only join this one.
		quiet := survey.Runner{DB: s.DB, Jobs: 1, Progress: func(survey.Tally) {}, Failure: func(error) {}}
		_, err := quiet.Run(ctx, s.Plan, s.Plan.Laws(shard))
		return nil, err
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
