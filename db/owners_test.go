package db

import (
	"os"
	"path/filepath"
	"testing"

	"lifelab/internal/testkit"
)

func TestALinkToAFileNotYetMadeIsThatFile(t *testing.T) {
	folder := t.TempDir()
	link, target := filepath.Join(folder, "lab.db"), filepath.Join(folder, "store", "real.db")
	testkit.Must(0, os.Mkdir(filepath.Dir(target), 0o755))
	testkit.Must(0, os.Symlink("store/real.db", link))
	r := newRecording(1, Goal{Generations: 9})
	testkit.Must(0, record(t, open(t, link), r, Update{Status: Running, Rows: rows(0, 0)}))
	for _, path := range []string{link, target} {
		if run := testkit.Must(open(t, path).Run("1")); run.Status != Running {
			t.Errorf("through %s the run is %s", path, run.Status)
		}
	}
}
