package rulebook_test

import (
	"errors"
	"fmt"
	"image/color"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/internal/testkit/golly"
	"lifelab/life"
	"lifelab/rulebook"
)

// The rows of these start on line 6.
const (
	tableHead = "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"
	treeHead  = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n"
)

func tableOf(text string) life.Law { return testkit.Must(rulebook.ParseRuleFile("T", text)) }

var ruleFileMistakes = map[string]string{
	"@RULE T\n@COLORS\n1 2 3 4":                           "no line that says @TABLE or @TREE",
	"@RULE T\n@TABLE\n0,1,0,0,0,1":                        "line 3: n_states:, neighborhood: and symmetries: must come",
	"@RULE T\n@TABLE\nn_states:257":                       "line 3: a rule has 2 to 256 states",
	"@RULE T\n@TABLE\nneighborhood:Margolus":              "line 3: neighborhood cannot be \"Margolus\"",
	"@TABLE\nneighborhood:vonNeumann\nsymmetries:rotate8": "line 3: symmetries cannot be \"rotate8\"",
	tableHead + "n_states:4":                              "line 6: n_states is 3 already",
	tableHead + "0,1,0,0,1":                               "line 6: a row has 6 entries",
	tableHead + "0,1,0,0,0,0,1":                           "line 6: a row has 6 entries",
	tableHead + "# three\n\n0,1,0,0,3,1":                  "line 8: \"3\" is neither a state from 0 to 2",
	tableHead + "\r\n\r0,a,0,0,0,1":                       "line 8: \"a\" is neither",
	tableHead + "var a={}":                                "line 6: variable a has no states",
	tableHead + "var a={1,-2}":                            "line 6: \"-2\" is neither",
	tableHead + "var a={1,2}\n0,1,0,0,0,a":                "line 7: the result a may be any of several",
	"@TREE\n1 0 1":                                        "line 2: num_states=",
	"@TREE\nnum_neighbors=6":                              "line 2: num_neighbors is 4 or 8",
	treeHead + "1 0 2":                                    "line 6: \"2\" is not a state",
	treeHead + "1 0":                                      "line 6: a node has a depth and 2 more",
	treeHead + "1 0 1\n2 0 1":                             "line 7: \"1\" is not the number of an earlier node",
	treeHead + "1 0 1\n3 0 0":                             "an earlier node of depth 2",
	treeHead + "1 0 1\n2 0 0":                             "line 2: the tree has 2 nodes, but num_nodes is 5",
	treeHead + "1 0 1\n2 0 0\n3 1 1\n4 2 2\n1 0 0":        "line 10: the last node must have depth 5",
}

func TestAMistakeInARuleFileIsRefusedWithItsLine(t *testing.T) {
	for text, want := range ruleFileMistakes {
		if law, err := rulebook.ParseRuleFile("T", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %s and %v, want an error with %q", text, law, err, want)
		}
	}
}

// hugeTable has 256 states, and variables a to i that each take them all.
func hugeTable(symmetry, rows string) string {
	every := strings.Trim(fmt.Sprint(rand.New(rand.NewPCG(1, 1)).Perm(256)), "[]")
	text := "@RULE T\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:" + symmetry + "\n"
	for name := 'a'; name <= 'i'; name++ {
		text += fmt.Sprintf("var %c={%s}\n", name, strings.ReplaceAll(every, " ", ","))
	}
	return text + rows
}

func TestATableThatExpandsWithoutBoundRuns(t *testing.T) {
	law := tableOf(hugeTable("rotate8", "a,a,b,b,c,c,d,d,e,e"))
	// The neighbours are in reading order, so those clockwise from north are 7 9 9 5 5 3 3 200.
	if got := law.Next(7, []uint8{200, 7, 9, 3, 9, 3, 5, 5}); got != 200 {
		t.Errorf("a cell that the row matches becomes %d", got)
	}
	if got := law.Next(7, []uint8{200, 7, 9, 3, 8, 3, 5, 5}); got != 7 {
		t.Errorf("a cell that no row matches becomes %d", got)
	}
	// Stored runs rely on this.
	if key := law.Key(); key != "@98d22c1858ecd3a3" {
		t.Errorf("the key has changed to %s", key)
	}
	if _, hasTree := rulebook.AsTree(tableOf(hugeTable("permute", "0,1,2,3,a,b,c,d,e,7"))); !hasTree {
		t.Error("the orders of a row need not be written out")
	}
}

func TestAListedTreeRunsIfItCannotBeReduced(t *testing.T) {
	// Each node adds a state to the total so far, and each depth has many nodes that do the same.
	const states = 256
	var nodes strings.Builder
	widths, first, below := []int{states, 6 * states, 6 * states, states, 1}, 0, states
	for depth, width := range widths {
		for node := range width {
			fmt.Fprint(&nodes, "\n", depth+1)
			for state := range states {
				fmt.Fprint(&nodes, " ", first+(node+state+state%6*states)%below)
			}
		}
		if depth > 0 {
			first += below
		}
		below = width
	}
	law := tableOf(fmt.Sprint("@TREE\nnum_states=256\nnum_neighbors=4\nnum_nodes=", first+1, nodes.String()))
	_, hasTree := rulebook.AsTree(law)
	if got := law.Next(200, []uint8{1, 20, 30, 40}); hasTree || got != 291%states || len(law.Symmetries()) != 8 {
		t.Errorf("the total is %d under %d symmetries, and there is a tree: %t", got, len(law.Symmetries()), hasTree)
	}
}

