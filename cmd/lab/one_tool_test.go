package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"lifelab/internal/testkit"
)

func TestAFlagTakesTheSameInEveryVerb(t *testing.T) {
	t.Parallel()
	// Releases have these with two meanings, or they take less in some verb.
	excepted := strings.Fields("by size scale format measure mirror output pattern")
	first := map[string][2]string{}
	for _, verb := range new(app).rootCommand().Commands() {
		verb.Flags().VisitAll(func(flag *pflag.Flag) {
			takes, _ := pflag.UnquoteUsage(flag)
			if earlier, seen := first[flag.Name]; !seen {
				first[flag.Name] = [2]string{verb.Name(), takes}
			} else if earlier[1] != takes && !slices.Contains(excepted, flag.Name) {
				t.Errorf("--%s takes %q in %s, and %q in %s", flag.Name, earlier[1], earlier[0], takes, verb.Name())
			}
		})
	}
}

// eachObject visits those of a JSON value, however deep.
func eachObject(value any, visit func(map[string]any)) {
	items, _ := value.([]any)
	if object, is := value.(map[string]any); is {
		visit(object)
		for _, counted := range []string{"measures", "classes", "effects", "settings"} { // whose keys are data
			delete(object, counted)
		}
		items = slices.Collect(maps.Values(object))
	}
	for _, item := range items {
		eachObject(item, visit)
	}
}

func TestAFieldIsTheSameInEveryVerb(t *testing.T) {
	t.Parallel()
	commands := []string{
		"run --size 8x8 --seed 1 --avalanches 2 --measure live --name run", "show run",
		"sweep --name sweep --size 8x8 --until settled",
		"search --name search --soups 3", "survey --name survey --rule B3/S23", "collide glider block --name collide",
		"find --name find --period 2 --box 3x3", "invent --name invent --min-rule B3/S23 --max-rule B3/S23 --seeds 9",
		"identify xs6_696 glider", "objects r-pentomino --at 9", "patterns --rule B3/S23", "note run text", "ls",
		"catalogue glider r-pentomino --source mine", "ls --experiments", "reproduce --all", "resume find",
		"measure run --measure live", "export sweep -o x.npz", "export run -o x.rle", "export search -o x.db",
	}
	for _, kind := range experimentKinds {
		commands = append(commands, "show "+kind)
	}
	// Releases have these both as counts and as lists, or as words.
	excepted := strings.Fields("runs searches added measures stored soup")
	companions := map[string]string{
		"code": "name kind population period dx dy dz", "sources": "known atlas_rule",
		"escaped": "known", "total": "name kind status done started_at updated_at",
	}
	f, first, snakeCase := newFolder(t), map[string][2]string{}, regexp.MustCompile(`^[a-z]+(_[a-z]+)*$`)
	for _, command := range commands {
		var printed any
		testkit.Must(0, json.Unmarshal([]byte(f.lab(command+" --json")), &printed))
		eachObject(printed, func(object map[string]any) {
			for name, value := range object {
				for companion := range strings.FieldsSeq(companions[name]) {
					if _, has := object[companion]; !has {
						t.Errorf("%s has %s without %s", command, name, companion)
					}
				}
				if !snakeCase.MatchString(name) {
					t.Errorf("%s has the field %q", command, name)
				}
				switch earlier, kind := first[name], fmt.Sprintf("%T", value); {
				case value == nil || slices.Contains(excepted, name):
				case earlier[0] == "":
					first[name] = [2]string{command, kind}
				case earlier[1] != kind:
					t.Errorf("%s is a %s in %s, and a %s in %s", name, earlier[1], earlier[0], kind, command)
				}
			}
		})
	}
}

func TestTheMoveThatIsOfferedMakesAPatternFit(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	for name, text := range map[string]string{
		"far.rle": "#CXRLE Pos=101,100\nx = 3, y = 3\nbo$2bo$3o!\n", "corners.csv": "x,y,z\n0,0,0\n8,9,9\n",
	} {
		testkit.Must(0, os.WriteFile(filepath.Join(f.path, name), []byte(text), 0o600))
	}
	offer := regexp.MustCompile(`; (--\w+ \S+) would make it fit`)
	for start, want := range map[string]string{
		"far.rle --size 3x3":                         "--shift -102,-101",
		"far.rle --size infx4 --shift 1,1":           "--shift -102,-101",
		"far.rle --size 8x8 --rule R1,C0,S4-6,B4,NL": "--shift -101,-101",
		"corners.csv --size 10x10x10":                "--shift -5,-5,-5",
		"xs4_33 --size 9x9 --add far.rle":            "--offset -102,-101",
		"--size 8x8 --soup 4x4 --shift 100,0":        "",
		"far.rle --size 2x9":                         "",
	} {
		command := "run --generations 0 " + start
		refusal := f.expect(2, f.start(command)).stderr.String()
		if got := append(offer.FindStringSubmatch(refusal), "", "")[1]; got != want {
			t.Errorf("%s is not offered %q: %s", start, want, refusal)
		} else if want != "" {
			f.lab(command + " " + got)
		}
	}
}
