package start

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/input/refusal"
	"lifelab/internal/testkit"
	"lifelab/life"
)

// typed reads name=value as a flag, and file.name=value and sweep.name=value as from the config file.
func typed(text string) config.Settings {
	layers := map[string]config.Layer{"": config.Flag, "file.": config.File, "sweep.": config.Sweep}
	settings := config.Settings{}
	for word := range strings.FieldsSeq(text) {
		name, value, _ := strings.Cut(word, "=")
		dot := strings.Index(name, ".") + 1
		settings[name[dot:]] = config.Value{Texts: []string{value}, Layer: layers[name[:dot]], Place: "--" + name}
	}
	return settings
}

// newResolver has an L of four cells on standard input, and a run called ash whose one cell is at (G, 0).
func newResolver(notes *[]string) *Resolver {
	return &Resolver{
		Stdin: strings.NewReader("x,y\n10,0\n11,0\n12,0\n10,1\n"),
		Note:  func(note string) { *notes = append(*notes, note) },
		Runs: func(reference string, generation int64) (db.Run, life.Setup, error) {
			if reference != "ash" {
				return db.Run{}, life.Setup{}, errors.New("there is no such run")
			}
			if generation < 0 {
				generation = 3
			}
			space := testkit.Must(life.NewSpace(life.Size{W: 9, H: 9}, "dead"))
			plan := db.Plan{Law: testkit.Law("B36/S23", 2), Space: space}
			run := db.Run{ID: 7, Name: "ash", Status: db.Done, Plan: plan}
			return run, run.Setup(generation, testkit.Cells(life.Point{X: generation})), nil
		},
	}
}

func TestWhatSettingsMean(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "B3/S23, unbounded, 16x16 soup at 0.5, seed 0",
		"size=8x8x8 cells=5 seed=2":            "3D2,3/3, 8x8x8 torus, soup of 5 cells, seed 2",
		"rule=B3/S23:T9,7 mirror=x":            "B3/S23, 9x7 torus, soup at 0.5 mirrored in x, seed 0",
		"size=8^d soup=4^d":                    "B3/S23, 8x8 torus, 4x4 soup at 0.5, seed 0",
		"size=8^d rule=4555":                   "3D4,5/5, 8x8x8 torus, soup at 0.5, seed 0",
		"size=8^d pattern=glider-4555":         "3D4,5/5, 8x8x8 torus, glider-4555",
		"size=8^d rule=B0/S8":                  "B0/S8, 8x8 torus, soup at 0.5, seed 0",
		"pattern=glider file.density=0.1":      "B3/S23, unbounded, glider",
		"pattern=glider file.flip=0,0":         "B3/S23, unbounded, glider",
		"pattern=glider sweep.flip=0,0":        "B3/S23, unbounded, glider, (0,0) flipped",
		"pattern=glider flip=none shift=0,0":   "B3/S23, unbounded, glider",
		"pattern=ash@2 size=none rule=life":    "B3/S23, unbounded, ash@2",
		"pattern=ash@last file.size=4x4":       "B36/S23, 9x9 dead edge, ash@3",
		"pattern=glider add=block offset=5,-1": "B3/S23, unbounded, glider, with block at (5,-1)",
	} {
		s, err := newResolver(new([]string)).Recipe(typed(text))
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := fmt.Sprintf("%s, %s, %s", s.Law, s.Space, s.Describe()); got != want {
			t.Errorf("%s gave %q, want %q", text, got, want)
		}
	}
}

