package shape

import (
	"errors"

	"lifelab/db"
	"lifelab/internal/run"
	"lifelab/lab"
)

// A Reproduction says whether a run is as stored. If it is not, one of its last three fields says why.
type Reproduction struct {
	ID           int64       `json:"id"`
	Name         *string     `json:"name"`
	Reproduced   bool        `json:"reproduced"`
	From         int64       `json:"from_generation"`
	To           int64       `json:"to_generation"`
	Rows         int64       `json:"rows"`
	Digests      int64       `json:"digests"`
	Measurements int64       `json:"measurements"`
	Mismatch     *Mismatch   `json:"mismatch"`
	Superseded   *Superseded `json:"superseded"`
	Failure      *string     `json:"failure"`
}

type Mismatch struct {
	Generation int64  `json:"generation"`
	What       string `json:"what"`
	Stored     string `json:"stored"`
	Computed   string `json:"computed"`
}

// A Superseded is an earlier version's mistake.
type Superseded struct {
	Stored     int64  `json:"stored"`
	SettledAt  int64  `json:"settled_at"`
	Cause      string `json:"cause"`
	Difference string `json:"difference"`
}

func NewReproduction(stored db.Run, report lab.Report, err error) Reproduction {
	r := Reproduction{
		ID: stored.ID, Name: IfNotZero(stored.Name), Reproduced: err == nil,
		From: report.From, To: report.To, Rows: report.Rows, Digests: report.Digests,
		Measurements: report.Measurements,
	}
	if m, found := errors.AsType[*run.Mismatch](err); found {
		r.Mismatch = &Mismatch{m.Generation, m.What, m.Stored, m.Computed}
	} else if s, found := errors.AsType[*run.Superseded](err); found {
		r.Superseded = &Superseded{s.Stored, s.Proved, s.Cause, s.Difference}
	} else if err != nil {
		r.Failure = IfNotZero(err.Error())
	}
	return r
}
