package rulebook

import (
	"cmp"
	"errors"
	"strconv"

	"lifelab/internal/input/lazy"
	"lifelab/life"
)

// Golly marks the side that is twisted or shifted, which is crossed along the other axis.
var suffixForm = lazy.Regexp(`^([TPKCS])(\d+)(\*?)([-+]\d+)?(?:,(\d+)(\*?)([-+]\d+)?)?$`)

// parseSuffix reads what follows the colon of a normalised rule.
func parseSuffix(suffix string) (life.Space, error) {
	m := suffixForm.FindStringSubmatch(suffix)
	if m == nil {
		return life.Space{}, errors.New("its world is in no known spelling; write :T100,50 for a torus, :P100,50 for " +
			"dead edges, :K100*,50 for a Klein bottle, :C100,50 for a cross-surface or :S100 for a sphere")
	}
	letter, twistsY, shiftY, twistsX, shiftX := m[1], m[3] != "", m[4], m[6] != "", m[7]
	w, errW := strconv.ParseInt(m[2], 10, 64)
	h, errH := strconv.ParseInt(cmp.Or(m[5], m[2]), 10, 64)
	x := map[string]string{"T": "wrap", "P": "dead", "K": "twist", "C": "twist", "S": "sphere"}[letter]
	y := x
	switch {
	case errW != nil || errH != nil || max(w, h) > life.Limit:
		return life.Space{}, errors.New("the world's sides must be at most 2^62")
	case twistsX && twistsY || (twistsX || twistsY) && letter != "K":
		return life.Space{}, errors.New("a * marks the one twisted side of a Klein bottle, as in :K100*,50")
	case twistsY:
		x = "wrap"
	case letter == "K":
		y = "wrap"
	}
	return life.NewSpace(life.Size{W: w, H: h}, x+shiftX+","+y+shiftY)
}
