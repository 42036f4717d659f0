package lab

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"lifelab/db"
	"lifelab/internal/config/start"
	"lifelab/internal/experiment"
	"lifelab/internal/input/refusal"
)

// ResumeExperiment does the rest of a stored experiment's work, with nothing but the database.
// The settings may be jobs and shard.
func (l *Lab) ResumeExperiment(ctx context.Context, e db.Experiment, flags Flags, watch Watcher) (o Outcome, _ error) {
	kind, errKind := kindCalled(e.Kind)
	shard, jobs, errShare := readShare(flags)
	if err := cmp.Or(errKind, errShare); err != nil {
		return o, err
	}
	if e.Status == db.Done && e.Total != db.UnknownSize {
		return Outcome{Size: Size{Name: e.Name}}, nil
	}
	d, began := l.driver(watch, jobs), time.Now()
	if !e.Planned {
		// Its files were not stored, so they are read from where they lie now.
		starts := func() *start.Resolver { return l.options.resolver(ctx, nil, strings.NewReader("")) }
		if err := kind.Adopt(ctx, d, e, starts); err != nil {
			const former = "%s %s was made before experiments were stored whole: %w; " +
				"give its command again, which skips what is stored"
			return o, cmp.Or(ctx.Err(), refusal.Of(fmt.Errorf(former, e.Kind, e.Name, err)))
		}
		l.options.notef("%s %s was made before experiments were stored whole, so it is resumed by its stored flags",
			e.Kind, e.Name)
	}
	tally, err := kind.Resume(ctx, d, e.Name, shard)
	size := Size{Name: e.Name, Total: tally.Finished()}
	return Outcome{Size: size, Tally: tally, Took: time.Since(began)}, err
}

// recall gives an experiment of an earlier format its size, if that follows from its flags alone.
func (o Options) recall(ctx context.Context, database *db.DB, e *db.Experiment) {
	if kind, err := kindCalled(e.Kind); err == nil {
		_, _ = kind.Recall(ctx, database, e, o.withoutFiles) // or else its size stays unknown
	}
}

func (o Options) withoutFiles() *start.Resolver { return start.Replay(nil, o.choice().MaxMemory) }

// adopt keeps what is known of an earlier format's experiment, before another command is given under its name.
func (l *Lab) adopt(ctx context.Context, kind experiment.Kind, name string) {
	if stored, err := l.DB().Experiment(kind.Name, name); err == nil && !stored.Planned {
		_ = kind.Adopt(ctx, l.driver(Watcher{}, 0), stored, l.options.withoutFiles) // or else its results still count
	}
}
