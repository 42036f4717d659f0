package experiment

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"lifelab/db"
	"lifelab/internal/engine"
	"lifelab/internal/run"
)

const (
	// An estimate takes about estimateTime, and gives one part at most partTime.
	estimateTime, partTime = 1500 * time.Millisecond, 300 * time.Millisecond
	// Parts that are quicker than this share their commits, and so are timed in bulk.
	quickPart = 40 * time.Millisecond
	// The cells of a larger part would take long to make and to store.
	largestTimed = 64 << 20
)

// An Estimate is how long work would take on this machine if none of it were stored. The zero one is none.
type Estimate struct {
	Seconds float64
	// Rows are how many its runs would store, going by those that were tried.
	Rows float64
	// AtLeast is true if some parts that were tried did not end, and AtMost if they were taken to reach their caps.
	AtLeast, AtMost bool
}

// A trial does samples of some work, just as it would be done, but into a file that is thrown away.
type trial struct {
	work Work
	lab  *run.Lab
}

// Time estimates a shard of any kind of work, by doing a little that is spread through it.
func Time(ctx context.Context, work Work, shard Shard, choice engine.Choice, jobs int) (_ Estimate, err error) {
	size, whole := work.Size(shard), work.Size(Whole)
	if size.Total == 0 || whole.Bytes-whole.Rows*db.BytesPerRow > largestTimed*float64(whole.Parts) {
		return Estimate{}, nil
	}
	folder, err := os.MkdirTemp("", "lab-trial")
	if err != nil {
		return Estimate{}, err
	}
	defer os.RemoveAll(folder)
	scratch, err := db.Open(ctx, filepath.Join(folder, "trial.db"), db.Options{Mode: db.Create})
	if err != nil {
		return Estimate{}, err
	}
	defer func() { err = cmp.Or(err, scratch.Close(), ctx.Err()) }()
	if err := scratch.Write(ctx, func(*db.Tx) error { return nil }); err != nil {
		return Estimate{}, err
	}
	jobs = int(min(int64(cmp.Or(jobs, choice.Threads)), size.Total))
	alone := choice
	alone.Threads = max(choice.Threads/jobs, 1)
	// The finest shards have one run or rule each, or one soup of each search.
	finest := whole.Parts
	if whole.Total > whole.Parts {
		finest = whole.Total / whole.Parts
	}
	each, quick := trial{work, &run.Lab{DB: scratch, Engine: alone}}.singly(ctx, finest)
	each.Seconds /= float64(min(jobs, choice.Threads))
	if quick {
		bulk := trial{work, &run.Lab{DB: scratch, Engine: choice}}.inBulk(ctx, finest, jobs)
		each.Seconds = cmp.Or(bulk, each.Seconds)
	}
	each.Seconds, each.Rows = each.Seconds*float64(size.Total), each.Rows*float64(size.Total)
	each.AtMost = each.AtMost && size.AtMost && !each.AtLeast
	return each, nil
}

// singly gives the mean time of a unit, from shards that are as far apart as can be.
func (t trial) singly(ctx context.Context, shards int64) (mean Estimate, quick bool) {
	const fewest, most = 6, 64
	var timed float64
	began, tried := time.Now(), map[int64]bool{}
	for k := range most {
		_, at := math.Modf(0.5 + float64(k)*math.Phi)
		index := min(1+int64(at*float64(shards)), shards)
		if tried[index] {
			continue
		}
		tried[index] = true
		if s := t.sample(ctx, Shard{index, shards}, 1, partTime); s.Seconds > 0 {
			timed++
			mean.Seconds += (s.Seconds - mean.Seconds) / timed
			mean.Rows += (s.Rows - mean.Rows) / timed
			mean.AtLeast, mean.AtMost = mean.AtLeast || s.AtLeast, mean.AtMost || s.AtMost
		}
		quick = timed > 0 && mean.Seconds < quickPart.Seconds()
		if ctx.Err() != nil || time.Since(began) > estimateTime || quick && len(tried) >= fewest {
			break
		}
	}
	return mean, quick
}

// inBulk gives the time of a unit in the first of ever larger shards that takes long enough to tell, or else 0.
func (t trial) inBulk(ctx context.Context, shards int64, jobs int) (seconds float64) {
	const growth = 6
	for count := shards / (growth * growth); count > 1 && ctx.Err() == nil; count /= growth {
		// A prime stride meets every value of every setting.
		stride, began := primeFrom(count), time.Now()
		seconds = cmp.Or(t.sample(ctx, Shard{1 + stride/2, stride}, jobs, estimateTime/2).Seconds, seconds)
		if time.Since(began) > estimateTime/10 {
			break
		}
	}
	return seconds
}

// Order yields the numbers below n, for work that does some of each in every shard. They rise, but in a trial
// are scattered, so that the first few stand for all.
func (d Driver) Order(n int64) iter.Seq[int64] {
	if d.trial == 0 {
		return Whole.Dealt(n)
	}
	return func(yield func(int64) bool) {
		stride := primeFrom(int64(float64(n) * (math.Phi - 1)))
		for n%stride == 0 {
			stride = primeFrom(stride + 1)
		}
		i := rand.New(rand.NewPCG(uint64(d.trial), 0)).Int64N(n)
		for range n {
			if i = (i + stride) % n; !yield(i) {
				return
			}
		}
	}
}

func primeFrom(n int64) int64 {
	for !big.NewInt(n).ProbablyPrime(0) {
		n++
	}
	return n
}

// sample times a unit of a shard, going by how far it has got at the limit. It gives none if all was stored or failed.
func (t trial) sample(ctx context.Context, shard Shard, jobs int, limit time.Duration) Estimate {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	before, _ := t.lab.DB.CountRows() // a failure would show in the work
	began := time.Now()
	var partway Estimate
	var reached float64
	d := Driver{Lab: t.lab, Jobs: jobs, trial: shard.Index}
	if jobs == 1 {
		d.partway = func(share float64) {
			if share > 0 {
				partway, reached = Estimate{Seconds: time.Since(began).Seconds() / share, AtMost: true}, share
			}
		}
	}
	tally, err := t.work.Do(ctx, d, shard)
	took := time.Since(began).Seconds()
	after, _ := t.lab.DB.CountRows()
	if reached > 0 {
		partway.Rows = float64(after-before) / reached
	}
	switch done := tally.Recorded + tally.Continued; {
	case done > 0:
		return Estimate{Seconds: took / float64(done), Rows: float64(after-before) / float64(done)}
	case errors.Is(err, context.DeadlineExceeded):
		return cmp.Or(partway, Estimate{Seconds: took, AtLeast: true})
	}
	return Estimate{}
}
