package measure

import (
	"math/bits"

	"lifelab/life"
)

// eachPlane visits the square that holds all the cells of each plane, with its lowest corner.
func eachPlane(cells *life.Cells, visit func(corner life.Point, root *life.Quad)) {
	cells.Walk(life.Everywhere(), func(corner life.Point, root *life.Quad) bool {
		visit(corner, root)
		return false
	})
}

// once makes a recursive function remember its results, since a HashLife pattern may repeat a square without end.
func once[K comparable, V any](work func(key K, again func(K) V) V) (again func(K) V) {
	known := map[K]V{}
	return func(key K) V {
		value, found := known[key]
		if !found {
			value = work(key, again)
			known[key] = value
		}
		return value
	}
}

// occupied marks the cells of a leaf that are not empty. The result must not be changed.
func occupied(layers []life.Layer) *life.Layer {
	if len(layers) == 1 {
		return &layers[0]
	}
	union := life.Block{Layers: layers}.Occupied()
	return &union
}

func count(rows []uint64) (cells uint64) {
	for _, row := range rows {
		cells += uint64(bits.OnesCount64(row))
	}
	return cells
}

// lowestRun marks the first columns in a row that are occupied one after another.
func lowestRun(row uint64) uint64 { return row &^ (row + row&-row) }

// oddColumns marks the cells that [life.Space.Odd] picks among the 64 from a position rightwards, and in the row under.
func oddColumns(space life.Space, from life.Point) [2]uint64 {
	const even = 0x5555555555555555
	if space.Odd(from) {
		return [2]uint64{even, even << 1}
	}
	return [2]uint64{even << 1, even}
}
