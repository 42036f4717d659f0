// Package soups settles many soups and tallies the objects that they leave.
package soups

import (
	"cmp"
	"slices"

	"lifelab/db"
	"lifelab/life"
)

// DefaultCutoffs returns the Generations and MaxPopulation for a search that names none.
// Soups last far longer in 2D than in 3D, where they soon die down or explode. At a wider range
// objects have more cells, and all happens sooner.
func DefaultCutoffs(law life.Law, soup life.Soup) (generations, maxPopulation int64) {
	const fewestGenerations = 2000
	volume := min(soup.Size.Volume(), life.Limit/4)
	if law.Dimensions() == 3 {
		return fewestGenerations, 2000*law.Range() + volume
	}
	return max(50_000/law.Range(), fewestGenerations), 4000*law.Range() + 2*volume
}

// Totals sum a range of soups. Their findings are in the order of their codes.
type Totals struct {
	db.SoupTotals
	// Candidates are the soups to offer to a [Shortlist].
	Candidates []db.Notable
}

// add lists what a soup left, without summing it.
func (t *Totals) add(seed int64, fate Fate) {
	t.Uncounted += fate.Uncounted
	if !fate.Settled {
		t.Unsettled++
	}
	for _, c := range fate.Objects {
		f := db.Finding{Object: db.Object(c.Object), Count: c.Count, SampleSeed: seed}
		if !fate.Settled {
			f.Count, f.Escaped = 0, c.Count
		}
		t.Findings = append(t.Findings, f)
	}
}

func (t Totals) summed() Totals {
	t.Findings = db.SumFindings(t.Findings)
	slices.SortFunc(t.Findings, func(a, b db.Finding) int { return cmp.Compare(a.Code, b.Code) })
	return t
}
