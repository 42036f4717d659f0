//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lifelab/internal/testkit"
)

var (
	example = regexp.MustCompile("(?ms)^```(sh|sql)\n(.*?)^```$")
	link    = regexp.MustCompile(`\]\(([^):#]+)(?:#([^)]*))?\)`)
)

// examplePrelude lets a page's commands run unattended. The make targets are what runs this test,
// so they are only looked up, and a window becomes a picture.
const examplePrelude = `set -e
make() { grep -q "^$1:" "$ROOT/Makefile"; }
go() { [ "$1 $2" = "run ./cmd/lab" ]; shift 2; lab "$@"; }
lab() {
	case "$1 $VIEWER $*" in
	"view false "*) ;;
	view*--screenshot* | view*--record* | view*--strip*) xvfb-run -n $FIRST_DISPLAY -a lab "$@" ;;
	view*) xvfb-run -n $FIRST_DISPLAY -a lab "$@" --window 640x480 --screenshot window.png ;;
	*) command lab "$@" ;;
	esac
}
`

func pages(t *testing.T) []string {
	return append(testkit.Must(filepath.Glob(testkit.Path(t, "docs/*.md"))), testkit.Path(t, "README.md"))
}

func TestTheDocsExamplesRun(t *testing.T) {
	if testing.Short() {
		t.Skip("the examples are of full size")
	}
	viewer := "VIEWER=false"
	if showViewer != nil {
		testkit.Need(t, "xvfb-run")
		viewer = "VIEWER=true"
	}
	t.Parallel()
	for i, page := range pages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			f := newFolder(t)
			// Two xvfb-runs that began their search at one number might pick the same display.
			f.env = append(f.env, viewer, "ROOT="+testkit.Path(t, "."), fmt.Sprint("FIRST_DISPLAY=", 200+10*i))
			for _, block := range example.FindAllStringSubmatch(string(testkit.Must(os.ReadFile(page))), -1) {
				if block[1] == "sh" {
					script := examplePrelude + strings.ReplaceAll(block[2], "xvfb-run -a lab", "lab")
					f.expect(0, f.startProgram("sh", "-c", script))
					continue
				}
				rows := f.lab("query --format csv", block[2])
				if !regexp.MustCompile(`\n"?\w`).MatchString(rows) {
					t.Errorf("no answer to:\n%s", block[2])
				}
			}
		})
	}
}

func TestTheDocsLinksLeadSomewhere(t *testing.T) {
	for _, page := range pages(t) {
		for _, m := range link.FindAllStringSubmatch(string(testkit.Must(os.ReadFile(page))), -1) {
			path := filepath.Join(filepath.Dir(page), m[1])
			_, err := os.Stat(path)
			target, _ := os.ReadFile(path) // a folder has no text
			heading := regexp.MustCompile("(?im)^#+ " + strings.ReplaceAll(m[2], "-", "[ -]") + "$")
			if err != nil || m[2] != "" && !heading.MatchString(strings.ReplaceAll(string(target), "'", "")) {
				t.Errorf("%s has a broken link, %s", filepath.Base(page), m[0][1:])
			}
		}
	}
}
