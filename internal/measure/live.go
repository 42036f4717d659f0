package measure

import (
	"context"

	"lifelab/life"
)

// The cells in state 1.
func init() { define(definition{names: []string{"live"}, take: live}) }

func live(_ context.Context, s Scene) ([]float64, error) {
	if s.rows != nil {
		layers := s.Law.Layers()
		cells := countStrips(s, func(t strip) uint64 {
			s.rows(t.corner, 0, t.rows)
			for k := 1; k < layers; k++ {
				s.rows(t.corner, k, t.others[0])
				remove(t.rows, t.others[0])
			}
			return count(t.rows)
		})
		return []float64{float64(cells)}, nil
	}
	if s.Cells.MaxState() <= 1 {
		return []float64{float64(s.Cells.Population())}, nil
	}
	liveIn := once(func(square *life.Quad, liveIn func(*life.Quad) uint64) (cells uint64) {
		if layers := square.Layers(); layers != nil {
			ones := layers[0]
			remove(ones[:], occupied(layers[1:])[:])
			return count(ones[:])
		}
		for _, quarter := range square.Quarters() {
			if quarter != nil {
				cells += liveIn(quarter)
			}
		}
		return cells
	})
	var cells uint64
	eachPlane(s.Cells, func(_ life.Point, root *life.Quad) { cells += liveIn(root) })
	return []float64{float64(cells)}, nil
}

func remove(rows, cells []uint64) {
	for y, row := range cells[:len(rows)] {
		rows[y] &^= row
	}
}
