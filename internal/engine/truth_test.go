package engine

import (
	"fmt"
	"strconv"
	"testing"

	"lifelab/internal/engine/conformance"
	"lifelab/internal/testkit"
	"lifelab/life"
)

func number(text string) int64 { return testkit.Must(strconv.ParseInt(text, 10, 64)) }

func TestAutoConforms(t *testing.T) {
	conformance.Run(t, conformance.Subject{New: Choice{}.New, Dimensions: 2})
}

func TestClassicPatterns(t *testing.T) {
	for _, row := range testkit.Table(t, "testdata/truth/patterns.tsv") {
		if testing.Short() && (row["name"] == "rabbits" || row["name"] == "lidka") {
			continue
		}
		start := fromRLE(row["rle"])
		check := func(c Choice, n int64, column string) {
			if cells, counted := leap(t, c, start, n); counted != number(row[column]) || cells.Population() != counted {
				const wrong = "%s under %+v: at %d counted %d and held %d, want %s"
				t.Errorf(wrong, row["name"], c, n, counted, cells.Population(), row[column])
			}
		}
		for _, c := range []Choice{{}, {Name: "hashlife"}} {
			check(c, 1e6, "population_at_1e6")
			check(c, 1<<40, "population_at_2^40")
		}
		if row["settled_at"] != "" {
			check(Choice{Name: "tiled"}, number(row["settled_at"]), "population_then")
			check(Choice{Name: "hashlife"}, number(row["settled_at"]), "population_then")
		}
	}
}

func TestObjectsIn3D(t *testing.T) {
	const periods = 500 // enough to cross many tiles
	for _, row := range testkit.Table(t, "testdata/truth/objects-3d.tsv") {
		start, period := fromDigits(row["rule"], row["cells_as_xyz_digits"]), number(row["period"])
		moved := func(axis string) int64 { return periods * number(row[axis]) }
		move := life.Point{X: moved("dx"), Y: moved("dy"), Z: moved("dz")}
		for _, portable := range []bool{false, true} {
			got, _ := leap(t, Choice{Portable: portable}, start, periods*period)
			if !got.Equal(testkit.Must(start.Cells.Translate(move))) {
				t.Errorf("%v is at %s after %d periods", row, got.Bounds(), periods)
			}
		}
	}
}

// These runs are long enough for tiles to sleep, wake and be freed, and for threads to share them.
// The dense engine, in a world too large for its edges to matter, shares no stepping code with the others.
func TestLongRunsAgreeWithTheDenseEngine(t *testing.T) {
	square, cube := life.Size{W: 200, H: 150}, life.Size{W: 40, H: 30, D: 20}
	for _, c := range []struct {
		rule        string
		size        life.Size
		generations int64
	}{
		{"B3/S23", square, 700}, {"B36/S125", square, 400}, {"B2/S34H", square, 300}, {"B13/S012V", square, 100},
		{"345/2/4", square, 150}, {"23/3/3", square, 300}, {"2345/34/200", square, 450},
		{"B3/S23", life.Size{W: 1200, H: 1100}, 40},
		{"4555", cube, 60}, {"5766", cube, 60}, {"3D4/4/5", cube, 40}, {"3D1..3/3F", cube, 50}, {"3D2,3/3", cube, 50},
	} {
		if testing.Short() {
			c.generations /= 10
		}
		start := fromSoup(c.rule, c.size, 0.3, 1)
		bounded, reach := start, 2*c.generations
		size := life.Size{W: 2*c.size.W + reach, H: 2*c.size.H + reach, D: min(c.size.D, 1) * (2*c.size.D + reach)}
		bounded.Space = life.Torus(size)
		dense, want := testkit.Must(Choice{}.New(bounded)), make([]life.Tally, c.generations)
		testkit.Must(dense.Advance(t.Context(), c.generations, want))

		choices := []Choice{
			{}, {Name: "tiled", Threads: 3}, {Name: "tiled", Portable: true},
			{Name: "bytewise", Threads: 3},
		}
		if c.size.D == 0 {
			choices = append(choices, Choice{Name: "hashlife"})
		}
		for _, choice := range choices {
			t.Run(fmt.Sprintf("%s %s %+v", c.rule, c.size, choice), func(t *testing.T) {
				follow(t, choice, start, want, dense.Snapshot())
			})
		}
	}
}

// follow advances by strides of rising length, tallying every third.
func follow(t *testing.T, c Choice, start life.Setup, want []life.Tally, end *life.Cells) {
	engine := testkit.Must(c.New(start))
	for n := 1; len(want) > 0; n += 7 {
		n = min(n, len(want))
		var each []life.Tally
		if n%3 == 0 {
			each = make([]life.Tally, n)
		}
		got := testkit.Must(engine.Advance(t.Context(), int64(n), each))
		if got.Population != want[n-1].Population {
			t.Fatalf("reached %+v, want %+v", got, want[n-1])
		}
		for i, got := range each {
			if got != want[i] {
				t.Fatalf("tallied %+v, want %+v", got, want[i])
			}
		}
		want = want[n:]
	}
	if !engine.Snapshot().Equal(end) {
		t.Error("the last cells differ")
	}
}
