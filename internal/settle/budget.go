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

	// enginePrice buys an engine, and cellPrice the finding, sorting and loading of a cell.
	enginePrice = 5000
	cellPrice   = 200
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
	// weight is how much dearer a cell is than in 2D.
	weight int64
}

func newBudget(rule life.Rule, grant, age int64) budget {
	age = min(age, maxAge)
	return budget{left: grant + age*generationGrant, age: age, weight: int64(3*rule.Dimensions() - 5)}
}

func (b *budget) stepPrice(cells int) int64 { return (100 + 4*int64(cells)) * b.weight }

func (b *budget) filmPrice(cells int, generations int64) int64 {
	return b.loadPrice(cells) + generations*(2000+60*int64(cells))*b.weight
}

func (b *budget) loadPrice(cells int) int64 { return (enginePrice + cellPrice*int64(cells)) * b.weight }

// income is a small share of what the run has spent on a piece that is still changing.
// The cells of a large piece are the cheaper, as they lie densely.
func (b *budget) income(cells int) int64 {
	return b.age * int64(min(cells, 64+cells/8)) * b.weight / 24
}

// largestPiece bounds the pieces that can be paid for.
func (b *budget) largestPiece() int64 {
	if b.left+b.income(maxCells) > b.loadPrice(maxCells) {
		return maxCells
	}
	cells := smallPiece
	for b.left+b.income(cells) > b.loadPrice(cells) {
		cells *= 2
	}
	return int64(cells)
}
