package growth

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"

	"lifelab/life"
)

func curveOf(generations, every int64, population func(t int64) int64) (c Curve) {
	for t := int64(0); t <= generations; t += every {
		c = append(c, life.Tally{Generation: t, Population: population(t)})
	}
	return c
}

func power(exponent float64) func(int64) int64 {
	return func(t int64) int64 { return 100 + int64(10*math.Pow(float64(t), exponent)) }
}

func TestOrdersOfKnownCurves(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, c := range map[string]struct {
		want       Order
		population func(t int64) int64
	}{
		"a line":             {Linear, func(t int64) int64 { return 100 + 6*t }},
		"a noisy line":       {Linear, func(t int64) int64 { return 100 + t + random.Int64N(50) }},
		"a large gun":        {Linear, func(t int64) int64 { return 30_000 + t/30*5 + t%30*7 }},
		"a square":           {Quadratic, func(t int64) int64 { return (50 + t) * (50 + t) }},
		"a large breeder":    {Quadratic, func(t int64) int64 { return 4000 + t*t/500 }},
		"a cube":             {Cubic, func(t int64) int64 { return (70 + t) * (70 + t) * (70 + t) }},
		"an oscillator":      {None, func(t int64) int64 { return 500 + t%7 }},
		"a fuse":             {None, func(t int64) int64 { return 5000 - t }},
		"a sawtooth":         {None, func(t int64) int64 { return 30 + t%2415 }},
		"one late step":      {None, func(t int64) int64 { return 100 + t/3000*400 }},
		"growth that ended":  {None, func(t int64) int64 { return min(t, 3500) }},
		"a late explosion":   {None, func(t int64) int64 { return 100 + max(t-3000, 0)*max(t-3000, 0) }},
		"a replicator":       {None, func(t int64) int64 { return 12 << bits.OnesCount64(uint64(t/12)) }},
		"a square root":      {None, power(0.5)},
		"the power of 1.5":   {None, power(1.5)},
		"Sierpinski's power": {None, power(math.Log2(3))},
		"the power of 2.5":   {None, power(2.5)},
	} {
		for _, every := range []int64{1, 7} {
			if got := curveOf(4000, every, c.population).Trend(Cubic).Order; got != c.want {
				t.Errorf("%s, read every %d, is %q, want %q", name, every, got, c.want)
			}
		}
	}
}

func TestAShortWatchOrASmallWorldEstablishesNothing(t *testing.T) {
	for name, got := range map[string]Trend{
		"a short line":      curveOf(200, 1, power(1)).Trend(Cubic),
		"a short cube":      curveOf(20, 1, power(3)).Trend(Cubic),
		"three readings":    curveOf(4000, 2000, power(1)).Trend(Cubic),
		"one reading":       curveOf(0, 1, power(1)).Trend(Cubic),
		"a cube in a plane": curveOf(4000, 1, power(3)).Trend(Quadratic),
		"a line in a torus": curveOf(4000, 1, power(1)).Trend(None),
	} {
		if got != (Trend{}) {
			t.Errorf("%s is %+v", name, got)
		}
	}
}

func TestVastCurvesWithTenReadingsADecade(t *testing.T) {
	for order := Linear; order <= Cubic; order++ {
		c := Curve{{Population: 1}}
		for tenths := 1; tenths <= 180/int(order); tenths++ {
			at := math.Pow(10, float64(tenths)/10)
			c = append(c, life.Tally{Generation: int64(at), Population: int64(math.Pow(at, float64(order)))})
		}
		if got := c.Trend(Cubic).Order; got != order {
			t.Errorf("got %q, want %q", got, order)
		}
	}
}

func TestChanceGivesNoOrder(t *testing.T) {
	random, labelled := rand.New(rand.NewPCG(2, 2)), 0
	for range 1000 {
		population := int64(5000)
		walk := func(int64) int64 { population += random.Int64N(21) - 10; return population }
		if curveOf(2000, 4, walk).Trend(Cubic).Order != None {
			labelled++
		}
	}
	if labelled > 0 {
		t.Errorf("%d random walks have an order", labelled)
	}
}

func TestATrailOfOscillatorsIsExactlyPeriodic(t *testing.T) {
	// Every 6 generations leave an oscillator that has 6 cells and 8 in turn.
	curve := curveOf(400, 1, func(t int64) int64 { return t / 6 * (6 + t%2*2) })
	if got := curve.Trend(Quadratic); got != (Trend{Linear, 7.0 / 6, 6}) {
		t.Errorf("got %+v", got)
	}
	curve[300].Population++
	if got := curve.Trend(Quadratic); got.Period != 0 {
		t.Errorf("a curve with a bump has period %d", got.Period)
	}
}

func TestACourse(t *testing.T) {
	curve := curveOf(10, 1, func(t int64) int64 { return 20 + (t+3)%7 })
	if got := curve[1:].Course(); got != (Course{From: 1, To: 10, First: 24, Last: 26, Least: 20, Most: 26}) {
		t.Errorf("got %+v", got)
	}
}
