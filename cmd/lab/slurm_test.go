//go:build slurm

package main

import (
	"fmt"
	"net"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"lifelab/internal/testkit"
)

// Slurm listens on every address unless told otherwise; this keeps it on loopback.
const slurmConf = `ClusterName=lab
SlurmctldHost=HOST(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmctldPort=PORT1
SlurmdPort=PORT2
SlurmUser=USER
SlurmdUser=USER
AuthInfo=socket=DIR/munge.socket
StateSaveLocation=DIR/state
SlurmdSpoolDir=DIR/spool
SlurmctldPidFile=DIR/controller.pid
SlurmdPidFile=DIR/node.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
MailProg=/bin/true
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
SlurmdParameters=config_overrides
NodeName=HOST NodeAddr=127.0.0.1 CPUs=2 State=UNKNOWN
PartitionName=main Nodes=ALL Default=YES State=UP
`

func freePorts() (first, second string) {
	a, b := testkit.Must(net.Listen("tcp", "127.0.0.1:0")), testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	defer a.Close()
	defer b.Close()
	return fmt.Sprint(a.Addr().(*net.TCPAddr).Port), fmt.Sprint(b.Addr().(*net.TCPAddr).Port)
}

// startCluster starts a one-node Slurm that lasts as long as the test, and returns the environment that reaches it.
func startCluster(t *testing.T) []string {
	t.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin")
	c := newFolder(t)
	host, _, _ := strings.Cut(testkit.Must(os.Hostname()), ".")
	first, second := freePorts()
	username := testkit.Must(user.Current()).Username
	conf := strings.NewReplacer("HOST", host, "DIR", c.path, "USER", username, "PORT1", first, "PORT2", second)
	testkit.Must(0, os.WriteFile(filepath.Join(c.path, "slurm.conf"), []byte(conf.Replace(slurmConf)), 0o644))
	c.env = append(c.env, "SLURM_CONF="+filepath.Join(c.path, "slurm.conf"))

	in := func(name string) string { return filepath.Join(c.path, name) }
	c.expect(0, c.startProgram(testkit.Need(t, "mungekey"), "--create", "--keyfile", in("munge.key")))
	c.startProgram(testkit.Need(t, "munged"), "--foreground", "--force",
		"--key-file", in("munge.key"), "--socket", in("munge.socket"),
		"--pid-file", in("munge.pid"), "--seed-file", in("munge.seed"))
	c.await("munge", func() bool { _, err := os.Stat(in("munge.socket")); return err == nil })
	controller := c.startProgram(testkit.Need(t, "slurmctld"), "-D")
	// Whatever waits for Slurm fails without this, and so cannot hang.
	watchdog := time.AfterFunc(5*time.Minute, func() { _ = controller.Process.Kill() })
	t.Cleanup(func() { watchdog.Stop() })
	c.startProgram(testkit.Need(t, "slurmd"), "-D")
	c.await("the node", func() bool {
		p := c.startProgram("sinfo", "--noheader", "--format=%T")
		return p.status() == 0 && strings.TrimSpace(p.stdout.String()) == "idle"
	})
	return c.env
}

// held keeps jobs in the queue until they are released, so that a test cannot miss them there.
const held = "--sbatch=--hold"

// awaitJobs returns the folder and the ids of the only submission.
func (f folder) awaitJobs() (path string, ids []string) {
	f.await("the jobs", func() bool {
		entries, _ := os.ReadDir(filepath.Join(f.path, "lab.db-slurm"))
		for _, entry := range entries {
			path = filepath.Join("lab.db-slurm", entry.Name())
			text, _ := os.ReadFile(filepath.Join(f.path, path, "jobs"))
			ids = strings.Fields(string(text))
		}
		return len(ids) > 0
	})
	return path, ids
}

func (f folder) release(ids []string) {
	f.expect(0, f.startProgram("scontrol", "release", strings.Join(ids, ",")))
}

