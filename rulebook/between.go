package rulebook

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"

	"lifelab/life"
)

// A conditional definition belongs to a family whose members differ by conditions for birth
// and survival, each of which a member has or lacks.
type conditional interface {
	life.Definition
	// conditionsOf has a bit for each condition of another rule, if that differs from this one in nothing else.
	conditionsOf(other life.Definition) (*big.Int, bool)
	// with returns the rule that has just these conditions.
	with(conditions *big.Int) life.Law
	// tally gives the weights and multipliers of the total that picks a condition, or false if the conditions
	// cannot be varied freely.
	tally() (Sum, bool)
	// conditionAt returns the condition that decides the fate of a cell in state 0 or 1.
	conditionAt(state uint8, total int) int
	// tunings lists the conditions that may be changed, one at a time, to give a rule much like this one.
	tunings() []int
}

// A LawRange is every rule that has all the conditions for birth and survival of one rule,
// and none beyond those of another. It lists none of them until asked.
// [Between] and [Evolution.Range] make one; the zero value is of no use.
type LawRange struct {
	family conditional
	// least has the conditions that all its rules have, and open those in which they differ.
	least, open *big.Int
	ends        [2]life.Law
}

// Between returns the range of rules from the least to the greatest.
func Between(least, greatest life.Law) (LawRange, error) {
	for _, end := range []life.Law{least, greatest} {
		family, ok := end.Definition().(conditional)
		if !ok {
			return LawRange{}, fmt.Errorf("%s has no conditions for birth and survival to range over", end)
		}
		low, fitsLow := family.conditionsOf(least.Definition())
		high, fitsHigh := family.conditionsOf(greatest.Definition())
		if fitsLow && fitsHigh {
			return newLawRange(family, low, high)
		}
	}
	return LawRange{}, errors.New("the two must have the same range, neighbourhood and number of states")
}

func newLawRange(family conditional, low, high *big.Int) (LawRange, error) {
	if new(big.Int).AndNot(low, high).Sign() != 0 {
		return LawRange{}, errors.New("the minimum has counts that the maximum lacks; the maximum must include it")
	}
	return rangeOf(family, low, new(big.Int).AndNot(high, low)), nil
}

func rangeOf(family conditional, least, open *big.Int) LawRange {
	return LawRange{family, least, open, [2]life.Law{family.with(least), family.with(new(big.Int).Or(least, open))}}
}

// Ends returns the least rule and the greatest.
func (r LawRange) Ends() (least, greatest life.Law) { return r.ends[0], r.ends[1] }

// Choices is the number of conditions that the range leaves open, so it has 2^Choices rules.
func (r LawRange) Choices() (choices int) {
	for _, word := range r.open.Bits() {
		choices += bits.OnesCount(uint(word))
	}
	return choices
}

// Len is the number of rules.
func (r LawRange) Len() *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(r.Choices())) }

// Has reports whether a law lies between the ends, as a Hensel rule may between two that only count.
func (r LawRange) Has(law life.Law) bool {
	if conditions, fits := r.family.conditionsOf(law.Definition()); fits {
		return conditions.AndNot(conditions, r.open).Cmp(r.least) == 0
	}
	if _, finer := law.Definition().(*blockRule); !finer {
		return false
	}
	_, errBelow := Between(r.ends[0], law)
	_, errAbove := Between(law, r.ends[1])
	return errBelow == nil && errAbove == nil
}

// At returns the rule that has the nth open condition if bit n of the index is set.
func (r LawRange) At(index *big.Int) life.Law {
	conditions, n := new(big.Int).Set(r.least), 0
	for i, word := range r.open.Bits() {
		for ; word != 0; word &= word - 1 {
			conditions.SetBit(conditions, i*bits.UintSize+bits.TrailingZeros(uint(word)), index.Bit(n))
			n++
		}
	}
	return r.family.with(conditions)
}
