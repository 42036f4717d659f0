package engine

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/internal/testkit/golly"
	"lifelab/life"
	"lifelab/rulebook"
)

var everyWorld = []string{
	"", ":T21,14", ":P21,14", ":T20+3,14", ":T20,14-5", ":K20*,14", ":K20,14*+1", ":C21,14", ":S17", ":T0,14", ":P21,0",
}

// eachWorld runs so many seeds, each in an unbounded world and in the next two of the others.
func eachWorld(t *testing.T, seeds int, test func(t *testing.T, random *rand.Rand, seed int, suffix string)) {
	if testing.Short() {
		seeds /= 2
	}
	others := everyWorld[1:]
	for seed := range seeds {
		for _, suffix := range []string{"", others[2*seed%len(others)], others[(2*seed+1)%len(others)]} {
			t.Run(fmt.Sprint(seed, suffix), func(t *testing.T) {
				test(t, rand.New(rand.NewPCG(uint64(seed), 14)), seed, suffix)
			})
		}
	}
}

// matchGolly runs random cells on each engine that is for their world.
func matchGolly(t *testing.T, random *rand.Rand, run golly.Run, find rulebook.RuleFinder) {
	t.Helper()
	rule := testkit.Must(find.ParseLaw(run.Rule, 2))
	size := life.Size{W: 21, H: 14}
	if rule.Space.Bounded() {
		size = rule.Space.Size()
	}
	run.Cells, run.Generations = testkit.RandomCells(random, size.Centred(), rule.Law.States()), 9+random.Int64N(16)
	want, engines := run.Result(t), []string{"reference", "auto"}
	if rule.Space.Unbounded() {
		engines = append(engines, "hashlife")
	}
	for _, name := range engines {
		start := life.Setup{Law: rule.Law, Space: rule.Space, Cells: run.Cells}
		got, population := leap(t, Choice{Name: name}, start, run.Generations)
		if !golly.AtOrigin(got).Equal(want) || population != want.Population() {
			const differs = "%s: %s has %d cells after %d generations, and they are not Golly's %d\n%s"
			t.Errorf(differs, name, run.Rule, population, run.Generations, want.Population(), rule.Law.Source())
		}
	}
}

func TestBlockTablesMatchGolly(t *testing.T) {
	eachWorld(t, 10, func(t *testing.T, random *rand.Rand, seed int, suffix string) {
		decaying := []int{3, 4, 7, 256}[seed%4]
		for _, run := range []golly.Run{
			{Algorithm: "QuickLife", Rule: testkit.RandomHensel(random, 2)},
			{Algorithm: "QuickLife", Rule: fmt.Sprint("W", 2*random.IntN(128))},
			{Algorithm: "Generations", Rule: testkit.RandomHensel(random, decaying)},
			{Algorithm: "Generations", Rule: testkit.RandomMap(random, []int{2, decaying}[seed%2])},
		} {
			run.Rule += suffix
			matchGolly(t, random, run, nil)
		}
	})
}

func TestRuleFilesMatchGolly(t *testing.T) {
	eachWorld(t, testkit.TableKinds, func(t *testing.T, random *rand.Rand, seed int, suffix string) {
		for _, text := range []string{
			testkit.RandomTable(random, 2+random.IntN(3), seed),
			testkit.RandomTree(random, []int{2, 3, 5, 17, 256}[seed%5]),
		} {
			run := golly.Run{Algorithm: "RuleLoader", Rule: "Random" + suffix, RuleDir: t.TempDir()}
			if err := os.WriteFile(filepath.Join(run.RuleDir, "Random.rule"), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			find := func(name string) (life.Law, error) { return rulebook.ParseRuleFile(name, text) }
			matchGolly(t, random, run, find)
		}
	})
}
