package pool

import (
	"runtime"
	"sync"
	"testing"
	"time"
)

// The counters are plain ints, so the race detector checks the pool's ordering too.
func TestEveryTaskRunsOnce(t *testing.T) {
	for _, workers := range []int{1, 2, 3, 4 * runtime.NumCPU()} {
		p := New(workers)
		byWorker, total := make([]int, workers), 0
		for round := range 2000 {
			if p != nil {
				p.score = score{}
			}
			runs := make([]int, round%23)
			p.Run(len(runs), func(worker, task int) {
				runs[task]++
				byWorker[worker]++
			})
			for task, n := range runs {
				if n != 1 {
					t.Fatalf("%d workers ran task %d of %d %d times", workers, task, len(runs), n)
				}
			}
			total += len(runs)
		}
		for _, n := range byWorker {
			total -= n
		}
		if total != 0 {
			t.Errorf("%d workers lost count of %d tasks", workers, total)
		}
	}
}

// Each task waits for all the others, so a round ends only if every helper starts again and takes one.
func TestHelpersComeBack(t *testing.T) {
	const workers = 4
	p := New(workers)
	for range 3 {
		p.score = score{}
		time.Sleep(100 * patience)
		var arrived sync.WaitGroup
		arrived.Add(workers)
		finished := make([]bool, workers)
		p.Run(workers, func(worker, _ int) {
			arrived.Done()
			arrived.Wait()
			time.Sleep(time.Duration(worker) * 20 * patience)
			finished[worker] = true
		})
		for worker, done := range finished {
			if !done {
				t.Fatalf("the round ended without worker %d", worker)
			}
		}
	}
}

func TestHelpersRestOnlyWhileTheyGainLittle(t *testing.T) {
	var s score
	resting := func() bool { return !s.restUntil.IsZero() }
	s.addShared(pace{2 * trial, 4}, pace{2 * trial, 1})
	if resting() {
		t.Error("helpers that did three quarters of the work were rested")
	}
	uneven := func() { s.addShared(pace{2 * trial, 4}, pace{trial / 10, 1}) }
	uneven()
	s.addAlone(pace{2 * trial, 4})
	if !resting() {
		t.Error("helpers that held a round up were not rested")
	}
	s.addAlone(pace{20 * trial, 4})
	uneven()
	if resting() {
		t.Error("helpers were rested, though their tasks had proved to be the long ones")
	}
}
