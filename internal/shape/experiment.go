package shape

import (
	"cmp"
	"fmt"
	"time"

	"lifelab/db"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

// A Standing is how far an experiment has got. Its total is null if that is unknown.
type Standing struct {
	Status    db.Status  `json:"status"`
	Total     *int64     `json:"total"`
	StartedAt *time.Time `json:"started_at"`
	UpdatedAt *time.Time `json:"updated_at"`
	Seconds   *float64   `json:"seconds_left"`
	Failure   *string    `json:"failure"`
}

func NewStanding(e db.Experiment) Standing {
	s := Standing{
		Status: e.Status, Total: ifKnown(e.Total, e.Total != db.UnknownSize),
		StartedAt: IfNotZero(e.StartedAt), UpdatedAt: IfNotZero(e.UpdatedAt),
		Seconds: IfNotZero(e.Left.Round(time.Second).Seconds()),
	}
	if e.Status == db.Failed {
		s.Failure = IfNotZero(e.Failure)
	}
	return s
}

// An Experiment is one of any kind.
type Experiment struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	Done int64  `json:"done"`
	Standing
}

func NewExperiment(e db.Experiment) Experiment {
	return Experiment{e.Name, e.Kind, e.Done, NewStanding(e)}
}

// Progress says how far an experiment has got, as in "running, 130 of 440 runs, about 50 min left".
func Progress(e db.Experiment) string {
	unit := lab.Unit(e.Kind)
	if e.Total == db.UnknownSize {
		return fmt.Sprintf("%s, %s of an unknown total", status(e), terminal.Plural(e.Done, unit))
	}
	text := fmt.Sprintf("%s, %s of %s", e.Status, terminal.Count(e.Done), terminal.Plural(e.Total, unit))
	if e.Shard != "" {
		text += " (shard " + e.Shard + " only)"
	}
	if e.Left > 0 {
		text += ", " + terminal.About(e.Left.Seconds()) + " left"
	}
	return text
}

// status claims no more than is known of an experiment without a total.
func status(e db.Experiment) string {
	if e.Status == db.Done {
		return "done as far as is known"
	}
	return string(e.Status)
}

// Experiments prints a line for each.
func (p Printer) Experiments(experiments []db.Experiment) error {
	columns := []string{"experiment", "kind", "progress", "started", "updated"}
	return p.Table(true, columns, Each(experiments, func(e db.Experiment) []db.Value {
		return []db.Value{e.Name, e.Kind, Progress(e), when(e.StartedAt, ""), when(e.UpdatedAt, "")}
	}))
}

// when is in the user's zone, and empty for an unknown time.
func when(t time.Time, zone string) string {
	if t.IsZero() {
		return ""
	}
	return t.Local().Format("2006-01-02 15:04" + zone)
}

// A Story is what `show` says of an experiment of any kind.
type Story struct {
	Experiment
	// Flags has those of each command that was given under its name.
	Flags   []string  `json:"flags"`
	Notes   []db.Note `json:"notes"`
	Command *string   `json:"command"`

	experiment db.Experiment
}

// readStory refuses if there is no such experiment.
func (p Printer) readStory(database *db.DB, kind, name string) (*Story, error) {
	e, errExperiment := database.Experiment(kind, name)
	notes, errNotes := database.Notes(db.Topic{Kind: kind, Name: name})
	flags, errFlags := lab.FlagsOf(database, e)
	s := &Story{NewExperiment(e), OrEmpty(flags), OrEmpty(notes), IfNotZero(p.again), e}
	return s, cmp.Or(errExperiment, errNotes, errFlags)
}

// Facts go before those of its kind. Hint spells a command on its database.
func (s *Story) Facts(hint func(words ...string) string) [][2]string {
	e := s.experiment
	progress := Progress(e)
	switch {
	case e.Total == db.UnknownSize:
		progress += ", as its commands were not stored"
	case e.Status == db.Interrupted || e.Status == db.Failed:
		progress += "; `" + hint("resume", e.Name) + "` does the rest"
	}
	facts := [][2]string{{"status", progress}}
	if s.Failure != nil {
		facts = append(facts, [2]string{"failure", *s.Failure})
	}
	facts = append(facts, [2]string{"started", when(e.StartedAt, " MST")})
	facts = append(facts, [2]string{"updated", when(e.UpdatedAt, " MST")})
	for _, flags := range s.Flags {
		facts = append(facts, [2]string{"flags", flags})
	}
	if s.Command != nil {
		facts = append(facts, [2]string{"command", *s.Command})
	}
	return append(facts, NoteFacts(s.Notes)...)
}
