package number

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"lifelab/internal/input/lazy"
)

// A field of a table is one value, so a comma in it may be a decimal point, as it is in much of the world.

var (
	fieldMarks = strings.NewReplacer(",", ".", "−", "-")
	thousands  = lazy.Regexp(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)
)

// WithPoints respells a field's decimal commas.
func WithPoints(field string) string { return fieldMarks.Replace(field) }

// MayBeThousands is true of 1,000 and 2.500, which are whole numbers in one land and decimals in another.
func MayBeThousands(field string) bool { return thousands.MatchString(field) }

// IsDecimal reports whether a field is a number such as 12, 0,35 or 1e6.
func IsDecimal(field string) bool {
	return field != "" && strings.Trim(field, "0123456789") == "" || decimalForm.MatchString(WithPoints(field))
}

// WholeField reads a whole number, also as 3.0, 3,0 or 3.000e+00. One beyond an int64 gives the nearest.
func WholeField(field string) (int64, error) {
	// Arrays are saved by the million as whole numbers and a row of zeros.
	whole, fraction, _ := strings.Cut(strings.TrimSuffix(field, "e+00"), ".")
	if strings.Trim(fraction, "0") == "" {
		if n, err := strconv.ParseInt(whole, 10, 64); err == nil {
			return n, nil
		}
	}
	if strings.Contains(field, ",") && MayBeThousands(field) {
		return 0, fmt.Errorf("%.40q %w", field, ErrThousands)
	}
	value, err := Exact(WithPoints(field[:min(len(field), longestField)]))
	switch {
	case err != nil || !value.IsInt() || len(field) > longestField || strings.Contains(field, "%"):
		return 0, fmt.Errorf("%.40q is not a whole number", field)
	case !value.Num().IsInt64():
		return int64(value.Sign()) * math.MaxInt64, nil
	}
	return value.Num().Int64(), nil
}

// longestField keeps a field quick to read.
const longestField = 100

// ErrThousands follows a field that [MayBeThousands].
var ErrThousands = errors.New("may be thousands or a decimal; write it with digits alone")
