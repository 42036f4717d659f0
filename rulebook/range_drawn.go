package rulebook

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"lifelab/life"
)

// ParseLawOver is [ParseLaw] for a rule whose neighbours are drawn: they are the cells given, round the origin.
// The text gives the states and the totals, in the spelling of a totalistic or a range rule, with no world.
// The law's own spelling then holds the drawing.
func ParseLawOver(text string, dimensions int, neighbours *life.Cells) (life.Law, error) {
	law, err := parseLawOver(normalise(text), dimensions, neighbours)
	if err != nil {
		return life.Law{}, refuseRule(text, err)
	}
	return law, nil
}

func parseLawOver(text string, dimensions int, neighbours *life.Cells) (life.Law, error) {
	spelt, err := splitRanged(text)
	if errors.Is(err, errOtherFamily) {
		spelt, err = splitCounts(text, cmp.Or(dimensions, 2))
	}
	if err != nil {
		return life.Law{}, err
	}
	box := neighbours.Bounds()
	switch {
	case dimensions != 0 && spelt.dimensions != dimensions:
		return life.Law{}, fmt.Errorf("it is a %dD rule, but the world is %dD", spelt.dimensions, dimensions)
	case spelt.dimensions == 2 && !neighbours.Flat():
		return life.Law{}, errors.New("it is a 2D rule, but the drawing is 3D")
	}
	reach := max(farthest(box.Min), farthest(box.Max.Sub(life.Point{X: 1, Y: 1, Z: 1})), 1)
	limit, err := spelt.radius()
	if _, given := spelt.parts['R']; !given {
		limit = maxRange(spelt.dimensions)
	}
	switch {
	case err != nil:
		return life.Law{}, err
	case reach > limit:
		const tooFar = "its range is at most %d, but the drawing reaches %d from its centre"
		return life.Law{}, fmt.Errorf(tooFar, limit, reach)
	}
	return spelt.over(reach, func(p life.Point) bool { return neighbours.At(p) != 0 })
}

// splitCounts reads a totalistic spelling as the parts of a range rule that has no neighbourhood yet.
func splitCounts(text string, preferred int) (rangeText, error) {
	spelt, err := splitRule(text)
	if err != nil {
		return rangeText{}, errors.New("a drawn neighbourhood needs plain counts, as in B3/S23 or R2,C0,S2-3,B3")
	}
	spelt.dimensions = cmp.Or(spelt.dimensions, preferred)
	return spelt.ranged()
}

func (s spelling) ranged() (rangeText, error) {
	spelt := rangeText{s.dimensions, map[byte]string{'S': s.survival, 'B': s.birth, 'C': cmp.Or(s.states, "2")}}
	if s.wholeNumbers {
		return spelt, nil
	}
	for _, letter := range []byte{'S', 'B'} {
		set, err := s.counts(spelt.parts[letter])
		if err != nil {
			return spelt, err
		}
		spelt.parts[letter] = countList(set)
	}
	return spelt, nil
}

// over returns the rule with another range and neighbourhood, which is named by its letter if it has one.
func (t rangeText) over(r int64, has func(life.Point) bool) (life.Law, error) {
	var drawn []bool
	for p := range cube(t.dimensions, r).Points() {
		if p != (life.Point{}) {
			drawn = append(drawn, has(p))
		}
	}
	t.parts['R'], t.parts['N'] = strconv.FormatInt(r, 10), "@"+spellBits(drawn)
	for _, letter := range "MN2CBD+X*#HA3" {
		form, err := namedShape(string(letter), t.dimensions, r)
		if err == nil && form.draws(cube(t.dimensions, r), r, has) {
			t.parts['N'] = string(letter)
			break
		}
	}
	return t.law()
}

func (s shape) draws(box life.Box, r int64, has func(life.Point) bool) bool {
	for p := range box.Points() {
		if p != (life.Point{}) && has(p) != (s.weight(p, r) != 0) {
			return false
		}
	}
	return true
}

// spellBits writes four bits to a digit, top bit first, and pads the last.
func spellBits(bits []bool) string {
	var text []byte
	for four := range slices.Chunk(bits, 4) {
		digit := 0
		for i, set := range four {
			if set {
				digit |= 8 >> i
			}
		}
		text = append(text, hexDigits[digit])
	}
	return string(text)
}

// A union is a part of the 26 adjacent cells that has a name, but that no [Neighbourhood] holds.
type union struct {
	name string
	has  func(life.Point) bool
}

// unions are keyed by their suffix.
var unions = map[string]union{
	"FC": {"faces-corners", func(p life.Point) bool { return steps(p) != 2 }},
	"EC": {"edges-corners", func(p life.Point) bool { return steps(p) != 1 }},
}
