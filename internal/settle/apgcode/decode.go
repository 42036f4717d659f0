package apgcode

import (
	"fmt"
	"strconv"
	"strings"

	"lifelab/internal/input/lazy"
	"lifelab/life"
)

// maxCodeMemory stops a long code of scattered cells from filling memory.
const maxCodeMemory = 1 << 30

var form = lazy.Regexp(`^x([spq])([0-9]+)_([0-9a-z+-]*)$`)

// Is reports whether the text looks like a code.
func Is(text string) bool { return form.MatchString(text) }

var label = lazy.Regexp(`^(yl[0-9]+_[0-9a-f_]+|ov_[spq][0-9]+|zz_[0-9A-Z_]+|methuselah_[0-9]+k|PATHOLOGICAL)$`)

// IsLabel reports whether the text is one of Catagolue's names for what has no code, such as a puffer.
func IsLabel(text string) bool { return label.MatchString(text) }

// Decode returns a code's cells, in a box that starts at the origin. Dimensions is 3 if the code
// has more than one plane. Otherwise it is 0, as a flat object may belong to a 2D or a 3D rule.
func Decode(code string) (cells *life.Cells, dimensions int, err error) {
	parts := form.FindStringSubmatch(code)
	if parts == nil {
		return nil, 0, fmt.Errorf("%.60q is not an object code, which looks like xs4_33, xp2_7 or xq4_153", code)
	}
	kind, number, body := parts[1], parts[2], parts[3]
	cells, err = decodeBody(body, len(code)-len(body))
	if err != nil {
		return nil, 0, fmt.Errorf("code %.60q: %w", code, err)
	}
	switch population := cells.Population(); {
	case kind == "s" && number != strconv.FormatInt(population, 10):
		const miscounted = "code %.60q holds %d cells, not %.20s; check that it was copied whole"
		return nil, 0, fmt.Errorf(miscounted, code, population, number)
	case kind != "s" && population == 0:
		return nil, 0, fmt.Errorf("code %.60q holds no cells; check that it was copied whole", code)
	case strings.ContainsRune(body, planeBreak):
		dimensions = 3
	}
	return cells, dimensions, nil
}

// decodeBody reads what follows the first skipped characters of a code.
func decodeBody(body string, skipped int) (*life.Cells, error) {
	b := life.Builder{MaxMemory: maxCodeMemory}
	var at life.Point
	layer := 0
	for i := 0; i < len(body); i++ {
		switch c := body[i]; c {
		case layerBreak:
			at, layer = life.Point{}, layer+1
			if 1<<layer >= life.MaxStates {
				const ninth = "the + at character %d starts a ninth layer, but a state has 8 bits"
				return nil, fmt.Errorf(ninth, skipped+i+1)
			}
		case planeBreak:
			at = life.Point{Z: at.Z + 1}
		case stripBreak:
			at.X, at.Y = 0, at.Y+stripHeight
		case 'w', 'x':
			at.X += int64(c-'w') + 2
		case 'y':
			i++
			if i == len(body) || strings.IndexByte(digits, body[i]) < 0 {
				return nil, fmt.Errorf("the y at character %d needs a digit or letter after it", skipped+i)
			}
			at.X += int64(strings.IndexByte(digits, body[i])) + 4
		default:
			var rows [stripHeight]uint64
			for y := range rows {
				rows[y] = uint64(strings.IndexByte(digits, c) >> y & 1)
			}
			b.AddRows(at, layer, rows[:])
			at.X++
		}
		if b.Err() != nil {
			break
		}
	}
	return b.Cells()
}
