package rulebook

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"sync"

	"lifelab/internal/input/lazy"
	"lifelab/life"
)

// A henselShape is an arrangement of live neighbours, with all that turning and mirroring make of it.
type henselShape struct {
	count   int
	letter  string // empty for 0 and 8 neighbours
	example int    // the index of a block that has it
}

// henselExamples has each letter for up to 4 live neighbours, and where they lie, clockwise from north.
// For a greater count the letter says where the dead ones lie.
var henselExamples = []string{
	1: "c1 e0",
	2: "a01 c13 e02 i04 k03 n15",
	3: "a012 c135 e024 i017 j016 k025 n013 q015 r014 y035",
	4: "a0123 c1357 e0246 i0134 j0146 k0136 n0137 q0125 r0124 t0147 w0156 y0135 z0145",
}

var clockwise = []life.Point{
	{Y: -1}, {X: 1, Y: -1}, {X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1, Y: 1}, {X: -1}, {X: -1, Y: -1},
}

// henselShapes are in the order of their spelling. The nth is condition n for survival,
// and the conditions for birth follow those.
var henselShapes = func() []henselShape {
	shapes := []henselShape{{count: 0}}
	for count := 1; count < 8; count++ {
		for example := range strings.FieldsSeq(henselExamples[min(count, 8-count)]) {
			shape := henselShape{count: count, letter: example[:1]}
			for _, place := range example[1:] {
				shape.example |= blockBit(clockwise[place-'0'])
			}
			if count > 4 {
				shape.example ^= blockMask(Moore)
			}
			shapes = append(shapes, shape)
		}
	}
	return append(shapes, henselShape{count: 8, example: blockMask(Moore)})
}()

var henselNotation = sync.OnceValue(func() *notation {
	var conditions [blockEntries]int
	for _, turn := range turnsWhere(2, func(life.Transform) bool { return true }) {
		for n, shape := range henselShapes {
			index := turnBlock(shape.example, turn)
			conditions[index|centreBit], conditions[index] = n, n+len(henselShapes)
		}
	}
	conditionOf := func(index int) int { return conditions[index] }
	return &notation{family: "hensel", conditionOf: conditionOf, spell: spellHensel}
})

func spellHensel(conditions *big.Int, states int) string {
	survival := spellHenselSide(conditions.Uint64())
	birth := spellHenselSide(new(big.Int).Rsh(conditions, uint(len(henselShapes))).Uint64())
	if states > 2 {
		return fmt.Sprintf("%s/%s/%d", survival, birth, states)
	}
	return "B" + birth + "/S" + survival
}

func spellHenselSide(shapes uint64) (text string) {
	for count := range 9 {
		var has, lacks []string
		for n, shape := range henselShapes {
			switch {
			case shape.count != count:
			case shapes>>n&1 != 0:
				has = append(has, shape.letter)
			default:
				lacks = append(lacks, shape.letter)
			}
		}
		switch {
		case has == nil:
		case lacks == nil:
			text += strconv.Itoa(count)
		case len(lacks)+1 < len(has):
			text += strconv.Itoa(count) + "-" + strings.Join(lacks, "")
		default:
			text += strconv.Itoa(count) + strings.Join(has, "")
		}
	}
	return text
}

// henselTerm is a count with its letters. O, M and P are for hexagonal grids, and are read to be refused.
const henselTerm = `(\d)(?:(-?)([ACEIJKNQRTWYZOMP]+))?`

var (
	henselTerms = lazy.Regexp(henselTerm)
	// B3/S23M has no letter, but a 3D neighbourhood.
	hasLetters      = lazy.Regexp(`\d-?[ACEIJKNQRTWYZOP]|\d-?M.*H$`)
	henselSpellings = sidesForms("", "(?:"+henselTerm+")*", "(?P<suffix>[HV])?")
)

func parseHensel(text string, _ int) (ParsedLaw, error) {
	text = normalise(text)
	if !hasLetters.MatchString(text) {
		return ParsedLaw{}, errOtherFamily
	}
	for s := range readings(henselSpellings, text) {
		if s.suffix != "" {
			return ParsedLaw{}, errors.New("letters are for all 8 neighbours, not for H or V; write it as a MAP rule")
		}
		law, err := henselLaw(s.birth, s.survival, s.states)
		return ParsedLaw{Law: law}, err
	}
	return ParsedLaw{}, errOtherFamily
}

func henselLaw(birth, survival, stateCount string) (life.Law, error) {
	states, err := parseStates(stateCount)
	if err != nil {
		return life.Law{}, err
	}
	conditions := new(big.Int)
	for _, side := range []string{birth, survival} {
		shapes, err := parseHenselSide(strings.ToLower(side), henselTerms.FindAllStringSubmatch(side, -1))
		if err != nil {
			return life.Law{}, err
		}
		conditions.Lsh(conditions, uint(len(henselShapes))).Or(conditions, new(big.Int).SetUint64(shapes))
	}
	return henselNotation().law(conditions, states), nil
}

func parseHenselSide(side string, terms [][]string) (shapes uint64, err error) {
	for _, term := range terms {
		digit, allBut, letters := term[1], term[2] != "", strings.ToLower(term[3])
		if allBut && strings.Count(side, digit) > 1 {
			return 0, fmt.Errorf("%s has the count %s more than once; write it once, with all its letters", side, digit)
		}
		named, all, err := henselShapesOf(int(digit[0]-'0'), letters)
		if err != nil {
			return 0, err
		}
		if allBut || letters == "" {
			named ^= all
		}
		shapes |= named
	}
	return shapes, nil
}

// henselShapesOf has a bit for each shape of a count that the letters name, and for each that the count has.
func henselShapesOf(count int, letters string) (named, all uint64, err error) {
	var known string
	for n, shape := range henselShapes {
		if shape.count != count {
			continue
		}
		all |= 1 << n
		known += shape.letter
		if strings.ContainsAny(letters, shape.letter) {
			named |= 1 << n
		}
	}
	switch unknown := strings.TrimLeft(letters, known); {
	case all == 0:
		return 0, 0, fmt.Errorf("a count of %d is more than the 8 neighbours that a cell has", count)
	case unknown != "":
		const noSuchLetter = "there is no %d%c; the letters of %[1]d are: %[3]s"
		return 0, 0, fmt.Errorf(noSuchLetter, count, unknown[0], cmp.Or(known, "none"))
	}
	return named, all, nil
}

// parseStates reads a number of states, which is 2 if it is left out.
func parseStates(text string) (int, error) {
	states, err := strconv.Atoi(cmp.Or(text, "2"))
	if err != nil {
		return 0, fmt.Errorf("a rule has 2 to %d states, not %.20q", life.MaxStates, text)
	}
	return states, checkStates(states)
}

func checkStates(states int) error {
	if states < 2 || states > life.MaxStates {
		return fmt.Errorf("a rule has 2 to %d states, not %d", life.MaxStates, states)
	}
	return nil
}
