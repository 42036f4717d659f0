package terminal

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

type csvSheet struct {
	out    *csv.Writer
	raw    io.Writer
	fields []string
}

func newCSVSheet(w io.Writer) *csvSheet { return &csvSheet{out: csv.NewWriter(w), raw: w} }

func (s *csvSheet) Columns(names []string) error {
	row := make([]Value, len(names))
	for i, name := range names {
		row[i] = name
	}
	return s.Row(row)
}

func (s *csvSheet) Row(row []Value) error {
	s.fields = s.fields[:0]
	for _, value := range row {
		text := PlainText(value)
		if _, isText := value.(string); isText && isFormula(text) {
			text = "'" + text
		}
		s.fields = append(s.fields, text)
	}
	if len(s.fields) == 1 && s.fields[0] == "" {
		// Readers skip a blank line, which would lose the row.
		s.out.Flush()
		_, err := io.WriteString(s.raw, "\"\"\n")
		return err
	}
	return s.out.Write(s.fields)
}

// isFormula reports whether a spreadsheet would run the text.
func isFormula(text string) bool {
	if len(text) < 2 || !strings.ContainsRune("=+-@\t\r", rune(text[0])) {
		return false
	}
	_, notNumber := strconv.ParseFloat(text, 64)
	return notNumber != nil
}

func (s *csvSheet) Close() error {
	s.out.Flush()
	return s.out.Error()
}

// A jsonSheet writes an array of objects, one a line, with their keys in the columns' order.
type jsonSheet struct {
	out  *bufio.Writer
	keys []string
	rows int64
}

func (s *jsonSheet) Columns(names []string) error {
	for _, name := range names {
		// A join may give two columns one name, and an object would keep only one of them.
		key := jsonText(name)
		for n := 2; slices.Contains(s.keys, key); n++ {
			key = jsonText(fmt.Sprintf("%s_%d", name, n))
		}
		s.keys = append(s.keys, key)
	}
	return nil
}

func (s *jsonSheet) Row(row []Value) error {
	line := []byte(",\n  {")
	s.rows++
	if s.rows == 1 {
		line[0] = '['
	}
	for i, value := range row {
		if i > 0 {
			line = append(line, ", "...)
		}
		line = append(append(append(line, s.keys[i]...), ": "...), jsonValue(value)...)
	}
	_, err := s.out.Write(append(line, '}'))
	return err
}

func (s *jsonSheet) Close() error {
	end := "\n]\n"
	if s.rows == 0 {
		end = "[]\n"
	}
	if _, err := s.out.WriteString(end); err != nil {
		return err
	}
	return s.out.Flush()
}

func jsonValue(value Value) string {
	switch v := value.(type) {
	case nil:
		return "null"
	case string, []byte:
		return jsonText(PlainText(v))
	case float64:
		if math.IsInf(v, 0) {
			return strings.NewReplacer("+", "", "Inf", "9e999").Replace(PlainText(v)) // as SQLite spells it
		}
	}
	return PlainText(value)
}

func jsonText(text string) string {
	var out bytes.Buffer
	_ = NewEncoder(&out).Encode(text) // any string can be encoded
	return strings.TrimSuffix(out.String(), "\n")
}
