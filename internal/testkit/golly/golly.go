// Package golly asks the bgolly on PATH for expected results. It shares no code with the lab's pattern files.
package golly

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
)

// Home is where Debian's golly package puts its Patterns and Rules.
const Home = "/usr/share/golly"

// File returns the path of one of Golly's own files, such as Patterns/Life/Breeders/breeder.lif.
func File(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Home, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		testkit.Missing(t, path)
	}
	return path
}

// OwnFolder returns the Patterns or Rules that came with the bgolly on PATH: beside it, or else in Home.
func OwnFolder(t testing.TB, name string) string {
	t.Helper()
	beside := filepath.Join(filepath.Dir(testkit.Need(t, "bgolly")), name)
	if _, err := os.Stat(beside); err == nil {
		return beside
	}
	return File(t, name)
}

var banner = regexp.MustCompile(`bgolly (\d+)\.`)

// Version returns the major version.
func Version(t testing.TB) int {
	t.Helper()
	// Without a pattern it prints its banner and fails.
	usage, _ := exec.Command(testkit.Need(t, "bgolly")).CombinedOutput()
	match := banner.FindSubmatch(usage)
	if match == nil {
		t.Fatalf("bgolly names no version in %q", usage)
	}
	return testkit.Must(strconv.Atoi(string(match[1])))
}

// A Run is something for Golly to step.
type Run struct {
	// Algorithm is QuickLife, HashLife, Generations, "Larger than Life", RuleLoader or another of Golly's.
	Algorithm string
	// Rule includes the world's suffix.
	Rule string
	// RuleDir is where rule files are, if any are needed.
	RuleDir     string
	Cells       *life.Cells
	Generations int64
}

// Result returns the last generation, moved as by AtOrigin, since bgolly's RLE has no position.
func (r Run) Result(t testing.TB) *life.Cells {
	t.Helper()
	in := filepath.Join(t.TempDir(), "in.rle")
	if err := os.WriteFile(in, writeRLE(r.Rule, r.Cells), 0o600); err != nil {
		t.Fatal(err)
	}
	cells, err := r.ResultOf(t, in)
	if err != nil {
		t.Fatalf("rule %s: %v", r.Rule, err)
	}
	return cells
}

// ResultOf is Result for a file that has its own rule and cells.
func (r Run) ResultOf(t testing.TB, in string) (*life.Cells, error) {
	t.Helper()
	out := filepath.Join(t.TempDir(), "out.rle")
	args := []string{"-q", "-q", "-a", r.Algorithm, "-m", fmt.Sprint(r.Generations), "-o", out}
	if r.RuleDir != "" {
		args = append(args, "-s", r.RuleDir+string(filepath.Separator))
	}
	log, err := exec.Command(testkit.Need(t, "bgolly"), append(args, in)...).CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("bgolly cannot run it: %w\n%s", err, log)
	}
	return AtOrigin(readRLE(testkit.Must(os.ReadFile(out)))), nil
}

// AtOrigin moves cells so that the box round them starts at the origin.
func AtOrigin(cells *life.Cells) *life.Cells {
	if cells.Population() == 0 {
		return cells
	}
	return testkit.Must(cells.Translate(life.Point{}.Sub(cells.Bounds().Min)))
}
