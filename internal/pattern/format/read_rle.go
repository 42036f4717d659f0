package format

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"lifelab/internal/input/lazy"
	"lifelab/life"
	"lifelab/rulebook"
)

// readRLE reads RLE and Golly's 3D extension of it.
func (r *reader) readRLE() error {
	runs := runDecoder{reader: r, firstPrefix: 'p'}
	first, headed, dataLines := r.queue[0].number, false, 0
	for !runs.ended && r.next() {
		data := r.text
		var err error
		switch {
		case len(data) == 0 || runs.started && data[0] == '#':
			continue
		case runs.started:
		case data[0] == '#':
			data, err = nil, r.comment()
		case rle3Header.MatchString(r.head()):
			data, err = nil, r.readGrid(r.head())
		case rleHeader.MatchString(r.head()):
			headed = true
			data, err = r.readSizeAndRule()
		case slippedRLE.MatchString(r.head()) && strings.Contains(r.head(), "="):
			err = badHeader(r.head())
		}
		if err == nil && len(data) > 0 {
			dataLines++
			err = runs.decode(data)
		}
		if err != nil {
			return err
		}
	}
	switch {
	case !runs.started && r.pattern.box.Volume() > 0:
		return errors.New("no cells follow the header; the file may be cut short")
	case runs.counting && !runs.ended:
		return errors.New("the file ends in a count; it may be cut short")
	case headed:
	case !runs.sawCell && runs.at.Y != r.origin.Y:
		return onLine(first,
			errors.New("as RLE these lines have no live cells; remove the $ from the rows of a matrix"))
	case runs.sawZero:
		return onLine(first, errors.New("0 may be a count of RLE or a dead cell; write . for a dead cell"))
	case dataLines > 1 && !runs.ended && runs.at.Y == r.origin.Y:
		return onLine(first, errors.New("these lines may be one row of RLE, or a row each; end each row with $"))
	}
	if err := r.readTrailer(runs.rest); err != nil {
		return err
	}
	return r.runScript()
}

func badHeader(text string) error {
	return fmt.Errorf("the header has %.40q; write it like x = 3, y = 3, rule = B3/S23", text)
}

var (
	gridSetting = lazy.Regexp(`(\w+)\s*=\s*([^\s,]+(?:\s*,\s*[-+\d][^\s,]*)*)`)
	sizeSetting = lazy.Regexp(`(?i)^[\s,;]*([xyz])\s*=\s*(-?\d+)`)
	ruleSetting = lazy.Regexp(`(?i)^[\s,;]*rule\s*=`)
	// The lab's own setting, for a world that is not the cubic torus which size gives.
	worldSetting = lazy.Regexp(`\sworld=(\S*)`)
	// What follows the rule: settings of other programs, or cells if the line breaks were lost.
	otherSettings = lazy.Regexp(`[\s,;]+\w+\s*=.*|[\s,;]+$`)
	// These say how to show a pattern, or where it has got to. Any other setting may change what it does.
	idleSettings = lazy.Regexp(
		`(?i)^([\s,;]+(fps|skip|zoom|colou?rs?|h|v|gen|generation|name|author)\s*=[^=]*)*[\s,;]*$`)
	inlineCells = lazy.Regexp(`(?:^|\s)[\dbo.A-X]*[$!]`)
)

// readGrid reads RLE3's first line.
func (r *reader) readGrid(text string) (err error) {
	r.pattern.Dimensions = 3
	var offset life.Point
	for _, m := range gridSetting.FindAllStringSubmatch(text, -1) {
		switch key, value := strings.ToLower(m[1]), m[2]; key {
		case "version":
			if value != "1" {
				return fmt.Errorf("RLE3 version %.20s is not supported; save the pattern as version 1", value)
			}
		case "size":
			side, err := parseWhole([]byte(value))
			if err != nil || side < 1 {
				return fmt.Errorf("size=%.30s is not a side from 1 to 2^62", value)
			}
			r.pattern.Space = life.Torus(life.Size{W: side, H: side, D: side})
			r.pattern.anchor = byPosition
		case "pos":
			fields := strings.Fields(strings.ReplaceAll(value, ",", " "))
			if len(fields) != 3 {
				return fmt.Errorf("pos=%.40s needs three numbers, as in pos=2,3,4", value)
			}
			offset, err = parsePoint(fields)
			if err != nil {
				return err
			}
			r.pattern.anchor = byPosition
		}
	}
	r.origin = r.pattern.Space.Size().Centred().Min.Add(offset)
	if m := worldSetting.FindStringSubmatch(text); m != nil {
		r.pattern.Space, err = parseWorld(m[1], 3)
	}
	if err != nil {
		return fmt.Errorf("world=: %w", err)
	}
	return nil
}

