package rulebook

import (
	"math/big"
	"math/bits"
	"slices"

	"lifelab/life"
)

// A RangeIndex says which of many ranges have a law, far sooner than asking each. It is for one goroutine.
type RangeIndex struct {
	ranges []LawRange
	groups map[conditionScheme]*rangeGroup
}

// A conditionScheme is equal for families that number their conditions alike.
type conditionScheme struct{ family, emptyRule string }

func schemeOf(family conditional) conditionScheme {
	return conditionScheme{family.Traits().Family, family.with(new(big.Int)).String()}
}

// A rangeGroup is the ranges of one scheme.
type rangeGroup struct {
	family conditional
	places []int
	// sieves has them in their own scheme, and in each finer one that a law has needed.
	sieves map[conditionScheme][]sieve
	scheme conditionScheme
}

// IndexRanges indexes some ranges, which must not be changed afterwards.
func IndexRanges(ranges []LawRange) *RangeIndex {
	x := &RangeIndex{ranges, map[conditionScheme]*rangeGroup{}}
	for place, r := range ranges {
		scheme := schemeOf(r.family)
		if x.groups[scheme] == nil {
			x.groups[scheme] = &rangeGroup{family: r.family, scheme: scheme, sieves: map[conditionScheme][]sieve{}}
		}
		x.groups[scheme].places = append(x.groups[scheme].places, place)
	}
	return x
}

// Having returns the places, in order, of the ranges that have a law.
func (x *RangeIndex) Having(law life.Law) (places []int) {
	for _, group := range x.groups {
		family, scheme := group.family, group.scheme
		conditions, fits := family.conditionsOf(law.Definition())
		if finer, isFiner := law.Definition().(*blockRule); isFiner && !fits {
			family, scheme = finer, schemeOf(finer)
			conditions, fits = finer.conditionsOf(finer)
		}
		if !fits {
			continue
		}
		if _, made := group.sieves[scheme]; !made {
			for some := range slices.Chunk(group.places, 64) {
				group.sieves[scheme] = append(group.sieves[scheme], x.makeSieve(some, family))
			}
		}
		for _, s := range group.sieves[scheme] {
			for left := s.pass(conditions); left != 0; left &= left - 1 {
				places = append(places, s.places[bits.TrailingZeros64(left)])
			}
		}
	}
	slices.Sort(places)
	return places
}

// A sieve tries a law on up to 64 ranges at once, each of which is a bit of a word.
type sieve struct {
	places []int
	all    uint64
	// width is past the last condition that any of them allows.
	width int
	// tests leave out the conditions that are open in all of them.
	tests []conditionTest
}

// A conditionTest has the ranges that allow a law to lack a condition, and then those that allow it to have it.
type conditionTest struct {
	condition int
	allow     [2]uint64
}

// makeSieve leaves out the ranges whose ends the family cannot express.
func (x *RangeIndex) makeSieve(places []int, family conditional) sieve {
	s := sieve{places: places}
	for i, place := range places {
		least, fitsLeast := family.conditionsOf(x.ranges[place].ends[0].Definition())
		greatest, fitsGreatest := family.conditionsOf(x.ranges[place].ends[1].Definition())
		if !fitsLeast || !fitsGreatest {
			continue
		}
		for ; s.width < greatest.BitLen(); s.width++ {
			s.tests = append(s.tests, conditionTest{s.width, [2]uint64{s.all, 0}})
		}
		s.all |= 1 << i
		for c := range s.tests {
			s.tests[c].allow[0] |= uint64(1-least.Bit(c)) << i
			s.tests[c].allow[1] |= uint64(greatest.Bit(c)) << i
		}
	}
	s.tests = slices.DeleteFunc(s.tests, func(t conditionTest) bool { return t.allow[0]&t.allow[1] == s.all })
	return s
}

func (s *sieve) pass(conditions *big.Int) uint64 {
	if conditions.BitLen() > s.width {
		return 0
	}
	left := s.all
	for _, test := range s.tests {
		left &= test.allow[conditions.Bit(test.condition)]
	}
	return left
}
