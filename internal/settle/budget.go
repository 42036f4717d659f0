package settle

import "lifelab/life"

// Work is priced in rough nanoseconds, by formulas that see only cells and generations.
const (
	// lookGrant is what every look may spend, and lastGrant what one off the schedule may:
	// that is the look at a run's cap, and there is only one.
	lookGrant = 300_000
	lastGrant = 3_000_000
	// generationGrant is a small share of what recording a generation costs.
	generationGrant = 10

	// surveyPrice buys a body's part in a search for encounters.
	surveyPrice = 500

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

func newBudget(grant, age int64) budget {
	age = min(age, maxAge)
	return budget{left: grant + age*generationGrant, age: age}
}

// income is a small share of what the run has spent on a piece that is still changing.
// The cells of a large piece are the cheaper, as they lie densely.
func (b *budget) income(cells int) int64 { return b.age * int64(min(cells, 256+cells/12)) / 24 }

// largestPiece bounds the pieces whose loading can be paid for.
func (b *budget) largestPiece() int64 {
	cells := smallPiece
	for cells < maxCells && b.left+b.income(cells) > loadPrice(cells) {
		cells *= 2
	}
	return int64(cells)
}

// loadPrice buys the finding and sorting of some cells, and an engine for them.
func loadPrice(cells int) int64 { return 12_000 + 200*int64(cells) }

// A quote prices work on some cells by how many squares of 16x16 they lie in.
type quote struct{ load, step, snapshot int64 }

func quoteFor(cells []cell) quote {
	squares := map[life.Point]bool{}
	var last life.Point
	for i, c := range cells {
		p := c.Sub(cells[0].Point)
		if square := (life.Point{X: (p.X + 8) >> 4, Y: p.Y >> 4, Z: p.Z}); i == 0 || square != last {
			squares[square], last = true, square
		}
	}
	n := int64(len(squares))
	return quote{load: loadPrice(len(cells)), step: 80 + 20*n, snapshot: 2000 + 400*n}
}

func (q quote) film(generations int64) int64 { return q.load + generations*q.snapshot }
