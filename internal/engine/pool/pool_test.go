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
			p.restUntil = time.Time{}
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
		p.restUntil = time.Time{}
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

// A helper that holds a round up is as one that the system has stopped.
func TestHelpersThatGainNothingRest(t *testing.T) {
	p := New(2)
	for tries := 0; p.restUntil.IsZero(); tries++ {
		if tries == 50 {
			t.Fatal("the helper was never rested")
		}
		p.Run(20, func(worker, _ int) { time.Sleep(time.Duration(worker)*20*trial + patience) })
	}
	p.restUntil = p.restUntil.Add(time.Hour)
	p.Run(20, func(worker, task int) {
		if time.Sleep(patience); worker != 0 {
			t.Errorf("a resting helper took task %d", task)
		}
	})
}
