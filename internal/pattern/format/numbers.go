package format

import (
	"bytes"
	"errors"
	"fmt"

	"lifelab/internal/input/number"
	"lifelab/life"
)

// parsePoint reads two or three coordinates.
func parsePoint[Text string | []byte](fields []Text) (life.Point, error) {
	var axes [3]int64
	for i, field := range fields {
		var err error
		axes[i], err = parseWhole([]byte(field))
		if err != nil {
			return life.Point{}, err
		}
	}
	return life.Point{X: axes[0], Y: axes[1], Z: axes[2]}, nil
}

// parseWhole reads a whole number up to life.Limit in size.
func parseWhole(field []byte) (int64, error) {
	if len(field) == 1 && isDigit(field[0]) {
		return int64(field[0] - '0'), nil
	}
	n, err := number.WholeField(string(field))
	if n > life.Limit || n < -life.Limit {
		return 0, fmt.Errorf("%w: %.40s is beyond ±2^62", life.ErrOverflow, field)
	}
	return n, err
}

// parseState reads a cell's state, as a number or a truth value.
func parseState(field []byte) (int64, error) {
	switch {
	case len(field) == 1 && isDigit(field[0]):
		return int64(field[0] - '0'), nil
	case len(field) == 0:
		return 0, errors.New("a value is missing; write 0 for a dead cell")
	case bytes.EqualFold(field, []byte("true")):
		return 1, nil
	case bytes.EqualFold(field, []byte("false")):
		return 0, nil
	case field[0] == '0' && isDigit(field[1]), field[0] == '+':
		return 0, fmt.Errorf("%.40q may be one cell or several; put a space between every two cells, or between none",
			field)
	}
	n, err := parseWhole(field)
	if err != nil || n < 0 || n >= life.MaxStates {
		const noState = "%.40q is not 0, 1 or a higher state; " +
			"a matrix holds nothing else, and coordinates need the header x,y"
		return 0, fmt.Errorf(noState, field)
	}
	return n, nil
}

func isDigit(c byte) bool { return c-'0' < 10 }
