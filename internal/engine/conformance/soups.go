package conformance

import (
	"cmp"
	"strconv"
	"strings"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
)

// SoupRuns checks the rows of the soup table that have the subject's dimensions and take
// at most so many cell updates.
func SoupRuns(t *testing.T, s Subject, updates int64) {
	if testing.Short() {
		updates = min(updates, 3e6)
	}
	var engine life.Engine
	var got life.Tally
	checked := 0
	for _, row := range testkit.Table(t, "testdata/truth/soup-runs.tsv") {
		start, soup := soupFlags(row["flags"])
		want := life.Tally{
			Generation: testkit.Whole(row["generation"]),
			Population: testkit.Whole(row["population"]),
			Births:     testkit.Whole(cmp.Or(row["births"], "0")),
			Deaths:     testkit.Whole(cmp.Or(row["deaths"], "0")),
		}
		if start.Law.Dimensions() != s.Dimensions || want.Generation*start.Space.Size().Volume() > updates {
			continue
		}
		if want.Generation == 0 {
			engine, got = testkit.Must(s.New(start.At(0, testkit.Must(soup.Cells(start.Space, 0))))), want
		}
		n := want.Generation - got.Generation
		got = testkit.Must(engine.Advance(t.Context(), n, make([]life.Tally, n)))
		if got != want {
			t.Errorf("%s: got %+v, want %+v", row["flags"], got, want)
		}
		checked++
	}
	if checked == 0 {
		t.Error("no row was checked")
	}
}

// RangeRuns checks the populations in the table of 3D range rules.
func RangeRuns(t *testing.T, newEngine Constructor) {
	for _, row := range testkit.Table(t, "testdata/truth/range-runs.tsv") {
		start, soup := soupFlags(row["flags"])
		engine := testkit.Must(newEngine(start.At(0, testkit.Must(soup.Cells(start.Space, 0)))))
		for generation, want := range strings.Fields(row["populations_0_to_10"]) {
			got := testkit.Must(engine.Advance(t.Context(), int64(min(generation, 1)), nil))
			if got.Population != testkit.Whole(want) {
				t.Errorf("%s: got %+v, want a population of %s", row["flags"], got, want)
			}
		}
	}
}

func soupFlags(text string) (life.Setup, life.Soup) {
	flags := map[string]string{}
	for words := strings.Fields(text); len(words) > 0; words = words[2:] {
		flags[words[0]] = words[1]
	}
	space := testkit.Must(life.NewSpace(testkit.Size(flags["--size"]), cmp.Or(flags["--edge"], "wrap")))
	soup := life.Soup{
		Size:    testkit.Size(cmp.Or(flags["--soup"], flags["--size"])),
		Seed:    testkit.Whole(cmp.Or(flags["--seed"], "0")),
		Density: testkit.Must(strconv.ParseFloat(cmp.Or(flags["--density"], "0"), 64)),
		Count:   testkit.Whole(cmp.Or(flags["--cells"], "0")),
		Mirror:  len(flags["--mirror"]),
	}
	law := testkit.Law(flags["--rule"], space.Size().Dimensions())
	return life.Setup{Law: law, Space: space}, soup
}
