package settle

import (
	"context"
	"math/bits"

	"lifelab/life"
)

// longestLeaver is the longest period of a ship that is seen leaving an unsettled state.
const longestLeaver = 64

// Leaving counts the ships that are ahead of all else, in a world that is not bounded, and heading away.
// Each is verified alone, but nothing shows that it will not be caught.
func (p *Prover) Leaving(ctx context.Context, now Moment) ([]Count, error) {
	if now.Space.Bounded() {
		return nil, nil
	}
	c := p.catalogueFor(now.Law, now.Space)
	if !p.load(c, now.Cells) {
		return nil, nil
	}
	var ships model
	// Peel each face in turn, until a round of them all has given nothing.
	faces := 2 * now.Law.Dimensions()
	for face, barren := 0, 0; barren < faces; {
		ship, err := p.takeShip(ctx, c, face/2, int64(face%2*2-1))
		switch {
		case err != nil:
			return nil, err
		case ship == nil:
			face, barren = (face+1)%faces, barren+1
		default:
			ships, barren = append(ships, body{orbit: ship}), 0
		}
	}
	return c.census(ctx, ships)
}

// takeShip removes the piece that is farthest along an axis in a direction, if it is a ship that is going that way.
func (p *Prover) takeShip(ctx context.Context, c *catalogue, axis int, sign int64) (*orbit, error) {
	seed, found := p.field.outermost(axis, sign)
	if !found {
		return nil, nil
	}
	var shown trial
	var err error
	if p.field.take(seed, c.smallPiece) {
		p.piece = p.field.listPiece(p.piece)
		shown, err = c.try(ctx, p.piece, longestLeaver)
	}
	if shown.orbit == nil || shown.orbit.shift.Axes()[axis]*sign <= 0 {
		p.field.putBack()
		return nil, err
	}
	for _, s := range p.field.piece {
		s.patch.measure()
	}
	return shown.orbit, nil
}

// outermost returns a cell that is farthest along an axis in a direction. Of several, it takes the first
// patch in reading order and that patch's first row.
func (f *field) outermost(axis int, sign int64) (p life.Point, found bool) {
	var best *patch
	var farthest int64
	for _, each := range f.patches {
		edge := -each.box.Min.Axes()[axis]
		if sign > 0 {
			edge = each.box.Max.Axes()[axis] - 1
		}
		if each.rows == 0 || best != nil && edge < farthest {
			continue
		}
		if best == nil || edge > farthest || each.corner.Compare(best.corner) < 0 {
			best, farthest = each, edge
		}
	}
	if best == nil {
		return p, false
	}
	for y := range ones(best.rows) {
		for _, x := range [2]int{bits.TrailingZeros64(best.left[y]), bits.Len64(best.left[y]) - 1} {
			if end := best.cell(x, y).Point; end.Axes()[axis]*sign == farthest {
				return end, true
			}
		}
	}
	return p, false
}
