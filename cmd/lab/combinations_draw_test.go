//go:build unix

package main

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lifelab/internal/plan"
	"lifelab/internal/sys/shell"
	"lifelab/internal/testkit"
)

// A choice is a flag, and values to draw for it.
type choice struct {
	key    string
	values []string
}

// restless is rule 30 along each row, with a third state.
const restless = `@RULE Restless
@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
var a={0,1,2}
var b={0,1,2}
var empty={0,2}
0,0,1,1
0,1,empty,1
1,1,0,0
1,1,1,2
2,a,b,0
`

// inputs lie in the folder where a trial is drawn, and cells.rle is also its standard input.
var inputs = map[string]string{
	"cells.rle":     "x = 5, y = 3, rule = B36/S23:T30,20\nb2obo$2o2bo$bo!\n",
	"acorn":         "x = 4, y = 2\n4o$o2bo!\n",
	"Restless.rule": restless,
}

// sourceRun is the run that source@9 names.
const sourceRun = "run --name source --db source.db --size 24x24 --soup 8x8 --seed 2 --generations 12"

// choicesFor returns the table's rows that a verb takes, and its measures.
func choicesFor(verb string) (choices []choice) {
	if verb == "find" {
		return []choice{
			{"rule", []string{"B36/S23", "B2-a/S12", "B2/S34H"}}, {"period", []string{"1", "4"}},
			{"move", []string{"1,1", "1,0"}}, {"box", []string{"5x3", "3..4"}}, {"mirror", []string{"y"}},
			{"symmetry", []string{"any", "C2_4"}}, {"max-cells", []string{"6"}}, {"timeout", []string{"1h"}},
			{"smallest", []string{"true"}}, {"all", []string{"true"}}, {"generations", []string{"2"}},
		}
	}
	if verb == "invent" {
		return []choice{
			{"min-rule", []string{"3D/6", "3D4/"}}, {"max-rule", []string{"3D0..12/5..9"}},
			{"seed", []string{"0", "1e15"}}, {"max-population", []string{"12"}},
			{"max-branches", []string{"40"}}, {"max-growth", []string{"100", "400"}},
		}
	}
	searched := append(plan.StartKeys(plan.OfRule, plan.OfWorld, plan.OfSoup), "max-population")
	collided := []string{"add", "rule", "every", "generations", "max-population"}
	for _, row := range plan.Settings {
		values := slices.DeleteFunc(slices.Clone(row.Examples), func(v string) bool { return v == row.Default })
		switch {
		case verb == "survey" && row.Key != "rule":
		case verb == "search" && !slices.Contains(searched, row.Key):
		case verb == "collide" && !slices.Contains(collided, row.Key):
		default:
			choices = append(choices, choice{row.Key, values})
		}
	}
	if verb != "search" && verb != "survey" {
		choices = append(choices, choice{"measure", []string{"live,radius", "entropy,clusters", "damage", "activity"}})
	}
	return choices
}

// oddities are what no example in the table can give, as they need something beside the command.
var oddities = []flags{
	{"pattern": {"cells.rle"}},
	{"pattern": {"cells.rle"}, "size": {"none"}},
	{"pattern": {"acorn"}},
	{"pattern": {"-"}},
	{"pattern": {"source@9"}},
	{"add": {"acorn"}},
	{"add": {"-"}},
	{"add": {"source@9"}},
	{"rule": {"Restless"}},
}

// flags hold the values of each key.
type flags map[string][]string

func (f flags) with(key string, values ...string) flags {
	changed := maps.Clone(f)
	changed[key] = values
	return changed
}

func (f flags) String() string {
	var words []string
	for _, key := range slices.Sorted(maps.Keys(f)) {
		for _, value := range f[key] {
			words = append(words, "--"+key+"="+value)
		}
	}
	return shell.Join(words...)
}

// A trial is a command, drawn at random, whose results are called "it".
type trial struct {
	folder
	*rand.Rand
	verb  string
	flags flags
	// horizon is a generation past which its runs would be slow, or "".
	horizon string
}

func (t *trial) oneOf(values ...string) string { return values[t.IntN(len(values))] }

func (f folder) write(file, text string) {
	testkit.Must(0, os.WriteFile(filepath.Join(f.path, file), []byte(text), 0o600))
}

// begin starts a command in the trial's folder.
func (t *trial) begin(verb string, with flags, more ...string) *process {
	line := verb + " " + with.String() + " " + strings.Join(more, " ")
	if strings.Contains(line, "source@") {
		if t.size("source.db") == 0 {
			t.lab(sourceRun)
		}
		line += " --source-db source.db"
	}
	return t.shell("exec lab " + line + " < cells.rle")
}

