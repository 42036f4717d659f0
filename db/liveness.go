package db

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql/driver"
	"encoding/base32"
	"errors"
	"fmt"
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

func (d *DB) lockPath(token string) string { return d.path + "-live-" + token }

// connectToLock opens a lock file as a database, and runs a script on it.
func connectToLock(ctx context.Context, path string, options url.Values, script string) (driver.Conn, error) {
	conn, err := new(sqlite.Driver).Open(dataSource(path, options))
	if err != nil {
		return nil, err
	}
	if _, err := conn.(driver.ExecerContext).ExecContext(ctx, script, nil); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

// own returns the token to put on a run that this process is recording.
func (tx *Tx) own() string {
	if tx.db.self.lock == nil {
		tx.note(tx.db.showAlive(tx.ctx))
	}
	return tx.db.self.token
}

func (d *DB) showAlive(ctx context.Context) error {
	self, path := &d.self, d.lockPath(d.self.token)
	err := d.await(ctx, func() (err error) {
		self.lock, err = connectToLock(ctx, path, nil, "PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
		return err
	})
	if err != nil {
		const unlocked = "cannot lock a file beside %s: %w; keep the database on a file system with room and with locks"
		return explained{fmt.Errorf(unlocked, d.name, err)}
	}
	self.lockPath = path
	_ = os.Chmod(path, 0o644) // other accounts need to test the lock, and take a file that they cannot for life
	d.users.Go(func() {
		for now := range ticks(d.lifetime, heartbeat) {
			_ = os.Chtimes(path, now, now) // the next may fare better
		}
	})
	return nil
}

func (i *invocation) end() error {
	if i.lock == nil {
		return nil
	}
	err := i.lock.Close()
	_ = os.Remove(i.lockPath) // a file that stays is unlocked, and so comes to mean the same
	return err
}

// alive takes any doubt for life, so that a run is never taken from its process.
func (d *DB) alive(token string) bool {
	if token == d.self.token {
		return true
	}
	if !isToken(token) {
		return false
	}
	path := d.lockPath(token)
	info, err := os.Stat(path)
	switch mark := token[randomLength:]; {
	case err != nil:
		return !errors.Is(err, fs.ErrNotExist)
	case mark == "":
		return flockHeld(path)
	case mark != d.self.token[randomLength:] && time.Since(info.ModTime()) < longSilence:
		return true
	}
	probe, err := connectToLock(d.ctx, path, url.Values{"mode": {"ro"}}, "PRAGMA schema_version")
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

func (v *view) deadOwners() (dead []string, err error) {
	var token string
	err = v.each("SELECT DISTINCT owner FROM runs WHERE owner IS NOT NULL", nil, values{&token}, func() error {
		if !v.db.alive(token) {
			dead = append(dead, token)
		}
		return nil
	})
	return dead, err
}

// MarkInterrupted stores, for other tools to see, that runs whose process has died are interrupted.
// It does nothing if the file is read-only or busy; this package's own reads never depend on it.
func (d *DB) MarkInterrupted() {
	if dead, _ := d.deadOwners(); len(dead) == 0 && len(d.strayLocks()) == 0 {
		return
	}
	once, cancel := context.WithCancel(d.ctx)
	cancel()
	_ = d.Write(once, func(tx *Tx) error {
		dead, err := tx.deadOwners()
		for _, token := range dead {
			tx.exec("UPDATE runs SET status = 'interrupted', owner = NULL WHERE owner = ?", token)
		}
		// A lock file is made and locked inside a transaction, so none here is about to be locked.
		for _, path := range d.strayLocks() {
			_ = os.Remove(path)
		}
		return err
	})
}

// strayLocks lists the lock files that dead processes have left.
func (d *DB) strayLocks() (paths []string) {
	for _, token := range d.lockTokens() {
		if !d.alive(token) {
			paths = append(paths, d.lockPath(token))
		}
	}
	return paths
}

// lockTokens lists the tokens that have a lock file beside the database.
func (d *DB) lockTokens() (tokens []string) {
	entries, _ := os.ReadDir(filepath.Dir(d.path))
	for _, entry := range entries {
		token, isLock := strings.CutPrefix(entry.Name(), filepath.Base(d.lockPath("")))
		if isLock && isToken(token) && sizeOf(d.lockPath(token)) == 0 {
			tokens = append(tokens, token)
		}
	}
	return tokens
}
