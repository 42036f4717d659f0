package host

import (
	"fmt"
	"path/filepath"

	"github.com/dustin/go-humanize"
)

// A Disk describes the file system that holds a folder.
type Disk struct {
	// Free is the bytes that this user may still write, or -1 if that is unknown.
	Free int64
	// Shared is true of a network file system.
	Shared bool
}

var unknownDisk = Disk{Free: -1}

// A Shortage is the error for a file that would outgrow its disk. Its text follows the name of what is to be stored.
type Shortage struct {
	Needed float64
	Free   int64
}

func (s *Shortage) Error() string {
	const short = "would take %s, and the disk has %s free"
	return fmt.Sprintf(short, humanize.SIWithDigits(s.Needed, 1, "B"), humanize.Bytes(uint64(s.Free)))
}

// ShortOfRoom returns nil unless it is known that a file cannot grow by so many bytes.
func ShortOfRoom(path string, bytes float64) *Shortage {
	free := DiskOf(filepath.Dir(path)).Free
	if free < 0 || bytes <= float64(free) {
		return nil
	}
	return &Shortage{bytes, free}
}
