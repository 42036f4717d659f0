package number

import (
	"fmt"
	"strings"

	"lifelab/internal/input/lazy"
)

var (
	rangeMarks = lazy.Regexp(`\.\.|:`)
	// grouped is a number that may have thousands separators, or a piece of one within a list.
	grouped = lazy.Regexp(`^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$|,0\d`)
)

// SplitList splits values at their commas. It refuses commas that may be part of one number, as in 1,000.
func SplitList(text string) ([]string, error) {
	if !strings.Contains(text, ",") {
		return []string{text}, nil
	}
	for _, part := range rangeMarks.Split(strings.TrimSpace(text), -1) {
		if grouped.MatchString(part) {
			const unclear = "%.40s may be one number or several; " +
				"write one without commas, as in 1000, 1_000 or 0.05, and for several repeat the flag"
			return nil, fmt.Errorf(unclear, part)
		}
	}
	values := strings.Split(text, ",")
	for i, value := range values {
		values[i] = strings.TrimSpace(value)
	}
	return values, nil
}
