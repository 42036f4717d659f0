package inventing

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"

	"lifelab/db"
	"lifelab/internal/experiment"
	"lifelab/internal/invent"
)

const (
	mostInBatch = 64
	// mostRefuted bounds the memory of candidates that were no objects.
	mostRefuted = 1 << 18
)

// A sieve tries seeds, and proves only what may be kept. It is for several goroutines.
type sieve struct {
	settings invent.Settings

	sync.Mutex
	// rivals must all be stored no later than what they have sifted.
	rivals  map[motion][]db.Invention
	refuted map[int64]bool
}

func newSieve(settings invent.Settings, rivals []db.Invention) *sieve {
	return &sieve{settings: settings, rivals: byMotion(rivals), refuted: map[int64]bool{}}
}

func (s *sieve) admits(find db.Invention) bool {
	s.Lock()
	defer s.Unlock()
	return hasPlace(find, s.rivals[motionOf(find)]) && !s.refuted[find.Fingerprint]
}

func (s *sieve) add(found ...db.Invention) {
	s.Lock()
	defer s.Unlock()
	for m, finds := range byMotion(found) {
		s.rivals[m] = keep(append(finds, s.rivals[m]...))
	}
}

func (s *sieve) refute(find db.Invention) {
	s.Lock()
	defer s.Unlock()
	if len(s.refuted) == mostRefuted {
		clear(s.refuted)
	}
	s.refuted[find.Fingerprint] = true
}

// try returns, of what some seeds give, at least all that would be kept beside the rivals.
func (s *sieve) try(ctx context.Context, seeds db.Seeds) (found []db.Invention, _ error) {
	searcher, err := invent.New(s.settings)
	own := newSieve(s.settings, nil)
	for n := range seeds.Len() {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		seed := seeds.First + n
		for _, c := range searcher.Try(seed) {
			find := db.Invention{
				Object: db.Object(c.Object), Fingerprint: int64(c.Fingerprint), RuleGrowth: c.Growth, Seed: seed,
			}
			if !s.admits(find) || !own.admits(find) {
				continue
			}
			proved, err := searcher.Prove(ctx, c)
			if err != nil {
				return nil, fmt.Errorf("seed %d: %w", seed, err)
			}
			if proved == nil {
				s.refute(find)
				continue
			}
			find.Code, find.Rule = proved.Code, proved.Rule.String()
			find.MinRule, find.MaxRule = proved.MinRule.String(), proved.MaxRule.String()
			own.add(find)
		}
	}
	for _, finds := range own.rivals {
		found = append(found, finds...)
	}
	return found, nil
}

// A batch is one job's turn. One with no seeds only reports those that were skipped, as they had been tried.
type batch struct {
	db.Seeds
	found   []db.Invention
	skipped int64
}

// batches grow with their number, so that a few seeds still spread over the cores.
func batches(missing []db.Seeds, skipped int64) iter.Seq2[*batch, error] {
	return func(yield func(*batch, error) bool) {
		going, size := yield(&batch{Seeds: db.Seeds{Last: -1}, skipped: skipped}, nil), int64(1)
		for seeds := range experiment.Cut(missing, func() int64 { return size }) {
			if going = going && yield(&batch{Seeds: seeds}, nil); !going {
				return
			}
			size = min(size+1, mostInBatch)
		}
	}
}

// Do tries a shard's seeds. Classes are for the best of all the shards, so a shard leaves them unless it is the last.
func (w *work) Do(ctx context.Context, d experiment.Driver, shard experiment.Shard) (experiment.Tally, error) {
	tried, errTried := d.DB.InventedSeeds(w.Invent, versions)
	kept, err := d.DB.Inventions(w.Invent)
	if err := cmp.Or(errTried, err); err != nil {
		return experiment.Tally{}, err
	}
	s, total, missing := newSieve(w.settings, kept), w.Size(shard).Total, without(shard.Seeds(w.seeds), tried)
	tally, err := experiment.Pass[*batch]{
		Total: total, Unit: "seed", Pieces: batches(missing, total-experiment.CountSeeds(missing)),
		Do: func(ctx context.Context, _ experiment.Job, b *batch) (err error) {
			b.found, err = s.try(ctx, b.Seeds)
			return err
		},
		Explain: func(_ *batch, err error) error { return err },
		Count: func(b *batch, tally *experiment.Tally) error {
			s.add(b.found...)
			tally.Recorded, tally.Found = tally.Recorded+b.Len(), tally.Found+b.skipped
			return nil
		},
		Store: func(ctx context.Context, done []*batch) error {
			var tried []db.Seeds
			var found []db.Invention
			for _, b := range slices.DeleteFunc(done, func(b *batch) bool { return b.Len() == 0 }) {
				tried, found = append(tried, b.Seeds), append(found, b.found...)
			}
			return d.DB.Write(ctx, func(tx *db.Tx) error { return store(tx, w.Invent, tried, found) })
		},
	}.RunAloud(ctx, d, "tried", "these seeds have all been tried")
	switch tally.Failed = min(tally.Failed, 1); {
	case err != nil || tally.Failed > 0:
	case shard == experiment.Whole:
		_, err = classify(ctx, d, w.Invent)
	default:
		_, err = classifyAll(ctx, d, w.Name)
	}
	return tally, err
}
