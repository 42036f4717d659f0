package settle

import (
	"cmp"
	"context"
	"slices"

	"lifelab/life"
)

// freeBodies returns, as bodies of the unbounded world, the parts of a loop that do not rely on its edges or seams.
// How to lay a part flat is a guess, and the bodies are then held to every phase.
func (c *catalogue) freeBodies(ctx context.Context, whole loop) (model, error) {
	s, err := c.separate(ctx, whole)
	if err != nil {
		return nil, err
	}
	parts := make([]model, s.parts.count())
	// On a plain torus it is nearly always enough to cut each axis where the part is not.
	if !whole.world.Twisted() {
		if err := s.freeUnwrapped(ctx, parts); err != nil {
			return nil, err
		}
	}
	if err := s.freeInClumps(ctx, parts); err != nil {
		return nil, err
	}
	err = s.dropUnfaithful(ctx, parts)
	return slices.Concat(parts...), err
}

func (s *separation) freeUnwrapped(ctx context.Context, parts []model) error {
	for first, err := range s.byPart() {
		for i := 0; i < len(first) && err == nil; i++ {
			flat := unwrap(first[i], s.loop.world)
			parts[i], err = s.setFree(ctx, [][]cell{flat}, s.loop.world, s.loop.period)
		}
		return err
	}
	return nil
}

// freeInClumps tries the parts that have no bodies yet. Following its trail keeps an object whole across
// any seam. Failing that, the part may be several: ships that graze, or that take each other's places.
func (s *separation) freeInClumps(ctx context.Context, parts []model) error {
	if !slices.ContainsFunc(parts, func(m model) bool { return m == nil }) {
		return nil
	}
	tracks, err := s.tracks(parts)
	if err != nil {
		return err
	}
	for _, each := range tracks {
		for _, trail := range []map[life.Point]bool{each.trail, nil} {
			clumps := s.clumps(each.first, trail, s.loop.world)
			parts[each.part], err = s.setFree(ctx, clumps, s.loop.world, s.loop.period)
			if err != nil {
				return err
			}
			if parts[each.part] != nil {
				break
			}
		}
	}
	return nil
}

// A track is a part's first cells, and the positions that it soon covers.
type track struct {
	part  int
	first []cell
	trail map[life.Point]bool
}

// tracks follows the parts that have no bodies. Where a large one could not be unwrapped, it is
// all but sure to go right round the world, and is passed over.
func (s *separation) tracks(parts []model) (tracks []track, err error) {
	const longestTrail, mostLookups, positionBytes = 256, 1 << 18, 64
	largest := int64(maxCells)
	if !s.loop.world.Twisted() {
		largest = min(4*s.smallPiece, mostLookups/grown(boxAt(life.Point{}), s.reach).Size().Volume())
	}
	var t, positions int64
	for phase, err := range s.byPart() {
		for i := 0; t == 0 && i < len(phase); i++ {
			if parts[i] == nil && int64(len(phase[i])) <= largest {
				tracks = append(tracks, track{i, slices.Clone(phase[i]), map[life.Point]bool{}})
			}
		}
		for _, each := range tracks {
			known := len(each.trail)
			for _, c := range phase[each.part] {
				each.trail[c.Point] = true
			}
			positions += int64(len(each.trail) - known)
		}
		if err := cmp.Or(err, s.fit(positions*positionBytes)); err != nil {
			return nil, err
		}
		if t++; t == longestTrail || tracks == nil {
			break
		}
	}
	return tracks, nil
}

// clumps lays cells flat, by stepping from one to the cells and the trail within reach and so on. It uses up the trail.
func (g *geometry) clumps(cells []cell, trail map[life.Point]bool, world life.Space) (clumps [][]cell) {
	waiting := map[life.Point]uint8{}
	for _, c := range cells {
		waiting[c.Point] = c.State
	}
	for _, seed := range cells {
		if waiting[seed.Point] == 0 {
			continue
		}
		delete(waiting, seed.Point)
		flat := []cell{seed}
		for i := 0; i < len(flat) && len(waiting) > 0; i++ {
			for p := range grown(boxAt(flat[i].Point), g.reach).Points() {
				if at := locate(world, p); waiting[at] != 0 || trail[at] {
					flat = append(flat, cell{Point: p, State: waiting[at]})
					delete(waiting, at)
					delete(trail, at)
				}
			}
		}
		clumps = append(clumps, sorted(slices.DeleteFunc(flat, func(c cell) bool { return c.State == 0 })))
	}
	return clumps
}

// setFree runs each clump of a world alone in the unbounded one. It returns nil unless they all recur there.
func (c *catalogue) setFree(ctx context.Context, clumps [][]cell, world life.Space, limit int64) (model, error) {
	var free model
	move := c.parityOf(world)
	for _, cells := range clumps {
		if move != (life.Point{}) {
			cells = appendMoved(nil, cells, move)
		}
		shown, err := c.try(ctx, cells, limit)
		if shown.orbit == nil {
			return nil, err
		}
		free = append(free, body{shown.orbit, c.anchor(cells[0].Point).Sub(move)})
	}
	return free, nil
}

// dropUnfaithful keeps a part's bodies if, laid on the world, they go through its phases and back to the first.
func (s *separation) dropUnfaithful(ctx context.Context, parts []model) error {
	var buffer []cell
	laid := func(m model, t int64) []cell {
		buffer = wrap(m.appendCells(buffer[:0], t), s.loop.world)
		return buffer
	}
	var t int64
	for phase, err := range s.byPart() {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		for i, m := range parts {
			if m == nil {
				continue
			}
			returns := t > 0 || isMoved(phase[i], laid(m, s.loop.period), s.loop.shift)
			if !returns || !slices.Equal(phase[i], laid(m, t)) {
				parts[i] = nil
			}
		}
		t++
	}
	return nil
}
