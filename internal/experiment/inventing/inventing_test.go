package inventing_test

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lifelab/db"
	"lifelab/internal/engine"
	"lifelab/internal/experiment/survey/protocol"
	"lifelab/internal/invent"
	"lifelab/internal/settle"
	"lifelab/internal/testkit"
	"lifelab/lab"
	"lifelab/life"
	"lifelab/rulebook"
)

const least, most, generations, seeds = "3D/", "3D0..26/6..26", 3, 150

func law(spelling string) life.Law { return testkit.Must(rulebook.ParseLaw(spelling, 0)).Law }

// A flag is a name and a value.
type flag [2]string

// invented gives a new file some commands, which differ in a flag.
func invented(t *testing.T, commands ...flag) *lab.Lab {
	l := testkit.Must(lab.Open(filepath.Join(t.TempDir(), "lab.db"), db.Create, lab.Options{}))
	t.Cleanup(func() { testkit.Must(0, l.Close()) })
	for _, given := range commands {
		s := lab.Settings{"name": "it", "min-rule": least, "max-rule": most, "generations": "3", "seed": "1..150"}
		s[given[0]] = given[1]
		testkit.Must(l.Invent(t.Context(), s, lab.Watcher{}))
	}
	return l
}

func kept(t *testing.T, l *lab.Lab) []db.Invention {
	in := testkit.Must(l.DB().Invents("it"))[0]
	tried := testkit.Must(l.DB().InventedSeeds(in, db.Versions{Version: invent.Version, Prover: settle.Version}))
	if !slices.Equal(tried, []db.Seeds{{First: 1, Last: seeds}}) {
		t.Errorf("it has tried %v", tried)
	}
	return testkit.Must(l.DB().Inventions(in))
}

// bruteForce proves every candidate of every seed, and only then picks the best. It classes nothing.
func bruteForce(t *testing.T) (best map[int64]db.Invention, dropped int) {
	settings := invent.Settings{MinRule: law(least), MaxRule: law(most), MaxGenerations: generations}
	searcher, objects := testkit.Must(invent.New(settings)), map[int64]db.Invention{}
	for seed := int64(1); seed <= seeds; seed++ {
		for _, c := range searcher.Try(seed) {
			if first, seen := objects[int64(c.Fingerprint)]; seen && first.RuleGrowth <= c.Growth {
				continue
			}
			if f := testkit.Must(searcher.Prove(t.Context(), c)); f != nil {
				f.Name = ""
				objects[int64(c.Fingerprint)] = db.Invention{
					Object: db.Object(f.Object), Fingerprint: int64(c.Fingerprint), RuleGrowth: f.Growth, Seed: seed,
					MinRule: f.MinRule.String(), MaxRule: f.MaxRule.String(), Rule: f.Rule.String(),
				}
			}
		}
	}
	best = map[int64]db.Invention{}
	for _, rank := range []func(db.Invention) []int64{
		func(i db.Invention) []int64 { return []int64{i.Population, i.RuleGrowth, i.Seed, i.Fingerprint} },
		func(i db.Invention) []int64 { return []int64{i.RuleGrowth, i.Population, i.Seed, i.Fingerprint} },
	} {
		taken := map[[4]int64]int{}
		order := func(a, b db.Invention) int { return slices.Compare(rank(a), rank(b)) }
		for _, i := range slices.SortedFunc(maps.Values(objects), order) {
			motion := [4]int64{i.Period, i.DX, i.DY, i.DZ}
			if taken[motion]++; taken[motion] <= 8 {
				best[i.Fingerprint] = i
			}
		}
	}
	return best, len(objects) - len(best)
}

func TestAnInventKeepsTheBestOfAllItsSeedsHoweverTheyAreTried(t *testing.T) {
	t.Parallel()
	want := kept(t, invented(t, flag{"jobs", "1"}))
	best, dropped := bruteForce(t)
	if len(want) != len(best) || dropped == 0 {
		t.Fatalf("it keeps %d, want %d with some dropped (%d)", len(want), len(best), dropped)
	}
	for _, i := range want {
		if i.Class, i.Protocol = "", 0; i != best[i.Fingerprint] {
			t.Errorf("it keeps %v, want %v", i, best[i.Fingerprint])
		}
	}
	surveyed := testkit.Must(protocol.Try(t.Context(), law(want[0].Rule), engine.Choice{}))
	if want[0].Class != strings.Replace(surveyed.Class, protocol.Dies, protocol.Settles, 1) {
		t.Errorf("%s has the class %q, and %q in a survey", want[0].Rule, want[0].Class, surveyed.Class)
	}

	merged := invented(t)
	var files []string
	for _, part := range []flag{{"shard", "3/3"}, {"shard", "1/3"}, {"seed", "40..110"}} {
		files = append(files, invented(t, part).DB().Path())
	}
	testkit.Must(merged.Merge(t.Context(), files, lab.Watcher{}))
	for how, l := range map[string]*lab.Lab{
		"in five jobs":     invented(t, flag{"jobs", "5"}),
		"by more seeds":    invented(t, flag{"seed", "90..150"}, flag{"seed", "7..9"}, flag{"jobs", "2"}),
		"in shards":        invented(t, flag{"shard", "2/2"}, flag{"shard", "1/2"}),
		"in merged shards": merged,
	} {
		if got := kept(t, l); !slices.Equal(got, want) {
			t.Errorf("%s it keeps\n%v\nwant\n%v", how, got, want)
		}
	}
}
