// Command lab runs, records and reproduces experiments in Life, in two dimensions and three.
package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"syscall"
	"time"

	"lifelab/internal/input/refusal"
	"lifelab/internal/sys/outfile"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

const (
	exitFailed        = 1
	exitRefused       = 2
	exitNotReproduced = 3
	exitSignal        = 128

	// grace is how long a signal waits for a command that has nothing to save.
	grace = 500 * time.Millisecond
)

func main() { os.Exit(execute(os.Args[1:])) }

// putOffCollecting has the first collection of garbage wait for more than a short command makes.
func putOffCollecting() {
	const patient = 300
	usual := debug.SetGCPercent(patient)
	runtime.AddCleanup(new([64]byte), func(usual int) {
		if chosen := debug.SetGCPercent(usual); chosen != patient { // by the verb, meanwhile
			debug.SetGCPercent(chosen)
		}
	}, usual)
}

// favourSpeed suits short runs and soups, which make much garbage over a small heap. Many jobs make that large,
// so it is weighed again after each collection. The memory limit still holds.
func favourSpeed() {
	const usual, mostPatient, ampleGarbage = 100, 400, 256 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := 100 * ampleGarbage / max(live[0].Value.Uint64(), 1)
	debug.SetGCPercent(int(min(max(percent, usual), mostPatient)))
	runtime.AddCleanup(new([64]byte), func(struct{}) { favourSpeed() }, struct{}{})
}

func execute(args []string) int {
	putOffCollecting()
	a := &app{console: &terminal.Console{Out: os.Stdout, Err: os.Stderr}}
	ctx, caught := catchSignals(&a.saving)
	a.interrupt = ctx
	root := a.rootCommand()
	a.noteRepeats(root)
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	err = cmp.Or(err, a.close(), a.console.Failure())

	switch {
	case err == nil:
		return 0
	case isClosedPipe(err):
		return exitSignal + int(syscall.SIGPIPE)
	case errors.Is(err, context.Canceled) && caught.Load() != 0:
		return exitSignal + int(caught.Load())
	}
	if !errors.As(err, new(reported)) {
		a.console.Notef("%v", err)
	}
	switch {
	case errors.As(err, new(*lab.Mismatch)):
		return exitNotReproduced
	case refusal.Is(err) || a.command == nil:
		return exitRefused
	}
	return exitFailed
}

func isClosedPipe(err error) bool {
	// Windows has three numbers for it.
	const brokenPipe, noData, notConnected = 109, 232, 233
	number, _ := errors.AsType[syscall.Errno](err)
	if runtime.GOOS == "windows" {
		return number == brokenPipe || number == noData || number == notConnected
	}
	return number == syscall.EPIPE
}

// A reported error has been shown already, and only decides the exit status.
type reported struct{ error }

func (r reported) Unwrap() error { return r.error }

// catchSignals cancels the context at the first signal, and ends the process at the second.
func catchSignals(saving *atomic.Bool) (ctx context.Context, caught *atomic.Int32) {
	ctx, cancel := context.WithCancel(context.Background())
	caught = new(atomic.Int32)
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	// With this caught, a closed pipe is an error from Write, and the database is still closed cleanly.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() {
		caught.Store(int32((<-signals).(syscall.Signal)))
		cancel()
		// One Ctrl-C can arrive twice, from the terminal and from a parent that passes it on.
		time.Sleep(grace)
		for len(signals) > 0 {
			<-signals
		}
		if saving.Load() {
			<-signals
		}
		outfile.Abandon()
		os.Exit(exitSignal + int(caught.Load()))
	}()
	return ctx, caught
}
