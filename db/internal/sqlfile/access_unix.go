//go:build unix

package sqlfile

import (
	"os"

	"golang.org/x/sys/unix"
)

// openFilesMove says whether a file can be moved or removed while it is open.
const openFilesMove = true

func writable(path string) bool { return unix.Access(path, unix.W_OK) == nil }

// wholeFile is a lock that conflicts with each of SQLite's. A connection in WAL mode always holds one.
func wholeFile() *unix.Flock_t { return &unix.Flock_t{Type: unix.F_WRLCK} }

// lockedByOthers reports whether another process is using a database.
func lockedByOthers(file *os.File) bool {
	lock := wholeFile()
	return unix.FcntlFlock(file.Fd(), unix.F_GETLK, lock) == nil && lock.Type != unix.F_UNLCK
}

// whileAlone does something if no process is using a database, and keeps them out meanwhile.
func whileAlone(file *os.File, do func()) {
	if unix.FcntlFlock(file.Fd(), unix.F_SETLK, wholeFile()) != nil {
		return
	}
	do()
	_ = unix.FcntlFlock(file.Fd(), unix.F_SETLK, &unix.Flock_t{Type: unix.F_UNLCK}) // closing the file would too
}

// unlinked reports whether an open file has no name left.
func unlinked(file *os.File) bool {
	var info unix.Stat_t
	return unix.Fstat(int(file.Fd()), &info) == nil && info.Nlink == 0
}
