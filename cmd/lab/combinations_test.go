//go:build unix

package main

import (
	"database/sql"
	"encoding/base64"
	"flag"
	"fmt"
	"hash/crc32"
	"html"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"lifelab/internal/plan"
	"lifelab/internal/testkit"
)

var (
	trialSeed   = flag.Uint64("trial-seed", 1, "the seed of the first round of combinations")
	trialRounds = flag.Uint64("rounds", 1, "draw this many rounds of combinations, with seeds counting up")
)

func TestCombinations(t *testing.T) {
	t.Parallel()
	for seed := *trialSeed; seed < *trialSeed+*trialRounds; seed++ {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) { tryRound(t, seed) })
	}
}

// tryRound draws runs until every oddity and every row of the table has taken part in one, and a few experiments.
func tryRound(t *testing.T, seed uint64) {
	inRuns := flags{}
	try := func(verb, name string, given flags, needed ...choice) {
		name = verb + "-" + name
		t.Run(name, func(t *testing.T) {
			t.Logf("go test ./cmd/lab -run 'Combinations/seed/^%s$' -trial-seed %d", name, seed)
			random := rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(name)))))
			drawn := &trial{folder: newFolder(t), Rand: random, verb: verb}
			for name, text := range inputs {
				drawn.write(name, text)
			}
			drawn.draw(given, needed...)
			if verb == "run" {
				maps.Copy(inRuns, drawn.flags)
			}
			t.Parallel()
			drawn.check()
		})
	}
	try("survey", "0", nil)
	try("collide", "0", nil)
	try("find", "0", nil)
	try("invent", "0", nil)
	if testing.Short() {
		try("run", "odd0", oddities[0])
		try("search", "0", nil)
		return
	}
	for i, given := range oddities {
		try("run", fmt.Sprint("odd", i), given)
	}
	// Chance alone would seldom give these what they need of one another.
	chain := flags{"size": {"32x32"}, "avalanches": {"12"}, "avalanche-cap": {"40"}}
	try("run", "chain", chain)
	try("sweep", "chain", chain)
	for _, c := range choicesFor("run") {
		if inRuns[c.key] == nil {
			try("run", c.key, nil, c)
		}
	}
	try("find", "odd", flags{"parent-of": {[]string{"-", "acorn", "cells.rle"}[seed%3]}, "period": {}})
	try("invent", "odd", flags{"min-rule": {"B3/S"}, "max-rule": {[]string{"B2a3/S12-a3", "B34/S0123"}[seed%2]}})
	try("sweep", "odd", oddities[seed%uint64(len(oddities))].with("measure", "live"))
	for i := range 3 {
		try("sweep", fmt.Sprint(i), nil)
		try("search", fmt.Sprint(i), nil)
	}
}

func (t *trial) check() {
	first := t.stored("lab.db")
	t.checkExtension(first)
	t.checkKill(first)
	if t.verb == "run" {
		t.askAgain()
	}
	last := t.stored("lab.db")
	t.checkPrintedCommand(last)
	t.checkMerge(last)
	if t.verb == "run" {
		t.checkPicture()
	}
}

// checkPicture draws the run and its merged copy, on different numbers of threads.
func (t *trial) checkPicture() {
	view := "view it --at last --bare --window 64x64 --screenshot "
	given := func(key string) bool { return t.flags[key] != nil }
	if !slices.ContainsFunc(plan.StartKeys(plan.OfChance), given) && t.IntN(2) == 0 {
		view = strings.Replace(view, "--bare", "--bare --hide-still", 1)
	}
	t.lab(view + "one.png --threads 1")
	t.lab(view + "many.png --threads 3 --db merged.db")
	if t.read("one.png") != t.read("many.png") {
		t.Error("the pictures differ")
	}
}

func (t *trial) do(verb string, with flags, more ...string) {
	t.Helper()
	t.expect(0, t.begin(verb, with, more...))
}

