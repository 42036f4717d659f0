package shape

import (
	"lifelab/db"
	"lifelab/internal/plan"
	"lifelab/lab"
	"lifelab/life"
)

// A Setting is what runs and searches share.
type Setting struct {
	Dimensions int      `json:"dimensions"`
	Rule       string   `json:"rule"`
	Width      *int64   `json:"width"`
	Height     *int64   `json:"height"`
	Depth      *int64   `json:"depth"`
	Edge       *string  `json:"edge"`
	SoupWidth  *int64   `json:"soup_width"`
	SoupHeight *int64   `json:"soup_height"`
	SoupDepth  *int64   `json:"soup_depth"`
	Density    *float64 `json:"density"`
	Cells      *int64   `json:"cells"`
	Mirror     *string  `json:"mirror"`
	Symmetry   *string  `json:"symmetry"`
	Hollow     bool     `json:"hollow"`
}

func newSetting(law life.Law, space life.Space, soup life.Soup) Setting {
	if law == (life.Law{}) { // its row cannot be read
		return Setting{}
	}
	isSoup := soup.Size != life.Size{}
	return Setting{
		Dimensions: law.Dimensions(),
		Rule:       law.String(),
		Width:      IfNotZero(space.Size().W),
		Height:     IfNotZero(space.Size().H),
		Depth:      ifKnown(max(space.Size().D, 1), !space.Unbounded()),
		Edge:       ifKnown(space.Edge(), !space.Unbounded()),
		SoupWidth:  IfNotZero(soup.Size.W),
		SoupHeight: IfNotZero(soup.Size.H),
		SoupDepth:  ifKnown(max(soup.Size.D, 1), isSoup),
		Density:    ifKnown(soup.Density, isSoup && soup.Count == 0),
		Cells:      IfNotZero(soup.Count),
		Mirror:     IfNotZero("xyz"[:soup.Mirror]),
		Symmetry:   IfNotZero(soup.Symmetry),
		Hollow:     soup.Hollow,
	}
}

type Run struct {
	ID   int64   `json:"id"`
	Name *string `json:"name"`
	Setting
	Seed              *int64    `json:"seed"`
	Pattern           *string   `json:"pattern"`
	Every             int64     `json:"every"`
	Status            db.Status `json:"status"`
	Failure           *string   `json:"failure"`
	InitialPopulation int64     `json:"initial_population"`
	LastGeneration    int64     `json:"last_generation"`
	FinalPopulation   int64     `json:"final_population"`
	PeakPopulation    int64     `json:"peak_population"`
	Outcome           *string   `json:"outcome"`
	SettledAt         *int64    `json:"settled_at"`
	Period            *int64    `json:"period"`
	UncountedCells    *int64    `json:"uncounted_cells"`
	Key               string    `json:"key"`
	PerDecade         *int64    `json:"per_decade"`
	MaxPopulation     *int64    `json:"max_population"`
	Prover            int64     `json:"prover"`
	Synchrony         float64   `json:"synchrony"`
	Noise             float64   `json:"noise"`
	Edits
}

// Edits are those made to a run's soup or pattern.
type Edits struct {
	ShiftX  int64          `json:"shift_x"`
	ShiftY  int64          `json:"shift_y"`
	ShiftZ  int64          `json:"shift_z"`
	Added   *string        `json:"added"`
	Turn    *int           `json:"turn"`
	OffsetX *int64         `json:"offset_x"`
	OffsetY *int64         `json:"offset_y"`
	OffsetZ *int64         `json:"offset_z"`
	Flip    *plan.FlipKind `json:"flip"`
	FlipX   *int64         `json:"flip_x"`
	FlipY   *int64         `json:"flip_y"`
	FlipZ   *int64         `json:"flip_z"`
}

