package rulebook

import (
	"errors"
	"fmt"
	"strings"

	"lifelab/life"
)

const hexDigits = "0123456789ABCDEF"

// parseHex returns the value of each digit.
func parseHex(text string) ([]int, error) {
	values := make([]int, 0, len(text))
	for _, digit := range text {
		value := strings.IndexRune(hexDigits, digit)
		if value < 0 {
			return nil, fmt.Errorf("%q is not a hexadecimal digit", excerpt(string(digit)))
		}
		values = append(values, value)
	}
	return values, nil
}

// withoutGrid drops a final H or L, which says that the cells are hexagons or triangles.
func withoutGrid(text string, dimensions int) (string, error) {
	if !strings.HasSuffix(text, "H") && !strings.HasSuffix(text, "L") {
		return text, nil
	}
	if dimensions == 3 {
		return "", errors.New("a final H or L, for hexagons or triangles, is for 2D rules")
	}
	return text[:len(text)-1], nil
}

// readingIndex is the place of p among the points of a box in reading order.
func readingIndex(box life.Box, p life.Point) int {
	size, from := box.Max.Sub(box.Min), p.Sub(box.Min)
	return int(from.X + size.X*(from.Y+size.Y*from.Z))
}

// customShape reads what follows N@: a bit for each offset in reading order, skipping the centre.
func customShape(text string, dimensions int, r int64) (shape, error) {
	text, err := withoutGrid(text, dimensions)
	if err != nil {
		return shape{}, err
	}
	digits, err := parseHex(text)
	if err != nil {
		return shape{}, err
	}
	box := cube(dimensions, r)
	bits := int(box.Size().Volume()) - 1
	if need := (bits + 3) / 4; len(digits) != need {
		return shape{}, fmt.Errorf("range %d needs %d hexadecimal digits, not %d", r, need, len(digits))
	}
	if spare := 4*len(digits) - bits; digits[len(digits)-1]%(1<<spare) != 0 {
		return shape{}, fmt.Errorf("the last %d bits stand for no cell, and must be 0", spare)
	}
	drawn := func(p life.Point, _ int64) bool {
		bit := readingIndex(box, p)
		if bit > bits/2 {
			bit--
		}
		return digits[bit/4]<<(bit%4)&8 != 0
	}
	return shape{name: "custom", weight: counted(drawn)}, nil
}

// weightedShape reads what follows NW: a weight for each offset in reading order, and perhaps the multipliers.
func weightedShape(text string, dimensions int, r int64, states int) (form shape, multipliers []int, err error) {
	text, err = withoutGrid(text, dimensions)
	if err != nil {
		return form, nil, err
	}
	text, byState, multiplied := strings.Cut(text, ",")
	box := cube(dimensions, r)
	weights, err := parseWeights(text, int(box.Size().Volume()))
	if err != nil {
		return form, nil, err
	}
	form = shape{name: "weighted", weight: func(p life.Point, _ int64) int { return weights[readingIndex(box, p)] }}
	if !multiplied {
		return form, liveOnly(states), nil
	}
	multipliers, err = parseMultipliers(byState, states)
	return form, multipliers, err
}

// parseWeights reads so many weights of one digit each, or of two. The top bit of each is its sign.
func parseWeights(text string, count int) ([]int, error) {
	digits, err := parseHex(text)
	if err != nil {
		return nil, err
	}
	if len(digits) != count && len(digits) != 2*count {
		return nil, fmt.Errorf("%d weights need %d or %d hexadecimal digits, not %d", count, count, 2*count,
			len(digits))
	}
	weights, width := make([]int, count), len(digits)/count
	for i := range weights {
		first := digits[i*width]
		weights[i] = first & 7
		if width == 2 {
			weights[i] = weights[i]<<4 | digits[2*i+1]
		}
		if first&8 != 0 {
			weights[i] = -weights[i]
		}
	}
	return weights, nil
}

func parseMultipliers(text string, states int) ([]int, error) {
	multipliers, err := parseHex(text)
	switch {
	case err != nil:
		return nil, err
	case len(multipliers) != states:
		return nil, fmt.Errorf("%d states need %d multipliers after the comma, not %d", states, states,
			len(multipliers))
	case multipliers[0] != 0:
		return nil, errors.New("the multiplier of state 0 must be 0, or empty space would count")
	}
	return multipliers, nil
}
