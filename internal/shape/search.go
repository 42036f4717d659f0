package shape

import (
	"cmp"

	"lifelab/db"
	"lifelab/internal/pattern/atlas"
	"lifelab/life"
)

// Traits say what an object is.
type Traits struct {
	Code       string  `json:"code"`
	Name       *string `json:"name"`
	Kind       string  `json:"kind"`
	Population int64   `json:"population"`
	Period     int64   `json:"period"`
	DX         int64   `json:"dx"`
	DY         int64   `json:"dy"`
	DZ         int64   `json:"dz"`
}

func newTraits(o db.Object) Traits {
	return Traits{o.Code, IfNotZero(o.Name), o.Kind, o.Population, o.Period, o.DX, o.DY, o.DZ}
}

// An Object is a line of a census.
type Object struct {
	Traits
	Count int64 `json:"count"`
}

func NewCensus(census []db.Count) []Object {
	return Each(census, func(c db.Count) Object { return Object{newTraits(c.Object), c.Count} })
}

type Finding struct {
	Object
	Escaped    int64 `json:"escaped"`
	SampleSeed int64 `json:"sample_seed"`
	Renown
}

func newFindings(database *db.DB, law life.Law, findings []db.Finding) (_ []Finding, err error) {
	shaped := Each(findings, func(f db.Finding) Finding {
		known, failure := atlas.Look(database, law, f.Object)
		err = cmp.Or(err, failure)
		return Finding{Object{newTraits(f.Object), f.Count}, f.Escaped, f.SampleSeed, newRenown(known)}
	})
	return shaped, err
}

func NewSearch(s db.StoredSearch, findings []Finding, notables []db.Notable) Fields {
	return append(newSettings(s.ID, s.Name, s.Seeded(0), searchColumns), Fields{
		{"generations", s.Generations},
		{"max_population", s.MaxPopulation},
		{"soups", s.Soups},
		{"unasked_soups", s.Share.Unasked},
		{"unsettled", s.Unsettled},
		{"uncounted_cells", ifKnown(s.Uncounted, s.Uncounted != db.NotCounted)},
		{"prover", IfNotZero(s.OldestProver)},
		{"findings", OrEmpty(findings)},
		{"notable_soups", OrEmpty(notables)},
	}...)
}
