package tiled

import (
	"math"

	"lifelab/life"
	"lifelab/rulebook"
)

const (
	// lullsBetweenReleases is odd, so that a glider is not always found astride the edge of a tile.
	lullsBetweenReleases = 5
	// mostEscaped keeps them too few to matter to memory.
	mostEscaped = 256
	// safeLead is the reach of a neighbourhood from corner to corner, and the 2 that a glider may lose within a period.
	safeLead = 4 + 2
)

// Within this box, measures along a heading cannot overflow, and no glider can reach the limits.
var roomToEscape = life.Size{W: 1 << 60, H: 1 << 60}.Centred()

// glidersLead reports whether the glider works, and nothing is quicker along a diagonal.
// Both hold from B3/S23 to B3678/S023678.
func glidersLead(law life.Law) bool {
	const births, survivals = 0b111111, 0b111110 // the counts that matter
	rule, counts := rulebook.AsCounting(law)
	return counts && rule.Neighbourhood == rulebook.Moore && rule.States == 2 &&
		rule.Birth&births == 1<<3 && rule.Survival&survivals == 1<<2|1<<3
}

// front is a measure along a heading that none of a tile's cells is beyond, in either phase.
func (g *grid) front(heading int, tile uint32) int64 {
	move := headings[heading]
	return along(heading, g.places[tile]) + max(move.X, 0)*sheetWidth + max(move.Y, 0)*sheetHeight
}

// releaseGliders follows a lull. In a large pattern they are too small a part of the work to be worth seeking.
func (e *engine) releaseGliders() {
	if e.mayEscape && e.generation/sheetsBetweenLulls%lullsBetweenReleases == 0 && !e.large() {
		for heading := range headings {
			e.releaseGlider(heading)
		}
	}
}

// releaseGlider takes out of its tile one that leads all other cells along its heading.
func (e *engine) releaseGlider(heading int) {
	reports := e.phases[1-e.phase].reports
	leader, first, second := uint32(blank), int64(math.MinInt64), e.sleepersFront[heading]
	for _, tile := range e.active {
		front := e.front(heading, tile)
		if reports[tile].population == 0 {
			front = math.MinInt64
		}
		if front > first {
			leader = tile
		}
		first, second = max(first, front), max(second, min(first, front))
	}
	if reports[leader].population != gliderCells || first-safeLead <= second || len(e.escaped) == mostEscaped {
		return
	}
	cells := &e.phases[e.phase].live[leader]
	g, found := gliderIn(cells, e.corner(e.phase, leader, 0), e.generation)
	if !found || g.heading != heading || along(heading, g.origin)-safeLead <= second {
		return
	}
	e.alarm(1-e.phase, leader, changesIn(cells, 1-e.phase, 0))
	*cells, e.escaped = sheet{}, append(e.escaped, g)
	for p := range e.phases {
		e.phases[p].asleep.population += gliderCells
		e.phases[p].asleep.births += gliderBirths
	}
}
