package sweep

import (
	"cmp"
	"context"
	"slices"

	"lifelab/db"
	"lifelab/internal/experiment"
	"lifelab/internal/input/refusal"
)

// merge brings the runs of one sweep. With no name they have come already, each with its sweeps.
func merge(ctx context.Context, t *experiment.Transfer, name string) ([]experiment.Merged, error) {
	members, err := t.From.Members(name)
	for _, m := range members.InOrder() {
		theirs, err := t.From.RunWithID(m.RunID)
		if err == nil {
			theirs.Standalone = false
			err = t.Run(ctx, theirs, false)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, err
}

func remove(tx *db.Tx, r *experiment.Removal, keepRuns bool) (err error) {
	if _, err := tx.Sweep(r.Name); refusal.Is(err) {
		return nil // a user has deleted its row
	}
	r.Sweep, r.Gone, err = tx.RemoveSweep(r.Name, !keepRuns)
	r.Had = r.Sweep.Runs
	return err
}

// Missing looks each of a shard's runs up.
func (s *Sweep) Missing(ctx context.Context, d experiment.Driver, shard experiment.Shard) (experiment.Copier, error) {
	var begun []string
	var missing, outside bool
	for i := range shard.Dealt(s.Len()) {
		request, refused := s.request(i)
		if refused != nil {
			missing = true
			continue
		}
		stored, found, errRun := d.DB.RunWithKey(request.Key(request.Cells))
		answered, errAnswer := d.Answers(stored, request)
		if err := cmp.Or(errRun, errAnswer, ctx.Err()); err != nil {
			return nil, err
		}
		if found {
			begun = append(begun, stored.Key)
		}
		if missing = missing || !found || !answered; missing {
			continue
		}
		sweeps, err := d.DB.Memberships(stored.ID)
		if err != nil {
			return nil, err
		}
		outside = outside || !slices.ContainsFunc(sweeps, func(p db.Membership) bool {
			return p.Name == s.Name && p.Goal == request.Goal && p.MaxPopulation == s.MaxPopulation && p.Ended &&
				(s.Source == nil || p.Effect != "" || !p.WithVerdict)
		})
	}
	switch {
	case missing:
		return func(from *db.Snapshot, to *db.Tx) error { return copyRuns(ctx, from, to, begun) }, nil
	case outside:
		_, err := s.pass(shard, new(forecast)).Run(ctx, experiment.Driver{Lab: d.Lab, Jobs: 1})
		return nil, err
	}
	return nil, nil
}

func copyRuns(ctx context.Context, from *db.Snapshot, to *db.Tx, keys []string) error {
	for _, key := range keys {
		stored, found, err := from.RunWithKey(key)
		if found {
			_, err = to.ImportRun(ctx, from, stored, false)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
