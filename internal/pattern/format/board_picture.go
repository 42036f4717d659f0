package format

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"lifelab/internal/input/table"
	"lifelab/life"
)

// A drawing is a picture: a board with a character for each cell.
type drawing struct {
	*reader
	first line
	// dead is the mark of a dead cell, or a space if none is shown.
	dead rune
	// separator parts the cells of a table, and is otherwise 0.
	separator byte
	// hashes are cells, and not the start of comments.
	hashes bool
	// padded rows are all as long as the first, so a shorter one has not merely left out its last dead cells.
	padded bool

	live      []rune // the marks seen so far
	liveLine  int    // where the second was seen
	width     int64
	spacing   []byte // between two marks; nil until two have been seen
	stride    int64  // divides the distance across between any two live cells
	firstLive int64
	doubled   bool // every cell so far is as the one beside it
	fields    [][]byte
}

func (r *reader) newDrawing(sample, rows []line) *drawing {
	p := &drawing{reader: r, dead: ' ', padded: true, doubled: true, hashes: true}
	// Beside any other live mark, a line of # is a banner.
	others := strings.Replace(liveMarks, "#", "", 1)
	if slices.ContainsFunc(rows, func(l line) bool { return bytes.ContainsAny(l.text, others) }) {
		p.hashes = false
		for len(rows) > 1 && isHashBanner(rows[0]) {
			rows = rows[1:]
		}
	}
	p.first = rows[0]
	if isSparseSheet(rows) {
		p.separator = '\t'
	}
	for _, row := range rows {
		if at := bytes.IndexAny(row.text, deadMarks); at >= 0 && p.dead == ' ' {
			p.dead, _ = utf8.DecodeRune(row.text[at:])
		}
		if bytes.ContainsAny(row.text, separators) && p.separator == 0 {
			p.separator = table.SeparatorOf(row.text)
		}
		p.padded = p.padded && p.isAsLong(row)
	}
	for _, l := range sample {
		dashes := kindOf(l) == ruledLine && (l.startsWith('-') || l.startsWith('_'))
		if p.dead == ' ' && p.padded && dashes && p.isAsLong(l) {
			p.dead = rune(l.text[0])
		}
	}
	return p
}

func isHashBanner(l line) bool { return l.startsWith('#') && madeOf(l.head(), "#- ") }

func (p *drawing) isAsLong(l line) bool {
	return utf8.RuneCount(l.text) == utf8.RuneCount(p.first.text)
}

func (p *drawing) isRow(l line) bool {
	if l.startsWith('.') {
		return true
	}
	below := l.number >= p.first.number
	switch kindOf(l) {
	case blankLine:
		return below && p.separator == '\t' && slices.Contains(l.raw, '\t')
	case commentLine:
		return p.hashes && mayBeHashRow(l) && (below || p.isAsLong(l))
	case ruledLine:
		return below && !l.fence && (madeOf(l.head(), string(p.dead)+" \t") || p.padded && p.isAsLong(l))
	case hollowLine:
		return below && p.separator != 0
	case wordsLine:
		return resembles(l, p.first)
	}
	return below
}

func (p *drawing) blanks() (blankMeaning, error) {
	if p.dead != ' ' && (p.dead != '.' || p.padded && p.says != saysPlaintext) {
		return 0, fmt.Errorf("this blank line may be an empty row, or part two boards or planes; "+
			"fill an empty row with %q, or write # plane between planes", p.dead)
	}
	return emptyRows, nil
}

func (p *drawing) readRow(at life.Point) (width int64, err error) {
	cells, err := p.cellsOfRow()
	if err != nil {
		return 0, err
	}
	var previous rune
	for _, mark := range cells {
		if err := p.readMark(mark, at.Add(life.Point{X: width})); err != nil {
			return 0, err
		}
		p.doubled = p.doubled && (width%2 == 0 || mark == previous)
		previous = mark
		width++
	}
	p.doubled = p.doubled && width%2 == 0
	if p.width == 0 {
		p.width = width
	}
	// Only plaintext is known to leave out the dead cells that end a row.
	if width != p.width && p.dead != ' ' && (p.dead != '.' || slices.Contains(p.live, '#')) {
		return 0, fmt.Errorf("the row has %d cells, but the first has %d; make every row the same length",
			width, p.width)
	}
	return width, nil
}

