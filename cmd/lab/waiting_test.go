//go:build unix

package main

import (
	"syscall"
	"testing"
)

func TestASweepWaitsForALiveRun(t *testing.T) {
	t.Parallel()
	const (
		goal    = " --every 1e9 --generations 2e9"
		sweep   = "sweep --pattern blinker --engine hashlife --jobs 2" + goal
		blinker = `SELECT concat_ws(' ', status, last_generation, final_population) FROM sweep_results
			WHERE pattern = 'blinker' AND status = 'done'`
		owner = "SELECT owner FROM runs WHERE id = 1"
	)
	for _, s := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT} {
		t.Run(s.String(), func(t *testing.T) {
			t.Parallel()
			f := newFolder(t)
			live := f.start("run blinker --engine reference" + goal)
			f.awaitTrue("SELECT count(*) FROM runs WHERE status = 'running'")
			first := f.value("lab.db", owner)

			// Each sweep comes to the blinker first, so it is waiting once its other run is done.
			waiting := func(other string) *process {
				p := f.start(sweep+" --json --name", other, "--pattern", other)
				f.awaitTrue("SELECT count(*) FROM sweep_results WHERE status = 'done' AND pattern = '" + other + "'")
				f.expectValue(owner, first)
				f.expectValue(blinker, "")
				return p
			}
			impatient := waiting("block")
			f.signal(impatient, syscall.SIGINT)
			f.expect(130, impatient)

			patient := waiting("beehive")
			f.signal(live, s)
			live.status()
			f.expectText(f.expect(0, patient).stdout.String(), `"failed": 0`)
			f.expectValue(blinker, "done 2000000000 3")
			f.expectValue("SELECT count(*) FROM runs", "3")
		})
	}
}
