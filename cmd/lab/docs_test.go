//go:build unix

package main

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lifelab/internal/testkit"
)

var (
	example = regexp.MustCompile("(?ms)^```(sh|sql|output)\n(.*?)^```$")
	link    = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
)

// examplePrelude lets a page's commands run unattended. The make targets are what runs this test,
// so they are only looked up, and a window becomes a picture.
const examplePrelude = `set -e
make() { grep -q "^$1:" "$ROOT/Makefile"; }
go() { [ "$1 $2" = "run ./cmd/lab" ]; shift 2; lab "$@"; }
lab() {
	case "$*" in
	view*--screenshot* | view*--record* | view*--strip* | view*--plate*) command lab "$@" ;;
	view*) command lab "$@" --window 480x320 --screenshot window.png ;;
	run*--view) command lab "$@" --view=false && lab view last ;;
	*) command lab "$@" ;;
	esac
}
`

func pages(t *testing.T) []string {
	return append(testkit.Must(filepath.Glob(testkit.Path(t, "docs/*.md"))), testkit.Path(t, "README.md"))
}

func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestTheDocsExamplesRun(t *testing.T) {
	if testing.Short() {
		t.Skip("the examples are of full size")
	}
	t.Parallel()
	for _, page := range pages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			f := newFolder(t)
			f.env = append(f.env, "ROOT="+testkit.Path(t, "."))
			var printed string
			for _, block := range example.FindAllStringSubmatch(string(testkit.Must(os.ReadFile(page))), -1) {
				switch kind, text := block[1], block[2]; kind {
				case "sh":
					printed = f.expect(0, f.startProgram("sh", "-c", examplePrelude+text)).stdout.String()
				case "output":
					for line := range strings.Lines(text) {
						if !strings.Contains(singleSpaced(printed), singleSpaced(line)) {
							t.Errorf("the page shows\n%sbut its example printed\n%s", line, printed)
						}
					}
				case "sql":
					if rows := f.lab("query --format csv", text); !regexp.MustCompile(`\n"?\w`).MatchString(rows) {
						t.Errorf("no answer to:\n%s", text)
					}
				}
			}
		})
	}
}

func TestTheDocsLinksLeadSomewhere(t *testing.T) {
	for _, page := range append(pages(t), testkit.Path(t, "CHANGELOG.md")) {
		for _, m := range link.FindAllStringSubmatch(string(testkit.Must(os.ReadFile(page))), -1) {
			path := filepath.Join(filepath.Dir(page), cmp.Or(m[1], filepath.Base(page)))
			_, err := os.Stat(path)
			target, _ := os.ReadFile(path) // a folder has no text
			heading := regexp.MustCompile("(?im)^#+ " + strings.ReplaceAll(m[2], "-", "[ -]") + "$")
			if err != nil || m[2] != "" && !heading.MatchString(strings.ReplaceAll(string(target), "'", "")) {
				t.Errorf("%s has a broken link, %s", filepath.Base(page), m[0][1:])
			}
		}
	}
}
