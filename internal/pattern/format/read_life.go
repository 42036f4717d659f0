package format

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/life"
)

// readLife reads Life 1.05's blocks of pictures and Life 1.06's coordinates, as files mislabel the two.
// With a z in their positions, blocks are xlockmore's .3dlife.
func (r *reader) readLife() error {
	r.pattern.anchor = byPosition
	started, indented := false, -1
	for r.next() {
		var err error
		switch {
		case len(r.text) == 0:
			r.passBlank()
		case started && (r.startsWith('#') && lifeHeader.Match(r.text) || r.startsWith('!') && isNextBoard(r.line)):
			r.noteSecondPattern(r.number)
			return nil
		case r.startsWith('!') || r.startsWith('#'):
			indented, err = -1, r.readLifeComment()
		case r.pattern.Dimensions == 3, bytes.ContainsAny(r.text[:1], "."+plaintextMarks):
			if indented >= 0 && indented != len(r.indentation()) {
				return errors.New("the row is not indented as the one above is; write . for each dead cell")
			}
			started, indented, err = true, len(r.indentation()), r.readLifeRow()
		default:
			started, err = true, r.readPair()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// passBlank starts a block's next plane in 3D, and is an empty row in plaintext. Life 1.05 gives it no meaning.
func (r *reader) passBlank() {
	switch {
	case r.block == life.Point{}:
	case r.pattern.Dimensions == 3:
		r.block = life.Point{Z: r.block.Z + 1}
	case r.says == saysPlaintext:
		r.block.Y++
	}
}

func isNextBoard(l line) bool { return boardHeading.MatchString(l.head()) }

func (r *reader) readLifeComment() error {
	switch text := r.head(); {
	case lifeHeader.MatchString(text):
		return nil
	case strings.EqualFold(text, "#N"):
		return r.setRule(conway)
	case text == "#E":
		return errXlifeIncludes
	case strings.Contains(text, ".") && madeOf(text, "#."):
		return notACell('#')
	}
	return r.comment()
}

func (r *reader) readPair() error {
	fields := bytes.FieldsFunc(r.text, func(c rune) bool { return strings.ContainsRune(" \t,;", c) })
	if len(fields) != 2 {
		return fmt.Errorf("%.40q is neither a position such as 3 -1 nor a row of . and *", r.text)
	}
	p, err := parsePoint(fields)
	if err != nil {
		return err
	}
	if r.says == saysPositions {
		p = p.Add(r.origin)
	}
	return r.put(p, 1, 1)
}

func (r *reader) readLifeRow() error {
	at := r.origin.Add(r.block)
	r.block.Y++
	for _, mark := range string(r.text) {
		switch {
		case mark == '.':
		case !strings.ContainsRune(plaintextMarks, mark) && (mark != '0' || r.pattern.Dimensions != 3):
			return notACell(mark)
		default:
			if err := r.put(at, 1, 1); err != nil {
				return err
			}
		}
		at.X++
	}
	return nil
}

var (
	// David Bell's dblife moves a cursor with commands such as 3k5h@!, which shift the whole pattern.
	dblifeCommand = lazy.Regexp(`^(\d*[hjkl])+@!?$`)
	dblifeRow     = lazy.Regexp(`^([1-9]\d*)?[.O](([1-9]\d*)?[.O])*$`)
)

// isDblifeRow is true of a row of a picture that has a count in it, and that is no row of numbers.
func isDblifeRow(text string) bool {
	return dblifeRow.MatchString(text) && strings.ContainsAny(text, "23456789") && !isNumbers(text)
}

func (r *reader) readDblife() error {
	runs := runDecoder{reader: r, firstPrefix: 'p'}
	for r.next() {
		var err error
		switch {
		case r.startsWith('!'):
			err = r.comment()
		case !runs.started && (len(r.text) == 0 || dblifeCommand.Match(r.text)):
		case len(r.text) == 0 || dblifeRow.Match(r.text):
			err = runs.decode(append(bytes.ToLower(r.text), '$'))
		default:
			err = fmt.Errorf("%.40q is not a row of dblife, which has counts, . and O; save the pattern as RLE", r.text)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
