package format

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"lifelab/internal/input/lazy"
)

// A Listed pattern is one line of a list of ships or oscillators.
type Listed struct {
	Line int
	// Rule is the least that the list gives, and RLE is empty where it gives no cells.
	Rule, RLE string
	Period    int64
	// Name, By and Year are zero unless the list gives them.
	Name, By string
	Year     int64
}

// Pattern reads the cells.
func (l Listed) Pattern(maxMemory int64) (*Pattern, error) {
	pattern, err := Read(strings.NewReader("x = 0, y = 0\n"+l.RLE), maxMemory)
	if placed, ok := errors.AsType[lineError](err); ok {
		err = placed.error
	}
	return pattern, err
}

// listForms are the lists as they are published, each with a parser of its lines.
var listForms = []struct {
	fields string
	parse  func(line string) (Listed, error)
}{
	{"a 5S list has cells, rule, dx, dy, period, RLE", parseSSS},
	{"GliderDB has name:discoverer:least rule:greatest rule:period:dx:dy:width:height:RLE", parseGliderDB},
}

// ReadList reads a 5S or GliderDB list, gzipped or not. It returns nothing, and no error, unless one of the first
// lines that are no comments is of such a list. Errors name the line but not the file.
func ReadList(in io.Reader) (list []Listed, _ error) {
	const sniffedLines, longestLine = 20, 1 << 26
	file, err := openSource(in, maxFileBytes)
	if err != nil {
		return nil, err
	}
	lines, form := newLines(file, longestLine), -1
	var waiting []Listed // the lines, as their RLE, until their form is known
	for lines.next() && len(waiting) < sniffedLines {
		text := string(lines.text)
		if strings.Trim(text, ", ") == "" || lines.isComment() {
			continue
		}
		waiting = append(waiting, Listed{Line: lines.number, RLE: text})
		for i := 0; form < 0 && i < len(listForms); i++ {
			if l, err := listForms[i].parse(text); err == nil && l.RLE != "" {
				form = i
			}
		}
		for ; form >= 0 && len(waiting) > 0; waiting = waiting[1:] {
			l, err := listForms[form].parse(waiting[0].RLE)
			if l.Line = waiting[0].Line; err != nil {
				return nil, cmp.Or(file.failure(), onLine(l.Line, fmt.Errorf("%w; %s", err, listForms[form].fields)))
			}
			list = append(list, l)
		}
	}
	if err := cmp.Or(file.failure(), lines.overLimit); form >= 0 && err != nil {
		return nil, err
	}
	return list, nil
}

func parseSSS(line string) (Listed, error) {
	fields := strings.Split(line, ",")
	if len(fields) < 6 {
		return Listed{}, fmt.Errorf("it has %d of the 6 fields", len(fields))
	}
	last := fields[len(fields)-4:] // a rule may have commas of its own
	return listed(strings.Join(fields[1:len(fields)-4], ","), last[2], last[3], fields[0], last[0], last[1])
}

var creditWithYear = lazy.Regexp(`^([^;]*?)[, ]*\b(\d{4})$`)

func parseGliderDB(line string) (Listed, error) {
	fields := strings.Split(line, ":")
	const bare, whole = 7, 10
	if len(fields) == bare { // too large to be spelt out
		fields = append(fields, "0", "0", "")
	}
	if len(fields) < whole {
		return Listed{}, fmt.Errorf("it has %d of the %d fields", len(fields), whole)
	}
	nameEnd := len(fields) - whole + 1 // a name may have colons of its own
	rest := fields[nameEnd:]
	period, _, _ := strings.Cut(rest[3], "/") // 4/2 is mirrored halfway
	l, err := listed(rest[1], period, rest[8], rest[4:8]...)
	l.Name, l.By = strings.TrimSpace(strings.Join(fields[:nameEnd], ":")), strings.TrimSpace(rest[0])
	if m := creditWithYear.FindStringSubmatch(l.By); m != nil {
		l.By = m[1]
		l.Year, _ = strconv.ParseInt(m[2], 10, 64)
	}
	return l, err
}

// listed checks what the lists share. The lab works out the other numbers for itself.
func listed(rule, period, rle string, others ...string) (l Listed, err error) {
	l.Rule, l.RLE = strings.TrimSpace(rule), strings.TrimSpace(rle)
	for _, text := range others {
		if _, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64); err != nil {
			return l, fmt.Errorf("%.40q is not a whole number", strings.TrimSpace(text))
		}
	}
	l.Period, err = strconv.ParseInt(strings.TrimSpace(period), 10, 64)
	switch {
	case err != nil || l.Period < 1:
		return l, fmt.Errorf("%.40q is not a period", strings.TrimSpace(period))
	case l.Rule == "":
		return l, errors.New("it has no rule")
	case l.RLE != "" && !strings.HasSuffix(l.RLE, "!"):
		return l, errors.New("its RLE does not end in !, so it may be cut short")
	}
	return l, nil
}
