package shape

import (
	"lifelab/db"
	"lifelab/lab"
)

// A Merge is what one file brought, or with export what one took.
type Merge struct {
	File     string         `json:"file"`
	Runs     []Merged       `json:"runs"`
	Searches []Merged       `json:"searches"`
	Surveys  []MergedSurvey `json:"surveys"`
	// Experiments are those of every kind, as they stood where they came from.
	Experiments []Experiment `json:"experiments"`
	Catalogued  int64        `json:"catalogued"`
}

type Merged struct {
	From    int64             `json:"from_id"`
	ID      int64             `json:"id"`
	Change  db.Change         `json:"change"`
	Renamed map[string]string `json:"renamed,omitempty"`
}

func NewMerge(report lab.Merge) Merge {
	item := func(m lab.Merged) Merged { return Merged{m.From, m.ID, m.Change, m.Renamed} }
	survey := func(m lab.Merged) MergedSurvey { return MergedSurvey{m.Name, m.Added} }
	of := report.Experiments
	return Merge{
		report.File, Each(report.Runs, item), Each(of["search"], item), Each(of["survey"], survey),
		Each(report.Named, NewExperiment), report.Catalogued,
	}
}
