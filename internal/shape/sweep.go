package shape

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"lifelab/db"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

// A Sweep counts its runs by their status in the view sweep_results.
type Sweep struct {
	Name       string `json:"name"`
	Definition string `json:"definition"`
	Runs       int64  `json:"runs"`
	Done       int64  `json:"done"`
	Outgrown   int64  `json:"outgrown"`
	Failed     int64  `json:"failed"`
	Unfinished int64  `json:"unfinished"`
	Settled    int64  `json:"settled"`
}

func NewSweep(s db.StoredSweep) Sweep {
	unfinished := s.Runs - s.Done - s.Outgrown - s.Failed
	return Sweep{s.Name, s.Definition, s.Runs, s.Done, s.Outgrown, s.Failed, unfinished, s.Settled}
}

// A RunTally counts runs by what a command needed to do.
type RunTally struct {
	Runs      int64 `json:"runs"`
	Recorded  int64 `json:"recorded"`
	Continued int64 `json:"continued"`
	Found     int64 `json:"found"`
	Failed    int64 `json:"failed"`
	Outgrown  int64 `json:"outgrown"`

	took time.Duration
}

func newRunTally(o lab.Outcome) RunTally {
	return RunTally{o.Finished(), o.Recorded, o.Continued, o.Found, o.Failed, o.Outgrown, o.Took}
}

func (t RunTally) Describe() string {
	counts := terminal.Count(t.Recorded) + " recorded"
	for i, n := range []int64{t.Continued, t.Found, t.Failed} {
		if n > 0 {
			counts += ", " + terminal.Count(n) + []string{" continued", " already stored", " failed"}[i]
		}
	}
	return fmt.Sprintf("%s (%s) in %s", terminal.Plural(t.Runs, "run"), counts, terminal.Seconds(t.took.Seconds()))
}

func NewRemovedSweep(s db.StoredSweep, runs int64) Fields {
	return append(Fields{}.With(NewSweep(s)), field{"removed_runs", runs})
}

// A PlannedRun is one of a sweep's, with the flags that it takes from the sweep's lists.
type PlannedRun struct {
	Settings map[string]string `json:"settings"`
	Key      *string           `json:"key"`
	Failure  *string           `json:"failure"`
}

func NewPlannedRun(entry lab.PlannedRun) PlannedRun {
	planned := PlannedRun{Settings: map[string]string{}, Key: IfNotZero(entry.Key)}
	for key, value := range entry.Settings {
		planned.Settings[key] = value.Text()
	}
	if entry.Refusal != nil {
		planned.Failure = IfNotZero(entry.Refusal.Error())
	}
	return planned
}

func (p Printer) showSweep(database *db.DB, name string) error {
	stored, err := database.Sweep(name)
	if err != nil {
		return err
	}
	sweep := NewSweep(stored)
	var varied []string
	if sweep.Runs > 0 {
		varied, err = database.SweepSettings(name)
	}
	measures, errMeasures := database.SweepMeasures(name)
	story, errStory := p.readStory(database, "sweep", name)
	if err := cmp.Or(err, errMeasures, errStory); err != nil {
		return err
	}
	if p.AsJSON {
		fields := Fields{}.With(sweep).With(*story)
		return p.JSON(append(fields, field{"varies", OrEmpty(varied)}, field{"measures", OrEmpty(measures)}))
	}
	runs := terminal.Count(sweep.Runs) + " begun: " + terminal.Count(sweep.Done) + " done"
	for i, n := range []int64{sweep.Outgrown, sweep.Failed, sweep.Unfinished} {
		if n > 0 {
			runs += ", " + terminal.Count(n) + []string{" outgrown", " failed", " unfinished"}[i]
		}
	}
	facts := append(story.Facts(p.Hint), [][2]string{
		{"varies", strings.Join(varied, ", ")},
		{"measures", strings.Join(measures, ", ")},
		{"runs", runs},
	}...)
	if sweep.Settled > 0 {
		facts = append(facts, [2]string{"settled", terminal.Count(sweep.Settled)})
	}
	p.Facts("sweep "+terminal.Printable(name), facts)
	p.hintResults("sweep", name)
	return nil
}

func (p Printer) sweepOutcome(o lab.Outcome) error {
	tally := newRunTally(o)
	if p.AsJSON {
		return p.JSON(Fields{{"name", o.Name}}.With(tally))
	}
	p.Printf("%s: %s\n", p.Paint(terminal.Bold, "sweep "+o.Name), tally.Describe())
	if o.Outgrown > 0 {
		p.Printf("%s passed --max-population, and ended there as outgrown\n", terminal.Plural(o.Outgrown, "run"))
	}
	p.hintResults("sweep", o.Name)
	return nil
}
