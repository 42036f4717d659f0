package format

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/internal/sys/textfile"
	"lifelab/life"
)

const readable = "RLE, plaintext, Life 1.05 or 1.06, .3dlife, MCell, macrocell, RLE3, " +
	"a 0/1 matrix, CSV with an x,y header, a NumPy array or a MagicaVoxel model"

var errOnlyComments = errors.New("no pattern found, only comments; a pattern file holds " + readable)

// Read reads a pattern in any format, gzipped or not, into at most maxMemory bytes (0 for no limit).
// Errors name the line but not the file.
func Read(r io.Reader, maxMemory int64) (*Pattern, error) { return read(r, maxFileBytes, maxMemory) }

func read(in io.Reader, maxBytes, maxMemory int64) (*Pattern, error) {
	file, err := openSource(in, maxBytes)
	if err != nil {
		return nil, err
	}
	unpacked := bufio.NewReader(file)
	r := &reader{lines: newLines(unpacked, maxMemory), maxBytes: maxBytes}
	r.pattern.stateLines = make([]int, life.MaxStates)
	r.cells.MaxMemory = maxMemory
	err = r.readAnyKind(unpacked)
	if r.overLimit == nil {
		file.verify()
	}
	// A file cut short makes nonsense of its last line, so that cause comes first.
	if err := cmp.Or(file.failure(), r.overLimit, err); err != nil {
		return nil, err
	}
	if r.pattern.Cells == nil {
		r.pattern.Cells, err = r.cells.Cells()
	}
	pattern := r.pattern
	return &pattern, err
}

// A reader holds what the formats share: the lines, and the pattern so far.
type reader struct {
	*lines
	maxBytes int64 // of a file, once it is unpacked
	pattern  Pattern
	cells    life.Builder
	origin   life.Point // where the next rows start
	block    life.Point // how far from there the rows of a picture have come
	history  bool       // the states are LifeHistory's
	colours  bool       // the states are colours of live cells
	several  bool       // the user has been told of a second pattern
	says     declaration
}

// A declaration is what a comment has said that the rows below it are.
type declaration uint8

const (
	saysNothing   declaration = iota
	saysPlaintext             // by a comment that starts with !
	saysMatrix
	saysPositions // as Xlife's #A and #R do
)

func (r *reader) readAnyKind(in *bufio.Reader) error {
	start, _ := in.Peek(signatureBytes)
	switch {
	case bytes.HasPrefix(start, []byte(npyMagic)):
		return r.readNpy(in)
	case isNpz(start):
		return r.readNpz(in)
	case voxMagic.Match(start):
		return r.readVox(in)
	}
	if err := refuseForeign(start); err != nil {
		return err
	}
	decoded, _ := io.ReadAll(textfile.Decode(bytes.NewReader(start)))
	binary := slices.ContainsFunc(decoded, isControl)
	err := r.readText()
	if err != nil && binary {
		return errors.New("no pattern found: this is a binary file of no known kind; a pattern file holds " + readable)
	}
	return err
}

// readText reads comments up to the first line that is none, and then what follows as the format that it shows.
func (r *reader) readText() error {
	commented := false
	for r.next() {
		if len(r.text) == 0 {
			continue
		}
		if r.formatOf(r.line, false) != nil || kindOf(r.line) != commentLine || mayBeHashRow(r.line) {
			return r.readFrom(r.ahead())
		}
		commented = true
		if err := r.comment(); err != nil {
			return onLine(r.number, err)
		}
	}
	if commented {
		return errOnlyComments
	}
	return errors.New("the file is empty; a pattern file holds " + readable)
}

// maxTitleLines is how much other text may stand above a pattern.
const maxTitleLines = 20

// readFrom looks down the sample for a format's own sign. If a row of cells comes first, it is a typed board.
func (r *reader) readFrom(sample []line) error {
	titles := 0
	for _, l := range sample {
		if body := r.formatOf(l, titles > 0); body != nil {
			return r.readBelowTitles(l, body)
		}
		kind := kindOf(l)
		if titles > maxTitleLines || (kind == marksLine || kind == numbersLine) && !isBanner(l) {
			break
		}
		if kind == wordsLine {
			titles++
		}
	}
	return r.readBoard(sample)
}

