package number

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"lifelab/internal/input/lazy"
)

const maxGeometric = 1000

var geometricStep = lazy.Regexp(`(?i):\s*(x|log)`)

// IsGeometric reports whether a range is meant to go by a factor.
func IsGeometric(text string) bool { return geometricStep.MatchString(text) }

// Geometric lists A..B:xF, which goes by the factor F, or A..B:log:N, which has N values a decade.
// If whole, the values after the first are rounded, and none is repeated.
func Geometric(text string, whole bool) (values []string, _ error) {
	typed := splitRange(strings.ToLower(text))
	first, errFirst := Exact(typed.first)
	last, errLast := Exact(typed.last)
	multiple, errStep := multiples(strings.TrimSpace(typed.step))
	switch {
	case errFirst != nil || errLast != nil || errStep != nil:
		return nil, errors.New("it is not a logarithmic range; write one like 16..1024:x2, with a factor above 1, " +
			"or like 1e-4..0.1:log:3, with up to 100 values a decade")
	case first.Sign() <= 0:
		return nil, errors.New("a logarithmic range must start above 0; give 0 beside it, after a comma")
	case first.Cmp(last) > 0:
		return nil, errBackwards
	}
	for i := range int64(maxGeometric) {
		value := new(big.Rat).Mul(first, multiple(i))
		if whole && i > 0 {
			value.SetString(value.FloatString(0))
		}
		if value.Cmp(last) > 0 {
			return slices.Compact(values), nil
		}
		values = append(values, decimal(value))
	}
	return nil, errors.New("a logarithmic range may have up to 1000 steps; make them larger")
}

// multiples reads a step, and gives what value i is of the first. Those within a decade have three digits.
func multiples(step string) (func(i int64) *big.Rat, error) {
	if text, byFactor := strings.CutPrefix(step, "x"); byFactor {
		factor, err := Exact(text)
		if err != nil || factor.Cmp(big.NewRat(1, 1)) <= 0 || len(text) > 20 {
			return nil, strconv.ErrRange
		}
		return func(i int64) *big.Rat { return power(factor, i) }, nil
	}
	if step == "log" {
		step = "log:10"
	}
	perDecade, err := Whole(strings.TrimPrefix(step, "log:"), 1, 100)
	return func(i int64) *big.Rat {
		hundredths := math.Round(100 * math.Pow(10, float64(i%perDecade)/float64(perDecade)))
		return new(big.Rat).Mul(big.NewRat(int64(hundredths), 100), power(big.NewRat(10, 1), i/perDecade))
	}, err
}

func power(base *big.Rat, exponent int64) *big.Rat {
	raised := func(n *big.Int) *big.Int { return new(big.Int).Exp(n, big.NewInt(exponent), nil) }
	return new(big.Rat).SetFrac(raised(base.Num()), raised(base.Denom()))
}
