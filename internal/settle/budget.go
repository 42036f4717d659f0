package settle

import (
	"slices"

	"lifelab/life"
	"lifelab/rulebook"
)

// Work is priced by formulas that see only cells and generations. A unit is about a nanosecond on the fastest engines.
const (
	// lookAllowance is what every look may spend at range 1, and lastAllowance what one off the schedule may:
	// that is the look at a run's cap, and there is only one.
	lookAllowance = 300_000
	lastAllowance = 3_000_000
	// explodingAllowance is all that such a look is worth in a run that is exploding.
	explodingAllowance = 100_000
	// generationAllowance is a small share of what recording a generation costs.
	generationAllowance = 10

	// encounterPrice buys a body's part in a search for encounters.
	encounterPrice = 500

	// maxAge is the age past which budgets stop growing.
	maxAge = 1 << 22
	// maxCells is the most cells that are ever listed: of a state, or of all an orbit's phases.
	maxCells = 1 << 22
)

// A budget is what an attempt may still spend on searches that fail.
type budget struct {
	left int64
	// age is how many generations the run is taken to have stepped one by one.
	age int64
}

// newBudget allows more at a wider range, where objects are larger.
func newBudget(law life.Law, allowance, age int64) budget {
	age = min(age, maxAge)
	return budget{left: (allowance + age*generationAllowance) * law.Range(), age: age}
}

// income is a small share of what the run has spent on a piece that is still changing.
// The cells of a large piece are the cheaper, as they lie densely.
func (b *budget) income(cells int64) int64 { return b.age * min(cells, 256+cells/12) / 24 }

// largestPiece bounds the pieces whose loading can be paid for. A small one always can.
func (b *budget) largestPiece(small int64) int64 {
	cells := small
	for cells < maxCells && b.left+b.income(cells) > loadPrice(cells) {
		cells *= 2
	}
	return cells
}

// loadPrice buys the finding and sorting of some cells, and an engine for them.
func loadPrice(cells int64) int64 { return 12_000 + 200*cells }

// prices are those of running some cells alone: to load them, to step once, and to read them.
type prices struct{ load, step, read int64 }

// pricesFor goes by how many squares of 16x16 the cells lie in.
func (g *geometry) pricesFor(cells []cell) prices {
	var squares int64
	var band life.Point
	columns := make([]int64, 0, 16) // of the squares in that band
	endBand := func() {
		slices.Sort(columns)
		squares += int64(len(slices.Compact(columns)))
		columns = columns[:0]
	}
	for _, c := range cells {
		p := c.Sub(cells[0].Point)
		if here := (life.Point{Y: p.Y >> 4, Z: p.Z}); here != band {
			endBand()
			band = here
		}
		if column := (p.X + 8) >> 4; len(columns) == 0 || columns[len(columns)-1] != column {
			columns = append(columns, column)
		}
	}
	endBand()
	price := prices{load: loadPrice(int64(len(cells))), step: 80 + 20*squares, read: 2000 + 400*squares}
	if !plain(life.Setup{Law: g.law, Space: g.world}) {
		price.step *= 4
	}
	return price
}

// plain reports whether the setup is of the kind that is cheapest to step. Verdicts depend on the prices that it sets,
// so it does not follow what the engines admit.
func plain(s life.Setup) bool {
	_, counts := rulebook.AsCounting(s.Law)
	return counts && s.Space.Plain() && s.Chance.None()
}

// stepPrice buys a generation of a bounded world.
func stepPrice(s life.Setup) int64 {
	volume := s.Space.Size().Volume()
	if plain(s) {
		return 250 + volume/40*int64(s.Law.Layers())
	}
	return 1000 + volume/8
}
