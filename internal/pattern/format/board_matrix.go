package format

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"lifelab/internal/input/lazy"
	"lifelab/internal/input/table"
	"lifelab/life"
)

// A matrix is a board with a number for each cell.
type matrix struct {
	*reader
	first line
	// packed rows run their digits together.
	packed bool
	// margin is how many blank columns start every row.
	margin int
	// blankIsDead is true of a table that has blank cells and no zeros.
	blankIsDead bool
	// header is the line that names the columns, or 0. If indexed, each row starts with its own number.
	header  int
	indexed bool
	// lastTitle is the last line of words above the rows. Blank rows above that are not the board's.
	lastTitle int
	// positions is true if the rows might as well be coordinates.
	positions bool

	index  int64
	width  int
	fields [][]byte
}

func (r *reader) newMatrix(sample, rows []line) *matrix {
	rows = slices.DeleteFunc(slices.Clone(rows), func(l line) bool { return kindOf(l) != numbersLine })
	m := &matrix{reader: r, index: -1}
	rows = m.takeHeader(sample, rows)
	m.first, m.packed, m.margin = rows[0], true, len(rows[0].raw)
	for _, l := range sample {
		if l.number < m.first.number && (kindOf(l) == wordsLine || kindOf(l) == commentLine || l.number == m.header) {
			m.lastTitle = l.number
		}
	}
	for _, row := range rows {
		m.margin = min(m.margin, slices.IndexFunc(valuesOf(nil, row), func(f []byte) bool { return len(f) > 0 }))
	}
	var grid [][][]byte
	for _, row := range rows {
		values := table.WithoutBlankEnd(valuesOf(nil, row))[m.margin:]
		m.packed = m.packed && isRunTogether(values)
		grid = append(grid, values)
	}
	m.packed = m.packed || isRunTogether(grid[0]) && len(grid[0][0]) > 1
	m.blankIsDead = !m.packed && separatorOfAny(rows) && hasBlanksForZeros(grid, m.indexed)
	m.positions = !m.packed && !m.indexed && mayBePositions(grid)
	return m
}

func separatorOfAny(rows []line) bool {
	return slices.ContainsFunc(rows, func(l line) bool { return bytes.ContainsAny(l.raw, separators) })
}

// valuesOf appends a row's fields. Tabs that start it are blank fields, unless spaces part the rest.
func valuesOf(fields [][]byte, row line) [][]byte {
	if bytes.ContainsAny(row.text, separators+" ") && table.SeparatorOf(row.text) != '\t' {
		return table.Split(fields, row.text, table.SeparatorOf(row.text))
	}
	return table.Split(fields, row.raw, '\t')
}

func isRunTogether(fields [][]byte) bool {
	return len(fields) == 1 && len(bytes.Trim(fields[0], digits)) == 0
}

func hasBlanksForZeros(grid [][][]byte, indexed bool) bool {
	blanks := false
	for _, row := range grid {
		blanks = blanks || len(row) != len(grid[0])
		for x, field := range row {
			state, err := parseState(field)
			if err == nil && state == 0 && (x > 0 || !indexed) {
				return false
			}
			blanks = blanks || len(field) == 0
		}
	}
	return blanks
}

// mayBePositions is true of more rows than columns, two or three wide, none repeated, and not only of 0 and 1.
func mayBePositions(grid [][][]byte) bool {
	width, seen, high := len(grid[0]), map[string]bool{}, false
	if width < 2 || width > 3 || len(grid) <= width {
		return false
	}
	for _, row := range grid {
		if len(row) != width {
			return false
		}
		seen[string(bytes.Join(row, []byte(" ")))] = true
		high = high || slices.ContainsFunc(row, isAboveOne)
	}
	return high && len(seen) == len(grid)
}

func isAboveOne(field []byte) bool {
	state, err := parseState(field)
	return err == nil && state > 1
}

var (
	serialLabel = lazy.Regexp(`^(\D*)(\d{1,9})$`)
	cornerName  = lazy.Regexp(`(?i)^y(.x)?$`)
)

// takeHeader finds the names that pandas, R or a spreadsheet gives the columns, and returns the rows below them.
func (m *matrix) takeHeader(sample, rows []line) []line {
	at := slices.IndexFunc(sample, func(l line) bool { return l.number == rows[0].number })
	if len(rows) > 1 && m.isHeader(rows[0], rows[1:]) {
		m.header, rows = rows[0].number, rows[1:]
		return rows
	}
	at--
	for at >= 0 && kindOf(sample[at]) == ruledLine {
		at--
	}
	if at >= 0 && kindOf(sample[at]) == wordsLine && m.isHeader(sample[at], rows) {
		m.header = sample[at].number
	}
	return rows
}