// cellsOfRow returns the current row as a character for each cell.
func (p *drawing) cellsOfRow() (string, error) {
	own, first := p.indentation(), p.first.indentation()
	switch {
	case p.separator != 0:
		return p.cellsOfTable()
	case p.dead != ' ':
		if !p.padded && bytes.Count(own, []byte(" ")) != bytes.Count(first, []byte(" ")) {
			return "", fmt.Errorf("the row is not indented as the first is, so its spaces may be dead cells; "+
				"write %q for each dead cell", p.dead)
		}
		return p.withoutSpacing()
	case bytes.Count(own, []byte("\t")) != bytes.Count(first, []byte("\t")):
		return "", errors.New("a tab stands for an unknown number of dead cells; write . for each")
	}
	return strings.Repeat(" ", bytes.Count(own, []byte(" "))) + string(p.text), nil
}

func (p *drawing) cellsOfTable() (string, error) {
	var cells strings.Builder
	p.fields = table.Split(p.fields[:0], p.raw, p.separator)
	if p.dead != ' ' {
		p.fields = table.WithoutBlankEnd(p.fields)
	}
	for _, field := range p.fields {
		switch utf8.RuneCount(field) {
		case 0:
			cells.WriteByte(' ')
		case 1:
			cells.Write(field)
		default:
			return "", fmt.Errorf("%.40q is not one cell; put %q between every two cells, or between none",
				field, p.separator)
		}
	}
	return cells.String(), nil
}

// withoutSpacing drops the spaces between marks, which must be the same everywhere to mean nothing.
func (p *drawing) withoutSpacing() (string, error) {
	if len(p.spacing) == 0 && bytes.IndexByte(p.text, ' ') < 0 && utf8.RuneCount(p.text) > 1 {
		p.spacing = []byte{}
		return string(p.text), nil
	}
	var cells strings.Builder
	for rest := p.text; len(rest) > 0; {
		_, size := utf8.DecodeRune(rest)
		cells.Write(rest[:size])
		following := bytes.TrimLeft(rest[size:], " ")
		spaces := rest[size : len(rest)-len(following)]
		rest = following
		switch {
		case len(rest) == 0:
		case p.spacing == nil:
			p.spacing = bytes.Clone(spaces)
		case len(spaces) != len(p.spacing):
			if hasWord(p.head()) {
				return "", errors.New("the row has words among its cells; " +
					"give them a line of their own, as a ! comment")
			}
			return "", fmt.Errorf("the cells are spaced unevenly, so a space may be a dead cell or part two boards; "+
				"write %q for each dead cell, and space them all alike", p.dead)
		}
	}
	return cells.String(), nil
}

func (p *drawing) readMark(mark rune, at life.Point) error {
	switch {
	case mark == p.dead || mark == ' ':
		return nil
	case slices.Contains(p.live, mark):
	case strings.ContainsRune(deadMarks, mark):
		return fmt.Errorf("both %q and %q may be dead cells, or one may be something else; use . alone", p.dead, mark)
	case !strings.ContainsRune(liveMarks, mark):
		return notACell(mark)
	case len(p.live) == 0:
		p.live, p.firstLive = append(p.live, mark), at.X
	default:
		p.live, p.liveLine = append(p.live, mark), p.number
		if p.dead != '.' || !madeOf(string(p.live), plaintextMarks) {
			const either = "the board has both %q and %q, and either may be the live cells; " +
				"write . for dead and one mark for live"
			return fmt.Errorf(either, p.live[0], mark)
		}
	}
	for distance := at.X - p.firstLive; distance != 0 && p.stride != 1; {
		p.stride, distance = max(distance, -distance), p.stride%distance
	}
	return p.put(at, 1, 1)
}

func notACell(mark rune) error {
	return fmt.Errorf("%q is not a cell; put ! before a comment, and use . for dead and O or * for live", mark)
}

func (p *drawing) finish(*board) error {
	switch {
	case p.dead == ' ' && p.separator == 0 && p.stride > 1:
		return onLine(p.first.number, errors.New("the spaces between the marks may be dead cells, or only part "+
			"live ones; write . for each dead cell, or remove the spaces"))
	case p.doubled && slices.Contains(p.live, '█'):
		return onLine(p.first.number, errors.New("each cell may be one █ wide or two; "+
			"write O for each live cell and . for each dead one"))
	case len(p.live) > 1:
		p.note("%q and, from line %d, %q are both taken as live", p.live[0], p.liveLine, p.live[len(p.live)-1])
	}
	return nil
}
