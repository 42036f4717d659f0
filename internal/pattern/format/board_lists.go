package format

import (
	"bytes"
	"errors"
	"fmt"

	"lifelab/internal/input/lazy"
)

const listPrefixForm = `^(?:[\w.\[\] ]+=\s*)?(?:[\w.]+\()?`

var (
	// A program may put a name and a call before the first bracket, and the rest of that call after the last.
	listPrefix = lazy.Regexp(listPrefixForm)
	listStart  = lazy.Regexp(listPrefixForm + `[\[({](?i:[-+.,\d\s\[\](){}e]|true|false)*(?:;|dtype.*)?$`)
	listSuffix = lazy.Regexp(`^[\s,;)]*(?:dtype=[\w.]+\))?$`)
)

// A listReader reads a matrix as Python, JSON or C writes it. Brackets end its rows and planes, and line ends do not.
type listReader struct {
	board
	values matrix
	// heights has an entry for each open list: 0 while it is empty, 1 if it is a row, 2 a plane, and so on.
	heights []int
	row     [][]byte
	table   [][][]byte // the first rows
	closed  bool       // the whole board has been read
}

func (r *reader) readLists() error {
	l := listReader{board: board{reader: r}, values: matrix{reader: r, first: r.queue[0]}}
	for first := true; r.next() && !r.several; first = false {
		text := r.text
		if first {
			text = text[len(listPrefix.Find(text)):]
		}
		var err error
		switch {
		case len(text) == 0 && len(l.heights) == 0 && l.rows > 0:
			l.blankLine, err = r.number, l.endPlane()
		case !r.isComment():
			err = l.readLine(text)
		}
		if err != nil {
			return err
		}
	}
	if len(l.heights) > 0 && !r.several {
		return errors.New("a bracket is still open; the file may be cut short")
	}
	if err := l.end(); err != nil {
		return err
	}
	l.values.positions = mayBePositions(l.table)
	return l.values.finish(&l.board)
}

const listPunctuation = "[](){}, \t"

func (l *listReader) readLine(text []byte) error {
	if err := l.checkRowMemory(); err != nil {
		return err
	}
	for len(text) > 0 && !l.several {
		if len(l.heights) == 0 && listSuffix.Match(text) {
			return nil
		}
		var err error
		length := 1
		switch text[0] {
		case '[', '(', '{':
			l.heights = append(l.heights, 0)
			if l.closed {
				l.noteSecondPattern(l.number)
			}
		case ']', ')', '}':
			err = l.closeList()
		case ',', ' ', '\t':
		default:
			length = len(text)
			if end := bytes.IndexAny(text, listPunctuation); end >= 0 {
				length = end
			}
			err = l.addValue(text[:length])
		}
		if err != nil {
			return err
		}
		text = text[length:]
	}
	return nil
}

var errNesting = errors.New("the brackets do not nest as rows within planes; write the board as [[0, 1], [1, 1]]")

// holds records what the innermost open list has in it, all of which must be of one height.
func (l *listReader) holds(height int) error {
	if len(l.heights) == 0 {
		return nil
	}
	innermost := &l.heights[len(l.heights)-1]
	if *innermost != 0 && *innermost != height+1 {
		return errNesting
	}
	*innermost = height + 1
	return nil
}

func (l *listReader) addValue(value []byte) error {
	if len(l.heights) == 0 {
		return fmt.Errorf("%.40q is outside the brackets; remove it, or put # before a comment", value)
	}
	l.row = append(l.row, bytes.Clone(value))
	return l.holds(0)
}

func (l *listReader) closeList() error {
	if len(l.heights) == 0 || l.heights[len(l.heights)-1] == 0 {
		return errNesting
	}
	height := l.heights[len(l.heights)-1]
	l.heights = l.heights[:len(l.heights)-1]
	l.closed = height > 2 || height == 2 && len(l.heights) == 0
	if err := l.holds(height); err != nil {
		return err
	}
	if height > 1 {
		return l.endPlane()
	}
	if len(l.table) < sampleLines && len(l.row) <= 3 || len(l.table) == 0 {
		l.table = append(l.table, l.row)
	}
	err := l.values.putValues(l.nextRow(), l.row)
	l.size.W, l.rows, l.row = int64(len(l.row)), l.rows+1, nil
	return err
}
