package rulebook

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"lifelab/internal/input/lazy"
)

// mapNotation has a condition for each way to fill a neighbourhood and its centre, and spells them in base64.
func mapNotation(n Neighbourhood) *notation {
	mask := blockMask(n) | centreBit
	conditionOf := func(index int) (condition int) {
		for bit := blockEntries / 2; bit != 0; bit /= 2 {
			if mask&bit != 0 {
				condition = condition<<1 | min(index&bit, 1)
			}
		}
		return condition
	}
	spell := func(conditions *big.Int, states int) string {
		if states == 2 && n != Hexagonal {
			return spellMap(conditions, n)
		}
		return spellMap(conditions, n) + "/" + strconv.Itoa(states)
	}
	return &notation{family: "map", neighbourhood: n, conditionOf: conditionOf, spell: spell}
}

func spellMap(conditions *big.Int, n Neighbourhood) string {
	packed := make([]byte, 2<<n.Size()/8)
	for i := range 8 * len(packed) {
		packed[i/8] |= byte(conditions.Bit(i)) << (7 - i%8)
	}
	return "MAP" + base64.RawStdEncoding.EncodeToString(packed)
}

// swapHexRows goes between the two orders of a hexagonal MAP. With /states, as Golly's Generations needs,
// its cells are NW N, W centre E, S SE. Without, as QuickLife and HashLife need, the last two come first.
func swapHexRows(conditions *big.Int) *big.Int {
	const above, beside, below = 0b1100000, 0b0011100, 0b0000011
	swapped := new(big.Int)
	for i := range conditions.BitLen() {
		swapped.SetBit(swapped, i&above>>5|i&beside|i&below<<5, conditions.Bit(i))
	}
	return swapped
}

// isHexMap is true of the rules whose MAP means another rule without its /states.
func (r *blockRule) isHexMap() bool { return r.notation.neighbourhood == Hexagonal && r.States == 2 }

// fileSpelling is what QuickLife and HashLife read.
func (r *blockRule) fileSpelling() string {
	if r.isHexMap() {
		return spellMap(swapHexRows(r.notation.conditions(&r.BlockTable)), Hexagonal)
	}
	return ""
}

// key has no /2, as runs were keyed before the spelling had one.
func (r *blockRule) key() string {
	if r.isHexMap() {
		return strings.TrimSuffix(r.String(), "/2")
	}
	return ""
}

var (
	mapForm = lazy.Regexp(strings.ReplaceAll(
		`^(?i:MAP)(#{86}|#{22}|#{6})(?:==)?(?:/(\d{1,9}))?$`, "#", `[A-Za-z0-9+/]`))
	mapNeighbourhoods = map[int]Neighbourhood{86: Moore, 22: Hexagonal, 6: VonNeumann}
)

func parseMap(text string, _ int) (ParsedLaw, error) {
	text = strings.Join(strings.Fields(text), "")
	m := mapForm.FindStringSubmatch(text)
	switch {
	case m == nil && strings.HasPrefix(text, "MAP"):
		return ParsedLaw{}, errors.New("MAP takes 86, 22 or 6 base64 characters, and then perhaps /states")
	case m == nil:
		return ParsedLaw{}, errOtherFamily
	}
	states, err := parseStates(m[2])
	if err != nil {
		return ParsedLaw{}, err
	}
	packed, err := base64.RawStdEncoding.DecodeString(m[1])
	conditions := new(big.Int)
	for i := range 8 * len(packed) {
		conditions.SetBit(conditions, i, uint(packed[i/8]>>(7-i%8)&1))
	}
	n := mapNeighbourhoods[len(m[1])]
	if n == Hexagonal && m[2] == "" {
		conditions = swapHexRows(conditions)
	}
	return ParsedLaw{Law: mapNotation(n).law(conditions, states)}, err
}

// wolframSurvival is the one condition for survival, which every Wolfram rule has.
// The eight below it are for birth, by the three cells above.
const wolframSurvival = 8

var wolframNotation = &notation{
	family: "wolfram",
	conditionOf: func(index int) int {
		if index&centreBit != 0 {
			return wolframSurvival
		}
		return index >> 6
	},
	allows: func(b *BlockTable) bool { return b.States == 2 && b.Live[centreBit] && !b.Live[0] },
	spell:  func(conditions *big.Int, _ int) string { return fmt.Sprint("W", uint8(conditions.Uint64())) },
}

var wolframForm = lazy.Regexp(`^W(\d+)$`)

func parseWolfram(text string, _ int) (ParsedLaw, error) {
	m := wolframForm.FindStringSubmatch(normalise(text))
	if m == nil {
		return ParsedLaw{}, errOtherFamily
	}
	number, err := strconv.ParseInt(m[1], 10, 64)
	if err != nil || number > 254 || number%2 != 0 {
		return ParsedLaw{}, errors.New("a Wolfram rule is an even number from W0 to W254; an odd one fills empty space")
	}
	return ParsedLaw{Law: wolframNotation.law(big.NewInt(1<<wolframSurvival|number), 2)}, nil
}
