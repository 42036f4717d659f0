package format

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lifelab/internal/engine/reference"
	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

const inputs = "../../../testdata/inputs"

// start does with a pattern what a run does, given some of a run's flags.
func start(p *Pattern, flags map[string]string) (life.Setup, error) {
	state := life.Setup{Space: p.Space}
	if size := flags["--size"]; size != "" {
		var s life.Size
		_, _ = fmt.Sscanf(size, "%dx%dx%d", &s.W, &s.H, &s.D)
		state.Space = life.Torus(s)
	}
	if edge := flags["--edge"]; edge != "" {
		state.Space = testkit.Must(life.NewSpace(state.Space.Size(), edge))
	}
	parsed, err := rulebook.ParseLaw(cmp.Or(flags["--rule"], p.Rule, conway),
		cmp.Or(state.Space.Size().Dimensions(), p.Dimensions))
	if err != nil {
		return state, err
	}
	state.Law = parsed.Law
	state.Cells, err = p.Place(state.Space, state.Law)
	if err != nil {
		return state, err
	}
	return state, state.Validate()
}

func parseFlags(text string) map[string]string {
	flags, words := map[string]string{}, strings.Fields(text)
	for i := 0; i < len(words); i += 2 {
		flags[words[i]] = words[i+1]
	}
	return flags
}

func load(text, flags string) (life.Setup, error) {
	p, err := Read(strings.NewReader(text), 1<<28)
	if err != nil {
		return life.Setup{}, err
	}
	return start(p, parseFlags(flags))
}

func readInput(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(inputs, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestInputsGiveTheExpectedResults(t *testing.T) {
	refusals := map[string]string{
		"prose.rle":           "line 1: no pattern found",
		"empty.rle":           "the file is empty",
		"too-wide.rle":        "6x1 and does not fit the 4x4 world",
		"state-2-in-life.rle": "line 2: a cell has state 2",
		"b0-unbounded.rle":    "birth with 0 neighbours",
		"endless-run.rle":     "line 2: number out of range: a count is past the limit",
	}
	for _, row := range strings.Split(strings.TrimRight(readInput(t, "expected.tsv"), "\n"), "\n")[1:] {
		want := strings.Split(row, "\t")
		t.Run(want[0], func(t *testing.T) {
			state, err := load(readInput(t, want[0]), want[1])
			if want[4] != "" {
				if refusal := refusals[want[0]]; err == nil || refusal == "" ||
					!strings.Contains(err.Error(), refusal) {
					t.Fatalf("got %v, want a refusal because %s", err, want[4])
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			if got := state.Cells.Bounds().Min.String(); got != "("+want[2]+")" {
				t.Errorf("the lowest corner is %s, want %s", got, want[2])
			}
			engine, err := reference.New(state, life.Options{})
			if err != nil {
				t.Fatal(err)
			}
			tallies := make([]life.Tally, 8)
			if _, err := engine.Advance(t.Context(), 8, tallies); err != nil {
				t.Fatal(err)
			}
			got := fmt.Sprint(state.Cells.Population())
			for _, tally := range tallies {
				got += fmt.Sprint(" ", tally.Population)
			}
			if got != want[3] {
				t.Errorf("populations are %s, want %s", got, want[3])
			}
		})
	}
}