func newEdits(e plan.Edits) Edits {
	adds, flips, offset, at := e.Add.Cells != "", e.Flip.Kind != "", e.Add.Offset, e.Flip.At
	return Edits{
		e.Shift.X, e.Shift.Y, e.Shift.Z,
		IfNotZero(e.Add.Pattern), ifKnown(e.Add.Turn, adds),
		ifKnown(offset.X, adds), ifKnown(offset.Y, adds), ifKnown(offset.Z, adds),
		IfNotZero(e.Flip.Kind), ifKnown(at.X, flips), ifKnown(at.Y, flips), ifKnown(at.Z, flips),
	}
}

func NewRun(r db.Run) Run {
	return Run{
		ID:                r.ID,
		Name:              IfNotZero(r.Name),
		Setting:           newSetting(r.Plan.Law, r.Plan.Space, r.Plan.Soup),
		Seed:              ifKnown(r.Plan.Soup.Seed, r.Plan.UsesSeed()),
		Pattern:           IfNotZero(r.Plan.Pattern),
		Every:             r.Plan.Every,
		Status:            r.Status,
		Failure:           IfNotZero(r.Failure),
		InitialPopulation: r.InitialPopulation,
		LastGeneration:    r.LastGeneration,
		FinalPopulation:   r.FinalPopulation,
		PeakPopulation:    r.PeakPopulation,
		Outcome:           IfNotZero(r.Outcome),
		SettledAt:         ifKnown(r.SettledAt, r.Proved()),
		Period:            IfNotZero(r.Period),
		UncountedCells:    ifKnown(r.Uncounted, r.Proved() && r.Uncounted != db.NotCounted),
		Key:               r.Key,
		PerDecade:         IfNotZero(r.Plan.PerDecade),
		MaxPopulation:     IfNotZero(r.MaxPopulation),
		Prover:            r.Prover,
		Synchrony:         r.Plan.Chance.Synchrony(),
		Noise:             r.Plan.Chance.Noise(),
		Edits:             newEdits(r.Plan.Edits),
	}
}

// A Result is a run, and the generation of it that was asked for.
type Result struct {
	Run
	Action     lab.Action         `json:"action"`
	Generation int64              `json:"generation"`
	Population int64              `json:"population"`
	Census     []Object           `json:"census"`
	Observed   *Observation       `json:"observed"`
	Measures   map[string]float64 `json:"measures"`
}

func NewResult(result lab.Result, census []db.Count, observed lab.Identity, measures map[string]float64) Result {
	return Result{
		Run: NewRun(result.Run), Action: result.Action, Generation: result.End.Generation,
		Population: result.End.Population, Census: NewCensus(census), Observed: NewObservation(observed),
		Measures: measures,
	}
}

// Measured says how many values a run gained, and has those at its last generation.
type Measured struct {
	ID         int64              `json:"id"`
	Name       *string            `json:"name"`
	Added      int64              `json:"added"`
	Generation int64              `json:"generation"`
	Measures   map[string]float64 `json:"measures"`
}

// Details are all that is stored of a run but its rows.
type Details struct {
	Run
	Names         []string           `json:"names"`
	Sweeps        []string           `json:"sweeps"`
	Census        []Object           `json:"census"`
	Checkpoints   []Checkpoint       `json:"checkpoints"`
	Contributions []Contribution     `json:"stretches"`
	Observed      *Observation       `json:"observed"`
	Measures      map[string]float64 `json:"measures"`
	Outdated      *string            `json:"outdated"`
}

type Checkpoint struct {
	Generation int64  `json:"generation"`
	Digest     string `json:"digest"`
	Bytes      int64  `json:"bytes"`
}

func NewCheckpoint(c db.Checkpoint) Checkpoint { return Checkpoint{c.Generation, c.Digest, c.Bytes} }

type Contribution struct {
	From      int64   `json:"from_generation"`
	To        int64   `json:"to_generation"`
	StartedAt string  `json:"started_at"`
	Seconds   float64 `json:"seconds"`
	Version   string  `json:"version"`
	Host      string  `json:"host"`
	Command   string  `json:"command"`
}

func NewContribution(s db.Contribution) Contribution {
	return Contribution{s.From, s.To, s.StartedAt, s.Seconds, s.Author.Version, s.Author.Host, s.Author.Command}
}
