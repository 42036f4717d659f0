package shape

import (
	"cmp"

	"lifelab/db"
	"lifelab/internal/pattern/atlas"
	"lifelab/lab"
	"lifelab/life"
)

// An Observation is what kind of thing a pattern is, and how it grows.
type Observation struct {
	Kind        string      `json:"kind"`
	Period      *int64      `json:"period"`
	DX          *int64      `json:"dx"`
	DY          *int64      `json:"dy"`
	DZ          *int64      `json:"dz"`
	Growth      *float64    `json:"growth"`
	GrowthOrder *string     `json:"growth_order"`
	Emits       []Object    `json:"emits"`
	Course      *lab.Course `json:"course"`
}

// NewObservation returns nil if nothing was observed.
func NewObservation(id lab.Identity) *Observation {
	recurs := id.Period > 0 && id.Kind != "grows"
	return ifKnown(Observation{
		Kind: id.Kind, Period: IfNotZero(id.Period),
		DX: ifKnown(id.DX, recurs), DY: ifKnown(id.DY, recurs), DZ: ifKnown(id.DZ, recurs),
		Growth: IfNotZero(id.Growth), GrowthOrder: IfNotZero(id.GrowthOrder), Emits: NewCensus(id.Emits),
		Course: ifKnown(id.Course, id.Course.To > 0),
	}, id.Kind != "")
}

type Identity struct {
	Rule string `json:"rule"`
	*Observation
	Proved          bool     `json:"proved"`
	Code            *string  `json:"code"`
	Name            *string  `json:"name"`
	Population      int64    `json:"population"`
	Heat            *float64 `json:"heat"`
	Width           int64    `json:"box_width"`
	Height          int64    `json:"box_height"`
	Depth           *int64   `json:"box_depth"`
	Symmetry        *string  `json:"symmetry"`
	MinRule         *string  `json:"min_rule"`
	MaxRule         *string  `json:"max_rule"`
	Watched         int64    `json:"watched"`
	Outcome         *string  `json:"outcome"`
	SettledAt       *int64   `json:"settled_at"`
	FinalPopulation *int64   `json:"final_population"`
	Census          []Object `json:"census"`
	UncountedCells  *int64   `json:"uncounted_cells"`
	Renown
	Seen   []db.Sighting `json:"seen"`
	MadeBy []db.Maker    `json:"made_by"`
}

// Records are what the catalogue and the database have of an object, under any rule in which it evolves the same.
type Records struct {
	Known  lab.Known
	Seen   []db.Sighting
	Makers []db.Maker
}

// ReadRecords takes a nil lab where there is no database.
func ReadRecords(l *lab.Lab, law life.Law, id lab.Identity) (Records, error) {
	if l == nil || id.Code == "" {
		known, err := atlas.Look(nil, law, id.Object)
		return Records{Known: known}, err
	}
	known, errKnown := l.Known(law, id.Object)
	seen, errSeen := l.Sightings(law, id)
	makers, errMakers := l.Makers(law, id)
	return Records{known, seen, makers}, cmp.Or(errKnown, errSeen, errMakers)
}

func (r Records) Identity(law life.Law, id lab.Identity) Identity {
	shaped := Identity{
		Rule: law.String(), Observation: NewObservation(id), Proved: id.Verdict != nil,
		Code: IfNotZero(id.Code), Name: IfNotZero(id.Name), Population: id.Population,
		Heat: ifKnown(id.Heat, id.Heat >= 0), Width: id.Box.W, Height: id.Box.H, Depth: IfNotZero(id.Box.D),
		Symmetry: IfNotZero(id.Symmetry),
		MinRule:  IfNotZero(id.MinRule.String()), MaxRule: IfNotZero(id.MaxRule.String()),
		Watched: id.Watched, Census: []Object{},
		Renown: newRenown(r.Known), Seen: OrEmpty(r.Seen), MadeBy: OrEmpty(r.Makers),
	}
	if v := id.Verdict; v != nil {
		shaped.Outcome, shaped.SettledAt, shaped.Census = &v.Outcome, &v.Settled.Generation, NewCensus(v.Census)
		shaped.FinalPopulation, shaped.UncountedCells = new(v.Settled.Cells.Population()), &v.Uncounted
	}
	return shaped
}

// An Identified pattern is one of many. It has a Failure instead of an Identity if the lab cannot step it.
type Identified struct {
	Pattern string `json:"pattern"`
	*Identity
	Failure *string `json:"failure"`
}
