package outfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"lifelab/internal/input/refusal"
)

// sqliteSignatures begin a database, its write-ahead log in either byte order, and its rollback journal.
var sqliteSignatures = []string{
	"SQLite format 3\x00", "\x37\x7f\x06\x82", "\x37\x7f\x06\x83", "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7",
}

func spareDatabase(path string) error {
	if err := SpareJournal(path); err != nil {
		return err
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return cannotWrite(path, err)
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, int64(len(sqliteSignatures[0]))))
	if err != nil {
		return cannotWrite(path, err)
	}
	for _, signature := range sqliteSignatures {
		if strings.HasPrefix(string(start), signature) {
			return refusal.Errorf("%s is a database or its log, which is never replaced; name another file", path)
		}
	}
	return nil
}

// SpareJournal refuses the names that SQLite keeps beside a database, even while no file has them.
// It leaves the database unopened, since closing a file drops every lock that the process has on it.
func SpareJournal(path string) error {
	target := resolved(path)
	for _, suffix := range []string{"-wal", "-shm", "-journal"} {
		database, found := strings.CutSuffix(target, suffix)
		if info, err := os.Stat(database); found && err == nil && info.Mode().IsRegular() {
			return refusal.Errorf("%s is where SQLite keeps a part of %s; name another file", path, database)
		}
	}
	return nil
}

var inputs struct {
	sync.Mutex
	files []fs.FileInfo
}

// Protect takes the result of a Stat, and marks that file as an input of the process, by any of its names.
func Protect(file fs.FileInfo, err error) {
	if err != nil {
		return
	}
	inputs.Lock()
	defer inputs.Unlock()
	inputs.files = append(inputs.files, file)
}

func isInput(file fs.FileInfo) bool {
	inputs.Lock()
	defer inputs.Unlock()
	return slices.ContainsFunc(inputs.files, func(input fs.FileInfo) bool { return os.SameFile(input, file) })
}

// maxCompared is the size of the largest input that may be replaced, and of what replaces it.
const maxCompared = 64 << 20

func spareInput(path, draft string, keeps func(before, after []byte) bool) error {
	if old, err := os.Stat(path); err != nil || !isInput(old) {
		return nil //nolint:nilerr // there is nothing to lose
	}
	before, errBefore := readSmall(path)
	after, errAfter := readSmall(draft)
	if errBefore == nil && errAfter == nil && keeps(before, after) {
		return nil
	}
	return refusal.Errorf("%s is an input of this command, and the output may not hold all that it does; "+
		"name another file", path)
}

func readSmall(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxCompared {
		return nil, errors.New("the file is too large to compare")
	}
	return os.ReadFile(path)
}
