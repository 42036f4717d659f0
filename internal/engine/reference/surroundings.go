package reference

import (
	"context"

	"lifelab/life"
)

// visitsAll reports whether the cells that may change cannot be found by going back from the full ones.
func (e *engine) visitsAll() bool {
	return !e.law.KeepsEmpty() || e.space.Twisted() || !e.chance.None()
}

// surroundings has, for every position that may hold a cell next, the state at each of its offsets.
func (e *engine) surroundings(ctx context.Context) (map[life.Point][]uint8, error) {
	if e.visitsAll() {
		return e.lookFromEverywhere(ctx)
	}
	all := map[life.Point][]uint8{}
	around := func(p life.Point) []uint8 {
		states, known := all[p]
		if !known {
			states = make([]uint8, len(e.offsets))
			all[p] = states
		}
		return states
	}
	ways := []bool{false}
	if e.law.Triangular() {
		ways = append(ways, true)
	}
	for p, state := range e.cells {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := e.checkMemory(int64(len(all) + len(e.cells))); err != nil {
			return nil, err
		}
		around(p)
		for _, upsideDown := range ways {
			for i := range e.offsets {
				seer, exists := e.locate(p.Sub(e.offset(i, upsideDown)))
				if exists && e.upsideDown(seer) == upsideDown {
					around(seer)[i] = state
				}
			}
		}
	}
	return all, ctx.Err()
}

func (e *engine) lookFromEverywhere(ctx context.Context) (map[life.Point][]uint8, error) {
	all := map[life.Point][]uint8{}
	for p := range e.space.Box().Points() {
		if ctx.Err() != nil {
			break
		}
		all[p] = e.lookFrom(p)
	}
	return all, ctx.Err()
}

func (e *engine) lookFrom(p life.Point) []uint8 {
	around := make([]uint8, len(e.offsets))
	for i := range around {
		if seen, exists := e.locate(p.Add(e.offset(i, e.upsideDown(p)))); exists {
			around[i] = e.cells[seen]
		}
	}
	return around
}

func (e *engine) upsideDown(p life.Point) bool { return e.law.Triangular() && e.space.Odd(p) }

func (e *engine) offset(i int, upsideDown bool) life.Point {
	offset := e.offsets[i]
	if upsideDown {
		offset.Y = -offset.Y
	}
	return offset
}
