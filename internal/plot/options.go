package plot

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	typed "lifelab/internal/input/number"

	"lifelab/internal/input/lazy"
)

// A Range is a stretch of an axis, both ends included. The zero Range is all of it.
type Range struct {
	from, to       float64
	hasFrom, hasTo bool
}

func (r Range) has(v float64) bool { return !(r.hasFrom && v < r.from || r.hasTo && v > r.to) }

// ParseRange reads A..B, A.. or ..B, for an axis that may be a log one.
func ParseRange(text string, log bool) (r Range, err error) {
	from, to, found := strings.Cut(strings.ReplaceAll(text, " ", ""), "..")
	if !found || from == "" && to == "" || strings.HasPrefix(to, ".") {
		return r, errors.New("write it as A..B, A.. or ..B, such as 0.5..2 or 10..1e4")
	}
	r.hasFrom, r.hasTo = from != "", to != ""
	if r.hasFrom {
		r.from, err = parseEnd(from, log)
	}
	if r.hasTo && err == nil {
		r.to, err = parseEnd(to, log)
	}
	if err == nil && r.hasFrom && r.hasTo && r.from >= r.to {
		err = errors.New("its first end must be below its second")
	}
	return r, err
}

func parseEnd(text string, log bool) (float64, error) {
	size, negative := strings.CutPrefix(text, "-")
	exact, err := typed.Exact(size)
	if err != nil {
		return 0, err
	}
	end, _ := exact.Float64()
	if negative {
		end = -end
	}
	if !drawable(end, false) {
		return 0, errors.New("its ends must be within ±1e300")
	}
	if !drawable(end, log) {
		return 0, errors.New("a log axis has only values above 0")
	}
	return end, nil
}

// A Page is the size of an image. The zero Page suits what is drawn.
type Page struct {
	width, height vg.Length
	dpi           int
}

var (
	pageSize  = lazy.Regexp(`^(\d*\.?\d+)([a-z]*)[x×](\d*\.?\d+)([a-z]*)$`)
	pageUnits = map[string]vg.Length{
		"in": vg.Inch, "cm": vg.Centimeter, "mm": vg.Millimeter, "pt": 1, "px": vg.Inch / pngDPI,
	}
)

const (
	leastWidth, leastHeight, greatestSide = 2 * vg.Inch, 1.5 * vg.Inch, 30 * vg.Inch
	// A PNG that is sized in units of length has at least so many pixels along its longer side.
	leastPixels = 1600
)

// ParsePage reads WxH and a unit.
func ParsePage(text string) (Page, error) {
	m := pageSize.FindStringSubmatch(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	if m == nil || pageUnits[m[4]] == 0 || m[2] != "" && m[2] != m[4] {
		return Page{}, errors.New("write it as WxH and then in, cm, mm, pt or px, such as 8.6x6cm or 1200x800px")
	}
	unit := pageUnits[m[4]]
	width, _ := strconv.ParseFloat(m[1], 64) // the pattern admits only numbers
	height, _ := strconv.ParseFloat(m[3], 64)
	page := Page{vg.Length(width) * unit, vg.Length(height) * unit, pngDPI}
	if page.width < leastWidth || page.height < leastHeight || max(page.width, page.height) > greatestSide {
		const bounds = "it must be from %.4gx%.4g%s to %.4g%[3]s a side"
		return Page{}, fmt.Errorf(bounds, leastWidth/unit, leastHeight/unit, m[4], greatestSide/unit)
	}
	if m[4] != "px" {
		page.dpi = max(pngDPI, int(math.Ceil(float64(leastPixels*vg.Inch/max(page.width, page.height)))))
	}
	return page, nil
}