// askAgain may ask for the run with another goal, and may measure it afterwards.
func (t *trial) askAgain() {
	if t.IntN(3) == 0 {
		goal := t.flags.with("generations", t.within(t.oneOf("10", "150"))...).with("max-population").with("until")
		goal = []flags{goal, goal.with("until", "settled"), goal.with("max-population", "30")}[t.IntN(3)]
		t.Log("then lab run", goal)
		t.do("run", goal)
	}
	if t.IntN(3) == 0 {
		command := "measure it --measure " + t.oneOf("radius", "largest_cluster") + " --every " + t.oneOf("1", "14")
		t.Log("then lab", command)
		t.lab(command)
	}
}

// These find commands in a page, and the files that it carries.
var (
	headCommand  = regexp.MustCompile(`</code><button type="button" class="copy" title="([^"]*)"`)
	carriedFiles = regexp.MustCompile(`<a download="([^"]*)" href="data:[^,]*,([^"]*)"`)
)

func (t *trial) checkPrintedCommand(want stored) {
	empty := newFolder(t.T)
	t.lab("report it -o it.html")
	for _, match := range carriedFiles.FindAllStringSubmatch(t.read("it.html"), -1) {
		data := testkit.Must(base64.StdEncoding.DecodeString(html.UnescapeString(match[2])))
		empty.write(html.UnescapeString(match[1]), string(data))
	}
	var command string
	for _, match := range headCommand.FindAllStringSubmatch(t.read("it.html"), -1) {
		command += html.UnescapeString(match[1]) + "\n"
	}
	if p := empty.shell("set -e\n" + command); p.status() != 0 {
		t.Errorf("in an empty folder, %ssays %s", command, &p.stderr)
		return
	}
	t.expectSame("after "+strings.TrimSpace(command), empty.stored("lab.db"), want)
}

func (t *trial) checkMerge(want stored) {
	if t.verb == "run" {
		t.lab("export it -o part-1.db")
	} else {
		t.do(t.verb, t.flags, "--name it --shard 2/2 --db part-1.db")
		t.do(t.verb, t.flags, "--name it --shard 1/2 --db part-2.db")
	}
	t.lab("merge part-*.db --db merged.db")
	t.expectSame("after a merge", t.stored("merged.db"), want)
	t.lab("reproduce --all --sample 1 --db merged.db")
	const dimensions = `SELECT count(DISTINCT dimensions) FROM runs JOIN sweep_runs ON run_id = runs.id`
	if t.verb != "run" && t.value("merged.db", dimensions) == "1" {
		t.expectSameArchives("export it --region -1..0,-1..0,0", "lab.db", "merged.db")
	}
}

// checkExtension lets another experiment take the work further. What is the trial's own must stay, and what they
// share must not depend on which came first.
func (t *trial) checkExtension(before stored) {
	verb, further := t.verb, t.flags
	switch verb {
	case "search":
		further = further.with("seed", "7..20")
	case "survey":
		further = further.with("rule", further["rule"][0], "B3/S238")
	case "invent":
		further = further.with("seeds", "300")
	case "find":
		further = further.with("box", further["box"][0], "4x3")
	case "collide":
		further = further.with("generations", "450").with("max-population", "300")
	default:
		verb = "sweep"
		further = further.with("generations", t.oneOf("120", "450")).with("max-population").with("until")
		if t.horizon != "" {
			further["generations"] = []string{fmt.Sprint(testkit.Whole(t.horizon) + 5)}
		}
		further = []flags{further, further.with("until", "settled"), further.with("measure", "live")}[t.IntN(3)]
	}
	t.Log("extended by lab", verb, further)
	t.expect(0, t.shell("cp lab.db extended.db"))
	t.do(verb, further, "--name other --db extended.db")
	extended := t.stored("extended.db")
	t.expectSame("after it was extended", extended, before.only(own))
	if t.verb != "run" {
		t.lab("export it -o alone.db --db extended.db")
		t.expectSame("exported alone", t.stored("alone.db"), before.only(own))
		if names := t.value("alone.db", "SELECT group_concat(name) FROM experiments"); names != "it" {
			t.Errorf("its export has the experiments %s", names)
		}
		t.lab("reproduce it --db alone.db")
	}

	t.do(verb, further, "--name other --db reversed.db")
	t.do(t.verb, t.flags, "--name it --db reversed.db")
	t.expectSame("when the other came first", t.stored("reversed.db"), extended)
	t.lab("reproduce other --sample 1 --db reversed.db")
}

