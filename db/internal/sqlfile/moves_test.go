//go:build unix

package sqlfile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lifelab/internal/testkit"
)

func TestCommitsSurviveTheirFilesBeingMovedOrRemoved(t *testing.T) {
	rescued := fmt.Sprintf("lab.rescued-%d.db", os.Getpid())
	for _, c := range []struct {
		name                 string
		options              Options
		gone                 []string
		movedTo, says, keeps string
	}{
		{"moved", creating, nil, "other.db", "was moved to", "other.db"},
		{"moved without a log", sharing, nil, "other.db", "was moved to", "other.db"},
		{"moved away", creating, nil, "old/lab.db", "--db and its new name", "old/lab.db"},
		{"removed", creating, []string{"lab.db"}, "", rescued, rescued},
		{"removed without a log", sharing, []string{"lab.db"}, "", rescued, rescued},
		{"all removed", creating, []string{"lab.db", "lab.db-wal", "lab.db-shm"}, "", rescued, rescued},
		{"log removed", creating, []string{"lab.db-wal"}, "", "all that was committed is safe", "lab.db"},
		{"index removed", creating, []string{"lab.db-shm"}, "", "all that was committed is safe", "lab.db"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			f := testkit.Must(tryOpen(t.Context(), "lab.db", c.options))
			testkit.Must(0, addNote(t.Context(), f, 1))
			for _, path := range c.gone {
				testkit.Must(0, os.Remove(path))
			}
			if c.movedTo != "" {
				testkit.Must(0, os.MkdirAll(filepath.Dir(c.movedTo), 0o755))
				testkit.Must(0, os.Rename("lab.db", c.movedTo))
			}
			for _, err := range []error{addNote(t.Context(), f, 1), f.Close()} {
				if err == nil || !strings.Contains(err.Error(), c.says) {
					t.Errorf("got %v, want %q", err, c.says)
				}
			}
			if kept := testkit.Must(countNotes(open(t, c.keeps, Options{}).Reader)); kept != 1 {
				t.Errorf("%d notes were kept", kept)
			}
		})
	}
}
