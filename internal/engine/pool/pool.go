// Package pool shares rounds of short tasks, such as the parts of a generation, among threads.
//
// A round may last only microseconds, so a helper spins for a moment in case there is another, and then ends.
// Each worker starts on its own share of the tasks, which keeps their data in its cache from round to round,
// and then helps with the others'. No round waits for a helper that has not taken a task.
//
// On too few cores, helpers are stopped with tasks in hand and spin on others' time. Where short rounds are far apart,
// they cost more to start than they save. So a pool keeps a score of what they gain, and rests them if that is little.
package pool

import (
	"runtime"
	"sync/atomic"
	"time"
)

const (
	// patience is how long a worker spins: several times the cost of being woken.
	patience = 50 * time.Microsecond
	// turn is how long a helper runs before it gives way to other goroutines. Doing that between
	// rounds holds up no one, whereas the scheduler would stop it with a task in hand.
	turn = time.Millisecond
)

// A Pool is the goroutine that calls Run, which is worker 0, and its helpers. A nil pool has no helpers.
//
// Tasks are numbered on from one round to the next. So a round begins with a write to one cache line,
// however many workers there are, and a helper that comes too late for it finds its numbers taken.
type Pool struct {
	workers []worker
	// wake tells worker 0 that a helper has finished a round.
	wake chan struct{}
	_    apart

	// The round's tasks are those from first up to end.
	first, end atomic.Int64
	do         func(worker, task int)
	_          apart

	finished atomic.Int64
	_        apart

	score score
}

// apart keeps what different threads write off one another's cache lines.
type apart [128]byte

type worker struct {
	running atomic.Bool
	_       apart
	// No task in the worker's share that comes before next is left to take.
	next atomic.Int64
	_    apart
}

// New returns a pool of so many workers, which is nil if that is one. Idle helpers end, so it needs no closing.
func New(workers int) *Pool {
	if workers < 2 {
		return nil
	}
	return &Pool{workers: make([]worker, workers), wake: make(chan struct{}, 1)}
}

// Run calls do once for each task from 0 up to tasks, and returns when all are done.
// Calls with the same worker number never overlap.
func (p *Pool) Run(tasks int, do func(worker, task int)) {
	if p == nil || tasks < 2 {
		inOrder(tasks, do)
		return
	}
	began := time.Now()
	if began.Before(p.score.restUntil) {
		inOrder(tasks, do)
		p.score.addAlone(pace{time.Since(began), int64(tasks)})
		return
	}
	own := p.share(int64(tasks), do)
	p.score.addShared(pace{time.Since(began), int64(tasks)}, own)
}

func inOrder(tasks int, do func(worker, task int)) {
	for task := range tasks {
		do(0, task)
	}
}

// share runs a round, and returns worker 0's own part in it.
func (p *Pool) share(tasks int64, do func(worker, task int)) (own pace) {
	first := p.end.Load()
	p.do = do
	p.first.Store(first)
	p.end.Store(first + tasks)
	for i := 1; i < min(len(p.workers), int(tasks)); i++ {
		if running := &p.workers[i].running; !running.Load() && running.CompareAndSwap(false, true) {
			go p.help(i)
		}
	}
	began := time.Now()
	own.tasks = p.work(0, first, first+tasks)
	own.time = time.Since(began)
	for !spinUntil(func() bool { return p.finished.Load() == first+tasks }) {
		<-p.wake
	}
	return own
}

func (p *Pool) help(self int) {
	running, seen := &p.workers[self].running, int64(0)
	another := func() bool { return p.end.Load() != seen }
	for since := time.Now(); ; {
		if !spinUntil(another) {
			running.Store(false)
			if !another() || !running.CompareAndSwap(false, true) {
				return
			}
		}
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
	owners := min(int64(len(p.workers)), end-first)
	start := func(owner int64) int64 { return first + (end-first)*owner/owners }
	for i := range owners {
		owner := (int64(self) + i) % owners
		done := p.workers[owner].takeAll(start(owner), start(owner+1), func(task int64) { p.do(self, int(task-first)) })
		all += done
		if done > 0 && p.finished.Add(done) == end {
			p.wakeFirst()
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

// wakeFirst costs next to nothing while worker 0 is awake, as it then leaves the last word unread.
func (p *Pool) wakeFirst() {
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// spinUntil reports whether something came about before patience ran out.
func spinUntil(ready func() bool) bool {
	for start := time.Now(); !ready(); {
		if time.Since(start) > patience {
			return false
		}
	}
	return true
}