func TestRuleFilesAreKeyedByWhatTheyDo(t *testing.T) {
	law := tableOf(tableHead + "0,1,0,0,0,2")
	unturned := strings.Replace(tableHead, "rotate4", "none", 1)
	for _, text := range []string{
		"\ufeff" + strings.ReplaceAll(tableHead, "\n", " # a remark\r\n") + "\t010002\r\n",
		tableHead + "var a={1}\n0 0 a 0 0 2\n0,1,0,0,0,1\n@TREE\nnot read",
		unturned + "010002\n001002\n000102\n000012",
	} {
		if same := tableOf(text); same != law {
			t.Errorf("%q is %s, not %s", text, same, law)
		}
	}
	renamed := testkit.Must(rulebook.ParseRuleFile("U", law.Source()))
	if other := tableOf(unturned + "0,1,0,0,0,2"); other.Key() == law.Key() || renamed.Key() != law.Key() {
		t.Errorf("the key is %s, renamed %s, and for another table %s", law.Key(), renamed.Key(), other.Key())
	}
	if _, err := rulebook.ParseRuleFile(law.String(), unturned); !errors.Is(err, rulebook.ErrNoRuleFile) {
		t.Errorf("another table under the digest of %s gives %v", law, err)
	}
	// Stored runs rely on this.
	if key := lawNamed(t, "wireworld").Key(); key != "@29bd2ff0163e1775" {
		t.Errorf("WireWorld's key has changed to %s", key)
	}
}

func TestGollysFilesAreTheRulesThatAreBuiltIn(t *testing.T) {
	for name, want := range map[string]string{"WireWorld": "WireWorld", "Life": "B3/S23", "StarWars": "345/2/4"} {
		text := testkit.Must(os.ReadFile(golly.File(t, "Rules/"+name+".rule")))
		if law := testkit.Must(rulebook.ParseRuleFile(name, string(text))); law != lawNamed(t, want) {
			t.Errorf("%s.rule is %s, want %s", name, law, want)
		}
	}
}

func TestRuleFilesHaveTheSymmetriesOfWhatTheyDo(t *testing.T) {
	for text, want := range map[string]int{
		tableHead + "0,1,2,0,0,1":                                        4,
		tableHead + "0,1,2,0,0,1\n0,2,1,0,0,1":                           8,
		strings.Replace(tableHead, "rotate4", "none", 1) + "0,2,0,0,0,1": 2,
		strings.Replace(tableHead, "rotate4", "none", 1) + "0,2,1,0,0,1": 1,
	} {
		if got := len(tableOf(text).Symmetries()); got != want {
			t.Errorf("%q has %d symmetries, want %d", text, got, want)
		}
	}
}

func TestColoursAreReadFromARuleFile(t *testing.T) {
	law := tableOf(tableHead + "0,2,2,2,2,1\n@COLORS\n10 20 30 110 120 130\nnonsense\n9 1 1 1\n1 7 8 9 its name")
	for state, want := range []color.RGBA{{}, {7, 8, 9, 255}, {110, 120, 130, 255}} {
		if got, given := law.Colour(uint8(state)); got != want || given != (state > 0) {
			t.Errorf("state %d is %v, want %v", state, got, want)
		}
	}
}

func TestHistoryAndSuperRulesAreTheirBase(t *testing.T) {
	for text, want := range map[string]string{
		"LifeHistory": "B3/S23", "lifesuper:T20,20": "B3/S23", "B36/S23History": "B36/S23",
		"B3/S2-i34qSuper": "B3/S2-i34q", "B2/S34HHistory": "B2/S34H", lifeAsMap + "Super": "B3/S23",
	} {
		if parsed, err := rulebook.ParseLaw(text, 0); err != nil || !parsed.Marked || parsed.Law.String() != want {
			t.Errorf("%s gives %+v and %v, want %s", text, parsed, err, want)
		}
	}
}

func TestWhatIsNotBuiltIsRefusedByName(t *testing.T) {
	for text, want := range map[string]string{
		"JvN29": "von Neumann's", "Nobili32": "von Neumann's", "Hutton32:T20,20": "von Neumann's",
		"LifeInvestigator": "Investigator", "345/2/4History": "two states", "MCell Margolus": "MCell's Margolus",
		"Codd": "no rule file",
	} {
		if parsed, err := rulebook.ParseLaw(text, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %s and %v, want an error with %q", text, parsed.Law, err, want)
		}
	}
}

func FuzzRuleFile(f *testing.F) {
	random := rand.New(rand.NewPCG(3, 4))
	for kind := range testkit.TableKinds {
		f.Add(testkit.RandomTable(random, 3, kind))
	}
	f.Add(testkit.RandomTree(random, 3) + "@COLORS\n1 2 3 4 5 6\n2 0 0 0")
	for text := range ruleFileMistakes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		law, err := rulebook.ParseRuleFile("T", text)
		if err != nil {
			return
		}
		around := make([]uint8, law.Neighbours())
		for state := range law.States() {
			around[state%len(around)] = uint8(state)
			if next := law.Next(uint8(state), around); int(next) >= law.States() {
				t.Errorf("%s has %d states, and gives state %d", law, law.States(), next)
			}
		}
		if law.Source() == "" {
			return
		}
		if again, err := rulebook.ParseRuleFile(law.String(), text+"\n#"); again != law || len(law.Symmetries()) == 0 {
			t.Errorf("%s is read again as %s (%v)", law, again, err)
		}
	})
}

func TestADriveLetterStartsNoWorld(t *testing.T) {
	const path = `C:\rules\T.rule`
	var asked string
	find := rulebook.RuleFinder(func(name string) (life.Law, error) {
		asked = name
		return tableOf(tableHead), nil
	})
	if parsed, err := find.ParseLaw(path+":T9,8", 0); err != nil || asked != path || parsed.Space.Sides() != "9x8" {
		t.Errorf("%q is sought, and the world is %s (%v)", asked, parsed.Space, err)
	}
}
