package sqlfile

import (
	"context"
	"errors"
	"fmt"
	"time"

	"lifelab/internal/sys/host"
)

// logLimit is the size above which the write-ahead log is emptied before writing more.
const logLimit = 16 << 20

func (w *writer) setUpJournal(ctx context.Context) error {
	if w.file.options.Create {
		if err := w.chooseJournal(ctx); err != nil {
			return err
		}
	}
	logged, _, err := w.journal()
	if !logged {
		// Without a log, a commit waits for the readers and meanwhile shuts out new ones.
		// So first wait for them without holding anything.
		w.begin = "BEGIN EXCLUSIVE; ROLLBACK; BEGIN IMMEDIATE"
	}
	if err == nil && logged && openFilesMove {
		return w.noteLog()
	}
	return err
}

// journal says whether the file is in WAL mode, and whether it has ever held anything.
func (w *writer) journal() (logged, used bool, err error) {
	const query = "SELECT journal_mode = 'wal', EXISTS (SELECT 1 FROM sqlite_sequence) FROM pragma_journal_mode"
	_, err = w.One(query, nil, values{&logged, &used})
	// Only runs and searches have ids, and a copy counts its commits afresh. The first commit is the schema.
	return logged, used || w.file.look().commits > 1, err
}

// chooseJournal turns WAL on only for a file that has never held anything, so that one which
// was made to be shared stays fit for it, whatever command comes next.
func (w *writer) chooseJournal(ctx context.Context) error {
	logged, used, err := w.journal()
	shared := w.file.options.Shared || host.DiskOf(w.file.folder()).Shared
	switch {
	case err != nil:
		return err
	case !shared && !used:
		return w.retry(ctx, "PRAGMA journal_mode = WAL")
	case !shared || !logged:
		return nil
	}
	brief, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	err = w.retry(brief, "PRAGMA journal_mode = DELETE")
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		const inUse = "%s cannot leave WAL mode while another process has it open; wait for that, or stop it"
		return fmt.Errorf(inUse, w.file.name)
	}
	return err
}

// limitLog empties a long log, which never happens by itself while writers or readers overlap.
// A reader that stays cannot be helped, so after half a second the log is left to grow for a while.
func (w *writer) limitLog(ctx context.Context) {
	if w.logSize() <= w.logLimit {
		return
	}
	// A fold behind the writer is waited for however slow the disk, or the writer would outrun it.
	w.folding.Lock()
	defer w.folding.Unlock()
	ctx, cancel := context.WithTimeout(ctx, time.Second/2)
	defer cancel()
	_ = w.file.await(ctx, w.foldLog) // a failure only leaves the log long
	w.logLimit = w.logSize() + logLimit
}

// longWrite is a transaction's time, above which there is much in the log and likely more to come.
const longWrite = 20 * time.Millisecond

// foldBehind has another connection copy the log into the file while the writer goes on, and so leave it little to do.
func (w *writer) foldBehind() {
	if w.logSize() < logLimit/8 || !w.folding.TryLock() {
		return
	}
	w.file.users.Go(func() {
		defer w.folding.Unlock()
		_, _ = w.file.readers.ExecContext(w.ctx, "PRAGMA wal_checkpoint(PASSIVE)") // the writer does whatever is left
	})
}

// foldLog moves the whole log into the file, and empties it.
func (w *writer) foldLog() error {
	var blocked bool
	err := w.conn.QueryRowContext(w.ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&blocked, new(int), new(int))
	if err == nil && blocked {
		return busyError("another process to finish reading " + w.file.name + ", so that its log can be folded into it")
	}
	return err
}

// foldLast does what closing would, which keeps a failure to itself. A full disk is just when people move a file.
func (w *writer) foldLast() {
	if err := w.script("PRAGMA wal_checkpoint(PASSIVE)"); failedToWrite(err) {
		const form = "the last commits of %s are only in %s, as the file cannot take them (%v); " +
			"move or copy the two together, or make room on the disk"
		w.file.patience.notef(form, w.file.name, w.file.path+logSuffix, err)
	}
}

func (w *writer) logSize() int64 { return sizeOf(w.file.path + logSuffix) }
