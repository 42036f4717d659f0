package protocol

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"lifelab/db"
	"lifelab/internal/engine"
	"lifelab/internal/settle"
	"lifelab/internal/testkit"
)

func try(t *testing.T, rule string) db.Surveyed {
	return testkit.Must(Try(t.Context(), testkit.Law(rule, 0), engine.Choice{}))
}

// The classes are those that the literature gives these rules.
func TestWellKnownRulesHaveTheirClasses(t *testing.T) {
	for rule, want := range map[string]string{
		"B3/S23": Settles, "B2/S": Explodes, "B34/S34": Explodes, "B3/S012345678": Grows, "B3/S12345": Grows,
		"B4/S": Dies, "B0/S8": Explodes, "/2/3": Explodes, "3D2,3/3": Explodes, "3D9/9": Dies,
	} {
		if got := try(t, rule).Class; got != want {
			t.Errorf("%s %s, want %s", rule, got, want)
		}
	}
}

func TestBayssRulesMeetHisCriteriaWithHisGliders(t *testing.T) {
	for rule, glider := range map[string]string{"4555": "xq4_66-996", "5766": "xq4_153-153", "6855": "xq2_66-f66"} {
		seen := try(t, rule)
		found := slices.ContainsFunc(seen.Finds, func(f db.SurveyFind) bool { return f.Code == glider })
		if !seen.Bays || seen.Class != Settles || !found {
			t.Errorf("%s: %+v", rule, seen)
		}
	}
}

func TestSmallSoupsDoNotMislead(t *testing.T) {
	// Nearly all its 8³ soups settle, and none of 16³. The 6855 glider flies in it all the same.
	if seen := try(t, "3D6..9/5"); seen.CriticalSoup != 16 || seen.Class != Explodes || seen.Bays {
		t.Errorf("got %+v", seen)
	}
}

func TestLifesTorusIsNearlyAsh(t *testing.T) {
	const ashDensity = 0.0287
	if seen := try(t, "B3/S23"); math.Abs(seen.Density-ashDensity) > 0.015 || seen.Activity > seen.Density {
		t.Errorf("got density %v and activity %v", seen.Density, seen.Activity)
	}
}

func fingerprint(s db.Surveyed) string {
	var text strings.Builder
	fmt.Fprintln(&text, s.Class, s.Density, s.Activity, s.CriticalSoup, s.Soups, s.Bays, s.LinearSoup)
	for _, f := range s.Finds {
		fmt.Fprintln(&text, f.Code, f.Count, f.Escaped, f.MinRule, f.MaxRule, f.Soup)
	}
	return testkit.Fingerprint(text.String())
}

// Surveys merge only if they agree, so a change to any of these needs a new Version.
func TestTheVersionIsTiedToItsResults(t *testing.T) {
	if Version != 2 || settle.Version != 3 {
		t.Fatal("pin the results of the new version")
	}
	for rule, want := range map[string]string{
		"B36/S125":              "4dded3a69587",
		"345/2/4":               "8f9d2a1470bf",
		"B2-a/S12":              "cff06861bd2a",
		"B2/S34H":               "e84917a6d7c1",
		"R2,C0,S5-9,B7-8":       "2e9e70c16dc5",
		"3D4,5/5":               "6a5223455127",
		"3D8/4/4":               "ee58a0e13953",
		"3D4..6/3H":             "5cb60cc66eab",
		"3D2..5/8,9":            "6dc9d260381f",
		"3DR2,C0,S16-26,B21-27": "5bbbcb8a5246",
	} {
		if testing.Short() && !strings.HasPrefix(rule, "3D4") {
			continue
		}
		choice := engine.Choice{Threads: 3}
		if got := fingerprint(testkit.Must(Try(t.Context(), testkit.Law(rule, 0), choice))); got != want {
			t.Errorf("%q: %q", rule, got)
		}
	}
}

// The first is a gun and the others are puffers, whose engines `lab identify` finds.
func TestTheAtlassLinearSoups(t *testing.T) {
	for rule, flags := range map[string]string{
		"3D2,4/5,8":   "--mirror xy --seed 185",
		"3D3,7,9/6,8": "--mirror xy --seed 26",
		"3D8/5,8,10":  "--symmetry turn4 --seed 457",
	} {
		if got := try(t, rule).LinearSoup; !strings.HasSuffix(got, flags) {
			t.Errorf("%s has %q", rule, got)
		}
	}
}
