package life

import (
	"math/big"
	"math/bits"
	"slices"
)

// A RangeIndex says which of many ranges have a law, far sooner than asking each. It is for one goroutine.
type RangeIndex struct {
	ranges []LawRange
	groups map[conditionScheme]*rangeGroup
}

// A conditionScheme is equal for families that number their conditions alike.
type conditionScheme struct{ family, emptyRule string }

func schemeOf(family conditional) conditionScheme {
	return conditionScheme{family.(definition).traits().family, family.with(new(big.Int)).String()}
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
func (x *RangeIndex) Having(law Law) (places []int) {
	for _, group := range x.groups {
		family, scheme := group.family, group.scheme
		conditions, fits := family.conditionsOf(law.def.definition)
		if finer, isFiner := law.def.definition.(*blockRule); isFiner && !fits {
			family, scheme = finer, schemeOf(finer)
			conditions, fits = finer.conditionsOf(finer)
		}
		if !fits {
			continue
		}
		if _, made := group.sieves[scheme]; !made {
			group.sieves[scheme] = x.makeSieves(group.places, family)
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
	// allow[c][0] has the ranges that allow a law to lack condition c, and allow[c][1] those that allow it to have c.
	allow [][2]uint64
}

// makeSieves leaves out the ranges whose ends the family cannot express.
func (x *RangeIndex) makeSieves(places []int, family conditional) (sieves []sieve) {
	for some := range slices.Chunk(places, 64) {
		s := sieve{places: some}
		for i, place := range some {
			least, fitsLeast := family.conditionsOf(x.ranges[place].ends[0].def.definition)
			greatest, fitsGreatest := family.conditionsOf(x.ranges[place].ends[1].def.definition)
			if fitsLeast && fitsGreatest {
				s.add(i, least, greatest)
			}
		}
		sieves = append(sieves, s)
	}
	return sieves
}

func (s *sieve) add(i int, least, greatest *big.Int) {
	for len(s.allow) < greatest.BitLen() {
		s.allow = append(s.allow, [2]uint64{s.all, 0})
	}
	s.all |= 1 << i
	for c := range s.allow {
		s.allow[c][0] |= uint64(1-least.Bit(c)) << i
		s.allow[c][1] |= uint64(greatest.Bit(c)) << i
	}
}

func (s *sieve) pass(conditions *big.Int) uint64 {
	if conditions.BitLen() > len(s.allow) {
		return 0
	}
	left := s.all
	for c := 0; c < len(s.allow) && left != 0; c++ {
		left &= s.allow[c][conditions.Bit(c)]
	}
	return left
}
