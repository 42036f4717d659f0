package sqlfile

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"lifelab/internal/sys/host"
	"lifelab/internal/testkit"
)

// mountRenumbering shows a folder through a FUSE mount for as long as the test lasts.
func mountRenumbering(t *testing.T, folder string) (mountPoint string) {
	const python = "/usr/bin/python3"
	if exec.Command(python, "-c", "import fusepy").Run() != nil {
		testkit.Missing(t, "python3-fusepy")
	}
	mountPoint = t.TempDir()
	before := testkit.Must(os.Stat(mountPoint))
	server := exec.Command(python, "testdata/renumbering.py", folder, mountPoint)
	server.Stderr = os.Stderr
	testkit.Must(0, server.Start())
	ended := make(chan struct{})
	go func() {
		_ = server.Wait()
		close(ended)
	}()
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM) // which unmounts
		<-ended
	})
	for isAt(before, mountPoint) {
		select {
		case <-ended:
			t.Skip("this account cannot mount with FUSE")
		case <-time.After(10 * time.Millisecond):
		}
	}
	return mountPoint
}

func TestAFUSEMountWithoutBlocksGetsNoLog(t *testing.T) {
	mount := mountRenumbering(t, t.TempDir())
	f := open(t, filepath.Join(mount, "lab.db"), creating)
	testkit.Must(0, addNote(t.Context(), f, 1))
	if disk := host.DiskOf(mount); exists(f.Path()+logSuffix) || disk != (host.Disk{Free: -1, Shared: true}) {
		t.Errorf("there is a log, or the disk is %+v", disk)
	}
}

func TestALogThatIsRenumberedHasNotMoved(t *testing.T) {
	folder := t.TempDir()
	f := open(t, filepath.Join(folder, "lab.db"), creating)
	testkit.Must(0, addNote(t.Context(), f, 1))
	testkit.Must(0, f.Close())

	f = testkit.Must(tryOpen(t.Context(), filepath.Join(mountRenumbering(t, folder), "lab.db"), Options{}))
	defer f.Close()
	for i := range 4 {
		if err := addNote(t.Context(), f, 1); err != nil {
			t.Fatal(err)
		}
		if i == 1 {
			testkit.Must(0, f.writer.foldLog())
		}
	}
	testkit.Must(0, os.Remove(f.Path()+logSuffix))
	err := addNote(t.Context(), f, 1)
	if err == nil || !strings.Contains(err.Error(), "all that was committed is safe") {
		t.Errorf("removing the log gave %v", err)
	}
}
