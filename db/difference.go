package db

import (
	"fmt"
	"reflect"
	"strings"

	"lifelab/internal/input/lazy"
)

// A Difference says What is stored otherwise than it is computed. The zero Difference is none.
type Difference struct{ What, Stored, Computed string }

func (d Difference) String() string {
	return d.What + " stored " + d.Stored + ", computed " + d.Computed
}

var wordBreak = lazy.Regexp(`([a-z])([A-Z])`)

// Compare finds the first field of a struct that differs, and calls it what its column is called.
// It leaves out lists, and a Name that is not stored: an earlier lab knew fewer of those.
func Compare[Row any](stored, computed Row) Difference {
	ours, theirs := reflect.ValueOf(stored), reflect.ValueOf(computed)
	for _, field := range reflect.VisibleFields(ours.Type()) {
		was, is := ours.FieldByIndex(field.Index), theirs.FieldByIndex(field.Index)
		if field.Anonymous || !field.Type.Comparable() || was.Equal(is) || field.Name == "Name" && was.IsZero() {
			continue
		}
		spell := func(value reflect.Value) string {
			if value.Kind() == reflect.String {
				return fmt.Sprintf("%q", value)
			}
			return fmt.Sprint(value)
		}
		return Difference{strings.ToLower(wordBreak.ReplaceAllString(field.Name, "${1}_$2")), spell(was), spell(is)}
	}
	return Difference{}
}

// CompareAll is [Compare] for rows in any order, each of which has a label of its own.
func CompareAll[Row any](stored, computed []Row, label func(Row) string) Difference {
	left := map[string]Row{}
	for _, row := range computed {
		left[label(row)] = row
	}
	for _, row := range stored {
		other, found := left[label(row)]
		if !found {
			return Difference{label(row), "a row", "none"}
		}
		if d := Compare(row, other); d.What != "" {
			return Difference{d.What + " of " + label(row), d.Stored, d.Computed}
		}
		delete(left, label(row))
	}
	for _, row := range computed {
		if _, lacking := left[label(row)]; lacking {
			return Difference{label(row), "no row", "one"}
		}
	}
	return Difference{}
}
