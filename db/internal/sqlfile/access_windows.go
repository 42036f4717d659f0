package sqlfile

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// On Windows an open file cannot be moved or removed, and a new one takes the permissions of its folder.

const openFilesMove = false

func writable(string) bool        { return true }
func whileAlone(*os.File, func()) {}
func unlinked(*os.File) bool      { return false }

// lockedByOthers reports whether any connection is using a database. Windows can only tell by trying the lock.
func lockedByOthers(file *os.File) bool {
	// A connection in WAL mode always holds a shared lock on these bytes.
	const first, length = 1<<30 + 2, 510
	const atOnce = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	handle, place := windows.Handle(file.Fd()), &windows.Overlapped{Offset: first}
	err := windows.LockFileEx(handle, atOnce, 0, length, 0, place)
	if err == nil {
		_ = windows.UnlockFileEx(handle, 0, length, 0, place) // closing the file would too
	}
	return errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}
