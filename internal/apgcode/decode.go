// Package apgcode names objects by their cells.
package apgcode

import (
	"errors"
	"regexp"

	"lifelab/life"
)

var shape = regexp.MustCompile(`^x[spq][0-9]+_[0-9a-z_-]*$`)

// Is reports whether the text looks like a code.
func Is(text string) bool { return shape.MatchString(text) }

// Decode returns a code's cells, and 3 as its dimensions unless they lie in one plane, when it is 0.
func Decode(string) (cells *life.Cells, dimensions int, err error) {
	return nil, 0, errors.ErrUnsupported
}
