package sqlfile

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql/driver"
	"encoding/base32"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
)

// A run that is being recorded holds its invocation's token, which names an empty file beside the database.
// The invocation locks that file, and the system drops the lock however the process ends, so there is no
// pid to mistake and on one machine no time to wait out.
//
// The lock is SQLite's own kind, which cluster file systems hold on all nodes where they may hold flock on one.
// Some are mounted to hold neither, so an invocation also touches its file, and one on another machine
// is dead only when its lock is free and it has been silent for long.
const (
	heartbeat   = 5 * time.Second
	longSilence = time.Minute // allows for clocks that differ a little

	// A token is random, and then marks its machine. In format 1 it had no mark, and its lock was a flock.
	randomLength = 16
	markLength   = 8
)

func newToken(machine string) string {
	sum := sha256.Sum256([]byte(machine))
	return rand.Text()[:randomLength] + base32.StdEncoding.EncodeToString(sum[:])[:markLength]
}

// Token stands for this opening of the file.
func (f *File) Token() string { return f.token }

// LockPath is the file that a token names.
func (f *File) LockPath(token string) string { return f.path + "-live-" + token }

// connectToLock opens a lock file as a database, and runs a script on it.
func connectToLock(ctx context.Context, path string, options url.Values, script string) (io.Closer, error) {
	conn, err := new(sqlite.Driver).Open(dataSource(path, options))
	if err != nil {
		return nil, err
	}
	if _, err := conn.(driver.ExecerContext).ExecContext(ctx, script, nil); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

// ShowAlive locks the file of this process's token, if that is still to do.
func (tx Tx) ShowAlive() error {
	f := tx.file
	if f.lock != nil {
		return nil
	}
	path := f.LockPath(f.token)
	err := f.await(tx.ctx, func() (err error) {
		f.lock, err = connectToLock(tx.ctx, path, nil, "PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
		return err
	})
	if err != nil {
		const unlocked = "cannot lock a file beside %s: %w; keep the database on a file system with room and with locks"
		return explained{fmt.Errorf(unlocked, f.name, err)}
	}
	_ = os.Chmod(path, 0o644) // other accounts need to test the lock, and take a file that they cannot for life
	f.repeat(heartbeat, func(now time.Time) {
		_ = os.Chtimes(path, now, now) // the next may fare better
	})
	return nil
}

func (f *File) unlock() error {
	if f.lock == nil {
		return nil
	}
	err := f.lock.Close()
	_ = os.Remove(f.LockPath(f.token)) // a file that stays is unlocked, and so comes to mean the same
	return err
}

// Alive reports whether a token's process is. It takes any doubt for life, so that none loses its run.
func (f *File) Alive(token string) bool {
	if token == f.token {
		return true
	}
	if !isToken(token) {
		return false
	}
	path := f.LockPath(token)
	info, err := os.Stat(path)
	switch mark := token[randomLength:]; {
	case err != nil:
		return !errors.Is(err, fs.ErrNotExist)
	case mark == "":
		return flockHeld(path)
	case mark != f.token[randomLength:] && time.Since(info.ModTime()) < longSilence:
		return true
	}
	probe, err := connectToLock(f.ctx, path, url.Values{"mode": {"ro"}}, "PRAGMA schema_version")
	if err != nil {
		return exists(path)
	}
	return probe.Close() != nil
}

func isToken(text string) bool {
	const base32Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
	return (len(text) == randomLength || len(text) == randomLength+markLength) && strings.Trim(text, base32Digits) == ""
}

func flockHeld(path string) bool {
	probe := flock.New(path, flock.SetFlag(os.O_RDONLY))
	defer probe.Close()
	free, err := probe.TryRLock()
	return !free && !errors.Is(err, fs.ErrNotExist)
}

// StrayLocks lists the lock files that dead processes have left.
// A lock file is made and locked inside a transaction, so inside one these may be removed.
func (f *File) StrayLocks() (paths []string) {
	for _, token := range f.lockTokens() {
		if !f.Alive(token) {
			paths = append(paths, f.LockPath(token))
		}
	}
	return paths
}

// lockTokens lists the tokens that have a lock file beside the database.
func (f *File) lockTokens() (tokens []string) {
	entries, _ := os.ReadDir(filepath.Dir(f.path))
	for _, entry := range entries {
		token, isLock := strings.CutPrefix(entry.Name(), filepath.Base(f.LockPath("")))
		if isLock && isToken(token) && sizeOf(f.LockPath(token)) == 0 {
			tokens = append(tokens, token)
		}
	}
	return tokens
}
