package growth

import (
	"math/bits"
	"slices"
	"sort"
)

// fewestEighths is how many of the last six eighths of a curve must have a reading.
const fewestEighths = 5

// A mean is of the readings in an eighth of a curve's time, in units that only that curve's means share.
type mean struct{ time, population int64 }

// after returns the readings that are later than a generation.
func (c Curve) after(generation int64) Curve {
	return c[sort.Search(len(c), func(i int) bool { return c[i].Generation > generation }):]
}

// eighth returns the mean of one of the eighths, counted from 0, with populations measured from a floor.
// Its time is 0 if it has no reading.
func (c Curve) eighth(i, floor, most int64) (m mean) {
	const timeBits, populationBits, fractionBits = 24, 32, 8
	end := c.Last().Generation
	edge := func(i int64) int64 { return end/8*i + end%8*i/8 }
	within := c.after(edge(i))
	within = within[:len(within)-len(c.after(edge(i+1)))]
	for _, reading := range within {
		m.time += rescale(reading.Generation, end, timeBits)
		m.population += rescale(reading.Population-floor, most-floor, populationBits)
	}
	readings := int64(max(len(within), 1))
	return mean{m.time << fractionBits / readings, m.population << fractionBits / readings}
}

// rescale multiplies n by the power of two that gives top so many bits.
func rescale(n, top int64, width int) int64 {
	shift := width - bits.Len64(uint64(top))
	return n << max(shift, 0) >> max(-shift, 0)
}

// Rising reports whether the population ends over a quarter larger than it was half way.
func (c Curve) Rising() bool {
	most := c.Course().Most
	return 4*c.eighth(7, 0, most).population > 5*c.eighth(3, 0, most).population
}

// evenOrder returns the lowest order whose root of what the population has gained rises at an even pace,
// give or take so many eighths. Means smooth away oscillations, and the first quarter is left to start up.
func (c Curve) evenOrder(highest Order, leeway int64) Order {
	course := c.Course()
	var means []mean
	for i := int64(2); i < 8; i++ {
		if m := c.eighth(i, course.Least, course.Most); m.time > 0 {
			means = append(means, m)
		}
	}
	for order := Linear; order <= highest && len(means) >= fewestEighths; order++ {
		paces := make([]int64, len(means)-1)
		for i, from := range means[:len(paces)] {
			to := means[i+1]
			paces[i] = (order.root(to.population) - order.root(from.population)) << 32 / max(to.time-from.time, 1)
		}
		if slowest := slices.Min(paces); slowest > 0 && 8*slices.Max(paces) <= (8+leeway)*slowest {
			return order
		}
	}
	return None
}

// root returns 20 bits of the root of a mean's population, which has 40.
func (o Order) root(population int64) int64 {
	scaled := rescale(population, 1<<40-1, 20*int(o))
	exceeds := func(root int) bool {
		power := int64(1)
		for range o {
			power *= int64(root)
		}
		return power > scaled
	}
	return int64(sort.Search(1<<20, exceeds))
}
