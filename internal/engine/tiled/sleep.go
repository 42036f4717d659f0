package tiled

// wake makes sure that a tile is stepped from now on.
func (g *grid) wake(tile uint32) {
	if !g.awake[tile] {
		g.active = append(g.active, tile)
		g.toggle(tile, -1)
	}
}

// toggle wakes a tile or puts it to sleep, and adds its counts to those of the sleepers with the given sign.
func (g *grid) toggle(tile uint32, sign int64) {
	g.awake[tile] = !g.awake[tile]
	corners := g.corners
	for p := range g.phases {
		phase, opposite := &g.phases[p], g.phases[1-p].links
		r := &phase.reports[tile]
		r.changes = 0
		phase.asleep.population += sign * int64(r.population)
		phase.asleep.births += sign * int64(r.births)
		bit := uint32(1)
		for _, other := range g.links(p, tile)[1:] {
			opposite[int(other)*corners] ^= bit // blank's set is never read
			bit <<= 1
		}
	}
}

// alarm wakes the neighbours that read the changes made to a tile by a step from a phase.
// Those that do not exist are left for makeMissing.
func (g *grid) alarm(phase int, tile, changes uint32) {
	links := g.links(phase, tile)
	for j := 1; j < len(links); j++ {
		switch {
		case changes&reaches[phase][j] == 0:
		case links[j] == blank:
			g.missing = append(g.missing, g.places[tile].Add(g.toCorner(phase, j)))
		default:
			g.wake(links[j])
		}
	}
}

// makeMissing may be called again after it has failed.
func (g *grid) makeMissing() error {
	for last := len(g.missing) - 1; last >= 0; last-- {
		tile, err := g.obtain(g.missing[last])
		if err != nil {
			return err
		}
		g.wake(tile)
		g.missing = g.missing[:last]
	}
	return nil
}

// lull puts to sleep the tiles that read none of the changes just made by a step from a phase.
func (g *grid) lull(phase int) {
	reports, reach := g.phases[phase].reports, &reaches[phase]
	kept := g.active[:0]
	for _, tile := range g.active {
		changes := reports[tile].changes
		if changes == 0 {
			links := g.links(1-phase, tile)
			for j := 1; j < len(links); j++ {
				changes |= reports[links[j]].changes & reach[j]
			}
		}
		if changes == 0 {
			g.toggle(tile, 1)
			if reports[tile].population > 0 || g.phases[1-phase].reports[tile].population > 0 {
				for heading, front := range g.sleepersFront {
					g.sleepersFront[heading] = max(front, g.front(heading, tile))
				}
			}
		} else {
			kept = append(kept, tile)
		}
	}
	g.active = kept
}
