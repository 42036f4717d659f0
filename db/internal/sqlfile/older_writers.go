package sqlfile

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"
)

// quiet is longer than a lab that is at work goes without a commit, but for a slow soup or rule.
const quiet = 2500 * time.Millisecond

// awaitOlderWriters lets whatever is writing to a file in an older format finish, as a migration could stop it.
// It comes before SQLite opens the file, so that those who wait do not hold one another up.
func (f *File) awaitOlderWriters(ctx context.Context) error {
	var last, since time.Time
	return f.await(ctx, func() error {
		if !f.disk.isOlder() {
			return nil
		}
		if now := f.lastWritten(); !now.Equal(last) {
			last, since = now, time.Now()
		}
		// Without a log, a writer holds no lock between its commits.
		lately := time.Since(last) < longSilence && time.Since(since) < quiet
		logging := sizeOf(f.path+logSuffix) > 0 && lockedByOthers(f.disk.File)
		if !lately && !logging && !slices.ContainsFunc(f.lockTokens(), f.Alive) {
			return nil
		}
		const form = "another process to finish writing to %s, which must then be brought up to format %d"
		return busyError(fmt.Sprintf(form, f.name, len(schemaSteps)))
	})
}

// lastWritten is the zero time for a file in WAL mode that no process has open. An empty log counts, as a busy
// writer empties it now and then.
func (f *File) lastWritten() time.Time {
	written := f.path
	if f.disk.logged {
		written += logSuffix
	}
	if info, err := os.Stat(written); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}
