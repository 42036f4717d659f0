package sqlfile

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"lifelab/internal/input/refusal"
)

// applicationID is "Life" in ASCII.
const applicationID = 0x4C696665

// formatOffset is where the header has user_version.
const formatOffset = 60

var errNoFile = errors.New("the database has not been made yet")

// admitted lists the files that this process has open as databases. None is opened a second time
// behind SQLite's back, because closing any descriptor of a file drops the process's POSIX locks on it.
var admitted struct {
	sync.Mutex
	files []*admission
}

// An admission is a file that was found to be the lab's.
type admission struct {
	*os.File
	handles int
	// obstacle, unless nil, says why it cannot be written to.
	obstacle error
	// logged is true if it was in WAL mode.
	logged bool
}

// admit decides whether the file is the lab's without SQLite, which might write to it.
func admit(name, path string, create bool) (*admission, error) {
	admitted.Lock()
	defer admitted.Unlock()
	if a := admissionOf(path); a != nil {
		if a.Name() != path {
			return nil, refusal.Errorf("%s is already open as %s; close that first", name, a.Name())
		}
		a.handles++
		return a, nil
	}
	a, err := openFile(name, path, create)
	if err != nil {
		return nil, err
	}
	if err := a.inspect(name, create); err != nil {
		_ = a.Close() // nothing was written
		return nil, err
	}
	admitted.files = append(admitted.files, a)
	return a, nil
}

func admissionOf(path string) *admission {
	wanted, err := os.Stat(path)
	if err != nil {
		return nil
	}
	for _, a := range admitted.files {
		if info, err := a.Stat(); err == nil && os.SameFile(info, wanted) {
			return a
		}
	}
	return nil
}

func (a *admission) release() error {
	admitted.Lock()
	defer admitted.Unlock()
	a.handles--
	if a.handles > 0 {
		return nil
	}
	admitted.files = slices.DeleteFunc(admitted.files, func(other *admission) bool { return other == a })
	return a.Close()
}

func openFile(name, path string, create bool) (*admission, error) {
	flags := os.O_RDWR
	if create {
		flags |= os.O_CREATE
	}
	a := &admission{handles: 1}
	file, err := os.OpenFile(path, flags, 0o666)
	if err != nil || !writable(filepath.Dir(path)) {
		const readOnly = "%s or its folder is read-only; copy it somewhere writable, or name another database with --db"
		a.obstacle = refusal.Errorf(readOnly, name)
	}
	if err != nil && !create {
		file, err = os.Open(path)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist) && !create:
		return nil, errNoFile
	case err != nil:
		return nil, refusal.Errorf("cannot open the database %s: %w; name another with --db", name, errors.Unwrap(err))
	}
	a.File = file
	return a, nil
}

func (a *admission) inspect(name string, create bool) error {
	var header [100]byte
	n := -1
	if info, err := a.Stat(); err == nil && info.Mode().IsRegular() {
		n, _ = a.ReadAt(header[:], 0)
	}
	switch {
	case n == 0 && !create:
		return errNoFile
	case n == 0:
		return nil
	case string(header[:16]) != "SQLite format 3\x00" || binary.BigEndian.Uint32(header[68:]) != applicationID:
		return refusal.Errorf("%s is not a lab database, and was left as it is; name another file", name)
	}
	if err := checkFormat(name, int(binary.BigEndian.Uint32(header[formatOffset:])), len(schemaSteps)); err != nil {
		return err
	}
	a.logged = header[18] == 2
	if !a.logged {
		return nil
	}
	return a.inspectLog(name)
}

func (a *admission) inspectLog(name string) error {
	log, index := a.Name()+logSuffix, a.Name()+indexSuffix
	// Whoever has the file open has a log. Starting a second one, under this name, would damage the file.
	if !exists(log) && lockedByOthers(a.File) {
		const how = ", which it has open under another name or without its log"
		return busyError("another process to close " + name + how)
	}
	foreign := func(path string) bool { return exists(path) && !writable(path) }
	if a.obstacle != nil || !foreign(log) && !foreign(index) {
		return nil
	}
	// A reader on another account leaves an empty log and an index that are its own.
	whileAlone(a.File, func() {
		if sizeOf(log) == 0 {
			_ = os.Remove(log)
		}
		_ = os.Remove(index)
	})
	if foreign(log) || foreign(index) {
		a.obstacle = refusal.Errorf("%s cannot be written to, as %s or %s is read-only or another account's; "+
			"close what has it open there, or have those files made yours", name, log, index)
	}
	return nil
}

// isOlder reports whether the file's header, as it is now, has an older format.
func (a *admission) isOlder() bool {
	var format [4]byte
	_, err := a.ReadAt(format[:], formatOffset)
	return err == nil && int(binary.BigEndian.Uint32(format[:])) < len(schemaSteps)
}

func checkFormat(name string, format, newest int) error {
	if format > newest {
		const newer = "%s is in format %d, and this lab knows only up to %d; use a newer lab"
		return refusal.Errorf(newer, name, format, newest)
	}
	return nil
}
