// Package table cuts the rows of CSV, TSV and the like into fields, as spreadsheets, pandas and R write them.
package table

import (
	"bytes"

	"lifelab/internal/input/lazy"
)

// SeparatorOf returns what divides a row's fields, a space standing for any white space.
func SeparatorOf(row []byte) byte {
	for _, c := range []byte(";\t|") {
		if bytes.IndexByte(row, c) >= 0 && (c != '\t' || !bytes.Contains(row, []byte(",\t"))) {
			return c
		}
	}
	if bytes.IndexByte(row, ',') >= 0 {
		return ','
	}
	return ' '
}

// Split appends a row's fields, without their quotes.
func Split(fields [][]byte, row []byte, separator byte) [][]byte {
	start, quoted := 0, false
	for i := 0; i <= len(row); i++ {
		if i < len(row) && row[i] == '"' {
			quoted = !quoted
		}
		if i < len(row) && (quoted || row[i] != separator && (separator != ' ' || row[i] != '\t')) {
			continue
		}
		field := row[start:i]
		if len(field) != 1 || field[0]-'0' > 9 {
			field = unquote(field)
		}
		start = i + 1
		if len(field) > 0 || separator != ' ' {
			fields = append(fields, field)
		}
	}
	return fields
}

func unquote(field []byte) []byte {
	field = bytes.Trim(field, " \t\"'")
	if bytes.IndexByte(field, '"') < 0 {
		return field
	}
	return bytes.ReplaceAll(field, []byte(`""`), []byte(`"`))
}

// WithoutBlankEnd drops the empty fields that pad a row to a sheet's width.
func WithoutBlankEnd(fields [][]byte) [][]byte {
	for len(fields) > 0 && len(fields[len(fields)-1]) == 0 {
		fields = fields[:len(fields)-1]
	}
	return fields
}

var indexName = lazy.Regexp(`(?i)^(|rows?|id|index|unnamed.*)$`)

// IsIndex reports whether a column's name is one that goes with the rows' own numbers.
func IsIndex(name string) bool { return indexName.MatchString(name) }

var (
	idle        = lazy.Regexp(`(?i)^([\s\pZ,;"]*|[\s\pZ"]*(#.*|sep=.?"?|` + "```" + `\w*)\s*)$`)
	failedFirst = lazy.Regexp(`^"?#(N/A|[A-Z/0]{3,}[!?])"?([,;\t]|$)`)
)

// IsIdle is true of a line that is no row of a table of settings: blank cells, the sep= that Excel reads,
// the fence round text from a chat, or a # comment. A cell such as #N/A starts none.
func IsIdle(line string) bool { return idle.MatchString(line) && !failedFirst.MatchString(line) }
