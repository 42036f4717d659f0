package settle

import (
	"context"
	"iter"

	"lifelab/life"
)

// A trace groups cells by their trails, the positions that were occupied on their way.
// That ties sparks to what threw them, and a shuttle to its blocks.
type trace struct {
	cells, trails field
}

// follow advances the engine, and lays trails through every generation, ends included.
// It gives up if a population is not acceptable.
func (t *trace) follow(
	ctx context.Context, g *geometry, engine life.Engine, generations int64, acceptable func(population int64) bool,
) (bool, error) {
	t.trails.reset(g)
	t.trails.add(engine)
	for range generations {
		tally, err := engine.Advance(ctx, 1, nil)
		if err != nil || !acceptable(tally.Population) {
			return false, err
		}
		t.trails.add(engine)
	}
	t.trails.measure()
	return true, nil
}

// groups yields the cells on each piece of the trails that has some, and not too many to list.
// A group lasts until the next.
func (t *trace) groups(memory room) iter.Seq2[[]cell, error] {
	return func(yield func([]cell, error) bool) {
		var group []cell
		for seed := range t.trails.seeds() {
			t.trails.take(seed, life.Limit)
			t.cells.piece, t.cells.pieceSize = t.cells.piece[:0], 0
			for _, s := range t.trails.piece {
				if p := t.cells.patchAt(s.patch.corner); p != nil {
					t.cells.takeFrom(p, 1<<s.y, s.cells)
				}
			}
			if t.cells.pieceSize > maxCells {
				continue
			}
			if err := memory.fitLists(t.cells.pieceSize * listedCellBytes); err != nil {
				yield(nil, err)
				return
			}
			group = t.cells.listPiece(group)
			if len(group) > 0 && !yield(group, nil) {
				return
			}
		}
	}
}

// rest returns the cells that no group has had.
func (t *trace) rest() (*life.Cells, error) {
	var b life.Builder
	for _, p := range t.cells.patches {
		if t.cells.layers == 0 {
			b.AddRows(p.corner, 0, p.left[:])
		}
		for k, layer := range p.states {
			for y := range layer {
				layer[y] &= p.left[y]
			}
			b.AddRows(p.corner, k, layer[:])
		}
	}
	return b.Cells()
}
