package bytewise

import (
	"math"
	"math/bits"
	"slices"
)

// A lane is the size of the numbers in a vector: 1<<lane bytes.
type lane int

const (
	lanes       = 3
	widest lane = lanes - 1
)

// laneFor returns the narrowest lane that tells so many numbers apart.
func laneFor(numbers int64) lane {
	switch {
	case numbers <= 1<<8:
		return 0
	case numbers <= 1<<16:
		return 1
	}
	return widest
}

// A filter finds a weighted sum for every cell. It adds up some batches of cells, and then takes
// that through some stages, each a running sum.
type filter struct {
	batches []batch
	lane    lane // of the batches' sum
	// smear, unless it is 0, is how many of the batch's sums the first stage takes for each cell, back along the row.
	smear  int
	stages []stage
	// cost is about the time for a vector of cells, in loads.
	cost int64
}

// A batch is some cells to add and some to subtract, whose sum fits a byte.
type batch struct {
	// doubles says that the sum of the batches before is to be doubled first.
	doubles     bool
	plus, minus []vec
}

// A stage adds to each number the stage's own result at the cell one step before.
type stage struct {
	step vec
	lane lane
}

// A direction is a step for a running sum, and the cost of that in byte lanes.
type direction struct {
	step vec
	cost int64
}

var (
	alongRows, acrossPlanes = vec{x: 1}, vec{z: 1}
	// A sum in this direction comes back to what it has just stored, unless rows have two lines.
	southWest = vec{x: -1, y: 1}
	// directions are in the order in which differences are taken. The sums undo them last first,
	// so that the dearest are in the narrowest lanes.
	directions = []direction{
		{vec{y: 1}, 3}, {vec{y: 2}, 3}, {acrossPlanes, 4}, {vec{x: 1, y: 1}, 8}, {southWest, 10}, {alongRows, 10},
	}
)

const (
	mostStages = 4
	// passCost is for adding a batch to the rest, or doubling them.
	passCost = 3
	// fewTerms are quick to take differences of, even where the first does not pay.
	fewTerms = 20_000
)

// A planner looks for the cheapest filter.
type planner struct {
	// multiplier is the most that a cell counts for.
	multiplier int64
	// last is the lane of the totals. No number need be wider, as all the arithmetic may wrap.
	last      lane
	mostTerms int

	best  filter
	terms weights // that the best one's batches are to add up
}

func newFilter(w weights, multiplier int64) filter {
	least, most := w.limits(multiplier)
	p := planner{multiplier: multiplier, last: laneFor(most - least + 1), mostTerms: max(len(w)/2, fewTerms)}
	p.best.cost = math.MaxInt64
	p.search(w, p.last, nil, 0, directions)
	p.best.batches = p.batches()
	return p.best
}

// search tries the filters that end with some stages, given the weights and the lane of what those take in.
func (p *planner) search(w weights, l lane, stages []stage, cost int64, left []direction) {
	repeated, doubled := p.batchCosts(w, l)
	if total := cost + min(repeated, doubled); total < p.best.cost {
		p.best, p.terms = filter{lane: l, stages: stages, cost: total}, w
	}
	if len(stages) > 0 && stages[0].lane == 0 && stages[0].step != alongRows {
		p.trySmearing(w, stages, cost)
	}
	for i, d := range left {
		dearer := cost + d.cost<<l
		if len(stages) == mostStages || dearer >= p.best.cost || d.step == alongRows && l == widest {
			continue
		}
		if difference, ok := w.difference(d.step, p.mostTerms); ok {
			least, most := difference.limits(p.multiplier)
			signed := min(laneFor(2*max(-least, most+1)), l)
			p.search(difference, signed, slices.Concat([]stage{{d.step, l}}, stages), dearer, left[i:])
		}
	}
}

// trySmearing is for a pair or two of short runs along rows, one added and one subtracted, as a small box comes to.
func (p *planner) trySmearing(w weights, stages []stage, cost int64) {
	lasts, length := w.runs()
	if length < shortestSmear || length > longestSmear || length%2 == 0 {
		return
	}
	least, most := lasts.limits(1)
	if cost += int64(length/2) + most - least; least == -most && most <= 2 && cost < p.best.cost {
		if len(stages) == 2 && stages[1].lane == 0 {
			// A sum down the rows waits for what it has just stored, and the smearing can go on meanwhile.
			stages = []stage{stages[1], stages[0]}
		}
		p.best, p.terms = filter{smear: length, stages: stages, cost: cost}, lasts
	}
}

// batchSize is how many cells a batch may add, and how many subtract.
func (p *planner) batchSize(l lane) int {
	if l == 0 {
		return math.MaxInt
	}
	return int(math.MaxInt8 / max(p.multiplier, 1))
}

// batchCosts are for one batch that takes each cell as often as its weight says, and for batches of each binary digit.
func (p *planner) batchCosts(w weights, l lane) (repeated, doubled int64) {
	var all uint64
	for _, t := range w {
		size := uint64(max(t.weight, -t.weight))
		repeated += int64(size)
		doubled += int64(bits.OnesCount64(size))
		all |= size
	}
	if l > 0 {
		repeated = math.MaxInt64
	}
	passes := int64(2*bits.Len64(all)) + doubled/int64(p.batchSize(l))
	return repeated, doubled + passes*passCost<<l
}

func (p *planner) batches() (batches []batch) {
	if repeated, doubled := p.batchCosts(p.terms, p.best.lane); repeated <= doubled || p.best.smear > 0 {
		var b batch
		for _, t := range p.terms {
			for range max(t.weight, -t.weight) {
				b.add(t)
			}
		}
		return []batch{b}
	}
	size := p.batchSize(p.best.lane)
	for digit := 31; digit >= 0; digit-- {
		b := batch{doubles: len(batches) > 0}
		for _, t := range p.terms {
			if max(t.weight, -t.weight)>>digit&1 == 0 {
				continue
			}
			if max(len(b.plus), len(b.minus)) == size {
				batches, b = append(batches, b), batch{}
			}
			b.add(t)
		}
		if b.doubles || b.plus != nil || b.minus != nil {
			batches = append(batches, b)
		}
	}
	return batches
}

func (b *batch) add(t term) {
	if t.weight > 0 {
		b.plus = append(b.plus, t.place.vec())
	} else {
		b.minus = append(b.minus, t.place.vec())
	}
}

// totalsLane is the lane of the filter's result.
func (f *filter) totalsLane() lane {
	if len(f.stages) == 0 {
		return f.lane
	}
	return f.stages[len(f.stages)-1].lane
}