func TestWhereEditsPutTheCells(t *testing.T) {
	for text, want := range map[string]string{
		"pattern=- size=4x4 shift=-11,0":                "-1,0 0,0 1,0 -1,1",
		"pattern=ash@1 add=ash@0 offset=0,2 shift=1,0":  "2,0 0,2",
		"pattern=ash@0 size=none add=-":                 "0,0 10,0 11,0 12,0 10,1",
		"pattern=ash@0 size=none add=- turn=1":          "0,0 10,0 11,0 12,0 12,1",
		"pattern=ash@0 size=none add=- turn=4":          "0,0 10,0 11,0 10,1 10,2",
		"pattern=ash@0 add=- turn=3 offset=-10,1":       "0,0 2,1 0,2 1,2 2,2",
		"pattern=ash@0 add=ash@1 flip=1,0":              "0,0",
		"pattern=ash@0 flip=1,0,2 rule=4555 size=none":  "0,0 1,0,2",
		"pattern=ash@2 size=none flip=random seed=5":    "",
		"soup=2x1 density=1 shift=0,3 flip=0,3 seed=99": "1,3",
	} {
		s := testkit.Must(newResolver(new([]string)).Recipe(typed(text)))
		edited, _, err := s.Start(s.Cells, s.Added, 0)
		var cells []string
		for p := range edited.All() {
			cells = append(cells, strings.TrimSuffix(fmt.Sprintf("%d,%d,%d", p.X, p.Y, p.Z), ",0"))
		}
		if got := strings.Join(cells, " "); got != want || err != nil {
			t.Errorf("%s gave %q, want %q: %v", text, got, want, err)
		}
	}
}

func TestEachEditAndSeedMakesAnotherRun(t *testing.T) {
	keys := map[string]string{}
	for _, text := range []string{
		"", "shift=1,0", "flip=9,9", "flip=9,8", "flip=random seed=1", "flip=random seed=2", "every=log", "every=log:3",
		"add=block", "add=blinker", "add=block turn=1", "add=block offset=0,1",
	} {
		s := testkit.Must(newResolver(new([]string)).Recipe(typed("pattern=glider " + text)))
		if same, taken := keys[s.Key(s.Cells)]; taken {
			t.Errorf("%q has the key of %q", text, same)
		}
		keys[s.Key(s.Cells)] = text
	}
}

func TestRefusalsNameTheSettingAtFault(t *testing.T) {
	for text, want := range map[string]string{
		"pattern=xq4_66-996x1":            "give that with --rule",
		"pattern=glider seed=1":           "--seed 1: it is for soups",
		"pattern=glider seed=1 flip=0,0":  "--seed 1: it is for soups",
		"pattern=glider offset=1,1":       "name that with --add",
		"pattern=glider add=block turn=8": "--turn 8: the orientations of rule B3/S23 are numbered from 0 to 7",
		"pattern=glider add=glider-4555":  "is 3D",
		"pattern=glider flip=1":           "--flip 1: it must be two or three",
		"pattern=glider flip=0,0,1":       "--flip 0,0,1: the cell leaves the plane",
		"pattern=glider shift=2^62,0":     "--shift 2^62,0: the start lies at",
		"size=8x8 shift=1,0":              "--shift 1,0: the start lies at x -3..4",
		"size=8x8 flip=4,0":               "--flip 4,0: the cell lies at",
		"size=8x8 add=block offset=9,0":   "--offset 9,0: the added pattern lies at",
		"pattern=ash@-1":                  "ash@-1: the generation",
		"pattern=other@last":              "other@last: there is no such run",
		"pattern=ash@3 size=4x4":          "outside the 4x4 world",
		"every=log:101":                   "from 1 to 100",
		"size=8x8 soup=4x4x4":             "is 2D, but",
		"density=0.5 cells=3":             "leave out one",
	} {
		_, err := newResolver(new([]string)).Recipe(typed(text))
		if !refusal.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestAnAdditionThatMayNotBeMeantIsNoted(t *testing.T) {
	for text, want := range map[string]string{
		"pattern=glider add=block offset=9,0": "",
		"pattern=block add=block offset=1,1":  "its cells replace the start's",
		"pattern=glider add=ash@4":            "ash@4 is for rule B36/S23, and is added under B3/S23",
	} {
		var notes []string
		testkit.Must(newResolver(&notes).Recipe(typed(text)))
		if got := strings.Join(notes, "\n"); !strings.Contains(got, want) ||
			(got == "") != (want == "") {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
