package start

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lifelab/internal/config"
	"lifelab/internal/engine"
	"lifelab/internal/pattern/format"
	"lifelab/internal/testkit"
	"lifelab/internal/testkit/golly"
	"lifelab/life"
)

// generationsOf keeps wide rules, which are slow, to a few.
func generationsOf(law life.Law) int64 { return max(24/law.Range(), 2) }

var refusedByName = regexp.MustCompile(`not supported|birth with 0 neighbours`)

// Each of the patterns that came with the bgolly on PATH runs as it does there, cell for cell, or is refused by name.
func TestGollysPatterns(t *testing.T) {
	if testing.Short() {
		t.Skip("runs every pattern that comes with Golly")
	}
	ruleDir, files, equal := golly.OwnFolder(t, "Rules"), 0, 0
	err := filepath.WalkDir(golly.OwnFolder(t, "Patterns"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || slices.Contains([]string{".zip", ".lua", ".py"}, filepath.Ext(path)) {
			return err
		}
		t.Run(entry.Name(), func(t *testing.T) {
			files++
			matchGolly(t, ruleDir, path)
			equal++
		})
		return nil
	})
	t.Logf("%d of %d files equal Golly", equal, files)
	if err != nil || equal == 0 || equal < files*9/10 {
		t.Errorf("that is too few (%v)", err)
	}
}

func matchGolly(t *testing.T, ruleDir, path string) {
	resolver := &Resolver{RuleDir: ruleDir}
	start, err := resolver.Recipe(config.Settings{"pattern": {Texts: []string{path}, Layer: config.Flag}})
	switch {
	case err != nil && refusedByName.MatchString(err.Error()):
		t.Skip(err)
	case err != nil:
		t.Fatal(err)
	}
	stepper := testkit.Must(engine.Choice{Stride: generationsOf(start.Law)}.New(start.Setup(0, start.Cells)))
	testkit.Must(stepper.Advance(t.Context(), generationsOf(start.Law), nil))
	if start.Law.Dimensions() == 3 {
		t.Skip("it runs, but bgolly has no 3D")
	}
	theirs, positioned := gollysResult(t, ruleDir, path, start.Law)
	got, want := stepper.Snapshot(), theirs.Cells
	// Golly puts a pattern that has no position elsewhere, unless a bounded world decides it.
	samePlace := positioned && (start.Space.Bounded() || filepath.Ext(path) == ".lif")
	if !samePlace && !got.Equal(want) {
		got, want = golly.AtOrigin(got), golly.AtOrigin(want)
	}
	if !got.Equal(want) || theirs.Space != start.Space {
		t.Fatalf("%s has %d cells at %s in a %s, but Golly's %s has %d at %s in a %s", start.Law,
			got.Population(), got.Bounds(), start.Space, theirs.Rule, want.Population(), want.Bounds(), theirs.Space)
	}
}

// gollysResult tries each algorithm in turn, as Golly does. Those that hash write positions too.
func gollysResult(t *testing.T, ruleDir, path string, law life.Law) (_ *format.Pattern, positioned bool) {
	algorithms := []string{"HashLife", "Generations", "Super", "RuleLoader", "QuickLife", "Larger than Life"}
	if law.Source() != "" {
		algorithms = []string{"RuleLoader"}
	}
	dir, log := t.TempDir(), ""
	for _, algorithm := range algorithms {
		positioned = algorithm != "QuickLife" && algorithm != "Larger than Life"
		out := filepath.Join(dir, map[bool]string{true: "out.mc", false: "out.rle"}[positioned])
		generations := fmt.Sprint(generationsOf(law))
		bgolly := exec.Command("bgolly", "-q", "-q", "-a", algorithm, "-s", ruleDir+"/",
			"-m", generations, "-i", generations, "-o", out, path)
		bgolly.Dir = dir // where it saves a pattern's own rule file
		said, err := bgolly.CombinedOutput()
		if err == nil {
			text := strings.NewReader(string(testkit.Must(os.ReadFile(out))))
			return testkit.Must(format.Read(text, 0)), positioned
		}
		log += string(said)
	}
	t.Fatalf("bgolly cannot run it:\n%s", log)
	return nil, false
}
