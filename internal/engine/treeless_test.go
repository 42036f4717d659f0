package engine

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

// padded gives a table so many idle rows, in states that it never reaches, that it has no tree.
func padded(table string, states int) string {
	var unused []string
	for state := states; state < life.MaxStates; state++ {
		unused = append(unused, fmt.Sprint(state))
	}
	rows := strings.Fields(table)
	row, times := "p,p,q,q,"+strings.Repeat("r,", max(strings.Count(rows[len(rows)-1], ",")-4, 0))+"p\n", 40
	if strings.Contains(table, "oneDimensional") {
		row, times = "p,p,p,p\n", 9000
	}
	table = regexp.MustCompile(`n_states:\d+`).ReplaceAllString(table, "n_states:256")
	return table + "var p={" + strings.Join(unused, ",") + "}\nvar q=p\nvar r=p\n" + strings.Repeat(row, times)
}

func TestATableRunsTheSameWithoutItsTree(t *testing.T) {
	const states = 4
	for kind := range testkit.TableKinds {
		random := rand.New(rand.NewPCG(uint64(kind), 22))
		text := testkit.RandomTable(random, states, kind)
		law := testkit.Must(rulebook.ParseRuleFile("T", text))
		treeless := testkit.Must(rulebook.ParseRuleFile("T", padded(text, states)))
		if _, hasTree := rulebook.AsTree(treeless); hasTree {
			t.Fatalf("kind %d has a tree", kind)
		}
		for _, turn := range treeless.Symmetries() {
			if !slices.Contains(law.Symmetries(), turn) {
				t.Errorf("kind %d claims the symmetry %v", kind, turn)
			}
		}
		cells := testkit.RandomCells(random, life.Size{W: 13, H: 9}.Centred(), states)
		run := func(law life.Law, space life.Space, name string) *life.Cells {
			stepper := testkit.Must(Choice{Name: name}.New(life.Setup{Law: law, Space: space, Cells: cells}))
			testkit.Must(stepper.Advance(t.Context(), 5, nil))
			return stepper.Snapshot()
		}
		klein := testkit.Must(life.NewSpace(life.Size{W: 13, H: 9}, "klein"))
		for space, names := range map[life.Space][]string{{}: {"reference", "hashlife", ""}, klein: {""}} {
			want := run(law, space, "reference")
			for _, name := range names {
				if !run(treeless, space, name).Equal(want) {
					t.Errorf("kind %d differs on engine %q in %s", kind, name, space)
				}
			}
		}
	}
}