// checkKill gives a run a goal that it cannot reach, so that the kill finds it at work unless it ends by itself.
func (t *trial) checkKill(want stored) {
	const file = "killed.db"
	const begun = `SELECT EXISTS (SELECT 1 FROM generations WHERE generation > 0)
		OR EXISTS (SELECT 1 FROM seed_ranges) OR EXISTS (SELECT 1 FROM survey_rules)
		OR EXISTS (SELECT 1 FROM answers) OR EXISTS (SELECT 1 FROM invented_seeds)`
	if t.verb != "run" {
		t.killAtWork(t.begin(t.verb, t.flags, "--name it --jobs 1 --db", file), file, begun)
		t.lab("reproduce --all --sample 1 --db", file)
		t.lab("resume --db", file)
		t.do(t.verb, t.flags, "--name it --db", file)
		t.expectSame("after a kill", t.stored(file), want)
		return
	}
	goal := t.flags.with("generations", "1e6")
	t.killAtWork(t.begin("run", goal, "--engine reference --db", file), file, begun)
	if end := t.value(file, "SELECT last_generation + 9 FROM runs WHERE status != 'done'"); end != "" {
		t.Log("killed, and resumed to", end)
		if t.value(file, torn) != "" {
			t.Error("the kill left the summary or the measures out of step with the rows")
		}
		goal = goal.with("generations", end)
	}
	further := flags{
		"generations": goal["generations"], "until": goal["until"], "max-population": goal["max-population"],
	}
	elsewhere := newFolder(t.T) // which has none of the inputs
	elsewhere.lab("resume 1 "+further.String()+" --db", filepath.Join(t.path, file))
	t.do("run", goal, "--db direct.db")
	t.expectSame("after a kill", t.stored(file), t.stored("direct.db"))
}

// killAtWork kills a process soon after a query gives 1, unless it has ended. Commits go by the clock, so it is
// kept stopped for most of the time: it then has little work behind it, and much still to do.
func (t *trial) killAtWork(p *process, file, begun string) {
	moment := time.Duration(t.Int64N(int64(3 * time.Millisecond)))
	ended := make(chan int)
	go func() { ended <- p.status() }()
	for p.Process.Signal(syscall.SIGCONT) == nil && t.value(file, begun) != "1" {
		time.Sleep(2 * time.Millisecond)
		if t.size(file) > 0 && p.Process.Signal(syscall.SIGSTOP) == nil {
			time.Sleep(150 * time.Millisecond)
		}
	}
	time.Sleep(moment)
	_ = p.Process.Kill() // it may have ended
	if <-ended > 0 {
		t.expect(-1, p)
	}
	if state := t.value(file, "PRAGMA integrity_check"); state != "ok" {
		t.Fatal(state)
	}
}

// stored holds a database's results, as lines of text under the name of each part.
type stored map[string]string

// Parts are an experiment's own, or shared with whatever else asks for the same work.
const own, shared = true, false

func (s stored) only(isOwn bool) stored {
	kept := maps.Clone(s)
	maps.DeleteFunc(kept, func(part, _ string) bool { return strings.HasPrefix(part, "own") != isOwn })
	return kept
}

