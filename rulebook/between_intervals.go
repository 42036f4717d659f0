package rulebook

import (
	"errors"
	"math/big"
	"sort"

	"lifelab/life"
)

// LawIntervals are those rules of a [LawRange] in which the counts for birth are one unbroken run,
// and so are those for survival, as in Bays's form. It lists none of them until asked.
type LawIntervals struct {
	family          conditional
	survival, birth runs
}

// runs are the unbroken runs of conditions that one side of a rule may have, grouped by their first.
type runs []runsFrom

type runsFrom struct {
	first, shortestLast int
	// through counts these runs and all that start before them.
	through int64
}

// Intervals returns the rules of the range whose two sides are each one unbroken run that is not empty.
func (r LawRange) Intervals() (LawIntervals, error) {
	if _, arranged := r.family.(*blockRule); arranged {
		return LawIntervals{}, errors.New("their conditions are arrangements of cells, which make no runs of counts")
	}
	sum, _ := r.family.tally()
	sides := [2]runs{}
	for state := range sides {
		first := r.family.conditionAt(uint8(state), 0)
		sides[state] = r.runsWithin(first, first+sum.Most())
	}
	return LawIntervals{family: r.family, birth: sides[0], survival: sides[1]}, nil
}

func (r LawRange) runsWithin(lowest, highest int) (all runs) {
	lastFirst, leastLast := highest, lowest
	for bit := lowest; bit <= highest; bit++ {
		if r.least.Bit(bit) == 1 {
			lastFirst, leastLast = min(lastFirst, bit), bit
		}
	}
	end := lowest // of the allowed conditions that follow first without a break
	for first := lowest; first <= lastFirst; first++ {
		end = max(end, first)
		for end <= highest && r.least.Bit(end)|r.open.Bit(end) == 1 {
			end++
		}
		if last := max(first, leastLast); last < end {
			all = append(all, runsFrom{first, last, all.len() + int64(end-last)})
		}
	}
	return all
}

func (r runs) len() int64 {
	if len(r) == 0 {
		return 0
	}
	return r[len(r)-1].through
}

// at returns the conditions of the nth run.
func (r runs) at(n int64) *big.Int {
	i := sort.Search(len(r), func(i int) bool { return r[i].through > n })
	return Totals{{First: r[i].first, Last: r[i].shortestLast + int(n-r[:i].len())}}.bits()
}

// Len is the number of rules, which may be 0.
func (r LawIntervals) Len() *big.Int {
	return new(big.Int).Mul(big.NewInt(r.survival.len()), big.NewInt(r.birth.len()))
}

// At returns the rule with an index below Len.
func (r LawIntervals) At(index *big.Int) life.Law {
	birth, survival := new(big.Int).DivMod(index, big.NewInt(r.survival.len()), new(big.Int))
	return r.family.with(new(big.Int).Or(r.birth.at(birth.Int64()), r.survival.at(survival.Int64())))
}
