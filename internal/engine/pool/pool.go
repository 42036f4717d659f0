// Package pool shares rounds of short tasks, such as the parts of a generation, among threads.
//
// A round may last only microseconds, so idle workers spin for a moment before they sleep.
// Each worker starts on its own share of the tasks, which keeps their data in its cache from
// round to round, and then helps with the others'. No round waits for a worker that has not
// taken a task. On too few cores that is not enough, as helpers are stopped with tasks in hand and spin
// on others' time. So the pool keeps a score of what they gain, and rests them when that is little.
package pool

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// patience is how long a worker spins: several times the cost of being woken.
	patience = 50 * time.Microsecond
	// turn is how long a helper runs before it gives way to other goroutines. Doing that between
	// rounds holds up no one, whereas the scheduler would stop it with a task in hand.
	turn = time.Millisecond
	// Helpers rest for a while if they have not made the rounds of a trial so many times quicker.
	trial, rest = 10 * time.Millisecond, 80 * time.Millisecond
	leastGain   = 1.25
)

// A Pool is the goroutine that started it, which is worker 0, and its helpers.
//
// Tasks are numbered on from one round to the next. So a round begins with a write to one cache line,
// however many workers there are, and a helper that comes too late for it finds its numbers taken.
type Pool struct {
	workers []worker
	helpers sync.WaitGroup

	_ apart
	// The round's tasks are those from first up to end.
	first, end atomic.Int64
	do         func(worker, task int)
	stopped    atomic.Bool

	_        apart
	finished atomic.Int64
	_        apart

	score     score
	restUntil time.Time
}

// A score is of some rounds: how long they took and how many tasks they had, in all and for worker 0.
type score struct {
	elapsed, busy time.Duration
	tasks, own    int64
}

// gain is how many times longer worker 0 would have taken alone.
func (s score) gain() float64 {
	return float64(s.busy) / float64(s.elapsed) * float64(s.tasks) / float64(s.own)
}

// apart keeps what different threads write off one another's cache lines.
type apart [128]byte

type worker struct {
	wake chan struct{}
	_    apart
	// No task in the worker's share that comes before next is left to take.
	next atomic.Int64
	_    apart
}

// Start returns a pool of so many workers, at least one. The caller must Stop it.
func Start(workers int) *Pool {
	p := &Pool{workers: make([]worker, workers)}
	for i := range p.workers {
		p.workers[i].wake = make(chan struct{}, 1)
		if i > 0 {
			p.helpers.Go(func() { p.help(i) })
		}
	}
	return p
}

// Run calls do once for each task from 0 up to tasks, and returns when all are done.
// Calls with the same worker number never overlap.
func (p *Pool) Run(tasks int, do func(worker, task int)) {
	began := time.Now()
	if began.Before(p.restUntil) {
		for task := range tasks {
			do(0, task)
		}
		return
	}
	first := p.end.Load()
	end := first + int64(tasks)
	p.do = do
	p.first.Store(first)
	p.end.Store(end)
	p.nudgeHelpers()
	p.score.own += p.work(0, first, end)
	p.score.busy += time.Since(began)
	p.workers[0].await(func() bool { return p.finished.Load() == end })
	p.score.tasks += int64(tasks)
	p.score.elapsed += time.Since(began)
	if p.score.elapsed > trial {
		if p.score.gain() < leastGain {
			p.restUntil = time.Now().Add(rest)
		}
		p.score = score{}
	}
}

// Stop returns once the helpers have ended.
func (p *Pool) Stop() {
	p.stopped.Store(true)
	p.nudgeHelpers()
	p.helpers.Wait()
}

func (p *Pool) nudgeHelpers() {
	for i := 1; i < len(p.workers); i++ {
		p.workers[i].nudge()
	}
}

func (p *Pool) help(self int) {
	for seen, since := int64(0), time.Now(); !p.stopped.Load(); {
		p.workers[self].await(func() bool { return p.end.Load() != seen || p.stopped.Load() })
		seen = p.end.Load()
		p.work(self, p.first.Load(), seen) // which has no tasks if first is of a later round
		if time.Since(since) > turn {
			runtime.Gosched()
			since = time.Now()
		}
	}
}

// work says how many tasks it did.
func (p *Pool) work(self int, first, end int64) (all int64) {
	workers := int64(len(p.workers))
	for i := range workers {
		owner := (int64(self) + i) % workers
		start := func(owner int64) int64 { return first + ((end-first)*owner+workers-1)/workers }
		done := p.workers[owner].takeAll(start(owner), start(owner+1), func(task int64) { p.do(self, int(task-first)) })
		all += done
		if done > 0 && p.finished.Add(done) == end {
			if self != 0 {
				p.workers[0].nudge()
			}
			break
		}
	}
	return all
}

// takeAll does those of the tasks in a worker's share that no one else takes, and says how many they were.
func (w *worker) takeAll(from, to int64, do func(task int64)) (done int64) {
	for from < to {
		next := w.next.Load()
		if from = max(from, next); from < to && w.next.CompareAndSwap(next, from+1) {
			do(from)
			from, done = from+1, done+1
		}
	}
	return done
}

// await returns once ready holds. Whoever makes it hold must then nudge the worker.
func (w *worker) await(ready func() bool) {
	for start := time.Now(); !ready(); {
		if time.Since(start) > patience {
			<-w.wake
		}
	}
}

func (w *worker) nudge() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}
