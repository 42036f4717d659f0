package db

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
	d := open(t, filepath.Join(mount, "lab.db"))
	testkit.Must(0, record(t, d, newRecording(1, Goal{}), Update{Status: Done, Rows: rows(0, 0)}))
	if disk := host.DiskOf(mount); exists(d.Path()+logSuffix) || disk != (host.Disk{Free: -1, Shared: true}) {
		t.Errorf("there is a log, or the disk is %+v", disk)
	}
}

func TestALogThatIsRenumberedHasNotMoved(t *testing.T) {
	folder := t.TempDir()
	d := open(t, filepath.Join(folder, "lab.db"))
	testkit.Must(0, record(t, d, newRecording(1, Goal{}), Update{Status: Done, Rows: rows(0, 0)}))
	testkit.Must(0, d.Close())

	d = testkit.Must(Open(t.Context(), filepath.Join(mountRenumbering(t, folder), "lab.db"), Options{Mode: Existing}))
	defer d.Close()
	r := newRecording(2, Goal{Generations: 99})
	for g := range int64(4) {
		if err := record(t, d, r, Update{Status: Running, Rows: rows(g, g)}); err != nil {
			t.Fatal(err)
		}
		if g == 1 {
			testkit.Must(0, d.connection.writer.foldLog())
		}
	}
	testkit.Must(0, os.Remove(d.Path()+logSuffix))
	err := record(t, d, r, Update{Status: Running, Rows: rows(4, 4)})
	if err == nil || !strings.Contains(err.Error(), "all that was committed is safe") {
		t.Errorf("removing the log gave %v", err)
	}
}
