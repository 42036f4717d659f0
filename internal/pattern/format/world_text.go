package format

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/life"
	"lifelab/rulebook"
)

// worldText spells any world as its --size and --edge, as in 30x20,wrap,dead. Golly refuses that as a suffix.
func worldText(world life.Space) string {
	if world.Unbounded() {
		return world.Sides()
	}
	return world.Sides() + "," + world.Edge()
}

var worldForm = lazy.Regexp(`^([1-9]\d*|inf)x([1-9]\d*|inf)(?:x([1-9]\d*))?,(.+)$`)

// parseWorld reads a worldText of so many dimensions.
func parseWorld(text string, dimensions int) (life.Space, error) {
	if text == "none" {
		return life.Space{}, nil
	}
	m := worldForm.FindStringSubmatch(text)
	if m == nil || (m[3] != "") != (dimensions == 3) {
		return life.Space{}, fmt.Errorf("write its %d sides and its edges, as in %s20,dead",
			dimensions, strings.Repeat("30x", dimensions-1))
	}
	var sides [3]int64
	for i := range sides {
		sides[i], _ = strconv.ParseInt(m[i+1], 10, 64) // inf gives 0, and too many digits a side that NewSpace refuses
	}
	return life.NewSpace(life.Size{W: sides[0], H: sides[1], D: sides[2]}, m[4])
}

// parseSuffix reads what follows the colon of a 2D rule, in Golly's spelling or as a worldText.
func parseSuffix(suffix string) (life.Space, error) {
	if strings.Contains(suffix, "x") {
		return parseWorld(strings.TrimSpace(suffix), 2)
	}
	parsed, err := rulebook.ParseLaw(conway+":"+suffix, 2)
	return parsed.Space, errors.Unwrap(err)
}
