package tiled

import (
	"math/rand/v2"
	"slices"
	"testing"

	"lifelab/internal/engine/reference"
	"lifelab/internal/testkit"
	"lifelab/life"
)

// flock has gliders of any heading and phase, which pass or hit each other and a small soup.
func flock(random *rand.Rand, rule string) life.Setup {
	var b life.Builder
	for range 12 {
		origin := life.Point{X: random.Int64N(160) - 80, Y: random.Int64N(160) - 80}
		corner, rows := glider{heading: random.IntN(4), origin: origin}.rows(random.Int64N(4))
		b.AddRows(corner, 0, rows[:])
	}
	for y := range int64(8) {
		b.AddRows(life.Point{Y: y}, 0, []uint64{random.Uint64N(256)})
	}
	return life.Setup{Law: testkit.Law(rule, 2), Cells: testkit.Must(b.Cells()), Generation: random.Int64N(100)}
}

func TestEscapeChangesNothing(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	for _, rule := range []string{"B3/S23", "B36/S23", "B3678/S023678"} {
		escaped := 0
		for i := range 100 {
			start := flock(random, rule)
			free, held := started(start, life.Options{}), started(start, life.Options{})
			held.mayEscape = false
			generations := 600 + i%4
			same := slices.Equal(tallies(t, free, generations), tallies(t, held, generations))
			if !same || !free.Snapshot().Equal(held.Snapshot()) {
				t.Fatalf("%s, flock %d: the tallies or the cells differ", rule, i)
			}
			escaped += len(free.escaped)
		}
		if escaped < 100 {
			t.Errorf("%s: only %d gliders escaped", rule, escaped)
		}
	}
}

var drawnGlider = []life.Point{{X: 1}, {X: 2, Y: 1}, {Y: 2}, {X: 1, Y: 2}, {X: 2, Y: 2}}

func TestGlidersLeadJustWhereTheyWorkAndNothingIsQuicker(t *testing.T) {
	t.Parallel()
	for _, rule := range []string{
		"B3/S23", "B13/S23", "B23/S23", "B/S23", "B34/S23", "B35/S23", "B36/S23", "B37/S23", "B38/S23", "B3/S023",
		"B3/S123", "B3/S3", "B3/S2", "B3/S234", "B3/S235", "B3/S236", "B3/S237", "B3/S238", "B3/S23/C3", "B3/S23H",
		"B3678/S023678",
	} {
		law := testkit.Law(rule, 2)
		after := func(generations int64, cells ...life.Point) *life.Cells {
			plain := testkit.Must(reference.New(life.Setup{Law: law, Cells: testkit.Cells(cells...)}, life.Options{}))
			testkit.Must(plain.Advance(t.Context(), generations, nil))
			return plain.Snapshot()
		}
		want := after(4, drawnGlider...).Equal(testkit.Must(after(0, drawnGlider...).Translate(headings[0])))
		// Of the cells with x + y <= 0, only these bear on (1, 1) in two generations. A glider would need four.
		behind := []life.Point{{}, {X: -1}, {Y: -1}, {X: -1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: -1}}
		for subset := range 1 << len(behind) {
			var cells []life.Point
			for i, p := range behind {
				if subset>>i&1 == 1 {
					cells = append(cells, p)
				}
			}
			want = want && after(2, cells...).At(headings[0]) == 0
		}
		if glidersLead(law) != want {
			t.Errorf("%s: want %t", rule, want)
		}
	}
}

func TestAnEscapedGliderCostsNoTime(t *testing.T) {
	t.Parallel()
	start := conway(drawnGlider...)
	e := started(start, life.Options{})
	tally := testkit.Must(e.Advance(t.Context(), life.Limit, nil))
	want := testkit.Must(start.Cells.Translate(life.Point{X: life.Limit / 4, Y: life.Limit / 4}))
	if tally.Population != 5 || !e.Snapshot().Equal(want) {
		t.Errorf("it reached %+v, at %s", tally, e.Snapshot().Bounds())
	}
}
