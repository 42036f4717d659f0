package shape

import "lifelab/db"

// An Object is a line of a census.
type Object struct {
	Code       string  `json:"code"`
	Name       *string `json:"name"`
	Kind       string  `json:"kind"`
	Population int64   `json:"population"`
	Period     int64   `json:"period"`
	DX         int64   `json:"dx"`
	DY         int64   `json:"dy"`
	DZ         int64   `json:"dz"`
	Count      int64   `json:"count"`
}

func newObject(o db.Object, count int64) Object {
	return Object{o.Code, IfNotZero(o.Name), o.Kind, o.Population, o.Period, o.DX, o.DY, o.DZ, count}
}

func NewCensus(census []db.Count) []Object {
	return Each(census, func(c db.Count) Object { return newObject(c.Object, c.Count) })
}

type Finding struct {
	Object
	Escaped    int64 `json:"escaped"`
	SampleSeed int64 `json:"sample_seed"`
}

type Search struct {
	ID   int64   `json:"id"`
	Name *string `json:"name"`
	Setting
	Generations    int64     `json:"generations"`
	MaxPopulation  int64     `json:"max_population"`
	Soups          int64     `json:"soups"`
	Unsettled      int64     `json:"unsettled"`
	UncountedCells *int64    `json:"uncounted_cells"`
	Prover         *int64    `json:"prover"`
	Findings       []Finding `json:"findings"`
	Notables       []Notable `json:"notable_soups"`
}

type Notable struct {
	Seed   int64  `json:"seed"`
	Reason string `json:"reason"`
	Value  int64  `json:"value"`
}

func NewSearch(s db.StoredSearch, findings []db.Finding, notables []db.Notable) Search {
	return Search{
		s.ID, IfNotZero(s.Name), newSetting(s.Law, s.Space, s.Soup),
		s.Generations, s.MaxPopulation, s.Soups, s.Unsettled,
		ifKnown(s.Uncounted, s.Uncounted != db.NotCounted), IfNotZero(s.OldestProver),
		Each(findings, func(f db.Finding) Finding {
			return Finding{newObject(f.Object, f.Count), f.Escaped, f.SampleSeed}
		}),
		Each(notables, func(n db.Notable) Notable { return Notable{n.Seed, n.Reason, n.Value} }),
	}
}

// NewBareSearch leaves out the findings.
func NewBareSearch(s db.StoredSearch) Search { return NewSearch(s, nil, nil) }
