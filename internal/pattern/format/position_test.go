package format

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

// pointing says which way each triangle points, by its place among the others.
func pointing(cells *life.Cells, world life.Space) map[life.Point]bool {
	up := map[life.Point]bool{}
	for p := range cells.All() {
		up[p.Sub(cells.Bounds().Min)] = world.Odd(p)
	}
	return up
}

func TestTrianglesPointAsTheyDidInAnyWorld(t *testing.T) {
	law, random := testkit.Law("R1,C0,S3-5,B4,NL", 2), rand.New(rand.NewPCG(3, 3))
	randomWorld := func(least int64) life.Space {
		if random.IntN(4) == 0 {
			return life.Space{}
		}
		return life.Torus(life.Size{W: least + random.Int64N(5), H: least + random.Int64N(5)})
	}
	for range 100 {
		from, to := randomWorld(6), randomWorld(11)
		soup := life.Soup{Size: life.Size{W: 6, H: 6}, Seed: random.Int64N(1e9), Count: 4}
		cells := testkit.Must(soup.Cells(from, 0))
		patterns := map[string]*Pattern{"a run": Positioned(life.Setup{Law: law, Space: from, Cells: cells})}
		for _, name := range []string{"rle", "life106", "plaintext", "matrix", "npy", "vox"} {
			var file bytes.Buffer
			series := Series{Law: law, Space: from, Count: 1, Frames: Frame{Cells: cells}.alone}
			testkit.Must(testkit.Must(Named(name)).Write(t.Context(), &file, series))
			patterns[name] = testkit.Must(Read(&file, 0))
		}
		if from.Unbounded() {
			patterns["a code"] = Unplaced(cells)
		}
		for name, pattern := range patterns {
			for _, world := range []life.Space{from, to} {
				placed := testkit.Must(pattern.Place(world, law))
				if !maps.Equal(pointing(placed, world), pointing(cells, from)) {
					t.Fatalf("%s from a %s world is turned over in a %s one", name, from, world)
				}
				if !testkit.Must(pattern.Position(rulebook.ParsedLaw{Law: law, Space: world})).Equal(placed) {
					t.Fatalf("%s from a %s world lies elsewhere in a %s one if it is to be moved", name, from, world)
				}
			}
		}
	}
}
