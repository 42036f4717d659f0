package tiled

import (
	"math"

	"lifelab/life"
)

// mostReusedTiles keeps one large pattern from making every later one slow to clear and to scan.
const mostReusedTiles = 512

// Restart makes the engine a [stepping.Restarter].
func (e *engine) Restart(setup life.Setup) error {
	if len(e.places) > mostReusedTiles {
		e.grid, e.jobs = grid{shape: e.shape, maxMemory: e.maxMemory}, [2]job{}
	}
	e.freeAll()
	e.generation, e.population = setup.Generation, setup.Cells.Population()
	e.phase, e.untilLull = 0, sheetsBetweenLulls/e.depth
	e.escaped, e.mayEscape = e.escaped[:0], glidersEscape(setup)
	return e.load(setup.Cells)
}

// freeAll leaves the grid as if its arrays were new.
func (g *grid) freeAll() {
	for _, tile := range g.index {
		if tile == blank {
			continue
		}
		first, sheets := int(tile)*g.depth, g.depth
		for i := range g.phases {
			p := &g.phases[i]
			clear(p.live[first:][:sheets])
			clear(p.states[first*g.layers:][:sheets*g.layers])
			clear(g.links(i, tile))
			p.reports[tile] = report{}
		}
		g.awake[tile], g.free = false, append(g.free, tile)
	}
	for i := range g.phases {
		g.phases[i].asleep.population, g.phases[i].asleep.births = 0, 0
	}
	clear(g.index)
	for heading := range g.sleepersFront {
		g.sleepersFront[heading] = math.MinInt64
	}
	g.active, g.missing, g.nearLimit = g.active[:0], g.missing[:0], false
}
