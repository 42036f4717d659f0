package invent

import (
	"math/big"
	"math/bits"
	"slices"

	"lifelab/life"
	"lifelab/rulebook"
)

// A condition is birth or survival at one shape: the shape's number, plus survival for the latter.
// A shape is a count of live neighbours, or in a Hensel rule a count and a letter.
type condition uint8

// conditions are a set of them: a bit for each shape that gives a birth, and then for each that lets a cell survive.
type conditions [2]uint64

const survival, mostNeighbours = 64, 26

func (c *conditions) flip(one condition)       { c[one/survival%2] ^= 1 << (one % survival) }
func (c *conditions) bit(one condition) uint64 { return c[one/survival%2] >> (one % survival) & 1 }

func (c conditions) empty() bool                   { return c[0]|c[1] == 0 }
func (c conditions) among(o conditions) conditions { return conditions{c[0] & o[0], c[1] & o[1]} }

// first is of a set that is not empty.
func (c conditions) first() condition {
	if c[0] != 0 {
		return condition(bits.TrailingZeros64(c[0]))
	}
	return survival + condition(bits.TrailingZeros64(c[1]))
}

// A family is the rules of one neighbourhood. Each live neighbour adds to a cell's total, which is one byte:
// 1 if the rules only count, and a bit of its own if they have letters.
type family struct {
	neighbourhood rulebook.Neighbourhood
	lettered      bool
	// shapes has the shape that each total stands for.
	shapes [256]condition
	// within has, for a number of cells, the shapes that need no more.
	within [mostNeighbours + 1]uint64
	// growths has what each condition adds to a rule's.
	growths [2 * survival]growth
}

func newFamily(least, greatest life.Law) *family {
	f := &family{lettered: least.Family() == "hensel" || greatest.Family() == "hensel"}
	if !f.lettered {
		rule, _ := rulebook.AsCounting(least)
		f.neighbourhood = rule.Neighbourhood
		size := int64(f.neighbourhood.Size())
		for count := range size + 1 {
			f.shapes[count] = condition(count)
			f.addShape(f.shapes[count], count, new(big.Int).Binomial(size, count))
		}
		return f
	}
	offsets, turns := f.neighbourhood.Offsets(), f.plain().Symmetries()
	var shape condition
	for total := range f.shapes {
		if f.shapes[total] != 0 {
			continue
		}
		alike := map[int]bool{}
		for _, turn := range turns {
			turned := 0
			for i, offset := range offsets {
				turned |= total >> i & 1 << slices.Index(offsets, turn.Apply(offset))
			}
			f.shapes[turned], alike[turned] = shape, true
		}
		f.addShape(shape, int64(bits.OnesCount(uint(total))), big.NewInt(int64(len(alike))))
		shape++
	}
	return f
}

// addShape takes in one that so many live neighbours have, in so many ways.
func (f *family) addShape(shape condition, live int64, ways *big.Int) {
	for cells := live; cells <= mostNeighbours; cells++ {
		f.within[cells] |= 1 << shape
	}
	f.growths[shape], f.growths[survival+shape] = shapeGrowths(int64(f.neighbourhood.Size()), live, ways)
}

// plain is a rule with the symmetries that the whole family has.
func (f *family) plain() life.Law {
	return rulebook.Counting{Neighbourhood: f.neighbourhood, Birth: 1 << 2, States: 2}.Law()
}

// weight is what the neighbour at the ith offset adds to a total.
func (f *family) weight(i int) uint64 {
	if f.lettered {
		return 1 << i
	}
	return 1
}

// decider returns the condition that decides an entry of a [rulebook.BlockTable].
func (f *family) decider(index int) condition {
	total := 0
	for i, p := range f.neighbourhood.Offsets() {
		total |= index >> (4 - 3*p.Y - p.X) & 1 << i
	}
	return f.shapes[total] + condition(index>>4&1)*survival
}

func (f *family) conditionsOf(law life.Law) (has conditions) {
	if !f.lettered {
		rule, _ := rulebook.AsCounting(law)
		return conditions{uint64(rule.Birth), uint64(rule.Survival)}
	}
	table, _ := rulebook.AsBlockTable(law)
	for index, live := range table.Live {
		if c := f.decider(index); live && has.bit(c) == 0 {
			has.flip(c)
		}
	}
	return has
}

func (f *family) law(has conditions) life.Law {
	if !f.lettered {
		rule := rulebook.Counting{Neighbourhood: f.neighbourhood, States: 2}
		rule.Birth, rule.Survival = uint32(has[0]), uint32(has[1])
		return rule.Law()
	}
	table := rulebook.BlockTable{States: 2}
	for index := range table.Live {
		table.Live[index] = has.bit(f.decider(index)) == 1
	}
	return table.Law()
}
