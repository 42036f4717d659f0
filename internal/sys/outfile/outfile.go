// Package outfile writes a file whole or not at all, and never over a database or what the process has read.
package outfile

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
)

// Write gives fill a buffered writer, and puts what it wrote at path only if it succeeds.
// Standard output, a device or a pipe is written directly.
func Write(path string, fill func(io.Writer) error) error { return Rewrite(path, fill, bytes.Equal) }

// Rewrite is Write that may replace one of the process's inputs, if keeps finds all of its content in the new.
func Rewrite(path string, fill func(io.Writer) error, keeps func(before, after []byte) bool) error {
	old, err := os.Stat(path)
	if err == nil && isStdout(old) {
		return fillBuffered(os.Stdout, fill)
	}
	if err == nil && !old.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return cannotWrite(path, err)
		}
		return errors.Join(fillBuffered(file, fill), file.Close())
	}
	if err := spareDatabase(path); err != nil {
		return err
	}
	target := resolved(path)
	draftPath := filepath.Join(filepath.Dir(target), ".lab-"+rand.Text())
	drafts.Store(draftPath, true)
	defer drafts.Delete(draftPath)
	draft, err := os.OpenFile(draftPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer os.Remove(draftPath)
	defer draft.Close()
	if old != nil {
		_ = draft.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	if err := fillBuffered(draft, fill); err != nil {
		if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == draftPath {
			return cannotWrite(path, err)
		}
		return err
	}
	if err := errors.Join(draft.Sync(), draft.Close()); err != nil {
		return cannotWrite(path, err)
	}
	if err := spareInput(path, draftPath, keeps); err != nil {
		return err
	}
	if err := os.Rename(draftPath, target); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

// drafts has the path of each file that is half written.
var drafts sync.Map

// Abandon removes the files that are half written, for a process that is about to exit.
func Abandon() {
	for path := range drafts.Range {
		os.Remove(path.(string))
	}
}

// isStdout is false on Windows, which has no name for it, and takes any two devices or pipes for one file.
func isStdout(file fs.FileInfo) bool {
	out, err := os.Stdout.Stat()
	return err == nil && runtime.GOOS != "windows" && os.SameFile(file, out)
}

// resolved follows symbolic links, where they lead somewhere.
func resolved(path string) string {
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		return linked
	}
	return path
}

func fillBuffered(file *os.File, fill func(io.Writer) error) error {
	out := bufio.NewWriterSize(file, 1<<16)
	if err := fill(out); err != nil {
		return err
	}
	return out.Flush()
}

// cannotWrite names the file that was asked for, not its draft.
func cannotWrite(path string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: there is no folder %s; make it first", path, filepath.Dir(path))
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// Same reports whether two paths lead to one file.
func Same(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
