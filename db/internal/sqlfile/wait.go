package sqlfile

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

const (
	// SQLite's own waiting backs off to 100 ms, so a busy writer would starve the rest. Instead
	// waiters try about every pollInterval, and a writer that has held the lock for a turn stands aside.
	pollInterval = time.Millisecond
	turn         = 200 * time.Millisecond
	// After longWait the user is told, the tries are ten times fewer, and a program in a hurry gives up.
	longWait = 3 * time.Second
)

// A busyError is an error that will pass when another process lets go. It completes "waiting for".
type busyError string

func (h busyError) Error() string { return string(h) }

// patience is what all of a database's waits share.
type patience struct {
	// hurry ends when the program has been asked to stop.
	hurry  context.Context
	notify func(string)
	// long counts the long waits under way, of which only the first is mentioned.
	long      atomic.Int32
	exhausted atomic.Bool
}

func (p *patience) notef(format string, args ...any) {
	if p.notify != nil {
		p.notify(fmt.Sprintf(format, args...))
	}
}

// busyReason returns what an error says to wait for, or "" if waiting will not help.
func (f *File) busyReason(err error) busyError {
	if resultCode(err) == sqlite3.SQLITE_BUSY {
		return busyError("another process to finish with " + f.name +
			" (it may be a merge, an open transaction, or a query whose output is not being read)")
	}
	cause, _ := errors.AsType[busyError](err)
	return cause
}

// await tries something until no other process is in its way. It tries once even if ctx has ended.
func (f *File) await(ctx context.Context, try func() error) error {
	return f.awaitUntil(ctx, f.lifetime, try)
}

func (f *File) awaitUntil(ctx, lifetime context.Context, try func() error) error {
	p, began, pause := &f.patience, time.Now(), pollInterval
	for long := false; ; time.Sleep(pause/2 + rand.N(pause)) {
		err := try()
		if err == nil {
			return nil
		}
		cause := f.busyReason(err)
		switch {
		case cause == "":
			return err
		case ctx.Err() != nil:
			return ctx.Err()
		case lifetime.Err() != nil:
			return f.closedError()
		case p.hurry.Err() != nil && (long || p.exhausted.Load()):
			return p.giveUp(f.name)
		case !long && time.Since(began) > longWait:
			long, pause = true, 10*pollInterval
			defer p.long.Add(-1)
			if p.long.Add(1) == 1 {
				p.notef("waiting for %s", cause)
			}
		}
	}
}

func (p *patience) giveUp(name string) error {
	if !p.exhausted.Swap(true) {
		p.notef("stopped waiting for %s, which stays as it was at its last commit", name)
	}
	return fmt.Errorf("stopped waiting for %s: %w", name, p.hurry.Err())
}

// repeat does something at each interval, until the file is closed.
func (f *File) repeat(interval time.Duration, do func(now time.Time)) {
	f.users.Go(func() {
		for {
			select {
			case <-f.lifetime.Done():
				return
			case now := <-time.After(interval):
				do(now)
			}
		}
	})
}