func (m *matrix) isHeader(l line, rows []line) bool {
	names := table.WithoutBlankEnd(valuesOf(nil, l))
	below := valuesOf(nil, rows[0])
	for len(names) > 0 && len(below) > 0 && len(names[0]) == 0 && len(below[0]) == 0 {
		names, below = names[1:], below[1:]
	}
	if len(names) < 2 {
		return false
	}
	numeric, width := kindOf(l) == numbersLine, len(table.WithoutBlankEnd(below))
	fits := width <= len(names) && len(names) <= len(below)
	index := table.IsIndex(string(names[0])) || cornerName.Match(names[0])
	switch {
	case fits && index && len(names) > 2 && (!numeric || isSerial(names[1:])):
		m.indexed = true
	case len(names) == width-1 && isSerial(names) && (!numeric || len(names) > 2 || len(l.indentation()) > 0):
		m.indexed = true
	case !fits || !isSerial(names):
		return false
	case numeric:
		// Spaces part the states in our own matrices, where any row may count up.
		return len(names) > 2 && bytes.ContainsAny(l.text, separators)
	}
	return true
}

// isSerial reports whether the names count up from the start: 0 1 2, V1 V2 V3 or A B C.
func isSerial(names [][]byte) bool {
	first := serialLabel.FindSubmatch(names[0])
	for i, name := range names {
		if first == nil {
			if !bytes.EqualFold(name, []byte{byte('a' + i)}) && i < 26 {
				return false
			}
			continue
		}
		from, _ := strconv.Atoi(string(first[2]))
		if from > 1 || string(name) != string(first[1])+strconv.Itoa(from+i) {
			return false
		}
	}
	return true
}

func (m *matrix) isRow(l line) bool {
	if l.number > m.first.number && len(l.text) > 0 && isDigit(l.text[0]) {
		return true
	}
	below := l.number >= m.first.number
	switch kindOf(l) {
	case blankLine:
		return below && m.blankIsDead && slices.Contains(l.raw, '\t')
	case hollowLine:
		return m.blankIsDead && l.number > m.lastTitle
	case numbersLine:
		return below
	case marksLine:
		return !isBanner(l) || below && !l.isComment() || len(l.text) == len(m.first.text)
	case commentLine:
		return mayBeHashRow(l) && len(l.text) == len(m.first.text)
	case wordsLine:
		return l.number != m.header && resembles(l, m.first)
	}
	return false
}

func (m *matrix) blanks() (blankMeaning, error) { return newPlane, nil }

func (m *matrix) readRow(at life.Point) (int64, error) {
	m.fields = valuesOf(m.fields[:0], m.line)
	if !m.blankIsDead {
		m.fields = table.WithoutBlankEnd(m.fields)
	}
	values := m.fields
	for range m.margin {
		if len(values) > 0 && len(values[0]) == 0 {
			values = values[1:]
		}
	}
	if m.indexed && len(values) > 0 {
		if err := m.checkIndex(values[0], at); err != nil {
			return 0, err
		}
		values = values[1:]
	}
	if m.packed && isRunTogether(values) {
		packed := values[0]
		values = m.fields[:0]
		for i := range packed {
			values = append(values, packed[i:i+1])
		}
		m.fields = values
	}
	return int64(len(values)), m.putValues(at, values)
}

func (m *matrix) checkIndex(field []byte, at life.Point) error {
	index, err := parseWhole(field)
	if err != nil || at.Y > 0 && index != m.index+1 {
		const unordered = "the header gives the first column to the rows' numbers, but %.20q is not the next; " +
			"put the rows in order, or remove the header and that column"
		return fmt.Errorf(unordered, field)
	}
	m.index = index
	return nil
}

func (m *matrix) putValues(at life.Point, values [][]byte) error {
	for _, field := range values {
		if len(field) > 0 || !m.blankIsDead {
			state, err := parseState(field)
			if err == nil {
				err = m.put(at, 1, state)
			}
			if err != nil {
				return err
			}
		}
		at.X++
	}
	if m.width == 0 {
		m.width = len(values)
	}
	if len(values) != m.width && !m.blankIsDead {
		const ragged = "the row has %d values, but the first has %d; make every row of a matrix the same length"
		return fmt.Errorf(ragged, len(values), m.width)
	}
	return nil
}

func (m *matrix) finish(b *board) error {
	if m.positions && b.size.D == 1 && m.says != saysMatrix {
		return onLine(m.first.number, errors.New("these rows may be positions or states; put the header x,y "+
			"(or x,y,z) above positions, or the line "+matrixComment+" above states"))
	}
	if m.header != 0 && m.pattern.Note == "" {
		m.note("line %d is taken as the columns' names", m.header)
	}
	if m.blankIsDead {
		m.note("blank cells are taken as dead")
	}
	m.pattern.anchor, m.pattern.box = byBox, b.size
	return nil
}