func TestSlurm(t *testing.T) {
	env := startCluster(t)
	awkward := func(t *testing.T) folder {
		f := folder{t, filepath.Join(t.TempDir(), `it's "100%j" $(of) it`), env}
		testkit.Must(0, os.Mkdir(f.path, 0o755))
		return f
	}

	t.Run("a sweep with a task killed", func(t *testing.T) {
		f := awkward(t)
		// A run has too many rows for one commit, so it is stored as running first.
		const sweep = "sweep --size 16x16 --seed 1..3 --generations 15e4 --name"
		const name = "a'; touch $HOME/x #"
		submit := func(more ...string) *process {
			options := []string{name, "--slurm", "--shards", "3", "--wait", "--sbatch=--comment=passed on"}
			return f.start(sweep, append(options, more...)...)
		}
		waiting := submit(held)
		folder, jobs := f.awaitJobs()
		shard := filepath.Join(folder, "shard-1.db")
		f.value(shard, `CREATE TRIGGER never_done BEFORE UPDATE ON runs WHEN new.status = 'done' BEGIN
			SELECT (WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n); END`)
		defer func() { f.startProgram("scancel", jobs...).status() }() // that task never ends by itself
		f.release(jobs)
		f.await("the first shard", func() bool { return f.value(shard, "SELECT status FROM runs") == "running" })
		f.expectText(f.expect(0, f.startProgram("squeue", "--format=%k")).stdout.String(), "passed on")
		var pid int
		testkit.Must(fmt.Sscan(f.value(shard, "SELECT pid FROM invocations JOIN runs ON owner = token"), &pid))
		testkit.Must(0, syscall.Kill(pid, syscall.SIGKILL))
		f.expectText(f.expect(1, waiting).stderr.String(), "1 of 3 shards did not finish")
		f.expectText(f.value(shard, "PRAGMA journal_mode"), "delete")
		const statuses = "SELECT group_concat(status) FROM (SELECT status FROM runs ORDER BY seed)"
		f.expectValue(statuses, "interrupted,done,done")

		f.value(shard, "DROP TRIGGER never_done")
		f.expectText(f.expect(0, submit()).stdout.String(), "has 1 task,")
		f.expectText(f.expect(0, submit()).stderr.String(), "already stored")
		f.lab(sweep, name, "--db", "direct.db")
		f.expectAsDirect(results)
		f.expectValue("SELECT count(*) || min(sweep) FROM sweep_results", "3"+name)
	})

	t.Run("a search begun elsewhere", func(t *testing.T) {
		f := awkward(t)
		const search = "search --rule B3/S23 --rule B36/S23 --soup 8x8 --generations 2000"
		f.lab(search + " --seed 150 --soups 100")
		f.env = append(slices.Clone(env), "SQUEUE_PARTITION=elsewhere", "SQUEUE_STATES=SUSPENDED")
		waiting := f.start(search+" --soups 600 --slurm --shards 3 --wait --throttle 1", held)
		_, jobs := f.awaitJobs()
		shown := f.expect(0, f.startProgram("scontrol", "show", "job", jobs[0]))
		f.expectText(shown.stdout.String(), "ArrayTaskThrottle=1")
		f.release(jobs)
		f.expectText(f.expect(0, waiting).stdout.String(), "has 3 tasks")
		f.lab(search + " --soups 600 --db direct.db")
		f.expectAsDirect(findings)
	})

	t.Run("a named sweep, whose files go while it is queued", func(t *testing.T) {
		f := awkward(t)
		files := map[string]string{
			"config.yaml": "max-memory: 1GB\nrule-dir: .\nsweep:\n  jobs: 1\n  sbatch: [--time=5]\n" +
				"sweeps:\n  named:\n    pattern: '@list.txt'\n    rule: [B36/S23, Drip]\n    size: 12x12\n",
			"list.txt":  "glider\nmine.rle\n",
			"mine.rle":  "x = 3, y = 2\n3o$o!\n",
			"Drip.rule": "@RULE Drip\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n",
		}
		for name, text := range files {
			testkit.Must(0, os.WriteFile(filepath.Join(f.path, name), []byte(text), 0o600))
		}
		f.env = append(slices.Clone(env), "LAB_SWEEP_GENERATIONS=7")
		f.lab("sweep named --db direct.db")
		waiting := f.start("sweep named --slurm --shards 2 --wait", held, "--sbatch=--export=NONE")
		_, jobs := f.awaitJobs()
		for name := range files {
			testkit.Must(0, os.Remove(filepath.Join(f.path, name)))
		}
		f.release(jobs)
		f.expect(0, waiting)
		f.expectAsDirect(results)
		f.expectValue("SELECT count(*) FROM sweep_results WHERE sweep = 'named' AND generations = 7", "4")
	})

	t.Run("a collide with a stored run", func(t *testing.T) {
		f := awkward(t)
		f.lab("run glider --generations 3")
		f.expectText(f.lab("collide last@last block --name it --slurm --shards 2 --wait"), "has 2 tasks")
		f.lab("collide glider block --db direct.db")
		f.expectAsDirect("SELECT group_concat(effect || products ORDER BY effect, products) FROM collisions")
	})

	t.Run("a find, with one answer stored", func(t *testing.T) {
		f := awkward(t)
		const find = "find --period 1..2 --box 2..4 --smallest"
		f.lab("find --period 2 --box 3x3 --smallest")
		f.expectText(f.lab(find+" --name it --slurm --shards 2 --wait"), "has 2 tasks")
		f.lab(find + " --name it --db direct.db")
		f.expectAsDirect("SELECT group_concat(concat(question, population) ORDER BY question) FROM answers " +
			"WHERE name = 'it'")
	})

	t.Run("an invent, with some seeds tried", func(t *testing.T) {
		f := awkward(t)
		const invent = "invent --min-rule 3D/ --max-rule 3D0..26/6..26 --generations 3 --name it --seeds "
		f.lab(invent + "70")
		f.expectText(f.lab(invent+"150 --slurm --shards 3 --wait"), "has 2 tasks")
		f.lab(invent + "150 --db direct.db")
		f.expectAsDirect("SELECT group_concat(concat(code, rule, seed, class) ORDER BY fingerprint) FROM inventions")
	})

	t.Run("an sbatch that says nothing", func(t *testing.T) {
		f := awkward(t)
		const search = "search --soup 8x8 --soups 20"
		wrapper := "#!/bin/sh\n" + testkit.Need(t, "sbatch") + ` "$@" >/dev/null`
		testkit.Must(0, os.WriteFile(filepath.Join(f.path, "sbatch"), []byte(wrapper), 0o700))
		f.env = append(slices.Clone(env), "PATH="+f.path+":"+os.Getenv("PATH"))
		waiting := f.start(search+" --slurm --shards 2 --wait", held)
		_, jobs := f.awaitJobs()
		f.release(jobs)
		f.expectText(f.expect(0, waiting).stdout.String(), "has 2 tasks")
		f.lab(search + " --db direct.db")
		f.expectAsDirect(findings)
	})

	t.Run("a survey with some rules tried before", func(t *testing.T) {
		f := awkward(t)
		const survey = "survey --min-rule B2/S --max-rule B2/S012 --name wild"
		f.lab("survey --rule B2/S1 --name other")
		f.lab("survey --rule B2/S1 --name other --db direct.db")
		f.expectText(f.expect(0, f.start(survey+" --slurm --shards 2 --wait")).stdout.String(), "has 2 tasks")
		f.lab(survey + " --db direct.db")
		f.expectAsDirect(surveyed)
	})
}
