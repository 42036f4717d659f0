package rulebook

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/life"
)

// A tableShape is a neighbourhood as a @TABLE has it.
type tableShape struct {
	ring       []life.Point // the neighbours, in the order of a row
	symmetries []string
}

var tableShapes = map[string]tableShape{
	"Moore": {
		clockwise,
		[]string{"none", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal", "permute"},
	},
	"vonNeumann": {
		[]life.Point{clockwise[0], clockwise[2], clockwise[4], clockwise[6]},
		[]string{"none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"},
	},
	"hexagonal": {
		[]life.Point{clockwise[0], clockwise[2], clockwise[3], clockwise[4], clockwise[6], clockwise[7]},
		[]string{"none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"},
	},
	"oneDimensional": {[]life.Point{clockwise[6], clockwise[2]}, []string{"none", "reflect", "permute"}},
}

// arrangements has, for each way that a symmetry lays a row down, the entry that each of these neighbours takes.
func (s tableShape) arrangements(symmetry string, neighbours []life.Point) (all [][]int) {
	size, turns, directions := len(s.ring), 1, []int{1}
	switch {
	case symmetry == "reflect":
		turns = 2 // with two neighbours, that swaps them
	case strings.Contains(symmetry, "reflect"):
		directions = []int{1, -1}
	}
	if rest, rotates := strings.CutPrefix(symmetry, "rotate"); rotates {
		turns = int(rest[0] - '0')
	}
	for _, direction := range directions {
		for turn := range turns {
			var entries []int
			for _, p := range neighbours {
				entries = append(entries, 1+(size+direction*slices.Index(s.ring, p)+turn*size/turns)%size)
			}
			all = append(all, entries)
		}
	}
	return all
}

// A tableReader is part of the way through a @TABLE section.
type tableReader struct {
	listedTable
	shape    tableShape
	symmetry string
	settings map[string]string
	// numbers has the place among the variables of each name so far.
	numbers map[string]uint32
}

// A variable stands for any of some states. So does a number, for one.
type variable struct {
	values []uint8 // as listed, each once
	set    stateSet
}

func (v *variable) add(states ...uint8) {
	for _, state := range states {
		if !v.set.has(state) {
			v.values, v.set = append(v.values, state), v.set.with(state)
		}
	}
}

var errNoSettings = errors.New("n_states:, neighborhood: and symmetries: must come first")

func readTable(s section) (listing, error) {
	r := tableReader{settings: map[string]string{}, numbers: map[string]uint32{}}
	for _, l := range s.lines {
		if err := r.readLine(l.text); err != nil {
			return nil, l.refuse(err)
		}
	}
	if r.order == nil {
		return nil, s.start.refuse(errNoSettings)
	}
	return &r.listedTable, nil
}

var (
	settingLine  = lazy.Regexp(`^(\w+):\s*(.*)$`)
	variableLine = lazy.Regexp(`^(?i:var)\s+([^\s={},]+)(.*)$`)
)

func (r *tableReader) readLine(text string) error {
	if m := settingLine.FindStringSubmatch(text); m != nil {
		return r.readSetting(strings.ToLower(m[1]), m[2])
	}
	if r.order == nil {
		return errNoSettings
	}
	if m := variableLine.FindStringSubmatch(text); m != nil {
		return r.readVariable(m[1], splitAt(m[2], " \t={},"))
	}
	return r.readRow(text)
}

func splitAt(text, separators string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(separators, c) })
}

func (r *tableReader) readSetting(name, value string) (err error) {
	if earlier, repeated := r.settings[name]; repeated && earlier == value {
		return nil
	} else if repeated {
		return fmt.Errorf("%s is %s already; a table has only one", name, earlier)
	}
	r.settings[name] = value
	switch name {
	case "n_states":
		r.states, err = parseStates(cmp.Or(value, "blank"))
	case "neighborhood":
		r.shape = tableShapes[value]
		err = checkChoice(name, value, slices.Sorted(maps.Keys(tableShapes)))
	case "symmetries":
		if r.shape.ring == nil {
			return errors.New("the neighborhood must come before the symmetries")
		}
		r.symmetry = value
		err = checkChoice(name, value, r.shape.symmetries)
	default:
		return fmt.Errorf("a table has n_states, neighborhood and symmetries, but no %.40q", name)
	}
	if err == nil && r.states != 0 && r.symmetry != "" {
		r.order, r.permutes = orderOf(r.shape.ring), r.symmetry == "permute"
		r.arrangements = r.shape.arrangements(r.symmetry, r.order[1:])
		r.variables = make([]variable, r.states)
		for state := range r.variables {
			r.variables[state].add(uint8(state))
		}
	}
	return err
}

func checkChoice(name, value string, choices []string) error {
	if !slices.Contains(choices, value) {
		return fmt.Errorf("%s cannot be %.40q here; use one of %s", name, value, strings.Join(choices, ", "))
	}
	return nil
}

func (r *tableReader) readVariable(name string, words []string) error {
	if len(words) == 0 {
		return fmt.Errorf("variable %.40s has no states; write it as in var a={0,1}", name)
	}
	var v variable
	for _, word := range words {
		part, err := r.lookUp(word)
		if err != nil {
			return err
		}
		v.add(r.variables[part].values...)
	}
	r.numbers[name], r.variables = uint32(len(r.variables)), append(r.variables, v)
	return nil
}

func (r *tableReader) lookUp(word string) (uint32, error) {
	if number, known := r.numbers[word]; known {
		return number, nil
	}
	state, err := strconv.ParseUint(word, 10, 8)
	if err != nil || int(state) >= r.states {
		return 0, fmt.Errorf("%.40q is neither a state from 0 to %d nor a variable defined above", word, r.states-1)
	}
	return uint32(state), nil
}

// splitRow returns the centre, the neighbours and the result.
func (r *tableReader) splitRow(text string) ([]string, error) {
	words, advice := splitAt(text, ", \t"), "; only a table of up to 10 states and no variables may leave out commas"
	if r.states <= 10 && len(r.numbers) == 0 && !strings.Contains(text, ",") {
		words, advice = strings.Split(text, ""), "; put commas between them, or nothing at all"
	}
	if strings.Contains(text, ",") {
		advice = ""
	}
	if want := len(r.shape.ring) + 2; len(words) != want {
		const count = "a row has %d entries (the cell, its %d neighbours and the result), not %d%s"
		return nil, fmt.Errorf(count, want, want-2, len(words), advice)
	}
	return words, nil
}

func (r *tableReader) readRow(text string) error {
	words, err := r.splitRow(text)
	if err != nil {
		return err
	}
	row := listedRow{entries: make([]uint32, len(words))}
	var repeated []string
	for i, word := range words {
		row.entries[i], err = r.lookUp(word)
		if err != nil {
			return err
		}
		if len(r.variables[row.entries[i]].values) > 1 && slices.Contains(words[:i], word) {
			repeated = append(repeated, word)
		}
	}
	last := len(words) - 1
	if len(r.variables[row.entries[last]].values) > 1 && !slices.Contains(repeated, words[last]) {
		return fmt.Errorf("the result %.40s may be any of several states, and is not earlier in the row", words[last])
	}
	slices.Sort(repeated)
	for _, name := range slices.Compact(repeated) {
		row.repeated = append(row.repeated, r.numbers[name])
	}
	r.rows = append(r.rows, row)
	return nil
}
