package rulebook

import (
	"bytes"
	"fmt"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"sync"

	"lifelab/life"
)

// A Counting rule says with how many adjacent live cells one is born, and with how many one survives.
//
// Only state 1 counts as a neighbour and only state 0 can be born. A live cell that does not
// survive goes to state 2, counts up to States-1 and then empties; with two States it empties at once.
type Counting struct {
	Neighbourhood Neighbourhood
	// Birth and Survival have bit n set if n live neighbours give a birth, or let a cell survive.
	Birth, Survival uint32
	States          int
}

// Dimensions is 2 or 3.
func (r Counting) Dimensions() int { return r.Neighbourhood.Dimensions() }

// among returns what a cell in the given state becomes among so many live neighbours.
func (r Counting) among(state uint8, neighbours int) uint8 {
	switch {
	case state == 0:
		return uint8(r.Birth >> neighbours & 1)
	case state == 1 && r.Survival>>neighbours&1 != 0:
		return 1
	}
	return uint8((int(state) + 1) % r.States)
}

func (r Counting) validate() error {
	switch {
	case int(r.Neighbourhood) >= len(neighbourhoods):
		return fmt.Errorf("there is no neighbourhood %d", r.Neighbourhood)
	case bits.Len32(r.Birth|r.Survival)-1 > r.Neighbourhood.Size():
		return fmt.Errorf("a count of %d is more than the %d neighbours that a cell has",
			bits.Len32(r.Birth|r.Survival)-1, r.Neighbourhood.Size())
	}
	return checkStates(r.States)
}

// String returns the canonical spelling, which is Golly's: B3/S23, 345/2/4 or 3D4,5/5.
func (r Counting) String() string {
	states := ""
	if r.States > 2 {
		states = "/" + strconv.Itoa(r.States)
	}
	suffix := neighbourhoods[r.Neighbourhood].suffix
	switch {
	case r.Dimensions() == 3:
		return "3D" + countList(r.Survival) + "/" + countList(r.Birth) + states + suffix
	case r.States > 2:
		return countDigits(r.Survival) + "/" + countDigits(r.Birth) + states + suffix
	}
	return "B" + countDigits(r.Birth) + "/S" + countDigits(r.Survival) + suffix
}

func countDigits(set uint32) string {
	var text string
	for ; set != 0; set &= set - 1 {
		text += strconv.Itoa(bits.TrailingZeros32(set))
	}
	return text
}

// countList spells a set as 2,4,5,7..9.
func countList(set uint32) string {
	var parts []string
	for set != 0 {
		first := bits.TrailingZeros32(set)
		length := bits.TrailingZeros32(^(set >> first))
		if length >= 3 {
			parts = append(parts, fmt.Sprintf("%d..%d", first, first+length-1))
		} else {
			parts, length = append(parts, strconv.Itoa(first)), 1
		}
		set &^= (1<<length - 1) << first
	}
	return strings.Join(parts, ",")
}

// Law returns the rule as a law, or the zero Law if its fields make no rule.
func (r Counting) Law() life.Law {
	if r.validate() != nil {
		return life.Law{}
	}
	return life.NewLaw(r)
}

// AsCounting returns the law as a [Counting] rule, if it is one.
func AsCounting(law life.Law) (Counting, bool) {
	rule, ok := law.Definition().(Counting)
	return rule, ok
}

// Traits and the next two methods make the rule a [life.Definition].
func (r Counting) Traits() life.Traits {
	return life.Traits{
		Family:        "totalistic",
		Neighbourhood: r.Neighbourhood.String(),
		Dimensions:    r.Dimensions(),
		States:        r.States,
		Offsets:       neighbourhoods[r.Neighbourhood].offsets,
	}
}

// Next returns what a cell becomes, given the state of each neighbour.
func (r Counting) Next(state uint8, around []uint8) uint8 {
	return r.among(state, bytes.Count(around, []byte{1}))
}

// Symmetries are those of the neighbourhood.
func (r Counting) Symmetries() []life.Transform { return neighbourhoodSymmetries[r.Neighbourhood]() }

// neighbourhoodSymmetries spares a sweep over many rules from finding the same ones for each.
var neighbourhoodSymmetries = func() (all [Hexahedral + 1]func() []life.Transform) {
	for n := range Hexahedral + 1 {
		all[n] = sync.OnceValue(n.symmetries)
	}
	return all
}()

func (n Neighbourhood) symmetries() []life.Transform {
	offsets := neighbourhoods[n].offsets
	turns := turnsWhere(n.Dimensions(), func(turn life.Transform) bool { return keepsOffsets(turn, offsets) })
	return orientations(turns, n == Hexagonal)
}

// conditionsOf has a bit for each count, survival's below birth's.
func (r Counting) conditionsOf(other life.Definition) (*big.Int, bool) {
	o, ok := other.(Counting)
	conditions := new(big.Int).SetUint64(uint64(o.Birth)<<32 | uint64(o.Survival))
	return conditions, ok && o.Neighbourhood == r.Neighbourhood && o.States == r.States
}

func (r Counting) with(conditions *big.Int) life.Law {
	r.Birth, r.Survival = uint32(conditions.Uint64()>>32), uint32(conditions.Uint64())
	return life.NewLaw(r)
}
