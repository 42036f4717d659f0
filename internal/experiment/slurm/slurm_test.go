//go:build unix

package slurm

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/config/start"
	"lifelab/internal/experiment"
	"lifelab/internal/experiment/search"
	"lifelab/internal/experiment/survey"
	"lifelab/internal/experiment/survey/protocol"
	"lifelab/internal/run"
	"lifelab/internal/testkit"
)

// A second cluster needs Slurm's accounting database, so these stand in for one called gpu.
// As with the real programs, its jobs are seen only when it is named and nothing filters them.
var otherCluster = map[string]string{
	"sbatch": `echo "$* [$SBATCH_ARRAY_INX]" >>"$SUBMITTED"; echo "$(($(wc -l <"$SUBMITTED") + 40));gpu"`,
	"squeue": `[ "$1" = --clusters=gpu ] && [ -z "$SQUEUE_PARTITION" ] || exit 0
printf 'CLUSTER: gpu\n41 RUNNING\n41 PENDING\n42 PENDING\n'`,
}

func installStandIns(t *testing.T, standIns map[string]string) (submitted func() []string) {
	dir := t.TempDir()
	for name, script := range standIns {
		testkit.Must(0, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700))
	}
	log := filepath.Join(dir, "submitted")
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	t.Setenv("SUBMITTED", log)
	return func() []string { return slices.Collect(strings.Lines(string(testkit.Must(os.ReadFile(log))))) }
}

func flag(texts ...string) config.Value { return config.Value{Texts: texts, Layer: config.Flag} }

// searchPlan shares 400 soups among 4 shards.
func searchPlan(t *testing.T, settings config.Settings) Request {
	database := testkit.Must(db.Open(t.Context(), filepath.Join(t.TempDir(), "lab.db"), db.Options{Mode: db.Create}))
	t.Cleanup(func() { database.Close() })
	settings["shards"], settings["soups"], settings["soup"] = flag("4"), flag("400"), flag("4x4")
	return Request{
		Driver: experiment.Driver{Lab: &run.Lab{DB: database}}, Kind: "search", Settings: settings,
		Command: testkit.Must(search.Kind.Read(settings, "", new(start.Resolver))),
	}
}

func submit(t *testing.T, request Request) (got Submission, _ error) {
	request.Submitted = func(s Submission) error {
		got = s
		return nil
	}
	err := Submit(t.Context(), request)
	return got, err
}

func TestJobsOnAnotherClusterAreFoundAgain(t *testing.T) {
	submitted := installStandIns(t, otherCluster)
	t.Setenv("SQUEUE_PARTITION", "other")
	t.Setenv("SBATCH_ARRAY_INX", "1-9")
	plan := searchPlan(t, config.Settings{"sbatch": flag("--clusters=gpu,cpu")})
	first, again := testkit.Must(submit(t, plan)), testkit.Must(submit(t, plan))
	jobs := Jobs{Array: "41", Merge: "42", Cluster: "gpu"}
	if first != (Submission{jobs, 4, first.Folder}) || again != (Submission{jobs, 2, first.Folder}) {
		t.Errorf("got %+v, then %+v", first, again)
	}
	lines := submitted()
	if len(lines) != 2 || !strings.Contains(lines[1], "gpu,cpu --clusters=gpu --dependency=afterany:41") ||
		!strings.HasSuffix(lines[1], "[]\n") {
		t.Errorf("sbatch was given %q", lines)
	}
}

func TestJobsAreFoundWhateverElseSbatchPrints(t *testing.T) {
	for reply, cluster := range map[string]string{
		`Welcome; 40 nodes are up.\n\n$id\n`:             "",
		`== 2026 ==\r\n$id;gpu\r\nBilled to project 7\n`: "gpu",
		`Submitted batch job $id on cluster gpu\n`:       "gpu",
		`Hours left:\n500\n$id\n`:                        "",
		`$id\nHours left:\n500\n`:                        "",
		`\033[1mWelcome\n\033[0m$id\n`:                   "",
		``:                                               "",
	} {
		submitted := installStandIns(t, map[string]string{
			"sbatch": `for script; do :; done; echo "$script" >>"$SUBMITTED"; id=$(($(wc -l <"$SUBMITTED") + 40))
printf "` + reply + `"`,
			"squeue": `echo Welcome; echo 7 /another/task.sh
case "$*" in *%o*) awk '{ print NR + 40, $0 }' "$SUBMITTED";; *) echo 41 PENDING;; esac`,
		})
		plan := searchPlan(t, config.Settings{})
		for range 2 {
			got, err := submit(t, plan)
			if err != nil || got.Jobs != (Jobs{"41", "42", cluster}) || len(submitted()) != 2 {
				t.Errorf("%s: got %+v and %v, having queued %q", reply, got, err, submitted())
			}
		}
	}
}

