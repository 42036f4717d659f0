// Package testkit holds what tests in several packages need.
package testkit

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"lifelab/life"
	"lifelab/rulebook"
)

// Need returns the path of a program, or reports it as Missing.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		Missing(t, program)
	}
	return path
}

// Missing skips a test for want of a program or file. Under `make test`, which installs them all and sets
// LABTEST_STRICT, it fails the test.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("LABTEST_STRICT") != "" {
		t.Fatalf("%s is not installed", what)
	}
	t.Skipf("%s is not installed; `make test` installs it", what)
}

// Path returns the absolute path of a file in the project, given from its root.
func Path(t testing.TB, name string) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return filepath.Join(dir, filepath.FromSlash(name))
		}
	}
	t.Fatalf("no go.mod above the working folder: %v", err)
	return ""
}

// Table reads a file of tab-separated values, given from the project's root, as rows keyed by its header.
func Table(t testing.TB, name string) []map[string]string {
	t.Helper()
	text := Must(os.ReadFile(Path(t, name)))
	lines := strings.Split(strings.TrimRight(string(text), "\n"), "\n")
	header := strings.Split(lines[0], "\t")
	rows := make([]map[string]string, len(lines)-1)
	for i, line := range lines[1:] {
		rows[i] = map[string]string{}
		for j, value := range strings.Split(line, "\t") {
			rows[i][header[j]] = value
		}
	}
	if len(rows) == 0 {
		t.Fatalf("%s has no rows", name)
	}
	return rows
}

// Must returns the value of a set-up step that is not expected to fail.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Rule parses a counting rule.
func Rule(text string, dimensions int) rulebook.Counting {
	rule, counts := rulebook.AsCounting(Law(text, dimensions))
	if !counts {
		panic(text + " is not a counting rule")
	}
	return rule
}

// PlainSpace returns a torus or a walled world, by one draw.
func PlainSpace(random *rand.Rand, size life.Size) life.Space {
	return []life.Space{life.Torus(size), life.Walled(size)}[random.IntN(2)]
}

// Law parses a rule of any family; dimensions are as for rulebook.ParseLaw.
func Law(text string, dimensions int) life.Law { return Must(rulebook.ParseLaw(text, dimensions)).Law }

// Cells returns live cells at the points.
func Cells(points ...life.Point) *life.Cells {
	var b life.Builder
	for _, p := range points {
		b.Set(p, 1)
	}
	return Must(b.Cells())
}

// Released returns a copy of one of the databases that the releases wrote.
// It is dated in the past, or the lab would wait to see whether its writer has finished.
func Released(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	Must(0, os.WriteFile(path, Must(os.ReadFile(Path(t, "cmd/lab/testdata/formats/"+name))), 0o600))
	Must(0, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)))
	return path
}
