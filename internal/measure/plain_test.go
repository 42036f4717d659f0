package measure

import (
	"maps"
	"math"
	"slices"

	"lifelab/internal/pattern/tiling"
	"lifelab/life"
)

// plainly takes every measure by its definition, a cell at a time.
func plainly(s Scene) map[string]float64 {
	cells, twin := maps.Collect(s.Cells.All()), maps.Collect(s.Twin.All())
	values := map[string]float64{}
	for p, state := range cells {
		if state == 1 {
			values["live"]++
		}
		if twin[p] != state {
			values["damage"]++
		}
		delete(twin, p)
	}
	values["damage"] += float64(len(twin))
	plainBoxAndRadius(s, slices.Collect(maps.Keys(cells)), values)
	if s.Space.Bounded() {
		values["entropy"] = plainEntropy(s.Space, cells)
	}
	values["clusters"], values["largest_cluster"] = plainClusters(s, cells)
	return values
}

// plainCut moves the coordinates before the widest gap to the far end of their axis.
func plainCut(coordinates []int64, side int64) {
	sorted := slices.Sorted(slices.Values(coordinates))
	first, widest := sorted[0], side-(sorted[len(sorted)-1]-sorted[0])
	for i, v := range sorted[1:] {
		if v-sorted[i] > widest {
			first, widest = v, v-sorted[i]
		}
	}
	for i, v := range coordinates {
		if v < first {
			coordinates[i] += side
		}
	}
}

// plainBoxAndRadius finds the cells' centres as the viewer does.
func plainBoxAndRadius(s Scene, cells []life.Point, values map[string]float64) {
	if len(cells) == 0 {
		return
	}
	shape, size := tiling.Of(s.Law), s.Space.Size()
	centres := make([]tiling.Vec, len(cells))
	for axis, name := range []string{"box_width", "box_height", "box_depth"} {
		var coordinates []int64
		for _, p := range cells {
			coordinates = append(coordinates, []int64{p.X, p.Y, p.Z}[axis])
		}
		if s.Space.Wraps(axis) {
			plainCut(coordinates, []int64{size.W, size.H, size.D}[axis])
		}
		least := slices.Min(coordinates)
		values[name] = float64(slices.Max(coordinates) - least + 1)
		for i, p := range cells {
			centres[i][axis] = float64(coordinates[i]-least) + shape.Centre(s.Space.Odd(p))[axis]
		}
	}
	var meanSquare float64
	for axis := range 3 {
		var mean float64
		for _, centre := range centres {
			mean += shape.Place(centre)[axis] / float64(len(cells))
		}
		for _, centre := range centres {
			meanSquare += math.Pow(shape.Place(centre)[axis]-mean, 2) / float64(len(cells))
		}
	}
	values["radius"] = math.Sqrt(meanSquare)
	if shape == tiling.Triangles { // which the viewer draws with sides of 2
		values["radius"] *= math.Sqrt(3) / 2
	}
}

func points(box life.Box) []life.Point { return slices.Collect(box.Points()) }

func plainEntropy(space life.Space, cells map[life.Point]uint8) (entropy float64) {
	window := points(life.Size{W: 2, H: 2, D: int64(space.Size().Dimensions() - 1)}.At(life.Point{}))
	shares := map[[8]bool]float64{}
	for _, p := range points(space.Box()) {
		var kind [8]bool
		for i, offset := range window {
			at, found := space.Locate(p.Add(offset))
			kind[i] = found && cells[at] != 0
		}
		shares[kind] += 1 / float64(space.Size().Volume())
	}
	for _, share := range shares {
		entropy -= share * math.Log2(share)
	}
	return entropy
}

// nearest are the rules whose neighbours are the cells that touch, by tiling and dimensions.
var nearest = map[tiling.Tiling]map[int]string{
	tiling.Cubes:     {2: "B3/S23", 3: "4555"},
	tiling.Hexagons:  {2: "B2/S34H"},
	tiling.Triangles: {2: "R1,C0,S2,B3,NL"},
	tiling.Spheres:   {3: "4633H"},
}

// plainClusters joins two cells if either has the other for a neighbour.
func plainClusters(s Scene, cells map[life.Point]uint8) (groups, largest float64) {
	law := lawOf(nearest[tiling.Of(s.Law)][s.Law.Dimensions()])
	offsets, leaders := law.Offsets(), map[life.Point]life.Point{}
	var leader func(life.Point) life.Point
	leader = func(p life.Point) life.Point {
		if next, led := leaders[p]; led {
			leaders[p] = leader(next)
			return leaders[p]
		}
		return p
	}
	for p := range cells {
		for _, offset := range offsets {
			if law.Triangular() && s.Space.Odd(p) {
				offset.Y = -offset.Y
			}
			if at, found := s.Space.Locate(p.Add(offset)); found && cells[at] != 0 {
				if a, b := leader(p), leader(at); a != b {
					leaders[a] = b
				}
			}
		}
	}
	sizes := map[life.Point]float64{}
	for p := range cells {
		sizes[leader(p)]++
		largest = max(largest, sizes[leader(p)])
	}
	return float64(len(sizes)), largest
}
