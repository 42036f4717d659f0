package engine

import (
	"os"
	"strings"
	"testing"

	"lifelab/internal/pattern/format"
	"lifelab/internal/testkit"
	"lifelab/internal/testkit/golly"
	"lifelab/life"
)

const (
	gliderRLE = "bo$2bo$3o!"
	gunRLE    = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
	glider3D  = "001 002 010 013 101 102 110 113 211 212"
)

var conway = testkit.Law("B3/S23", 2)

func fromRLE(rle string) life.Setup {
	return life.Setup{Law: conway, Cells: testkit.Must(format.Read(strings.NewReader(rle), 0)).Cells}
}

// fromDigits reads cells written as their x, y and z.
func fromDigits(rule, cells string) life.Setup {
	var points []life.Point
	for _, word := range strings.Fields(cells) {
		points = append(points, life.Point{X: int64(word[0] - '0'), Y: int64(word[1] - '0'), Z: int64(word[2] - '0')})
	}
	return life.Setup{Law: testkit.Law(rule, 3), Cells: testkit.Cells(points...)}
}

func fromSoup(rule string, size life.Size, density float64, seed int64) life.Setup {
	soup := life.Soup{Size: size, Density: density, Seed: seed}
	return life.Setup{Law: testkit.Law(rule, size.Dimensions()), Cells: testkit.Must(soup.Cells(life.Space{}, 0))}
}

func fromGolly(t testing.TB, name string) life.Setup {
	file := testkit.Must(os.Open(golly.File(t, "Patterns/"+name)))
	defer file.Close()
	return life.Setup{Law: conway, Cells: testkit.Must(testkit.Must(format.Read(file, 0)).Place(life.Space{}, conway))}
}

// leap returns the state after n generations, and its population as the engine counted it.
func leap(t testing.TB, c Choice, start life.Setup, n int64) (*life.Cells, int64) {
	t.Helper()
	engine := testkit.Must(c.New(start))
	tally, err := engine.Advance(t.Context(), n, nil)
	if err != nil || tally.Generation != start.Generation+n {
		t.Fatalf("%+v: advancing by %d gave %+v, %v", c, n, tally, err)
	}
	return engine.Snapshot(), tally.Population
}
