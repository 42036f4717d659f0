package sqlfile

import (
	"os"
	"path/filepath"
)

// The files that SQLite keeps beside a database have its name, and one of these.
const (
	logSuffix     = "-wal"
	indexSuffix   = "-shm"
	journalSuffix = "-journal"
)

// resolve returns the absolute path of the file that opening a path would open or make.
// The file need not be there, though a link may lead to it.
func resolve(path string) string {
	const maxLinks = 40
	if here, err := os.Getwd(); err == nil {
		path = within(here, path)
	}
	for range maxLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder)
		if err != nil {
			break
		}
		path = filepath.Join(folder, name)
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = within(folder, target)
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// within does not clean the path as filepath.Join would, since "link/.." is not ".".
func within(folder, path string) string {
	if filepath.VolumeName(path) != "" || os.IsPathSeparator(path[0]) {
		return path
	}
	return folder + string(filepath.Separator) + path
}

// sizeOf is 0 for a file that is not there.
func sizeOf(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
