// Package growth reads from a population's curve how it has been growing. What it says is observed, never proved.
// Searches and surveys store it, so it is judged in whole numbers, which are the same on every machine.
package growth

import (
	"slices"

	"lifelab/life"
)

// An Order is the power of time by which a population grows.
type Order int

const (
	// None is the order of a curve that establishes none. It may have grown all the same.
	None Order = iota
	Linear
	Quadratic
	Cubic
)

var names = []string{"", "linear", "quadratic", "cubic"}

// String is empty for None.
func (o Order) String() string { return names[o] }

// Named returns the order with that name, or None.
func Named(name string) Order { return Order(max(slices.Index(names, name), 0)) }

// Highest is the order of filling a world: the number of its axes that have no end.
func Highest(law life.Law, world life.Space) Order {
	switch {
	case world.Bounded():
		return None
	case world.Tube():
		return Linear
	}
	return Order(law.Dimensions())
}

const (
	// ShortestLinear is the fewest generations that can establish linear growth, and shortestFaster any other.
	ShortestLinear, shortestFaster = 256, 32
	// TrustSteadyAt is when exactly periodic growth may end a watch. Sooner, it may be a stream that has yet to hit.
	TrustSteadyAt = 4096
	// leastMultiple is how many times over a population must grow to tell one faster order from another.
	leastMultiple = 4

	// These are the most, in eighths, by which the pace of growth may vary.
	established, hinted = 1, 2
)

// A Curve is readings of a population, in order from generation 0. It has at least one.
type Curve []life.Tally

// Last returns the latest reading.
func (c Curve) Last() life.Tally { return c[len(c)-1] }

// A Trend is how a population has been growing.
type Trend struct {
	Order Order
	// Rate is the cells gained in a generation, if the order is linear.
	Rate float64
	// Period, unless 0, is the least over which each phase has gained exactly the same every time.
	Period int64
}

// Trend returns what the curve establishes. Growth is linear if it is exactly periodic throughout the later half.
// Otherwise it has the order whose root of the population rose evenly, as a radius would, in the last three quarters.
func (c Curve) Trend(highest Order) Trend {
	end := c.Last()
	if highest >= Linear && end.Generation >= ShortestLinear {
		if period, gained := c.steady(); gained > 0 {
			return Trend{Linear, float64(gained) / float64(period*period), period}
		}
	}
	switch order := c.evenOrder(highest, established); {
	case order == Linear && end.Generation >= ShortestLinear:
		half := c.after(end.Generation / 2)[0]
		rate := float64(end.Population-half.Population) / float64(end.Generation-half.Generation)
		return Trend{Order: Linear, Rate: rate}
	case order > Linear && end.Generation >= shortestFaster && end.Population/leastMultiple >= c.Course().Least:
		return Trend{Order: order}
	}
	return Trend{}
}

// Hint returns the order that a longer watch seems likely to establish. It is no label.
func (c Curve) Hint(highest Order) Order { return c.evenOrder(highest, hinted) }

// steady returns the least period over which each phase has gained the same every time, throughout the later half,
// and what its phases gain in all. It must fit two and a half times, in a curve that has every generation.
func (c Curve) steady() (period, gained int64) {
	if c.Last().Generation != int64(len(c)-1) {
		return 0, 0
	}
	late := c[len(c)/2:]
	for period := 1; 5*period <= 2*len(late); period++ {
		if !late.gainsEvenly(period) {
			continue
		}
		for t := range period {
			gained += late.gain(t, period)
		}
		return int64(period), gained
	}
	return 0, 0
}

func (c Curve) gain(from, period int) int64 { return c[from+period].Population - c[from].Population }

func (c Curve) gainsEvenly(period int) bool {
	for t := range len(c) - 2*period {
		if c.gain(t, period) != c.gain(t+period, period) {
			return false
		}
	}
	return true
}

// A Course is what a population did from one generation to another.
type Course struct {
	From  int64 `json:"from_generation"`
	To    int64 `json:"to_generation"`
	First int64 `json:"first"`
	Last  int64 `json:"last"`
	Least int64 `json:"least"`
	Most  int64 `json:"most"`
}

// Course sums up the readings, which for this need not start at generation 0.
func (c Curve) Course() Course {
	first, last := c[0], c.Last()
	course := Course{first.Generation, last.Generation, first.Population, last.Population, first.Population, 0}
	for _, reading := range c {
		course.Least, course.Most = min(course.Least, reading.Population), max(course.Most, reading.Population)
	}
	return course
}
