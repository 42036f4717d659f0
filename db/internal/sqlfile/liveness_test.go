package sqlfile

import (
	"os"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"lifelab/internal/testkit"
)

func TestARunIsDeadOnlyOnEvidenceThatHolds(t *testing.T) {
	f, machine := openWithNote(t, creating), testkit.Must(os.Hostname())
	const format1 = "ABCDEFGHIJKLMNOP"
	for _, c := range []struct {
		what, token string
		silence     time.Duration
		alive       bool
	}{
		{"an unlocked file of this machine", newToken(machine), 0, false},
		{"a fresh file of another machine, whose lock may not show here", newToken("elsewhere"), heartbeat, true},
		{"a file that another machine has long left", newToken("elsewhere"), 2 * longSilence, false},
		{"an unlocked file of format 1", format1, 0, false},
	} {
		if f.Alive(c.token) {
			t.Errorf("%s: alive before the file was made", c.what)
		}
		touched := time.Now().Add(-c.silence)
		testkit.Must(0, os.WriteFile(f.LockPath(c.token), nil, 0o644))
		testkit.Must(0, os.Chtimes(f.LockPath(c.token), touched, touched))
		if f.Alive(c.token) != c.alive {
			t.Errorf("%s: alive is %t", c.what, !c.alive)
		}
	}
	lock := flock.New(f.LockPath(format1))
	testkit.Must(0, lock.Lock())
	defer lock.Close()
	if !f.Alive(format1) {
		t.Error("a format 1 lab's lock was overlooked")
	}
}

func TestALockOutweighsSilence(t *testing.T) {
	here := openWithNote(t, creating)
	there := open(t, here.Path(), creating)
	there.token = newToken("elsewhere")
	testkit.Must(0, there.Write(t.Context(), Tx.ShowAlive))
	testkit.Must(0, os.Chtimes(there.LockPath(there.token), time.Time{}, time.Now().Add(-time.Hour)))
	if !here.Alive(there.token) || len(here.StrayLocks()) > 0 {
		t.Error("a process that holds its lock was taken for dead")
	}
}
