package rulebook

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"lifelab/life"
)

// A listedTable is a @TABLE section. It decides a cell by trying each row in turn, which is slow but takes no room.
type listedTable struct {
	states   int
	order    []life.Point // the centre, and then the neighbours
	permutes bool
	// arrangements has, for each way to lay a row down, the entry that each neighbour takes.
	arrangements [][]int
	// variables starts with each state.
	variables []variable
	rows      []listedRow
}

// A listedRow is made of the numbers of variables.
type listedRow struct {
	entries []uint32 // the centre, the neighbours and the result
	// repeated have one value throughout the row. The first changes fastest.
	repeated []uint32
}

// rowSets has the states that each entry of a row allows.
type rowSets [10]stateSet

func (t *listedTable) setsOf(row listedRow) (sets rowSets) {
	for i, number := range row.entries {
		sets[i] = t.variables[number].set
	}
	return sets
}

// bind gives a variable one value.
func (sets *rowSets) bind(row listedRow, variable uint32, value uint8) {
	for i, number := range row.entries {
		if number == variable {
			sets[i] = stateSet{}.with(value)
		}
	}
}

// maxTableRows limits a tree's table once its repeated variables and its turns have been written out.
const maxTableRows = 1 << 21

// choices counts the ways to give values to a row's repeated variables, as far as the limit.
func (t *listedTable) choices(row listedRow) int {
	choices := 1
	for _, number := range row.repeated {
		choices = min(choices*len(t.variables[number].values), maxTableRows+1)
	}
	return choices
}

func (t *listedTable) compile() *Tree {
	written := 0
	for _, row := range t.rows {
		written += t.choices(row) * len(t.arrangements)
		if written > maxTableRows {
			return nil
		}
	}
	c := newTableCompiler(newTreeBuilder(t.states, t.order), t.permutes)
	for _, row := range t.rows {
		sets := t.setsOf(row)
		for choice := range t.choices(row) {
			for _, number := range row.repeated {
				values := t.variables[number].values
				sets.bind(row, number, values[choice%len(values)])
				choice /= len(values)
			}
			c.add(sets[:len(row.entries)], t.arrangements)
			if c.exhausted() {
				return nil
			}
		}
	}
	return c.compile()
}

func (t *listedTable) decider() decider { return t }

func (t *listedTable) shape() (states int, order []life.Point) { return t.states, t.order }

func (t *listedTable) decide(cells blockStates) uint8 {
	for _, row := range t.rows {
		if !t.variables[row.entries[0]].set.has(cells[0]) {
			continue
		}
		sets := t.setsOf(row)
		if result, matched := t.match(row, &sets, cells[:len(t.order)]); matched {
			return result
		}
	}
	return cells[0]
}

// match gives the row's result under the first values of its repeated variables that the cells meet.
func (t *listedTable) match(row listedRow, sets *rowSets, cells []uint8) (result uint8, matched bool) {
	if !sets[0].has(cells[0]) || !t.admits(sets, cells[1:]) {
		return 0, false
	}
	if len(row.repeated) == 0 {
		return sets[len(cells)].least(), true
	}
	last := len(row.repeated) - 1
	slowest, bound := row.repeated[last], *sets
	row.repeated = row.repeated[:last]
	for _, value := range t.variables[slowest].values {
		if !slices.Contains(cells, value) {
			continue
		}
		sets.bind(row, slowest, value)
		if result, matched := t.match(row, sets, cells); matched {
			return result, true
		}
	}
	*sets = bound
	return 0, false
}

// admits reports whether the neighbours meet a row's sets in any arrangement.
func (t *listedTable) admits(sets *rowSets, neighbours []uint8) bool {
	if t.permutes {
		return pairsOff(sets[1:][:len(neighbours)], neighbours)
	}
	return slices.ContainsFunc(t.arrangements, func(entries []int) bool {
		for place, state := range neighbours {
			if !sets[entries[place]].has(state) {
				return false
			}
		}
		return true
	})
}

// pairsOff reports whether each set can have one of the states to itself, by Kuhn's augmenting paths.
func pairsOff(sets []stateSet, states []uint8) bool {
	var holders [8]int // of each state, counted from 1
	var tried uint8
	var seat func(set int) bool
	seat = func(set int) bool {
		for i, state := range states {
			if tried>>i&1 != 0 || !sets[set].has(state) {
				continue
			}
			tried |= 1 << i
			if holders[i] == 0 || seat(holders[i]-1) {
				holders[i] = set + 1
				return true
			}
		}
		return false
	}
	for set := range sets {
		tried = 0
		if !seat(set) {
			return false
		}
	}
	return true
}

// digest goes by the rows as they are listed, but not by comments or spacing. Runs are keyed by it.
func (t *listedTable) digest() [sha256.Size]byte {
	hash := sha256.New()
	write := func(words ...uint32) {
		hash.Write(appendWords(binary.AppendUvarint(nil, uint64(len(words))), words))
	}
	hash.Write([]byte("rows"))
	write(uint32(t.states), uint32(len(t.order)), uint32(len(t.arrangements)), uint32(len(t.variables)))
	if t.permutes {
		write()
	}
	for _, entries := range t.arrangements {
		for _, entry := range entries {
			write(uint32(entry))
		}
	}
	for _, v := range t.variables {
		write(uint32(len(v.values)))
		hash.Write(v.values)
	}
	for _, row := range t.rows {
		write(row.entries...)
		write(row.repeated...)
	}
	return [sha256.Size]byte(hash.Sum(nil))
}

// symmetries are those that the table declares.
func (t *listedTable) symmetries() []life.Transform {
	neighbours := t.order[1:]
	return turnsWhere(2, func(turn life.Transform) bool {
		var turned []int
		for _, p := range neighbours {
			place := slices.Index(neighbours, turn.Apply(p))
			if place < 0 {
				return false
			}
			turned = append(turned, t.arrangements[0][place])
		}
		isTurned := func(entries []int) bool { return slices.Equal(entries, turned) }
		return t.permutes || slices.ContainsFunc(t.arrangements, isTurned)
	})
}
