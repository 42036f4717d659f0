package sqlfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"lifelab/internal/sys/shell"
)

// watchInterval is how soon a writer notices that its files have gone, and so how long
// a kill after that can leave commits in a log that nothing will read.
const watchInterval = 200 * time.Millisecond

// A fileWatch is what a writer knows of its files' names. SQLite finds the log by the database's name,
// so once either is moved or removed, the commits in the log are known only to those who have it open.
type fileWatch struct {
	// log is held open, as on some file systems a file's number changes whenever it is emptied or first written.
	log *os.File
	// index is never empty, and must not be opened: closing it would drop SQLite's locks.
	index    fs.FileInfo
	watching sync.Once
	wrote    bool
	// displaced, once set, is the answer to every write.
	displaced error
}

// openSteadyWriter starts again if the first write has renumbered a new file, which SQLite takes for a move.
func (f *File) openSteadyWriter(ctx context.Context) (*writer, error) {
	before, _ := f.disk.Stat()
	w, err := f.openWriter(ctx)
	if after, _ := f.disk.Stat(); os.SameFile(before, after) {
		return w, err
	}
	if err == nil {
		_ = errors.Join(w.finish(), w.close()) // all that it wrote is committed
	}
	return f.openWriter(ctx)
}

func (w *writer) noteLog() (err error) {
	w.index, err = os.Stat(w.file.path + indexSuffix)
	if err == nil {
		w.log, err = os.Open(w.file.path + logSuffix)
	}
	return err
}

func (w *writer) indexInPlace() bool { return isAt(w.index, w.file.path+indexSuffix) }

// clearIndex is for a new file, under its write lock. An index of that name is of a file that was moved
// or removed, and a process that still has that one open would keep SQLite from starting it afresh.
func (w *writer) clearIndex() { _ = os.Remove(w.file.path + indexSuffix) }

// keepsName reports whether a file still has the name that it was opened by.
func keepsName(file *os.File) bool {
	look := func() bool {
		info, err := file.Stat()
		return err != nil || isAt(info, file.Name())
	}
	if !openFilesMove || look() {
		return true
	}
	return look() // another process's write may have renumbered the file in the middle of the first look
}

// isAt takes a passing fault of the file system for no news.
func isAt(file fs.FileInfo, path string) bool {
	now, err := os.Stat(path)
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist)
	}
	return os.SameFile(file, now)
}

// watch checks the files between writes too.
func (w *writer) watch() {
	w.file.repeat(watchInterval, func(time.Time) {
		if w.takeTurn(w.file.lifetime) == nil {
			_ = w.checkInPlace() // the next write reports it
			w.endTurn()
		}
	})
}

// finish is the last check, when nothing else uses the writer.
func (w *writer) finish() error {
	if w.log != nil {
		defer w.log.Close()
	}
	if !w.wrote {
		return nil
	}
	return w.checkInPlace()
}

// checkInPlace fails once a file has been moved or removed, having saved what it could.
func (w *writer) checkInPlace() error {
	switch {
	case w.displaced != nil:
	case !keepsName(w.file.disk.File):
		w.displaced = w.rescueDatabase()
	case w.log != nil && (!keepsName(w.log) || !w.indexInPlace()):
		w.displaced = w.rescueLog()
	}
	return w.displaced
}

func (w *writer) rescueLog() error {
	const what = "the log of %s (its -wal or -shm file) was moved or removed while it was being written"
	if err := w.saveLog(); err != nil {
		return fmt.Errorf(what+", and its last commits could not be saved: %w", w.file.name, err)
	}
	return fmt.Errorf(what+"; all that was committed is safe, so give the command again", w.file.name)
}

func (w *writer) rescueDatabase() error {
	name := w.file.name
	if err := w.saveLog(); err != nil {
		return fmt.Errorf("%s was moved or removed while it was being written, and its last commits are still in %s "+
			"(%w); give that the file's new name, followed by %s", name, w.file.path+logSuffix, err, logSuffix)
	}
	if unlinked(w.file.disk.File) {
		return w.rescueRemoved()
	}
	const moved = "%s was moved%s while it was being written; all that was committed went with it, " +
		"so give the command again with %s"
	if path := w.newPath(); path != "" {
		return fmt.Errorf(moved, name, " to "+path, shell.Join("--db", path))
	}
	return fmt.Errorf(moved, name, "", "--db and its new name")
}

// saveLog folds the log into the open file, wherever that is, and clears the way for a new file of the old name.
// Close waits for this, as nobody else can do it.
func (w *writer) saveLog() error {
	if w.log == nil {
		return nil
	}
	if err := w.file.awaitUntil(w.ctx, context.Background(), w.foldLog); err != nil {
		return err
	}
	if keepsName(w.log) {
		_ = os.Remove(w.log.Name()) // an empty log does no harm
	}
	if w.indexInPlace() {
		_ = os.Remove(w.file.path + indexSuffix)
	}
	return nil
}

// rescueRemoved copies a file that will vanish when it is closed. Moving one to another disk removes it too,
// and takes only the part that was not in the log.
func (w *writer) rescueRemoved() error {
	const removed = "%s was removed while it was being written"
	if !w.wrote {
		return fmt.Errorf(removed+"; give the command again", w.file.name)
	}
	extension := filepath.Ext(w.file.path)
	path := fmt.Sprintf("%s.rescued-%d%s", strings.TrimSuffix(w.file.path, extension), os.Getpid(), extension)
	if exists(path) {
		path += "-" + w.file.token
	}
	if _, err := w.conn.ExecContext(w.ctx, "VACUUM INTO ?", path); err != nil {
		_ = os.Remove(path)
		return fmt.Errorf(removed+", and is lost, as no copy could be made beside it: %w", w.file.name, err)
	}
	return fmt.Errorf(removed+"; all that was committed has been copied to %s, so carry on with %s, or remove that too",
		w.file.name, path, shell.Join("--db", path))
}

// newPath finds the open file in its old folder, or returns "".
func (w *writer) newPath() string {
	file, err := w.file.disk.Stat()
	if err != nil {
		return ""
	}
	entries, _ := os.ReadDir(w.file.folder())
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && os.SameFile(file, info) {
			return filepath.Join(w.file.folder(), entry.Name())
		}
	}
	return ""
}
