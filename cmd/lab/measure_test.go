//go:build unix

package main

import (
	"syscall"
	"testing"
)

// measured sums up each measure's values.
const measured = `SELECT 'measures: ' || coalesce(group_concat(line, char(10)), 'none') FROM (
	SELECT concat_ws(' ', name, count(*), quote(total(value * (1 + generation % 1009)))) AS line
	FROM measures GROUP BY name ORDER BY name)`

func TestKillsOfLabMeasureChangeNoValue(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for three commits")
	}
	t.Parallel()
	f := newFolder(t)
	const (
		run      = "run --size 90x70 --synchrony 0.8 --seed 3 --flip 0,0 --generations "
		measures = " --measure damage,entropy,clusters"
		count    = "SELECT count(*) FROM measures"
	)
	// The run is as long as this machine can measure in two commits, so that a kill can leave a part undone.
	p := f.start(run + "1e7 --db direct.db" + measures)
	f.await("two commits", func() bool { return f.value("direct.db", "SELECT seconds > 1.9 FROM stretches") == "1" })
	f.signal(p, syscall.SIGKILL)
	f.expect(-1, p)
	f.lab("ls --db direct.db")
	f.lab(run + f.value("direct.db", "SELECT last_generation FROM runs"))

	sleep, all := f.moments(0), f.value("direct.db", count)
	for i := range kills(3) {
		if f.value("lab.db", count) == all {
			f.expectAsDirect(measured)
			f.lab("measure 1 --remove" + measures)
		}
		p := f.start("measure 1" + measures)
		if i == 0 {
			f.awaitTrue("SELECT count(*) > 0 FROM measures")
		} else {
			sleep()
		}
		_ = p.Process.Kill() // it may have finished
		status := p.status()
		if status > 0 {
			f.expect(-1, p)
		}
		f.expectValue("SELECT count(*) - 3 * coalesce(max(generation) + 1, 0) FROM measures", "0")
		t.Logf("status %d with %s of %s values", status, f.value("lab.db", count), all)
	}
	f.lab("measure 1" + measures)
	f.expectAsDirect(measured)
	f.expectValue("PRAGMA integrity_check", "ok")
	f.expectNothingBeside()
}
