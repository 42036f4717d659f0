package format

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"lifelab/internal/input/lazy"
	"lifelab/life"
)

// A typed board is a picture of marks or a matrix of numbers, with no format to say what its characters mean.
// Its layout is worked out once from a sample of its lines, and every line is then held to that layout.
// So each mark in the file is a cell, a gap between cells, or part of a comment or of something that the user
// is told of. One that might be two of these is refused.

// A layout reads the rows of one kind of board.
type layout interface {
	// isRow is also true of a line that may be meant as a row, and that readRow will refuse.
	isRow(l line) bool
	// readRow puts down the cells from a point rightwards, and returns how many there are.
	readRow(at life.Point) (width int64, err error)
	// blanks says what some blank lines between two rows stand for.
	blanks() (blankMeaning, error)
	finish(b *board) error
}

type blankMeaning uint8

const (
	emptyRows blankMeaning = iota
	newPlane
)

// A board is the shape of the rows so far.
type board struct {
	*reader
	// size counts the planes that have ended.
	size   life.Size
	rows   int64 // in the plane being read
	title  string
	stated statedSize
	// asides are the comments among the rows: the line of the first, and how many rows lie above each.
	asideLine int
	asides    []int64
	// blankLine is the first that ended a plane.
	blankLine int
}

func (r *reader) readBoard(sample []line) error {
	rows := rowsOf(sample)
	if len(rows) == 0 {
		return r.refuseWithoutRows(sample)
	}
	b := &board{reader: r}
	rows = b.takeStatedSize(rows)
	var rowReader layout
	if isPicture(rows) && (r.says != saysMatrix || kindOf(rows[0]) != numbersLine) {
		rowReader = r.newDrawing(sample, rows)
	} else {
		rowReader = r.newMatrix(sample, rows)
	}
	first := b.firstRow(sample, rowReader)
	return r.readBelowTitles(first, func() error {
		pairs := len(bytes.Fields(first.text)) == 2 && kindOf(first) == numbersLine
		if r.pattern.anchor == byPosition && kindOf(first) == marksLine || r.says == saysPositions && pairs {
			return r.readLife()
		}
		return b.read(rowReader)
	})
}

// rowsOf returns the lines of marks or numbers, down to where a second board plainly starts.
func rowsOf(sample []line) (rows []line) {
	titles := 0
	for _, l := range sample {
		switch kind := kindOf(l); {
		case kind == marksLine || kind == numbersLine:
			rows = append(rows, l)
		case len(rows) == 0 && kind == wordsLine:
			titles++
		case slices.ContainsFunc(rows[max(len(rows)-1, 0):], isPlainRow) && boardHeading.MatchString(l.head()):
			return rows
		}
		if titles > maxTitleLines {
			return nil
		}
	}
	return rows
}

func isPlainRow(l line) bool { return !isBanner(l) }

func (r *reader) refuseWithoutRows(sample []line) error {
	for _, l := range sample {
		if len(l.text) > 0 && (!l.isComment() || mayBeHashRow(l)) {
			return onLine(l.number, fmt.Errorf("no pattern found at %.40q; a pattern file holds %s", l.text, readable))
		}
	}
	return errOnlyComments
}

// isPicture tells marks from numbers. A 1 is either, and is a mark where only spaces can be the dead cells.
func isPicture(rows []line) bool {
	numbers, regular := false, true
	for _, row := range rows {
		switch text := row.head(); {
		case madeOf(text, "1 "):
			numbers = true
			regular = regular && evenOnes.MatchString(text) && bytes.Equal(row.text, rows[0].text) &&
				bytes.Equal(row.indentation(), rows[0].indentation())
		case kindOf(row) == numbersLine:
			return false
		case !isBanner(row) || numbers:
			return true
		}
	}
	return !numbers || !regular && !isSparseSheet(rows)
}

// isSparseSheet is true of rows that each have one mark among the same number of tabs, which so are no indentation.
func isSparseSheet(rows []line) bool {
	tabs := func(l line) int { return bytes.Count(l.raw, []byte("\t")) }
	differs := func(l line) bool { return tabs(l) != tabs(rows[0]) || utf8.RuneCount(l.text) != 1 }
	return tabs(rows[0]) > 0 && !slices.ContainsFunc(rows, differs)
}

var evenOnes = lazy.Regexp(`^(1+|1( 1)* ?)$`)

func (b *board) firstRow(sample []line, rows layout) line {
	for _, l := range sample {
		if l.number > b.stated.lastLine && rows.isRow(l) || kindOf(l) == wordsLine && rows.isRow(l) {
			return l
		}
		if kindOf(l) == wordsLine {
			b.title = withoutDigits(l.head())
		}
	}
	return sample[len(sample)-1]
}

func withoutDigits(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(digits, c) }), "")
}

