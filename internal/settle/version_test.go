package settle

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"lifelab/internal/testkit"
	"lifelab/life"
	"lifelab/rulebook"
)

// runAgain returns the row with the results that its settings give now. Beside the verdicts it has what
// looks left of their budgets, which changes with any price, even one that costs these runs no verdict.
func runAgain(t *testing.T, row map[string]string) map[string]string {
	first, soup := testkit.SoupRow(row)
	limit := testkit.Whole(row["generations"])
	var p Prover
	var verdicts, budgets strings.Builder
	var proved, lifespans, uncounted int64
	for soup.Seed = 1; soup.Seed <= testkit.Whole(row["runs"]); soup.Seed++ {
		first.Cells = testkit.Must(soup.Cells(first.Space, 0))
		if v := testkit.Must(p.Settle(t.Context(), first, limit)); v != nil {
			proved, lifespans = proved+1, lifespans+v.SettledAt
			fmt.Fprintln(&verdicts, soup.Seed, v.Outcome, v.SettledAt, v.Period, v.ProvedAt)
			uncounted += v.Uncounted
			for _, c := range v.Census {
				fmt.Fprintln(&verdicts, c.Code, c.Kind, c.Population, c.Period, c.DX, c.DY, c.DZ, c.Count)
			}
		}
		if !first.Space.Bounded() {
			fmt.Fprintln(&budgets, budgetLeft(t, &p, after(first, limit)))
		}
	}
	now := maps.Clone(row)
	now["proved"], now["lifespans"] = fmt.Sprint(proved), fmt.Sprint(lifespans)
	now["uncounted"] = fmt.Sprint(uncounted)
	now["verdicts"], now["budgets"] = testkit.Fingerprint(verdicts.String()), testkit.Fingerprint(budgets.String())
	return now
}

func budgetLeft(t *testing.T, p *Prover, now life.Setup) int64 {
	a := p.attempt(t.Context(), now.Law, now.Space, lastAllowance, now.Generation)
	a.decompose(fixed{now.Cells})
	return a.left
}

func TestThisVersionGivesItsPinnedVerdicts(t *testing.T) {
	const remedy = "if the change is meant, raise Version and pin its results beside the old ones"
	for i, row := range testkit.Table(t, fmt.Sprintf("internal/settle/testdata/version-%d.tsv", Version)) {
		if now := runAgain(t, row); !maps.Equal(now, row) {
			t.Errorf("line %d: %s\ngot  %v\nwant %v", i+2, remedy, now, row)
		}
	}
}

// Version 2's pins are what the last release stores. Only a census with an erratum may have changed since.
func TestVerdictsOfVersion2StandUnlessTheyHaveAnErratum(t *testing.T) {
	current := testkit.Table(t, fmt.Sprintf("internal/settle/testdata/version-%d.tsv", Version))
	for i, old := range testkit.Table(t, "internal/settle/testdata/version-2.tsv") {
		first, _ := testkit.SoupRow(old)
		now := current[i]
		if CensusErratum(2, first.Law, first.Space, now["uncounted"] == "0") != "" {
			now["verdicts"] = old["verdicts"]
		}
		if delete(now, "uncounted"); !maps.Equal(now, old) {
			t.Errorf("line %d: got %v, want %v; say why in an erratum", i+2, now, old)
		}
	}
}

func TestWhichCensusesHaveAnErratum(t *testing.T) {
	for _, c := range []struct {
		rule  string
		whole bool
		want  string
	}{
		{"B3/S23", false, ""}, {"4555", false, ""}, {"B2/S34H", false, ""}, {"3D3,4/4H", false, ""},
		{"3D2,3/3F", false, ""}, {"B2-a/S12", false, ""}, {"R2,C0,S2,B3,NB", false, ""}, {"WireWorld", false, ""},
		{"R2,C0,S9-15,B11-13,NL", false, ""}, {"B3/S23:T20,20", true, ""}, {"B03/S23:S20", false, ""},
		{"3D1..3/3,4C", true, "lattices"}, {"3D2/4E", true, "lattices"}, {"R2,C0,S2,B3,ND", true, "lattices"},
		{"R2,C0,S4-7,B6-7,NH", true, "several codes"}, {"R2,C0,S1-3,B3,N3", true, "several codes"},
		{"W30", true, "ignores"}, {"B3/S23:S20", true, "twisted"},
		{"B3/S23:T20,20", false, "long cycles"}, {"B3/S23:P20,0", false, "graze"},
	} {
		rule := testkit.Must(rulebook.ParseLaw(c.rule, 0))
		got := CensusErratum(2, rule.Law, rule.Space, c.whole)
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: got %q, want %q", c.rule, got, c.want)
		}
		if got := CensusErratum(Version, rule.Law, rule.Space, c.whole); got != "" {
			t.Errorf("%s: this version has the erratum %q", c.rule, got)
		}
	}
}