// readBelowTitles takes the lines above the first as comments and titles, and then reads the body from that line.
func (r *reader) readBelowTitles(first line, body func() error) error {
	titled := false
	for r.queue[0].number < first.number {
		r.next()
		kind := kindOf(r.line)
		if r.isComment() || ruleComment.MatchString(r.head()) {
			if err := r.comment(); err != nil {
				return onLine(r.number, err)
			}
		} else if kind == wordsLine && !titled {
			titled = true
			r.note("line %d, %.40q, is taken as a title", r.number, r.text)
		}
	}
	err := body()
	return onLine(r.number, err)
}

var (
	rleHeader   = lazy.Regexp(`(?i)^x\s*=\s*\S*\d.*y\s*=`)
	rle3Header  = lazy.Regexp(`(?i)^3D(\s+\w+\s*=.*)?$`)
	lifeHeader  = lazy.Regexp(`(?i)^#\s*Life\s*1\.0[56]`)
	mcellHeader = lazy.Regexp(`(?i)^#(MCell|GAME\s)`)
	// Lines that are meant as RLE but have a slip in them are to be refused, not skipped as titles.
	slippedRLE = lazy.Regexp(`(?i)(^[xy]\W|\bx\s*=).*\brule\s*=|^[\dbo$]{2}\S*\$\S*$`)
	// Without a header, RLE must not be mistaken for words.
	bareRLE = lazy.Regexp(`^(?:[\d\s]*[bo$][\dbo$\s]*(?:!.*)?|[\d.A-Xp-y]*\$[\d.A-Xp-y$]*(?:!.*)?|` +
		`\d*[.A-X]\d*[.A-X]?!|[\d.A-X]{60,})$`)
)

func isMacrocellHeader(l line) bool {
	return l.startsWith('[') && strings.HasPrefix(strings.ToUpper(l.head()), "[M2]")
}

// formatOf returns the reader of the format that the line is a sign of, or nil.
// Under a title, it trusts only the plainest signs.
func (r *reader) formatOf(l line, titled bool) func() error {
	head := l.head()
	switch {
	case head == "":
		return nil
	case lifeHeader.MatchString(head):
		return r.readLife
	case isMacrocellHeader(l):
		return r.readMacrocell
	case mcellHeader.MatchString(head):
		return r.readMCell
	case rle3Header.MatchString(head), rleHeader.MatchString(head):
		return r.readRLE
	case isCoordinateHeader(head):
		return r.readCoordinates
	case l.isComment():
		return nil
	case dblifeCommand.MatchString(head), r.says == saysPlaintext && isDblifeRow(head):
		return r.readDblife
	case r.pattern.Dimensions == 3 && madeOf(head, ".0"+plaintextMarks):
		return r.readLife
	case listStart.MatchString(head):
		return r.readLists
	case kindOf(l) != wordsLine && !strings.Contains(head, "$"):
		return nil
	case bareRLE.MatchString(head) && (!titled || strings.Contains(head, "$")), slippedRLE.MatchString(head):
		return r.readRLE
	}
	return nil
}

// note adds to what the user is told of the parts that were left out.
func (r *reader) note(format string, args ...any) {
	r.pattern.Note = strings.TrimPrefix(r.pattern.Note+"; "+fmt.Sprintf(format, args...), "; ")
}

func (r *reader) noteSecondPattern(line int) {
	if !r.several {
		r.note("only the first of the file's patterns is read; a second starts on line %d", line)
	}
	r.several = true
}

// put sets n cells from p rightwards.
func (r *reader) put(p life.Point, n, fileState int64) error {
	if r.colours {
		fileState = min(fileState, 1)
	}
	state, err := r.state(fileState)
	if state == 0 {
		return err
	}
	r.cells.SetRun(p, n, state)
	return r.cells.Err()
}
