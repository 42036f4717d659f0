package testkit

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"lifelab/life"
)

// The rules here are written as text, for the lab and Golly to read alike. Under all of them, empty space stays empty.

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// RandomHensel spells a rule with Hensel's letters.
func RandomHensel(random *rand.Rand, states int) string {
	letters := []string{"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"}
	keepHalf := func(letter rune) rune { return pick(random, letter, -1) }
	side := func(least int) (text string) {
		for count := least; count <= 8; count++ {
			chosen := strings.Map(keepHalf, letters[min(count, 8-count)])
			switch {
			case random.IntN(3) == 0:
			case chosen == "":
				text += strconv.Itoa(count)
			default:
				text += strconv.Itoa(count) + pick(random, "", "-") + chosen
			}
		}
		return text
	}
	if states == 2 {
		return "B" + side(1) + "/S" + side(0)
	}
	return fmt.Sprintf("%s/%s/%d", side(0), side(1), states)
}

// RandomMap spells a MAP rule over 4, 6 or 8 neighbours, with its number of states.
func RandomMap(random *rand.Rand, states int) string {
	table := make([]byte, pick(random, 4, 16, 64))
	for i := range table {
		table[i] = byte(random.Uint32())
	}
	table[0] &^= 0x80
	return fmt.Sprintf("MAP%s/%d", base64.RawStdEncoding.EncodeToString(table), states)
}

var tableShapes = []struct {
	name       string
	neighbours int
	symmetries string
}{
	{"Moore", 8, "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute"},
	{"vonNeumann", 4, "none rotate4 rotate4reflect reflect_horizontal permute"},
	{"hexagonal", 6, "none rotate2 rotate3 rotate6 rotate6reflect permute"},
	{"oneDimensional", 2, "none reflect permute"},
}

// TableKinds is the number of neighbourhoods with symmetries that a @TABLE can have.
const TableKinds = 21

// RandomTable writes a rule file called Random, of the nth kind. Its rows overlap, and repeat variables.
func RandomTable(random *rand.Rand, states, kind int) string {
	shape, kind := tableShapes[0], kind%TableKinds
	for _, shape = range tableShapes {
		symmetries := len(strings.Fields(shape.symmetries))
		if kind < symmetries {
			break
		}
		kind -= symmetries
	}
	const header = "@RULE Random\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n"
	text := fmt.Sprintf(header, states, shape.name, strings.Fields(shape.symmetries)[kind])
	// Names that sort in neither the order of their lines nor that of their lengths.
	names := []string{"b", "a10", "a9", "Z", "c", "B", "ab", "d", "e", "f"}
	for _, name := range names {
		values := random.Perm(states)[:max(states-random.IntN(2), 2)]
		text += fmt.Sprintf("var %s={%s}\n", name, strings.ReplaceAll(strings.Trim(fmt.Sprint(values), "[]"), " ", ","))
	}
	text += strings.Repeat("0,", shape.neighbours+1) + "0\n"
	for range 12 {
		text += randomRow(random, states, shape.neighbours+1, names) + "\n"
	}
	return text
}

func randomRow(random *rand.Rand, states, cells int, names []string) string {
	row := make([]string, cells)
	for i, name := range random.Perm(len(names))[:cells] {
		row[i] = names[name]
	}
	row[random.IntN(cells)] = pick(random, row...)
	for range random.IntN(3) {
		row[random.IntN(cells)] = strconv.Itoa(random.IntN(states))
	}
	result := pick(random, pick(random, row...), strconv.Itoa(random.IntN(states)))
	return strings.Join(append(row, result), ",")
}

// RandomTree writes a rule file called Random, which has a @TREE over 4 or 8 neighbours.
func RandomTree(random *rand.Rand, states int) string {
	const width = 3
	neighbours := pick(random, 4, 8)
	var nodes []string
	for depth := 1; depth <= neighbours+1; depth++ {
		first, count := (depth-2)*width, width
		if depth == 1 {
			first, count = 0, states
		}
		for n := range width {
			node := []int{depth}
			for range states {
				node = append(node, first+random.IntN(count))
			}
			if n == 0 {
				node[1] = first
			}
			nodes = append(nodes, strings.Trim(fmt.Sprint(node), "[]"))
		}
	}
	nodes = slices.Delete(nodes, len(nodes)-width+1, len(nodes))
	const form = "@RULE Random\n@TREE\nnum_states=%d\nnum_neighbors=%d\nnum_nodes=%d\n%s\n"
	return fmt.Sprintf(form, states, neighbours, len(nodes), strings.Join(nodes, "\n"))
}

// RandomCells fills about half of a 2D box with every state that is not empty.
func RandomCells(random *rand.Rand, box life.Box, states int) *life.Cells {
	var cells life.Builder
	for p := range box.Points() {
		cells.Set(p, uint8(pick(random, 0, 0, 1, 1+random.IntN(states-1))))
	}
	return Must(cells.Cells())
}
