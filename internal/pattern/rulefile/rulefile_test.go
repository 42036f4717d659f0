package rulefile_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"lifelab/internal/engine"
	"lifelab/internal/pattern/format"
	"lifelab/internal/pattern/rulefile"
	"lifelab/internal/testkit"
	"lifelab/internal/testkit/golly"
	"lifelab/life"
	"lifelab/rulebook"
)

// table is a rule file called T, in which a cell under one in state 2 is born in the given state.
func table(state string) string {
	return "@RULE T\n@TABLE\nn_states:5\nneighborhood:vonNeumann\nsymmetries:none\n0,2,0,0,0," + state + "\n"
}

func lawOf(text string) life.Law { return testkit.Must(rulebook.ParseRuleFile("T", text)) }

func folderWith(t *testing.T, text string) string {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "T.rule"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestTheFirstFileThatWillDoIsFound(t *testing.T) {
	colours := folderWith(t, "@RULE T\n@COLORS\n1 2 3 4\n")
	first, second := folderWith(t, table("1")), folderWith(t, table("2"))
	folders := []string{t.TempDir(), colours, first, second}
	for _, c := range []struct{ name, attached, want string }{
		{"T", "", "1"},
		{"T", table("3"), "3"},
		{"T", strings.Replace(table("3"), "@RULE T", "@RULE U", 1), "1"},
		{lawOf(table("2")).String(), table("3"), "2"},
		{"t", "", "1"},
		{"t", table("3"), "3"},
		{filepath.Join(second, "T.rule"), table("3"), "2"},
	} {
		search := rulefile.Search{Attached: c.attached, Folders: folders}
		if law, err := search.Find(c.name); law != lawOf(table(c.want)) {
			t.Errorf("%+v gives %s and %v", c, law, err)
		}
	}
	for _, name := range []string{"U", lawOf(table("4")).String(), "../" + filepath.Base(first) + "/T"} {
		if law, err := (rulefile.Search{Folders: folders}).Find(name); !errors.Is(err, rulebook.ErrNoRuleFile) {
			t.Errorf("%s gives %s and %v", name, law, err)
		}
	}
}

func TestNamesAreInAnyCase(t *testing.T) {
	folder := t.TempDir()
	for name, state := range map[string]string{"Drip.RULE": "1", "MAZE.rule": "2"} {
		testkit.Must(0, os.WriteFile(filepath.Join(folder, name), []byte(table(state)), 0o600))
	}
	find := rulebook.RuleFinder(rulefile.Search{Folders: []string{folder}}.Find)
	drip := testkit.Must(rulebook.ParseRuleFile("Drip", table("1")))
	for _, name := range []string{"Drip", "dRIP", drip.String(), filepath.Join(folder, "Drip.RULE")} {
		if parsed, err := find.ParseLaw(name, 0); parsed.Law.Key() != drip.Key() {
			t.Errorf("%s gives %s and %v", name, parsed.Law, err)
		}
	}
	if _, err := os.Stat(filepath.Join(folder, "maze.rule")); err == nil {
		return // the file system ignores case
	}
	if parsed, err := find.ParseLaw("maze", 0); parsed.Law.String() != "B3/S12345" {
		t.Errorf("maze gives %s and %v", parsed.Law, err)
	}
	testkit.Must(0, os.WriteFile(filepath.Join(folder, "DRIP.rule"), []byte(table("2")), 0o600))
	if parsed, err := find.ParseLaw("drip", 0); err == nil || !strings.Contains(err.Error(), "path of one") {
		t.Errorf("two files give %s and %v", parsed.Law, err)
	}
}

func TestAMistakeIsNotPassedOver(t *testing.T) {
	folders := []string{folderWith(t, table("9")), folderWith(t, table("1"))}
	_, err := rulefile.Search{Folders: folders}.Find("T")
	if want := filepath.Join(folders[0], "T.rule") + ": line 6"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestSavingReplacesNoFile(t *testing.T) {
	folder := folderWith(t, table("1")+"# mine")
	if _, err := rulefile.SaveIn(folder, lawOf(table("2"))); err == nil {
		t.Error("another rule's file was taken for this one's")
	}
	path := testkit.Must(rulefile.SaveIn(folder, lawOf(table("1"))))
	if text := string(testkit.Must(os.ReadFile(path))); text != table("1")+"# mine" {
		t.Errorf("the file has become %q", text)
	}
}

func TestExportsRunTheSameInGolly(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	untidy := "\ufeff" + strings.ReplaceAll(testkit.RandomTree(random, 3), "\n", " # a remark\r\n  ")
	for _, c := range []struct {
		algorithm string
		law       life.Law
	}{
		{"HashLife", testkit.Law("B2-a/S12", 2)},
		{"HashLife", testkit.Law("W30", 2)},
		{"HashLife", testkit.Law("MAPFgFoF2gXgH5oF4B+gH4A7Q", 2)},
		{"HashLife", testkit.Law("MAPFgFoF2gXgH5oF4B+gH4A7Q/2", 2)},
		{"Generations", testkit.Law("MAPFgFoF2gXgH5oF4B+gH4A7Q/3", 2)},
		{"Generations", testkit.Law("12/2-a/4", 2)},
		{"RuleLoader", testkit.Law("WireWorld", 2)},
		{"RuleLoader", testkit.Must(rulebook.ParseRuleFile("Renamed", untidy))},
		{"RuleLoader", testkit.Must(rulebook.ParseRuleFile("B3S23", testkit.RandomTable(random, 3, 1)))},
	} {
		cells := testkit.RandomCells(random, life.Size{W: 12, H: 9}.Centred(), c.law.States())
		start := life.Setup{Law: c.law, Cells: cells}
		stepper := testkit.Must(engine.Choice{}.New(start))
		testkit.Must(stepper.Advance(t.Context(), 10, nil))
		names := []string{"a.mc", "a.rle.gz", "a.rle"}
		switch old := golly.Version(t) < 5; {
		case old && c.law.Source() != "":
			names = names[:2] // it reads no rule from a pattern
		case old && c.law.Family() == "map":
			names = names[1:] // it runs a macrocell file's MAP upside down
		}
		for _, name := range names {
			if got := exportAndRun(t, start, name, c.algorithm); !got.Equal(stepper.Snapshot()) {
				t.Errorf("%s in %s runs otherwise in Golly", c.law, name)
			}
		}
	}
}

// exportAndRun gives bgolly no rule files but those that the export makes, and returns its generation 10.
func exportAndRun(t *testing.T, start life.Setup, name, algorithm string) *life.Cells {
	folder := t.TempDir()
	series := format.Series{Law: start.Law, Count: 1}
	series.Frames = func(visit func(format.Frame) error) error { return visit(format.Frame{Cells: start.Cells}) }
	testkit.Must(testkit.Must(format.ForFile(name)).Save(t.Context(), filepath.Join(folder, name), series, 0))
	bgolly := exec.Command(testkit.Need(t, "bgolly"), "-a", algorithm, "-s", "./", "-m", "10", "-o", "out.mc", name)
	bgolly.Dir = folder
	if log, err := bgolly.CombinedOutput(); err != nil {
		t.Fatalf("bgolly cannot run %s in %s: %v\n%s", start.Law, name, err, log)
	}
	text := testkit.Must(os.ReadFile(filepath.Join(folder, "out.mc")))
	return testkit.Must(format.Read(strings.NewReader(string(text)), 0)).Cells
}