// readSizeAndRule reads the header, and returns any cells that share its line.
func (r *reader) readSizeAndRule() (data []byte, err error) {
	rest := string(r.text)
	length := len(rest)
	sides := map[string]*int64{"x": &r.pattern.box.W, "y": &r.pattern.box.H, "z": &r.pattern.box.D}
	for m := sizeSetting.FindStringSubmatch(rest); m != nil; m = sizeSetting.FindStringSubmatch(rest) {
		axis := strings.ToLower(m[1])
		side, _ := strconv.ParseInt(m[2], 10, 64) // only a claim, so the nearest number will do
		*sides[axis], rest = min(max(side, 0), life.Limit), rest[len(m[0]):]
		if axis == "z" {
			r.pattern.Dimensions = 3
		}
	}
	if r.pattern.anchor != byPosition {
		r.pattern.anchor = byHeader
	}
	if at := inlineCells.FindStringIndex(rest); at != nil {
		data, rest = r.text[length-len(rest)+at[0]:], rest[:at[0]]
	}
	label := ruleSetting.FindString(rest)
	afterLabel := rest[len(label):]
	if label != "" {
		afterLabel = strings.TrimSpace(afterLabel) // or the padding of a MAP rule would make it a setting
	}
	rule := otherSettings.ReplaceAllString(afterLabel, "")
	switch others := otherSettings.FindString(afterLabel); {
	case !idleSettings.MatchString(others):
		return nil, badHeader(strings.TrimLeft(others, " ,;"))
	case label == "" && (rule != "" || strings.Contains(strings.ToLower(rest), "rule")):
		return nil, badHeader(rest)
	case strings.TrimSpace(rule) == "":
		return data, nil
	}
	grid := r.pattern.Space
	err = r.setRule(rule)
	if grid.Size().Dimensions() == 3 {
		r.pattern.Space = grid
	}
	return data, err
}

// A runDecoder reads run-length data, whose counts and states may be split between lines.
type runDecoder struct {
	*reader
	firstPrefix byte // of the ten letters that add 24 states each

	at                       life.Point
	count                    int64
	prefix                   int64
	started, counting, ended bool
	capitals                 bool // b and o are spelt B and O
	sawCell, sawZero         bool
	rest                     []byte // what follows the ! on its line
}

const lettersPerPrefix = 24

func (d *runDecoder) decode(data []byte) error {
	if !d.started {
		d.started, d.at, d.capitals = true, d.origin, d.inCapitals(data)
	}
	if d.capitals {
		data = bytes.ToLower(data)
	}
	for i, c := range data {
		if d.prefix != 0 && (c < 'A' || c > 'X') {
			// Old files mark live cells of special interest with x, y and the like.
			if err := d.run(1); err != nil {
				return err
			}
		}
		var err error
		switch {
		case isDigit(c):
			if d.count > life.Limit/10 || d.count*10+int64(c-'0') > life.Limit {
				return fmt.Errorf("%w: a count is past the limit of 2^62", life.ErrOverflow)
			}
			d.sawZero = d.sawZero || c == '0' && d.count == 0
			d.count, d.counting = d.count*10+int64(c-'0'), true
		case c-d.firstPrefix < 10:
			d.prefix = int64(c-d.firstPrefix+1) * lettersPerPrefix
		case c == 'b' || c == '.':
			err = d.move(&d.at.X)
		case c == 'o':
			err = d.run(1)
		case 'A' <= c && c <= 'X':
			err = d.run(d.prefix + int64(c-'A') + 1)
		case c == '$':
			d.at.X, err = d.origin.X, d.move(&d.at.Y)
		case c == '/' && d.pattern.Dimensions == 3:
			d.at.X, d.at.Y, err = d.origin.X, d.origin.Y, d.move(&d.at.Z)
		case c == '!':
			d.ended, d.rest = true, data[i+1:]
			return nil
		case c != ' ' && c != '\t':
			char, _ := utf8.DecodeRune(data[i:])
			return fmt.Errorf("%q is not part of RLE, which has counts, b or . (dead), o or A to X (live), $ and ! "+
				"at the end", char)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// inCapitals tells B2O$2O$BO! from states 2 and 15, by whether the file's rule has those.
func (d *runDecoder) inCapitals(data []byte) bool {
	data, _, _ = bytes.Cut(data, []byte("!"))
	if !bytes.Contains(data, []byte("O")) || len(bytes.Trim(data, "0123456789BO$/ ")) > 0 {
		return false
	}
	parsed, err := rulebook.ParseLaw(d.pattern.Rule, d.pattern.Dimensions)
	return d.pattern.Rule == "" || err == nil && parsed.Law.States() == 2 && !d.history
}

func (d *runDecoder) run(state int64) error {
	from := d.at
	d.prefix, d.sawCell = 0, true
	if err := d.move(&d.at.X); err != nil {
		return err
	}
	return d.put(from, d.at.X-from.X, state)
}

// move spends the count along one axis.
func (d *runDecoder) move(axis *int64) error {
	n := max(d.count, 1)
	if *axis > life.Limit+1-n {
		return fmt.Errorf("%w: the pattern runs past the limit of 2^62", life.ErrOverflow)
	}
	*axis += n
	d.count, d.counting = 0, false
	return nil
}
