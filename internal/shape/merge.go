package shape

import (
	"lifelab/db"
	"lifelab/internal/experiment/merge"
)

// A Merge is what one file brought, or with export what one took.
type Merge struct {
	File     string         `json:"file"`
	Runs     []Merged       `json:"runs"`
	Searches []Merged       `json:"searches"`
	Surveys  []MergedSurvey `json:"surveys"`
}

type Merged struct {
	From    int64             `json:"from_id"`
	ID      int64             `json:"id"`
	Change  db.Change         `json:"change"`
	Renamed map[string]string `json:"renamed,omitempty"`
}

func NewMerge(report merge.Report) Merge {
	item := func(m merge.Item) Merged { return Merged{m.From, m.ID, m.Change, m.Renamed} }
	survey := func(s merge.Survey) MergedSurvey { return MergedSurvey(s) }
	return Merge{report.File, Each(report.Runs, item), Each(report.Searches, item), Each(report.Surveys, survey)}
}
