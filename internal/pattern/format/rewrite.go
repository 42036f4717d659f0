package format

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/rulebook"
)

// onlyCells matches the lines that say nothing but what a Pattern holds: an RLE's header, runs, rows and positions.
var onlyCells = lazy.Regexp(
	`^(?:x ?= ?\d+, ?y ?= ?\d+(?:, ?rule ?= ?(\S+))?|[\dbo.$]*!?|[\d.A-X$]*!?|-?\d+ -?\d+)$`)

// keepsAll reports whether one file surely holds all that another does: the same rule, world and cells,
// and every other line word for word, since reading drops such things as a generation's number.
func keepsAll(before, after []byte) bool {
	if bytes.Equal(before, after) {
		return true
	}
	kept := map[string]bool{}
	for line := range strings.Lines(string(after)) {
		kept[strings.TrimSpace(line)] = true
	}
	for line := range strings.Lines(string(before)) {
		line = strings.TrimSpace(line)
		m := onlyCells.FindStringSubmatch(line)
		if !kept[line] && (m == nil || isMarked(m[1])) {
			return false
		}
	}
	old, errOld := Read(bytes.NewReader(before), 0)
	written, errWritten := Read(bytes.NewReader(after), 0)
	return errOld == nil && errWritten == nil && written.holds(old)
}

func isMarked(rule string) bool {
	parsed, _ := rulebook.ParseLaw(rule, 0)
	return parsed.Marked
}

func (p *Pattern) holds(old *Pattern) bool {
	cells, err := p.Cells.Translate(p.offset(p.Space))
	oldCells, errOld := old.Cells.Translate(old.offset(old.Space))
	lost := func(credit Credit) bool { return !slices.Contains(p.Credits, credit) }
	return err == nil && errOld == nil && cells.Equal(oldCells) && p.Space == old.Space &&
		sameRule(p.Rule, old.Rule) && old.Note == "" && !slices.ContainsFunc(old.Credits, lost) &&
		p.Frame().Size() == old.Frame().Size()
}

func sameRule(a, b string) bool {
	first, errFirst := rulebook.ParseLaw(cmp.Or(a, conway), 0)
	second, errSecond := rulebook.ParseLaw(cmp.Or(b, conway), 0)
	return a == b || errFirst == nil && errSecond == nil && first.Law == second.Law
}
