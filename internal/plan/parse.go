package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/internal/input/number"
	"lifelab/internal/input/typo"
	"lifelab/life"
)

// Mirrors are the values of the setting mirror.
var Mirrors = []string{"x", "xy", "xyz"}

var (
	shapes = []string{"box", "hollow"}
	untils = []string{"settled"}
)

func verbatim(text string) (string, error) { return text, nil }

func whole[T int | int64](least, most int64) func(string) (T, error) {
	return func(text string) (T, error) {
		n, err := number.Whole(text, least, most)
		return T(n), err
	}
}

func oneOf(choices []string) func(string) (string, error) {
	return func(text string) (string, error) { return typo.Choose(text, choices) }
}

func isHollow(text string) (bool, error) {
	shape, err := typo.Choose(text, shapes)
	return shape == "hollow", err
}

func isSettled(text string) (bool, error) {
	_, err := typo.Choose(text, untils)
	return true, err
}

func edge(text string) (string, error) {
	_, err := life.NewSpace(life.Size{}, text)
	return text, err
}

const defaultPerDecade = 10

// every reads the setting every: K, log or log:N.
func every(text string) (every, perDecade int64, err error) {
	rest, logarithmic := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "log")
	if !logarithmic {
		every, err = number.Whole(text, 1, life.Limit)
		return every, 0, err
	}
	if rest == "" {
		return 1, defaultPerDecade, nil
	}
	count, found := strings.CutPrefix(rest, ":")
	perDecade, err = number.Whole(count, 1, MaxPerDecade)
	if !found || err != nil {
		return 0, 0, fmt.Errorf("it must be log, or log:N for N rows a decade, from 1 to %d", MaxPerDecade)
	}
	return 1, perDecade, nil
}

// parsePoint reads X,Y or X,Y,Z.
func parsePoint(text string) (life.Point, error) {
	const form = "it must be two or three whole numbers within ±2^62, such as 10,-4 or 0,0,3"
	parts := Coordinates(text)
	if len(parts) < 2 || len(parts) > 3 {
		return life.Point{}, errors.New(form)
	}
	var axes [3]int64
	for i, part := range parts {
		n, err := number.Whole(part, -life.Limit, life.Limit)
		if err != nil {
			return life.Point{}, errors.New(form)
		}
		axes[i] = n
	}
	return life.Point{X: axes[0], Y: axes[1], Z: axes[2]}, nil
}

// Coordinates splits a point into its coordinates.
func Coordinates(point string) []string { return strings.Split(strings.Trim(point, "() "), ",") }

// flip reads the setting flip: a point, random, near or none.
func flip(text string) (life.Flip, error) {
	word := life.Flip{Kind: life.FlipKind(strings.ToLower(strings.TrimSpace(text)))}
	switch {
	case word.Kind == "none":
		return life.Flip{}, nil
	case word.IsRandom():
		return word, nil
	}
	at, err := parsePoint(text)
	if err != nil {
		return life.Flip{}, fmt.Errorf("%w, or else random or near", err)
	}
	return life.Flip{Kind: life.FlipPoint, At: at}, nil
}

// ParseSize reads WxH or WxHxD.
func ParseSize(text string) (life.Size, error) { return size(number.Sides(text), false) }

// worldSize reads a Size in which one of two sides may be inf, which gives 0, or none, which gives the zero Size.
func worldSize(text string) (life.Size, error) {
	if strings.EqualFold(strings.TrimSpace(text), "none") {
		return life.Size{}, nil
	}
	parts := number.Sides(text)
	return size(parts, len(parts) == 2)
}

func size(parts []string, mayBeEndless bool) (_ life.Size, err error) {
	if side, err := number.Whole(parts[0], 1, life.Limit); err == nil && len(parts) == 1 {
		const bare = "it must be two or three sides; write %dx%[1]d for a square, or %[1]dx%[1]dx%[1]d for a cube"
		return life.Size{}, fmt.Errorf(bare, side)
	}
	if len(parts) < 2 || len(parts) > 3 {
		return life.Size{}, errors.New("it must be two or three sides, such as 256x256 or 100x100x100")
	}
	var sides [3]int64
	for i, part := range parts {
		if mayBeEndless && strings.EqualFold(strings.TrimSpace(part), "inf") {
			continue
		}
		sides[i], err = number.Whole(part, 1, life.Limit)
		if err != nil {
			return life.Size{}, errors.New("each side must be a whole number from 1 to 2^62, as in 256x256")
		}
	}
	return life.Size{W: sides[0], H: sides[1], D: sides[2]}, nil
}

// noSymmetry has Catagolue's name for a plain soup, and ours.
var noSymmetry = []string{"C1", "none"}

var symmetries = slices.Concat(noSymmetry, life.SoupSymmetries(2), life.SoupSymmetries(3))

var soupSides = lazy.Regexp(`^\d+x\d+$`)

// symmetry reads a symmetry's name in either case, and gives "" for none.
func symmetry(text string) (string, error) {
	text = strings.TrimSpace(text)
	i := slices.IndexFunc(symmetries, func(name string) bool { return strings.EqualFold(name, text) })
	switch {
	case soupSides.MatchString(text):
		return "", errors.New("that is the size of a plain soup; give it as --soup")
	case i < 0:
		return "", fmt.Errorf("it must be %s", typo.Either(symmetries))
	case i < len(noSymmetry):
		return "", nil
	}
	return symmetries[i], nil
}
