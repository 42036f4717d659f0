package format

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lifelab/internal/input/number"
	"lifelab/internal/input/table"
	"lifelab/life"
)

var knownColumns = []string{"x", "y", "z", "state", "generation"}

var columnAliases = map[string]string{
	"col": "x", "column": "x", "row": "y",
	"alive": "state", "live": "state", "is_alive": "state", "value": "state", "status": "state",
	"gen": "generation", "step": "generation", "t": "generation", "time": "generation",
}

// columnNames reads a header, which NumPy writes as a comment.
func columnNames(header []byte) (names []string, separator byte) {
	text := bytes.ToLower(bytes.TrimLeft(header, "# "))
	separator = table.SeparatorOf(bytes.TrimSpace(text))
	for _, field := range table.WithoutBlankEnd(table.Split(nil, text, separator)) {
		names = append(names, string(field))
	}
	for i, name := range names {
		if meant := columnAliases[name]; meant != "" && !slices.Contains(names, meant) {
			names[i] = meant
		}
	}
	return names, separator
}

func isUnknownColumn(name string) bool { return !slices.Contains(knownColumns, name) }

func isCoordinateHeader(text string) bool {
	names, separator := columnNames([]byte(text))
	// Among words, x and y may be a title's or a comment's.
	wordy := (separator == ' ' || text[0] == '#') && slices.ContainsFunc(names, isUnknownColumn)
	return slices.Contains(names, "x") && slices.Contains(names, "y") && !wordy
}

// A coordinateReader reads a table with a row for each cell.
type coordinateReader struct {
	*reader
	names []string
	// semicolons go with decimal commas, and so with points for thousands.
	semicolons bool
	// unread has up to three of the values in each column that is not known.
	unread      map[string][]string
	generations []int64 // the first, and another if there is one
}

func (r *reader) readCoordinates() error {
	r.next()
	header, headerLine := r.head(), r.number
	names, separator := columnNames(r.raw[:min(len(r.raw), headBytes)])
	c := coordinateReader{reader: r, names: names, semicolons: separator == ';', unread: map[string][]string{}}
	if err := c.checkColumns(); err != nil {
		return err
	}
	r.pattern.anchor = byPosition
	var fields [][]byte
	for r.next() {
		if err := r.checkRowMemory(); err != nil {
			return err
		}
		fields = table.WithoutBlankEnd(table.Split(fields[:0], r.raw, separator))
		if len(fields) == 0 || len(r.text) == 0 || r.isComment() || string(r.text) == header {
			continue
		}
		if err := c.readRow(fields); err != nil {
			return err
		}
	}
	if len(c.generations) > 1 {
		r.note("of the file's generations, only %d is read", c.generations[0])
	}
	return onLine(headerLine, c.checkUnread())
}

func (c *coordinateReader) checkColumns() error {
	var ignored []string
	for i, name := range c.names {
		switch {
		case name == "":
		case isUnknownColumn(name):
			ignored = append(ignored, name)
		case slices.Index(c.names, name) < i:
			return fmt.Errorf("two columns are named %s; remove one", name)
		}
	}
	if len(ignored) > 0 {
		c.note("only the columns x, y, z and state are read, not %.60q", strings.Join(ignored, ", "))
	}
	return nil
}

var stateWords = map[string]string{
	"true": "1", "yes": "1", "on": "1", "alive": "1", "live": "1",
	"false": "0", "no": "0", "off": "0", "dead": "0",
}

func asNumber(field []byte) []byte {
	if len(field) == 0 || isDigit(field[0]) {
		return field
	}
	return []byte(cmp.Or(stateWords[strings.ToLower(string(field))], string(field)))
}

// checkUnread refuses a column of two values, one of which says no, when no column gives the state.
func (c *coordinateReader) checkUnread() error {
	if slices.Contains(c.names, "state") {
		return nil
	}
	for _, name := range c.names {
		values := c.unread[name]
		if len(values) == 2 && slices.Contains(values, "0") && !table.IsIndex(name) {
			return fmt.Errorf("the column %.40q may say which cells are live; name it state if so, or else remove it",
				name)
		}
	}
	return nil
}

func (c *coordinateReader) readRow(fields [][]byte) (err error) {
	if len(fields) > len(c.names) {
		return fmt.Errorf("the row has %d values, but the header names %d columns", len(fields), len(c.names))
	}
	var at life.Point
	state, generation := int64(1), int64(0)
	targets := [...]*int64{&at.X, &at.Y, &at.Z, &state, &generation}
	for i, name := range c.names {
		var field []byte
		if i < len(fields) {
			field = fields[i]
		}
		known := slices.Index(knownColumns, name)
		switch {
		case known < 0:
			c.passOver(name, field)
			continue
		case len(field) == 0:
			return fmt.Errorf("the row has no %s; give a whole number in each column", name)
		case name == "state":
			field = asNumber(field)
		case c.semicolons && number.MayBeThousands(string(field)):
			return fmt.Errorf("column %s: %q %w", name, field, number.ErrThousands)
		}
		*targets[known], err = parseWhole(field)
		if err != nil {
			return fmt.Errorf("column %s: %w", name, err)
		}
	}
	if len(c.generations) < 2 && !slices.Contains(c.generations, generation) {
		c.generations = append(c.generations, generation)
	}
	if generation != c.generations[0] {
		return nil
	}
	return c.putCell(at, state)
}

func (c *coordinateReader) passOver(name string, field []byte) {
	values := c.unread[name]
	if len(values) > 2 {
		return
	}
	value := string(asNumber(field))
	if state, err := parseState([]byte(value)); err == nil && state == 0 {
		value = "0"
	}
	if !slices.Contains(values, value) {
		c.unread[name] = append(values, value)
	}
}

func (c *coordinateReader) putCell(at life.Point, state int64) error {
	if was := c.cells.At(at); was != 0 && int64(was) != state {
		return fmt.Errorf("the cell at %s has state %d here and %d above; remove one row", at, state, was)
	}
	if at.Z != 0 {
		c.pattern.Dimensions = 3
	}
	return c.put(at, 1, state)
}
