package db

import (
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
)

func spell(measurements iter.Seq2[Measurement, error]) string {
	var words []string
	for m, err := range measurements {
		testkit.Must(0, err)
		words = append(words, fmt.Sprint(m.Name, m.Generation))
	}
	return strings.Join(words, " ")
}

// measureAll offers a value for every generation up to 9.
func measureAll(t *testing.T, d *DB, value float64, m Measure) {
	var taken []Measurement
	for g := range int64(10) {
		taken = append(taken, Measurement{Generation: g, Name: m.Name, Value: value})
	}
	testkit.Must(0, d.Write(t.Context(), func(tx *Tx) error { return tx.StoreMeasures(1, []Measure{m}, taken) }))
}

func openRecording(t *testing.T, last int64) (*DB, *Recording) {
	d, r := open(t, filepath.Join(t.TempDir(), "lab.db")), newRecording(1, Goal{Generations: life.Limit})
	testkit.Must(0, record(t, d, r, Update{Status: Running, Rows: rows(0, last)}))
	return d, r
}

func expectMeasured(t *testing.T, d *DB, stored, lacking string) {
	t.Helper()
	if got := spell(d.Measurements(1, "", 0, life.Limit)); got != stored {
		t.Errorf("stored are %q, want %q", got, stored)
	}
	if got := spell(d.Unmeasured(1)); got != lacking {
		t.Errorf("lacking are %q, want %q", got, lacking)
	}
}

func TestMeasuresFollowTheirRunsRows(t *testing.T) {
	d, r := openRecording(t, 5)
	measureAll(t, d, 1, Measure{Name: "live", Every: 3})
	expectMeasured(t, d, "live0 live3 live5", "")
	testkit.Must(0, record(t, d, r, Update{Status: Running, Rows: rows(6, 7)}))
	expectMeasured(t, d, "live0 live3", "live6 live7")
	measureAll(t, d, 1, Measure{Name: "live", Every: 2})
	expectMeasured(t, d, "live0 live2 live3 live4 live6 live7", "")
	testkit.Must(0, record(t, d, r, Update{Status: Done, End: &rows(1, 1)[0]}))
	expectMeasured(t, d, "live0", "live1")
	testkit.Must(0, d.Write(t.Context(), removeFirst))
	if left := countOf(d, "measures") + countOf(d, "run_measures"); left != 0 {
		t.Errorf("%d rows outlive the run", left)
	}
}

func TestManyValuesAreStoredExactlyAndOnlyWhereDue(t *testing.T) {
	d, r := open(t, filepath.Join(t.TempDir(), "lab.db")), newRecording(1, Goal{Generations: life.Limit})
	r.Run.Every = 4
	testkit.Must(0, record(t, d, r, Update{Status: Running, Rows: slices.Concat(rows(0, 0), rows(4, 4), rows(7, 7))}))
	measureAll(t, d, -1.0/3, Measure{Name: "activity", Every: 1})
	measureAll(t, d, -1.0/3, Measure{Name: "act", Every: 2})
	expectMeasured(t, d, "act0 act4 activity4 act7 activity7", "")
	for m := range d.Measurements(1, "", 0, life.Limit) {
		if m.Value != -1.0/3 {
			t.Errorf("stored is %+v", m)
		}
	}
}

func TestWhatIsUnmeasuredIsListedOnceAcrossPages(t *testing.T) {
	d, _ := openRecording(t, pageRows/2)
	asked := []Measure{{Name: "a", Every: 1}, {Name: "a", Every: 2}, {Name: "b", Every: 1}, {Name: "c", Every: 1}}
	testkit.Must(0, d.Write(t.Context(), func(tx *Tx) error { return tx.StoreMeasures(1, asked, nil) }))
	if got := len(strings.Fields(spell(d.Unmeasured(1)))); got != 3*(pageRows/2+1) {
		t.Errorf("%d are listed", got)
	}
}

func TestANewMeasureGetsItsColumn(t *testing.T) {
	d, _ := openRecording(t, 2)
	measureAll(t, d, 1, Measure{Name: "live", Every: 1})
	measureAll(t, d, 2.5, Measure{Name: "order", Every: 2})
	var sums string
	testkit.Must(d.one(`SELECT sum(live) || ' ' || sum("order") FROM generation_measures`, nil, values{&sums}))
	if sums != "3 5.0" {
		t.Errorf("the sums are %s", sums)
	}
	ended := Membership{Sweep: Sweep{Name: "s"}, Ended: true}
	testkit.Must(0, d.Write(t.Context(), func(tx *Tx) error { return tx.Join(1, ended) }))
	testkit.Must(d.one("SELECT final_live || ' ' || final_order FROM sweep_results", nil, values{&sums}))
	if sums != "1 2.5" {
		t.Errorf("a sweep ends with %s", sums)
	}
}

func TestMergingUnitesMeasuresThatAgree(t *testing.T) {
	merge := func(to, from *DB) error {
		return to.Write(t.Context(), func(tx *Tx) error {
			return from.Snapshot(t.Context(), func(s *Snapshot) error {
				_, err := tx.ImportRun(t.Context(), s, testkit.Must(s.Run("1")), false)
				return err
			})
		})
	}
	measured := func(last int64, value float64, m Measure) *DB {
		d, r := openRecording(t, last)
		testkit.Must(0, record(t, d, r, Update{Status: Interrupted}))
		measureAll(t, d, value, m)
		return d
	}
	for i := range 2 {
		copies := []*DB{measured(3, 1, Measure{Name: "a", Every: 2}), measured(4, 1, Measure{Name: "b", Every: 4})}
		testkit.Must(0, merge(copies[i], copies[1-i]))
		expectMeasured(t, copies[i], "a0 b0 a2 b4", "a4")
		err := merge(copies[i], measured(3, 7, Measure{Name: "a", Every: 1}))
		if err == nil || !strings.Contains(err.Error(), "disagree on a at generation 0") {
			t.Errorf("a wrong value gave %v", err)
		}
	}
}
