//go:build unix

package db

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
		mode                 Mode
		gone                 []string
		movedTo, says, keeps string
	}{
		{"moved", Create, nil, "other.db", "was moved to", "other.db"},
		{"moved without a log", CreateShared, nil, "other.db", "was moved to", "other.db"},
		{"moved away", Create, nil, "old/lab.db", "--db and its new name", "old/lab.db"},
		{"removed", Create, []string{"lab.db"}, "", rescued, rescued},
		{"removed without a log", CreateShared, []string{"lab.db"}, "", rescued, rescued},
		{"all removed", Create, []string{"lab.db", "lab.db-wal", "lab.db-shm"}, "", rescued, rescued},
		{"log removed", Create, []string{"lab.db-wal"}, "", "all that was committed is safe", "lab.db"},
		{"index removed", Create, []string{"lab.db-shm"}, "", "all that was committed is safe", "lab.db"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			d, r := testkit.Must(Open(t.Context(), "lab.db", Options{Mode: c.mode})), newRecording(1, Goal{Generations: 99})
			testkit.Must(0, record(t, d, r, Update{Status: Running, Rows: rows(0, 9)}))
			for _, path := range c.gone {
				testkit.Must(0, os.Remove(path))
			}
			if c.movedTo != "" {
				testkit.Must(0, os.MkdirAll(filepath.Dir(c.movedTo), 0o755))
				testkit.Must(0, os.Rename("lab.db", c.movedTo))
			}
			for _, err := range []error{record(t, d, r, Update{Status: Running, Rows: rows(10, 19)}), d.Close()} {
				if err == nil || !strings.Contains(err.Error(), c.says) {
					t.Errorf("got %v, want %q", err, c.says)
				}
			}
			kept := open(t, c.keeps)
			if run := testkit.Must(kept.Run("1")); run.Status != Interrupted || countOf(kept, "generations") != 10 {
				t.Errorf("kept %+v", run)
			}
		})
	}
}
