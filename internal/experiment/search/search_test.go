package search

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/config/start"
	"lifelab/internal/engine"
	"lifelab/internal/experiment"
	"lifelab/internal/experiment/search/soups"
	"lifelab/internal/run"
	"lifelab/internal/testkit"
)

var whole = experiment.Whole

// seriesOf reads flags written as key=value, which may repeat.
func seriesOf(flags string) (*Series, error) {
	settings := config.Settings{}
	for flag := range strings.FieldsSeq(flags) {
		key, text, _ := strings.Cut(flag, "=")
		settings[key] = config.Value{Texts: append(settings[key].Texts, text), Layer: config.Flag, Place: "--" + key}
	}
	work, err := New(settings, "", new(start.Resolver))
	series, _ := work.(*Series)
	return series, err
}

func open(t *testing.T) *db.DB {
	database := testkit.Must(db.Open(t.Context(), filepath.Join(t.TempDir(), "lab.db"), db.Options{Mode: db.Create}))
	t.Cleanup(func() { database.Close() })
	return database
}

func driverOn(database *db.DB, jobs int) experiment.Driver {
	return experiment.Driver{Lab: &run.Lab{DB: database}, Jobs: jobs}
}

// A watch hears how many soups have been settled.
type watch func(settled int64)

func (w watch) Show(done, _ int64, _ func() string) { w(done) }
func (watch) Close()                                {}
func (w watch) bar() experiment.Bar                 { return w }

// checkStored holds what is stored of a search to what one worker gives for seeds 1 to n.
func checkStored(t *testing.T, database *db.DB, plan db.SearchPlan, n int64) {
	t.Helper()
	stored := testkit.Must(database.FindSearch(plan))
	totals := testkit.Must(soups.NewWorker(plan, engine.Choice{}).Settle(t.Context(), 1, n))
	got, want := map[string][3]int64{}, map[string][3]int64{}
	for _, f := range testkit.Must(database.Findings(stored.ID)) {
		got[f.Code] = [3]int64{f.Count, f.Escaped, f.SampleSeed}
	}
	for _, f := range totals.Findings {
		want[f.Code] = [3]int64{f.Count, f.Escaped, f.SampleSeed}
	}
	if stored.Soups != n || stored.Unsettled != totals.Unsettled || len(want) == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("%d soups, %d unsettled: %v\nwant %d and %d: %v", stored.Soups, stored.Unsettled, got, n,
			totals.Unsettled, want)
	}
	list := soups.NewShortlist(plan, nil, totals.Candidates)
	err := list.Sift(t.Context(), engine.Choice{})
	if notables := testkit.Must(database.Notables(stored.ID)); err != nil || !slices.Equal(notables, list.Kept()) {
		t.Errorf("the notable soups are %v\nwant %v (%v)", notables, list.Kept(), err)
	}
}

func TestSeeds(t *testing.T) {
	for flags, want := range map[string]string{
		"":                                 "[{1 1000}]",
		"soups=5":                          "[{1 5}]",
		"seed=10 soups=5":                  "[{10 14}]",
		"seed=20 seed=3 seed=5 soups=5":    "[{3 9} {20 24}]",
		"seed=7..9":                        "[{7 9}]",
		"seed=7..9 soups=5":                "leave out --soups",
		"seed=1..9:2":                      "count up by 1",
		"seed=9223372036854775807 soups=2": "beyond 2^63-1",
		"pattern=glider":                   "not a pattern",
	} {
		series, err := seriesOf(flags)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(series.Seeds)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", flags, got, want)
		}
	}
}

func TestDefaultsFollowTheRange(t *testing.T) {
	for flags, want := range map[string]string{
		"rule=B3/S23":                     "16x16 50000 4512",
		"rule=B2-a/S12":                   "16x16 50000 4512",
		"rule=R5,C0,S33-57,B34-45":        "48x48 10000 24608",
		"rule=4555":                       "16x16x16 2000 6096",
		"rule=3DR2,C0,S16-26,B21-27":      "20x20x20 2000 12000",
		"generations=7 max-population=99": "16x16 7 99",
	} {
		plan := testkit.Must(testkit.Must(seriesOf(flags)).Plan(0))
		if got := fmt.Sprint(plan.Soup.Size, plan.Generations, plan.MaxPopulation); got != want {
			t.Errorf("%s: got %s, want %s", flags, got, want)
		}
	}
}

