package experiment

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"lifelab/db"
	"lifelab/internal/run"
	"lifelab/internal/testkit"
	"lifelab/life"
)

// numbers is a pass over 0 to n-1, whose pieces end in any order.
func numbers(n int, stored *[]int) Pass[int] {
	pieces := make([]int, n)
	for i := range pieces {
		pieces[i] = i
	}
	return Pass[int]{
		Total: int64(n), Unit: "number", Pieces: Each(pieces), InOrder: true,
		Do: func(ctx context.Context, _ Job, i int) error {
			time.Sleep(time.Duration(rand.New(rand.NewPCG(1, uint64(i))).IntN(200)) * time.Microsecond)
			return ctx.Err()
		},
		Explain: func(i int, err error) error { return fmt.Errorf("%d: %w", i, err) },
		Count: func(_ int, tally *Tally) error {
			tally.Recorded++
			return nil
		},
		Store: func(ctx context.Context, done []int) error {
			*stored = append(*stored, done...)
			return ctx.Err()
		},
	}
}

func TestPiecesAreStoredInOrderOnceEach(t *testing.T) {
	var stored []int
	tally := testkit.Must(numbers(1500, &stored).Run(t.Context(), Driver{Lab: new(run.Lab), Jobs: 8}))
	if tally != (Tally{Recorded: 1500}) || !slices.IsSorted(stored) || len(slices.Compact(stored)) != 1500 {
		t.Errorf("got %+v, having stored %v", tally, stored)
	}
}

func TestWhatFailsForMemoryDoesNotDependOnTheJobs(t *testing.T) {
	for _, jobs := range []int{1, 3, 8} {
		var notes []string
		var used atomic.Int64
		lab := &run.Lab{Note: func(note string) { notes = append(notes, note) }}
		lab.Engine.MaxMemory = 48
		pass := numbers(50, new([]int))
		pass.Do = func(_ context.Context, job Job, need int) error {
			return job.Try(func(share *run.Lab) error {
				defer used.Add(-share.Engine.MaxMemory)
				if now := used.Add(share.Engine.MaxMemory); now > 48 {
					t.Errorf("%d jobs were lent %d together", jobs, now)
				}
				time.Sleep(100 * time.Microsecond)
				if int64(need) > share.Engine.MaxMemory {
					return life.ErrMemory
				}
				return nil
			})
		}
		tally := testkit.Must(pass.Run(t.Context(), Driver{Lab: lab, Jobs: jobs}))
		want := []string{"49: " + life.ErrMemory.Error()}
		if tally != (Tally{Recorded: 49, Failed: 1}) || !slices.Equal(notes, want) {
			t.Errorf("%d jobs gave %+v and %q", jobs, tally, notes)
		}
	}
}

func TestAnInterruptedPassStoresWhatItHasCounted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var stored []int
	pass := numbers(5000, &stored)
	pass.Count = func(_ int, tally *Tally) error {
		if tally.Recorded++; tally.Recorded == 10 {
			cancel()
		}
		return nil
	}
	tally, err := pass.Run(ctx, Driver{Lab: new(run.Lab), Jobs: 3})
	if !errors.Is(err, context.Canceled) || tally != (Tally{Recorded: int64(len(stored))}) || len(stored) == 5000 {
		t.Errorf("got %+v and %v, having stored %d", tally, err, len(stored))
	}
}

func TestAFailedCommitEndsAPassAndAStaleOneRepeatsIt(t *testing.T) {
	full := errors.New("the disk is full")
	for _, c := range []struct {
		first, want error
		commits     int
	}{{full, full, 1}, {db.ErrStale, nil, 2}} {
		pass, commits := numbers(3, nil), 0
		pass.Store = func(_ context.Context, done []int) error {
			if len(done) > 0 && done[0] == 0 {
				commits++
			}
			if commits == 1 {
				return c.first
			}
			return nil
		}
		_, err := pass.Run(t.Context(), Driver{Lab: new(run.Lab)})
		if !errors.Is(err, c.want) || commits != c.commits {
			t.Errorf("%v led to %v, after %d commits", c.first, err, commits)
		}
	}
}
