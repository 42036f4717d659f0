// Package soups settles many soups and tallies the objects that they leave.
package soups

import (
	"cmp"
	"slices"

	"lifelab/db"
	"lifelab/internal/settle"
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

// A Finding tallies one object.
type Finding struct {
	settle.Object
	// Count is the number in settled soups, and Escaped the number seen leaving unsettled ones.
	// SampleSeed is the lowest seed that gave one.
	Count, Escaped, SampleSeed int64
}

// Totals sum a range of soups.
type Totals struct {
	Soups, Unsettled int64
	// Uncounted is how many cells of the settled soups are in no object.
	Uncounted int64
	// Findings are in the order of their codes.
	Findings []Finding
	// Candidates are the soups to offer to [Notables].
	Candidates []db.Notable
}

// A tally adds up soups, which come in the order of their seeds.
type tally struct {
	Totals
	// places has each code's index in Findings.
	places map[string]int
}

func (t *tally) add(seed int64, fate Fate) {
	if t.places == nil {
		t.places = map[string]int{}
	}
	t.Soups++
	t.Uncounted += fate.Uncounted
	if !fate.Settled {
		t.Unsettled++
	}
	for _, c := range fate.Objects {
		place, seen := t.places[c.Code]
		if !seen {
			place = len(t.Findings)
			t.places[c.Code] = place
			t.Findings = append(t.Findings, Finding{Object: c.Object, SampleSeed: seed})
		}
		if fate.Settled {
			t.Findings[place].Count += c.Count
		} else {
			t.Findings[place].Escaped += c.Count
		}
	}
}

// totals ends the tally.
func (t *tally) totals() Totals {
	slices.SortFunc(t.Findings, func(a, b Finding) int { return cmp.Compare(a.Code, b.Code) })
	return t.Totals
}
