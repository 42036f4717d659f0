package sqlfile

import (
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"time"
)

// A long read is in a writer's way. Without a log the writer cannot commit, and with one the log cannot be emptied.
// A writer that waits holds no lock for the reader to notice, so it knocks: it touches the file, and commits nothing.
const (
	knockAfter, knockInterval = time.Second, time.Second / 10
	// mostLog is a size that the log reaches only if the writer has failed to empty it.
	mostLog = 4 * logLimit
)

// knocking returns a function for a writer to call at each try for the lock.
func (f *File) knocking() func() {
	next := time.Now().Add(knockAfter)
	return func() {
		if now := time.Now(); now.After(next) && !f.look().logged {
			next = now.Add(knockInterval)
			_ = os.Chtimes(f.path, time.Time{}, now) // unheard, it only waits longer
		}
	}
}

// A glance is what shows of a file's writers without taking a lock.
type glance struct {
	logged  bool
	commits uint32 // counted only without a log
	touched time.Time
	logSize int64
}

func (f *File) look() glance {
	var header [28]byte
	_, _ = f.disk.ReadAt(header[:], 0) // an empty file has no log and no commits
	commits := binary.BigEndian.Uint32(header[24:])
	g := glance{logged: header[18] == 2, commits: commits, logSize: sizeOf(f.path + logSuffix)}
	if info, err := f.disk.Stat(); err == nil {
		g.touched = info.ModTime()
	}
	return g
}

func (g glance) heldUpSince(earlier glance) bool {
	if g.logged {
		return g.logSize > max(mostLog, earlier.logSize)
	}
	return g.commits == earlier.commits && !g.touched.Equal(earlier.touched)
}

// GiveWay returns a context for reading, which ends, with that as its cause, when a writer is being held up.
func (f *File) GiveWay(ctx context.Context) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	watch := func() error { //nolint:unparam // it is what use takes
		// One sign could be a commit that was seen halfway.
		for earlier, signs := f.look(), 0; signs < 2; {
			select {
			case <-ctx.Done():
				return nil
			case <-f.lifetime.Done():
				return nil
			case <-time.After(2 * knockInterval):
			}
			now := f.look()
			if now.heldUpSince(earlier) {
				signs++
			} else if now.commits != earlier.commits {
				signs = 0
			}
			earlier = now
		}
		cancel(fmt.Errorf("reading was stopped, as it held up work that is being stored in %s", f.name))
		return nil
	}
	go func() { _ = f.use(ctx, false, watch) }() // a file that is not there has no writer
	return ctx, func() { cancel(nil) }
}