// accepts reports whether the lab takes a command, rather than refuse it.
func (t *trial) accepts(verb string, with flags, more ...string) bool {
	p := t.begin(verb, with, more...)
	if p.status() == exitRefused {
		return false
	}
	t.expect(0, p)
	return true
}

// allows reports whether the lab would take the trial's flags with other values for one key.
func (t *trial) allows(key string, values ...string) bool {
	verb := t.verb
	if verb == "run" {
		verb = "sweep"
	}
	return t.accepts(verb, t.flags.with(key, values...), "--dry-run")
}

// offer gives the flags one of a choice's values, unless the lab then refuses them.
func (t *trial) offer(c choice) bool {
	if len(c.values) == 0 {
		t.Fatalf("--%s has no example but its default", c.key)
	}
	value := t.oneOf(c.values...)
	allowed := t.allows(c.key, value)
	if allowed {
		t.flags[c.key] = []string{value}
	}
	return allowed
}

// vary gives an experiment a second value of one of its settings, if it finds one that the lab takes.
func (t *trial) vary(choices []choice) {
	for _, c := range choices {
		has, other := t.flags[c.key], t.oneOf(c.values...)
		if len(has) == 1 && has[0] != other && t.allows(c.key, other) && t.allows(c.key, has[0], other) {
			t.flags[c.key] = []string{has[0], other}
			return
		}
	}
}

// draw records in lab.db a command with some given flags, a value of each needed choice,
// and as many other settings as chance and the lab allow.
func (t *trial) draw(given flags, needed ...choice) {
	const attempts, offers = 40, 8
	for range attempts {
		t.flags = t.least()
		maps.Copy(t.flags, given)
		choices := slices.DeleteFunc(choicesFor(t.verb), func(c choice) bool { return given[c.key] != nil })
		t.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
		// One that is refused may only lack another setting, so it is offered again after each.
		missing := slices.DeleteFunc(slices.Clone(needed), t.offer)
		for _, c := range choices[:min(len(choices), offers)] {
			if t.offer(c) {
				missing = slices.DeleteFunc(missing, t.offer)
			}
		}
		if t.flags["seed"] == nil && slices.Contains([]string{"run", "sweep", "search"}, t.verb) {
			// Left to itself, each process would pick another for a run.
			t.offer(choice{"seed", []string{map[string]string{"run": "3", "sweep": "3..5"}[t.verb]}})
		}
		if t.verb != "run" && t.verb != "collide" && t.verb != "invent" {
			t.vary(choices)
		}
		if len(missing) > 0 {
			continue
		}
		if t.verb == "run" || t.verb == "sweep" {
			t.findHorizon()
			t.flags["generations"] = t.within(t.flags["generations"]...)
		}
		if t.accepts(t.verb, t.flags, "--name it") {
			t.Log("lab", t.verb, t.flags)
			return
		}
	}
	t.Fatalf("in %d attempts no %s was accepted with %v %v", attempts, t.verb, given, needed)
}

// findHorizon sees how soon the trial's runs explode, if they do.
func (t *trial) findHorizon() {
	probe := t.flags.with("generations", "450").with("max-population", "4000").with("every").with("measure")
	_ = os.Remove(filepath.Join(t.path, "probe.db")) // an earlier attempt's
	t.accepts("sweep", probe, "--db probe.db")
	t.horizon = t.value("probe.db", "SELECT min(last_generation) FROM sweep_results WHERE status = 'outgrown'")
}

// within cuts generations down to the horizon.
func (t *trial) within(generations ...string) (cut []string) {
	for _, g := range generations {
		if t.horizon != "" && testkit.Whole(g) > testkit.Whole(t.horizon) {
			g = t.horizon
		}
		cut = append(cut, g)
	}
	return slices.Compact(cut)
}

// least returns the flags that a trial begins with, which keep it short.
func (t *trial) least() flags {
	switch t.verb {
	case "survey":
		return flags{"rule": {"B36/S125"}}
	case "invent":
		return flags{"min-rule": {"3D/"}, "max-rule": {"3D0..26/6..26"}, "generations": {"3"}, "seeds": {"200"}}
	case "find":
		return flags{"period": {"2"}, "box": {"4x4"}}
	case "collide":
		return flags{"pattern": {"glider"}, "add": {"xp2_7"}, "generations": {"200"}, "max-population": {"300"}}
	case "search":
		return flags{"seed": {"1..12"}, "generations": {"400"}}
	}
	if t.IntN(3) == 0 {
		return flags{"generations": {"400"}, "until": {"settled"}}
	}
	return flags{"generations": {"40"}}
}
