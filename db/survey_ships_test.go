package db

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

// storeSurvey makes up a survey of 3D rules. The first of them have a ship each, whose range fixes the low counts.
func storeSurvey(t testing.TB, rules, ships int) *DB {
	d := testkit.Must(Open(t.Context(), filepath.Join(t.TempDir(), "lab.db"), Options{Mode: Create}))
	t.Cleanup(func() { d.Close() })
	random := rand.New(rand.NewPCG(1, 2))
	law := func(birth, survival uint32) life.Law {
		rule := testkit.Rule("4,5/5", 3)
		rule.Birth, rule.Survival = birth, survival
		return rule.Law()
	}
	testkit.Must(0, d.Write(t.Context(), func(tx *Tx) error {
		for i, n := range random.Perm(1 << 18)[:rules] {
			birth, survival := uint32(n>>10)<<3, uint32(n&1023)
			s := Surveyed{Law: law(birth, survival), Protocol: 1, Class: "settles"}
			open := func() uint32 { return random.Uint32()&0x7fe | 1<<27 - 1<<11 }
			openBirth, openSurvival := open(), open()
			find := SurveyFind{
				// Some codes evolve in two ways, and some ships have no range.
				Object:  Object{Code: fmt.Sprint("xq4_", i%(ships*3/4)), Kind: "spaceship", Period: 4, DX: 1},
				MinRule: law(birth&^openBirth, survival&^openSurvival).String(),
				MaxRule: law(birth|openBirth, survival|openSurvival).String(),
			}
			if i%50 == 0 {
				find.MinRule, find.MaxRule = "", ""
			}
			if i < ships {
				s.Finds = []SurveyFind{find}
			}
			testkit.Must(tx.StoreSurveyed("made up", s))
		}
		return nil
	}))
	return d
}

func TestShipsAreCountedAsByTryingEachInEveryRule(t *testing.T) {
	d := storeSurvey(t, 1000, 200)
	ships := testkit.Must(d.SurveyObjects("made up"))
	inside := func() error { return d.Write(t.Context(), func(tx *Tx) error { return tx.CountShips("made up") }) }
	outside := func() error { return d.CountShips(t.Context(), "made up") }
	want := map[string]int64{}
	covers := func(a, b rulebook.Counting) bool { return b.Birth&^a.Birth == 0 && b.Survival&^a.Survival == 0 }
	var rules []rulebook.Counting
	for row := range d.SurveyRows("made up") {
		rules = append(rules, testkit.Rule(row.Law.String(), 3))
	}
	counted := map[[2]string]bool{}
	for _, ship := range ships {
		if ship.MinRule == "" {
			want[ship.Rule]++
			continue
		}
		least, greatest := testkit.Rule(ship.MinRule, 3), testkit.Rule(ship.MaxRule, 3)
		for _, rule := range rules {
			if !covers(rule, least) || !covers(greatest, rule) {
				continue
			}
			if pair := [2]string{rule.Law().String(), ship.Code}; !counted[pair] {
				counted[pair] = true
				want[pair[0]]++
			}
		}
	}
	for _, count := range []func() error{inside, outside} {
		edit(t, d, "UPDATE survey_rules SET ships = 99")
		testkit.Must(0, count())
		got := map[string]int64{}
		for row := range d.SurveyRows("made up") {
			if row.Ships > 0 {
				got[row.Law.String()] = row.Ships
			}
		}
		if !maps.Equal(got, want) || len(want) < 400 {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestCountsThatAnotherWriterHasOutdatedAreNotStored(t *testing.T) {
	t.Parallel()
	d := storeSurvey(t, 100, 20)
	edit(t, d, "UPDATE survey_rules SET ships = 99")
	// The note of a long wait shows that the count has been made, and wants the lock.
	waiting, done := make(chan string, 9), make(chan error)
	other := testkit.Must(Open(t.Context(), d.Path(), Options{Notify: func(note string) { waiting <- note }}))
	defer other.Close()
	testkit.Must(0, d.Write(t.Context(), func(tx *Tx) error {
		go func() { done <- other.CountShips(t.Context(), "made up") }()
		<-waiting
		_, err := tx.StoreSurveyed("made up", Surveyed{Law: testkit.Law("B3/S23", 0), Protocol: 1, Class: "settles"})
		return err
	}))
	testkit.Must(0, <-done)
	if kept := countOf(d, "survey_rules WHERE ships = 99"); kept != 100 {
		t.Errorf("%d stale counts were stored", 100-kept)
	}
}

func BenchmarkCountingShips(b *testing.B) {
	d := storeSurvey(b, 30_000, 6_000)
	for b.Loop() {
		edit(b, d, "UPDATE survey_rules SET ships = 0")
		testkit.Must(0, d.CountShips(b.Context(), "made up"))
	}
}
