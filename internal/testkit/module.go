package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const programBlock = "(?ms)^```go\n(package main\n.*?)^```$"

var (
	goProgram = regexp.MustCompile(programBlock)
	// The steps fail unless the program is there, so they must come after it.
	buildSteps = regexp.MustCompile(programBlock + ".*?^```console\n(.*?)^```$")
)

// ManualProgram builds the nth program of a page in a module of its own, by the steps that docs/go.md gives,
// and returns its path.
func ManualProgram(t testing.TB, page string, n int, tags string) string {
	t.Helper()
	read := func(path string) []byte { return Must(os.ReadFile(Path(t, path))) }
	folder := t.TempDir()
	files := map[string][]byte{
		"main.go": goProgram.FindAllSubmatch(read("docs/"+page), -1)[n][1],
		// With the sums at hand, no network is needed.
		"go.sum": read("go.sum"),
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for step := range strings.Lines(string(buildSteps.FindSubmatch(read("docs/go.md"))[2])) {
		words := strings.Fields(step)
		for i, word := range words {
			words[i] = strings.Replace(word, "../lab", Path(t, "."), 1)
		}
		if words[1] == "build" {
			words = append(words, "-tags", tags)
		}
		command := exec.CommandContext(t.Context(), words[0], words[1:]...)
		command.Dir = folder
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", command, err, output)
		}
	}
	return filepath.Join(folder, "study")
}