func (b *board) read(rows layout) error {
	var between gap
	for b.next() {
		if !rows.isRow(b.line) {
			between.add(b.line, b.title)
			continue
		}
		if between.secondBoard != 0 {
			b.noteSecondPattern(b.number)
			between = gap{}
			break
		}
		if err := b.cross(between, rows); err != nil {
			return err
		}
		between = gap{}
		if err := b.checkRowMemory(); err != nil {
			return err
		}
		width, err := rows.readRow(b.nextRow())
		if err != nil {
			return err
		}
		b.size.W, b.rows = max(b.size.W, width), b.rows+1
	}
	if between.words != 0 {
		b.note("line %d is taken as a caption", between.words)
	}
	if err := b.end(); err != nil {
		return err
	}
	return rows.finish(b)
}

func (b *board) nextRow() life.Point { return life.Point{Y: b.rows, Z: b.size.D} }

// A gap is what lies between two rows. It has the number of the first line of each kind, or 0.
type gap struct {
	blank, comment, words, plane, secondBoard int
	blanks                                    int64
}

var (
	boardHeading = lazy.Regexp(`(?i)^\W*(name\s*:|(next |new )?` +
		`(gen|generation|step|iteration|tick|time|t|day|turn|round|frame|board|pattern)\W*(\d|$))`)
	planeHeading = lazy.Regexp(`(?i)^\W*(next |new |end of )?(plane|slice|layer|level|z)\W*\d*\W*$`)
)

func (g *gap) add(l line, title string) {
	first := &g.words
	switch kind := kindOf(l); {
	case kind == blankLine || kind == hollowLine:
		first = &g.blank
		g.blanks++
	case planeHeading.MatchString(l.head()):
		first = &g.plane
	case kind == ruledLine, boardHeading.MatchString(l.head()), kind == wordsLine && withoutDigits(l.head()) == title:
		first = &g.secondBoard
	case l.isComment():
		first = &g.comment
	}
	if *first == 0 {
		*first = l.number
	}
}

func (b *board) cross(between gap, rows layout) error {
	switch {
	case between == gap{} || b.rows == 0:
		return nil
	case between.words != 0:
		return onLine(between.words, errors.New("this text lies between rows of cells, and may start another board; "+
			"remove it, or give each board a file"))
	case between.plane != 0:
		return b.endPlane()
	case between.blank == 0:
		if len(b.asides) == 0 {
			b.asideLine = between.comment
		}
		b.asides = append(b.asides, b.rows)
		return nil
	}
	meaning, err := rows.blanks()
	switch {
	case err != nil:
		return onLine(between.blank, err)
	case meaning == newPlane:
		if b.blankLine == 0 {
			b.blankLine = between.blank
		}
		return b.endPlane()
	case between.comment != 0:
		return onLine(between.comment, errors.New("a comment beside a blank line may start another pattern, or be "+
			"beside an empty row; move it above the rows, or give each pattern a file"))
	}
	b.rows += between.blanks
	return nil
}

func (b *board) endPlane() error {
	if b.rows == 0 {
		return nil
	}
	if b.size.D > 0 && b.rows != b.size.H {
		const uneven = "this plane has %d rows, but the first has %d; a blank line starts a new plane, " +
			"so remove it from a flat matrix"
		return fmt.Errorf(uneven, b.rows, b.size.H)
	}
	b.size.H, b.size.D, b.rows = b.rows, b.size.D+1, 0
	return nil
}

// end checks what only the whole board can show.
func (b *board) end() error {
	if err := b.endPlane(); err != nil {
		return err
	}
	switch {
	case b.size.D == 0:
		return errors.New("no rows of cells follow the header")
	case b.size.D > 1 && b.size.H == 1 && b.blankLine != 0:
		b.pattern.ifFlat = onLine(b.blankLine, errors.New("a blank line follows every row, and each starts a new "+
			"plane; remove them from a flat board, or give a 3D --rule"))
	case b.size.D > 1:
		b.pattern.Dimensions = 3
		if b.blankLine != 0 {
			b.note("blank lines part %d planes, so the board is 3D", b.size.D)
		}
	}
	if err := b.checkAsides(); err != nil {
		return err
	}
	return b.checkStatedSize()
}

func (b *board) checkAsides() error {
	if len(b.asides) == 0 {
		return nil
	}
	even := b.size.D == 1 && b.size.H == b.asides[0]*int64(len(b.asides)+1)
	for i, above := range b.asides {
		even = even && above == b.asides[0]*int64(i+1)
	}
	if even {
		return onLine(b.asideLine, errors.New("comments cut the rows into equal parts, which may be planes or boards; "+
			"write # plane between planes, or move the comments above the rows"))
	}
	b.note("the rows above and below the comment on line %d are read as one board", b.asideLine)
	return nil
}