func TestAnSbatchThatQueuesNothingIsAnError(t *testing.T) {
	installStandIns(t, map[string]string{"sbatch": "echo Job 41 would start at 12", "squeue": ""})
	_, err := submit(t, searchPlan(t, config.Settings{}))
	if err == nil || !strings.Contains(err.Error(), "no job id, but \"Job 41 would") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheTasksAreAnArray(t *testing.T) {
	for _, c := range []struct {
		settings config.Settings
		want     string
	}{
		{config.Settings{}, " --array=1-4 "},
		{config.Settings{"throttle": flag("3")}, " --array=1-4%3 "},
		{config.Settings{"sbatch": flag("--array=1-4%2", "--time=5")}, " --time=5 --array=1-4%2 "},
		{config.Settings{"sbatch": flag("-a", "1-9%2", "--account=a")}, " --account=a --array=1-4%2 "},
		{config.Settings{"sbatch": flag("--arr=1-9%2"), "throttle": flag("1")}, " --array=1-4%1 "},
	} {
		submitted := installStandIns(t, otherCluster)
		testkit.Must(submit(t, searchPlan(t, c.settings)))
		lines := submitted()
		mergeIsArray := strings.Contains(lines[1], " --ar") || strings.Contains(lines[1], "%2")
		if !strings.Contains(lines[0], c.want) || mergeIsArray {
			t.Errorf("%v: sbatch was given %q", c.settings, lines)
		}
	}
}

func TestAShardIsGivenOnlyItsOwnSeeds(t *testing.T) {
	submitted := installStandIns(t, otherCluster)
	plan := searchPlan(t, config.Settings{})
	searches := plan.Work.(*search.Series)
	for _, done := range []experiment.Shard{{Index: 1, Count: 4}, {Index: 6, Count: 8}} {
		testkit.Must(searches.Do(t.Context(), plan.Driver, done))
	}
	testkit.Must(submit(t, plan))
	if lines := submitted(); !strings.Contains(lines[0], " --array=2-4 ") {
		t.Errorf("sbatch was given %q", lines)
	}
	for shard, want := range map[int64]int64{2: 0, 3: 50, 4: 0} {
		path := testkit.Must(newPlan(plan)).shardFile(shard)
		file := testkit.Must(db.Open(t.Context(), path, db.Options{Mode: db.Existing}))
		stored := testkit.Must(file.FindSearch(testkit.Must(searches.Plan(0))))
		file.Close()
		if stored.Soups != want {
			t.Errorf("shard %d starts with %d soups, want %d", shard, stored.Soups, want)
		}
	}
}

func TestRulesTriedBeforeJoinASurveyWithItsShipsCounted(t *testing.T) {
	installStandIns(t, otherCluster)
	plan := searchPlan(t, config.Settings{})
	rules := config.Settings{"rule": flag("B3/S23", "B36/S23", "B3/S2")}
	plan.Work = testkit.Must(survey.New(rules, "new", new(start.Resolver)))
	glider := db.SurveyFind{
		Object: db.Object{Code: "xq4_153", Kind: "spaceship", DX: 1}, MinRule: "B3/S23", MaxRule: "B3678/S0235678",
	}
	testkit.Must(0, plan.DB.Write(t.Context(), func(tx *db.Tx) error {
		for rule, finds := range map[string][]db.SurveyFind{"B3/S23": {glider}, "B36/S23": nil, "B3/S2": nil} {
			seen := db.Surveyed{Law: testkit.Law(rule, 2), Protocol: protocol.Version, Finds: finds}
			testkit.Must(tx.StoreSurveyed("old", seen))
		}
		return nil
	}))
	if got := testkit.Must(submit(t, plan)); got.Tasks != 0 {
		t.Errorf("%+v was submitted", got)
	}
	ships := map[string]int64{}
	for row := range plan.DB.SurveyRows("new") {
		ships[row.Law.String()] = row.Ships
	}
	if !maps.Equal(ships, map[string]int64{"B3/S23": 1, "B36/S23": 1, "B3/S2": 0}) {
		t.Errorf("the survey has %v", ships)
	}
}
