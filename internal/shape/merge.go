package shape

import (
	"lifelab/db"
	"lifelab/lab"
)

type Merged struct {
	From    int64             `json:"from_id"`
	ID      int64             `json:"id"`
	Change  db.Change         `json:"change"`
	Renamed map[string]string `json:"renamed,omitempty"`
}

// NewMerge has what one file brought, or with export what one took. Its experiments stand as they did where they were.
func NewMerge(report lab.Merge) Fields {
	item := func(m lab.Merged) Merged { return Merged{m.From, m.ID, m.Change, m.Renamed} }
	survey := func(m lab.Merged) Fields { return Fields{{"name", m.Name}, {"added", m.Added}} }
	return Fields{
		{"file", report.File},
		{"runs", Each(report.Runs, item)},
		{"searches", Each(report.Experiments["search"], item)},
		{"surveys", Each(report.Experiments["survey"], survey)},
		{"experiments", Each(report.Named, NewExperiment)},
		{"catalogued", report.Catalogued},
	}
}
