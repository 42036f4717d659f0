package format

import (
	"fmt"
	"slices"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/internal/input/table"
	"lifelab/life"
)

// A statedSize is the numbers above a board, such as its rows and columns.
type statedSize struct {
	sides    []int64
	first    line
	lastLine int
}

var sizeLine = lazy.Regexp(`^[1-9]\d{0,7}([\s,;]+[1-9]\d{0,7}){0,2}[\s,;]*$`)

// takeStatedSize returns the rows without those first ones that are too short to be rows, and may be a size.
func (b *board) takeStatedSize(rows []line) []line {
	for len(rows) > 1 && len(b.stated.sides) < 3 && sizeLine.MatchString(rows[0].head()) {
		last := rows[len(rows)-1]
		fields := strings.FieldsFunc(rows[0].head(), func(c rune) bool { return !strings.ContainsRune(digits, c) })
		// A row may be all ones, with its dead cells blank.
		ones := madeOf(strings.Join(fields, ""), "1")
		if ones || kindOf(last) == numbersLine && countValues(rows[0]) == countValues(last) {
			break
		}
		if len(b.stated.sides) == 0 {
			b.stated.first = rows[0]
		}
		for _, field := range fields {
			side, _ := parseWhole([]byte(field)) // the pattern admits nothing else
			b.stated.sides = append(b.stated.sides, side)
		}
		b.stated.lastLine, rows = rows[0].number, rows[1:]
	}
	return rows
}

func countValues(row line) int {
	fields := table.WithoutBlankEnd(table.Split(nil, row.text, table.SeparatorOf(row.text)))
	if isRunTogether(fields) {
		return len(fields[0])
	}
	return len(fields)
}

func (b *board) checkStatedSize() error {
	stated := slices.Sorted(slices.Values(b.stated.sides))
	sides := []int64{b.size.W, b.size.H, b.size.D}
	switch {
	case len(stated) == 0:
		return nil
	case len(stated) == 1 && stated[0] == b.size.H:
	case slices.Equal(stated, slices.Sorted(slices.Values(sides[:min(len(stated), 3)]))) && len(stated) > 1:
	default:
		const neither = "%.40q is neither a whole row nor the size of the %s board below it; " +
			"make every row the same length, or put # before it"
		return onLine(b.stated.first.number, fmt.Errorf(neither, b.stated.first.text, sizeOf(b.size.At(life.Point{}))))
	}
	b.note("line %d, %q, is taken as the board's size", b.stated.first.number, b.stated.first.text)
	return nil
}
