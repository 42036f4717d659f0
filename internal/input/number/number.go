// Package number reads numbers as people type them, in decimal and exactly.
package number

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"lifelab/internal/input/lazy"
)

// The exponents are short, so that no text can ask for a vast number.
var (
	decimalForm = lazy.Regexp(`^[+-]?(\d+(_\d+)*\.?\d*|\.\d+)([eE][+-]?\d{1,3})?$`)
	powerForm   = lazy.Regexp(`^(\d{1,19})\^(\d{1,3})$`)
)

// Exact reads forms such as 12, 0.35, 35%, 1e6, 1_000_000 and 2^40. A leading zero means nothing.
func Exact(text string) (*big.Rat, error) {
	body, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	value := new(big.Rat)
	if m := powerForm.FindStringSubmatch(body); m != nil {
		base, _ := new(big.Int).SetString(m[1], 10)
		exponent, _ := new(big.Int).SetString(m[2], 10)
		value.SetInt(base.Exp(base, exponent, nil))
	} else if !decimalForm.MatchString(body) {
		return nil, errors.New("it is not a number; write one like 1000, 0.35, 1e6, 2^40 or 1_000_000")
	} else {
		value.SetString(strings.ReplaceAll(body, "_", ""))
	}
	if percent {
		value.Quo(value, big.NewRat(100, 1))
	}
	return value, nil
}

// Whole reads a whole number from least to most.
func Whole(text string, least, most int64) (int64, error) {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		value, err := Exact(text)
		if err != nil {
			return 0, err
		}
		if !value.IsInt() || !value.Num().IsInt64() || strings.Contains(text, "%") {
			return 0, outOfRange(least, most)
		}
		n = value.Num().Int64()
	}
	if n < least || n > most {
		return 0, outOfRange(least, most)
	}
	return n, nil
}

func outOfRange(least, most int64) error {
	limit := strconv.FormatInt(most, 10)
	switch most {
	case 1 << 62:
		limit = "2^62"
	case 1<<63 - 1:
		limit = "2^63-1"
	}
	return fmt.Errorf("it must be a whole number from %d to %s", least, limit)
}

// Fraction reads a number from 0 to 1, as the nearest float64.
func Fraction(text string) (float64, error) {
	value, err := Exact(text)
	if err != nil || value.Sign() < 0 || value.Cmp(big.NewRat(1, 1)) > 0 {
		return 0, errors.New("it must be a number from 0 to 1, such as 0.35 or 35%")
	}
	fraction, _ := value.Float64()
	return fraction, nil
}

// An x after a colon is a range's factor.
var sideSeparators = strings.NewReplacer(":x", ":X", ":X", ":X", "X", "x", "×", "x", "*", "x")

// Sides splits a size such as 256x256 into its numbers.
func Sides(size string) []string { return strings.Split(sideSeparators.Replace(size), "x") }
