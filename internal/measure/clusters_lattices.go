package measure

import (
	"lifelab/internal/pattern/tiling"
	"lifelab/life"
	"lifelab/rulebook"
)

// A touch is a move to a cell that shares a side or a corner.
type touch struct {
	move life.Point
	// from marks the columns of an even row and of an odd one whose cells have it.
	from [2]uint64
}

func touchesOf(s Scene) []touch {
	shape, around := tiling.Of(s.Law), rulebook.Moore
	switch {
	case shape == tiling.Hexagons:
		around = rulebook.Hexagonal
	case shape == tiling.Spheres:
		around = rulebook.Hexahedral
	case s.Law.Dimensions() == 3:
		around = rulebook.Moore3D
	}
	all := [2]uint64{^uint64(0), ^uint64(0)}
	moves := around.Offsets()
	touches := make([]touch, len(moves))
	for i, move := range moves {
		touches[i] = touch{move, all}
	}
	if shape != tiling.Triangles {
		return touches
	}
	// The corners of a triangle's base reach a column further, in its own row and the one beyond the base.
	up := oddColumns(s.Space, s.origin())
	down := [2]uint64{^up[0], ^up[1]}
	for _, x := range []int64{-2, 2} {
		touches = append(touches,
			touch{life.Point{X: x}, all}, touch{life.Point{X: x, Y: 1}, up}, touch{life.Point{X: x, Y: -1}, down})
	}
	return touches
}

// joinRows joins the runs that touch, of two rods that are single rows. The second lies at a move from the first,
// whose y is given.
func (l *labelling) joinRows(a, b *rod, y, right, down, back int) {
	for i := range l.touches {
		t := &l.touches[i]
		if t.move.Y != int64(down) || t.move.Z != int64(back) {
			continue
		}
		// Runs that share a column are joined at the first, and others only where their ends face each other.
		ours, theirs := a.columns&b.columns, b.columns
		switch {
		case t.move.X < 0:
			ours, theirs = a.starts, b.columns&^(b.columns>>1)
		case t.move.X > 0:
			ours, theirs = a.columns&^(a.columns>>1), b.starts
		default:
			ours &^= ours << 1
		}
		across := int(t.move.X) - right*life.BlockSide
		l.joinAt(a, b, ours&t.from[y&1]&(theirs>>max(across, 0)<<max(-across, 0)), across)
	}
}