// parts are queries whose first column is what they belong to. With * a new column is compared too.
var parts = map[string]string{
	"run":      "SELECT key, * FROM runs",
	"rows":     "SELECT key, g.* FROM generations g JOIN runs ON id = run_id",
	"measures": "SELECT key, m.name AS measure, generation, value FROM runs LEFT JOIN measures m ON id = run_id",
	"census":   "SELECT key, o.* FROM runs LEFT JOIN run_objects o ON id = run_id",
	"digests": `SELECT key, generation, digest FROM checkpoints JOIN runs ON id = run_id
		WHERE generation IN (0, last_generation)`,
	"avalanches": "SELECT key, a.* FROM avalanches a JOIN runs ON id = run_id",
	"catalogue":  "SELECT source, * FROM catalogue_entries",
	"search":     "SELECT key, * FROM searches",
	"findings":   "SELECT key, o.* FROM searches LEFT JOIN search_objects o ON id = search_id",
	"notables":   "SELECT key, n.* FROM searches LEFT JOIN notable_soups n ON id = search_id",

	"own results": "SELECT sweep, key, s.* FROM sweep_results s JOIN runs ON id = run_id",
	"own measures": `SELECT concat_ws(' ', sweep, key, m.name), value FROM sweep_results s JOIN runs ON id = s.run_id
		JOIN measures m ON m.run_id = id AND generation = s.last_generation`,
	"own collisions": "SELECT c.name, key, c.* FROM collisions c JOIN runs ON id = run_id",
	"own answers":    "SELECT name, * FROM answers",
	"own found":      "SELECT name, * FROM find_objects",
	"own inventions": "SELECT name, * FROM inventions",
	"own seeds":      "SELECT name, * FROM invented_seeds",
	"own rules":      "SELECT survey, * FROM survey_results",
	"own objects":    "SELECT survey, * FROM survey_objects",
}

// incidental columns say how a result was asked for and come by, not what it is.
var incidental = strings.Fields(`id run_id search_id name pattern added parent_of seconds asked_at owner standalone
	target_generation until_settled max_population kept_generation looked_generation proved_generation`)

func (f folder) stored(file string) stored {
	database := testkit.Must(sql.Open("sqlite", filepath.Join(f.path, file)))
	defer database.Close()
	lines := map[string][]string{}
	for part, query := range parts {
		for _, row := range readRows(database, query) {
			owner := part + " of " + row[0]
			lines[owner] = append(lines[owner], strings.Join(row[1:], " "))
		}
	}
	if len(lines) == 0 {
		f.Fatalf("%s has no results", file)
	}
	all := stored{}
	for owner := range lines {
		slices.Sort(lines[owner])
		all[owner] = strings.Join(lines[owner], "\n")
	}
	return all
}

// readRows spells each value as column=value, leaving out the incidental ones.
func readRows(database *sql.DB, query string) (all [][]string) {
	rows := testkit.Must(database.Query(query))
	defer rows.Close()
	columns := testkit.Must(rows.Columns())
	values, places := make([]sql.NullString, len(columns)), make([]any, len(columns))
	for i := range values {
		places[i] = &values[i]
	}
	for rows.Next() {
		testkit.Must(0, rows.Scan(places...))
		row := []string{values[0].String}
		for i := 1; i < len(columns); i++ {
			// Another experiment may add a measure. Those that a sweep had are among its own measures.
			measure, isFinal := strings.CutPrefix(columns[i], "final_")
			added := isFinal && measure != "population" && measure != "density"
			if values[i].Valid && !added && !slices.Contains(incidental, columns[i]) {
				row = append(row, columns[i]+"="+values[i].String)
			}
		}
		all = append(all, row)
	}
	return testkit.Must(all, rows.Err())
}

// expectSame reports the first difference. Other runs, such as a start's source, may be there too.
func (t *trial) expectSame(when string, got, want stored) {
	t.Helper()
	for _, part := range slices.Sorted(maps.Keys(want)) {
		text, there := got[part]
		if !there {
			t.Errorf("%s\nthere is no %s", when, part)
			return
		}
		gotLines, wantLines := strings.Split(text+"\n(no more)", "\n"), strings.Split(want[part]+"\n(no more)", "\n")
		for i := range min(len(gotLines), len(wantLines)) {
			if gotLines[i] != wantLines[i] {
				t.Errorf("%s\n%s has %s\nwant %s", when, part, gotLines[i], wantLines[i])
				return
			}
		}
	}
}
