package settle

import (
	"context"

	"lifelab/life"
)

// Sift counts the small pieces of an unbounded state that would recur if left alone, and returns the other cells.
// Nothing shows that they will be left alone.
func (p *Prover) Sift(ctx context.Context, now life.Setup) (census []Count, rest *life.Cells, err error) {
	c := p.catalogueFor(now.Law, now.Space)
	if !now.Space.Unbounded() || !p.load(c, fixed{now.Cells}) {
		return nil, now.Cells, nil
	}
	var bodies model
	var others life.Builder
	for seed := range p.field.seeds() {
		p.field.take(seed, maxCells)
		p.piece = p.field.listPiece(p.piece)
		var shown trial
		if int64(len(p.piece)) <= c.smallPiece {
			shown, err = c.try(ctx, p.piece, longestLeaver)
		}
		if err != nil {
			return nil, nil, err
		}
		if shown.orbit != nil {
			bodies = append(bodies, body{orbit: shown.orbit})
			continue
		}
		for _, each := range p.piece {
			others.Set(each.Point, each.State)
		}
	}
	rest, err = others.Cells()
	if err != nil {
		return nil, nil, err
	}
	census, err = c.census(ctx, bodies)
	return census, rest, err
}
