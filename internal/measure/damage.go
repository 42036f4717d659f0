package measure

import (
	"context"

	"lifelab/life"
)

// The cells whose state differs from the twin's.
func init() { define(definition{names: []string{"damage"}, take: damage, needsTwin: true}) }

func damage(_ context.Context, s Scene) ([]float64, error) {
	return []float64{float64(differentCells(s))}, nil
}

func differentCells(s Scene) (cells uint64) {
	if s.rows == nil {
		return differentSquares(s.Cells, s.Twin)
	}
	layers := s.Law.Layers()
	return countStrips(s, func(t strip) uint64 {
		clear(t.rows)
		for k := range layers {
			s.rows(t.corner, k, t.others[0])
			s.twinRows(t.corner, k, t.others[1])
			markDifferences(t.rows, t.others[0], t.others[1])
		}
		return count(t.rows)
	})
}

func markDifferences(marks, a, b []uint64) {
	a, b = a[:len(marks)], b[:len(marks)]
	for y := range marks {
		marks[y] |= a[y] ^ b[y]
	}
}

func differentSquares(a, b *life.Cells) (cells uint64) {
	differing := once(differences)
	eachPlane(a, func(corner life.Point, root *life.Quad) {
		cells += differing(pair{root, b.Quad(corner.Z)})
	})
	eachPlane(b, func(corner life.Point, root *life.Quad) {
		if a.Quad(corner.Z) == nil {
			cells += uint64(root.Population())
		}
	})
	return cells
}

// A pair is two squares with one centre.
type pair struct{ a, b *life.Quad }

func differences(p pair, differing func(pair) uint64) (cells uint64) {
	switch {
	case p.a == p.b:
		return 0
	case p.a == nil || p.b == nil:
		return uint64(p.a.Population() + p.b.Population())
	case p.a.Level() < p.b.Level():
		return differing(pair{p.a.Grown(), p.b})
	case p.a.Level() > p.b.Level():
		return differing(pair{p.b, p.a})
	case p.a.Level() == life.BlockLevel:
		return leafDifferences(p.a.Layers(), p.b.Layers())
	}
	for i, quarter := range p.a.Quarters() {
		cells += differing(pair{quarter, p.b.Quarters()[i]})
	}
	return cells
}

func leafDifferences(fewer, more []life.Layer) uint64 {
	if len(fewer) > len(more) {
		fewer, more = more, fewer
	}
	differ := life.Block{Layers: more[len(fewer):]}.Occupied()
	for k := range fewer {
		markDifferences(differ[:], fewer[k][:], more[k][:])
	}
	return count(differ[:])
}