func TestTotalsDoNotDependOnJobsOrShards(t *testing.T) {
	series := testkit.Must(seriesOf("rule=B3/S23 rule=B36/S23 soup=8x8 generations=100 soups=200"))
	database := open(t)
	for jobs, shard := range []experiment.Shard{{Index: 3, Count: 3}, {Index: 2, Count: 7}, whole} {
		testkit.Must(series.Do(t.Context(), driverOn(database, 1+jobs), shard))
	}
	for i := range series.Grid.Len {
		checkStored(t, database, testkit.Must(series.Plan(i)), 200)
	}

	again := testkit.Must(series.Do(t.Context(), driverOn(database, 2), whole))
	if again != (experiment.Tally{Found: 400}) {
		t.Errorf("run again, it gave %+v", again)
	}
}

func TestAnInterruptedSearchKeepsItsSoupsAndCarriesOn(t *testing.T) {
	series, database := testkit.Must(seriesOf("soup=8x8 soups=1500")), open(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	driver := driverOn(database, 2)
	var reported int64
	driver.Bar = watch(func(settled int64) {
		if settled >= 20 && reported == 0 {
			reported = settled
			cancel()
		}
	}).bar
	if _, err := series.Do(ctx, driver, whole); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	plan := testkit.Must(series.Plan(0))
	if kept := testkit.Must(database.FindSearch(plan)).Soups; kept < reported || kept == 1500 {
		t.Errorf("%d soups were reported, and %d kept", reported, kept)
	}
	testkit.Must(series.Do(t.Context(), driverOn(database, 1), whole))
	checkStored(t, database, plan, 1500)
}

func TestSoupsThatAnotherStoresFirstCountOnce(t *testing.T) {
	series, database := testkit.Must(seriesOf("soup=8x8 soups=90")), open(t)
	driver, overtaken := driverOn(database, 1), false
	driver.Bar = watch(func(settled int64) {
		if settled > 0 && !overtaken {
			overtaken = true
			testkit.Must(series.Do(t.Context(), driverOn(database, 1), experiment.Shard{Index: 2, Count: 3}))
		}
	}).bar
	testkit.Must(series.Do(t.Context(), driver, whole))
	checkStored(t, database, testkit.Must(series.Plan(0)), 90)
}

func TestOneFailedSearchDoesNotStopTheOthers(t *testing.T) {
	series, database := testkit.Must(seriesOf("soup=4000x4000 soup=8x8 soups=30")), open(t)
	driver := driverOn(database, 2)
	var notes []string
	driver.Engine.MaxMemory, driver.Note = 1<<20, func(note string) { notes = append(notes, note) }
	tally := testkit.Must(series.Do(t.Context(), driver, whole))
	if tally.Failed != 1 || len(notes) != 2 || !strings.Contains(notes[0], "seed 1: ") ||
		!strings.Contains(notes[0], "--soup") {
		t.Errorf("got %+v, with the notes %q", tally, notes)
	}
	checkStored(t, database, testkit.Must(series.Plan(1)), 30)
}

// The explosion fits until it is cut off, and not for as long as it must be watched to be called quadratic.
func TestANotableSoupThatDoesNotFitLosesNoOtherSearch(t *testing.T) {
	t.Parallel()
	series, database := testkit.Must(seriesOf("rule=B3/S23 rule=B2/S soup=8x8 generations=200 soups=8")), open(t)
	driver := driverOn(database, 2)
	driver.Engine.MaxMemory = 200_000
	_, err := series.Do(t.Context(), driver, whole)
	for _, part := range []string{"rule B2/S: the soup of seed ", "notable", "--max-memory"} {
		if !strings.Contains(fmt.Sprint(err), part) {
			t.Errorf("got %v, want %q in it", err, part)
		}
	}
	checkStored(t, database, testkit.Must(series.Plan(0)), 8)
}
