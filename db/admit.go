package db

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"lifelab/internal/refusal"
)

// applicationID is "Life" in ASCII.
const applicationID = 0x4C696665

var errNoFile = errors.New("the database has not been made yet")

// admitted counts this process's handles on each file. A file that is open is not inspected
// again, because closing any descriptor of it would drop SQLite's POSIX locks.
var admitted = struct {
	sync.Mutex
	files map[string]admission
}{files: map[string]admission{}}

type admission struct {
	handles  int
	writable bool
}

// admit decides whether the file is the lab's without SQLite, which might write to it.
func admit(name, path string, create bool) (writable bool, err error) {
	admitted.Lock()
	defer admitted.Unlock()
	a := admitted.files[path]
	if a.handles == 0 {
		if a.writable, err = inspect(name, path, create); err != nil {
			return false, err
		}
	}
	a.handles++
	admitted.files[path] = a
	return a.writable, nil
}

func release(path string) {
	admitted.Lock()
	defer admitted.Unlock()
	a := admitted.files[path]
	a.handles--
	admitted.files[path] = a
}

func inspect(name, path string, create bool) (writable bool, err error) {
	flags := os.O_RDWR
	if create {
		flags |= os.O_CREATE
	}
	file, err := os.OpenFile(path, flags, 0o666)
	writable = err == nil && folderWritable(filepath.Dir(path))
	if err != nil && !create {
		file, err = os.Open(path)
	}
	if errors.Is(err, fs.ErrNotExist) && !create {
		return false, errNoFile
	} else if err != nil {
		return false, refusal.Errorf("cannot open the database %s: %w; name another with --db", name, errors.Unwrap(err))
	}
	defer file.Close()

	var header [100]byte
	n := -1
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		n, _ = io.ReadFull(file, header[:])
	}
	format := int(binary.BigEndian.Uint32(header[60:]))
	switch {
	case n == 0 && !create:
		return false, errNoFile
	case n == 0:
		return writable, nil
	case string(header[:16]) != "SQLite format 3\x00" || binary.BigEndian.Uint32(header[68:]) != applicationID:
		return false, refusal.Errorf("%s is not a lab database, and was left as it is; name another file", name)
	case format < len(schemaSteps) && !writable:
		return false, refusal.Errorf("%s is in an older format and is read-only; copy it somewhere writable to bring it up to date", name)
	}
	return writable, checkFormat(name, format, len(schemaSteps))
}

func checkFormat(name string, format, newest int) error {
	if format > newest {
		return refusal.Errorf("%s is in format %d, and this lab knows only up to %d; use a newer lab", name, format, newest)
	}
	return nil
}
