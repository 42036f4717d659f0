package shape

import (
	"errors"
	"fmt"
	"slices"

	"lifelab/db"
	"lifelab/internal/run"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

// A Reproduction says whether a run is as stored. If it is not, its fault says why.
type Reproduction struct {
	ID           int64   `json:"id"`
	Name         *string `json:"name"`
	Reproduced   bool    `json:"reproduced"`
	From         int64   `json:"from_generation"`
	To           int64   `json:"to_generation"`
	Rows         int64   `json:"rows"`
	Digests      int64   `json:"digests"`
	Measurements int64   `json:"measurements"`
	Unmeasured   int64   `json:"unmeasured"`
	// Unchecked names the measures that this lab does not know.
	Unchecked  []string `json:"unchecked_measures"`
	Avalanches int64    `json:"avalanches"`
	Fault
}

// A Fault has one field that is not null, unless there is none.
type Fault struct {
	Mismatch   *Mismatch   `json:"mismatch"`
	Superseded *Superseded `json:"superseded"`
	Failure    *string     `json:"failure"`
}

// A Check says how much of an experiment was done again. Its fault is the gravest, and Faults has them all.
type Check struct {
	ID         *int64   `json:"id"`
	Name       string   `json:"name"`
	Kind       string   `json:"kind"`
	Reproduced bool     `json:"reproduced"`
	Unit       string   `json:"unit"`
	Stored     int64    `json:"stored"`
	Redone     int64    `json:"redone"`
	SampleSeed *int64   `json:"sample_seed"`
	Unchecked  []string `json:"unchecked"`
	Faults     []string `json:"faults"`
	Fault
}

func NewCheck(of db.Topic, c lab.Check, sample lab.Sample, err error) Check {
	shaped := Check{
		Name: of.Name, Kind: of.Kind, Reproduced: err == nil, Unit: lab.Unit(of.Kind),
		Stored: c.Stored, Redone: c.Redone, SampleSeed: ifKnown(sample.Seed, c.Drawn < c.Parts),
		Unchecked: []string{}, Faults: Each(c.Faults, error.Error), Fault: newFault(err),
	}
	if c.Drawn < c.Parts {
		others := terminal.Plural(c.Stored-c.Redone, shaped.Unit)
		shaped.Unchecked = append(shaped.Unchecked, "the other "+others+"; another --sample-seed draws others")
	}
	shaped.Unchecked = append(shaped.Unchecked, c.Caveats...)
	return shaped
}

// Check says how an experiment fared, and what that leaves open.
func (p Printer) Check(c lab.Check, shaped Check) {
	verdict := p.Paint(terminal.Green, "reproduces")
	unchecked := func(fault error) bool { return newFault(fault).Failure != nil }
	switch {
	case shaped.Mismatch != nil:
		verdict = p.Paint(terminal.Red, "differs")
	case slices.ContainsFunc(c.Faults, unchecked):
		verdict = "could not all be checked"
	case shaped.Superseded != nil:
		verdict = "is as stored, but for what a later version changes"
	case shaped.SampleSeed != nil:
		verdict += " in a sample"
	}
	redone := terminal.Plural(c.Stored, shaped.Unit) + " done again"
	if shaped.SampleSeed != nil {
		const form = "%s of its %s, with --sample-seed %d"
		redone = fmt.Sprintf(form, terminal.Count(c.Redone), redone, *shaped.SampleSeed)
	} else if c.Stored == 0 && shaped.Mismatch != nil {
		redone = "what is stored contradicts itself, so nothing was done again"
	}
	p.Printf("%s %s %s: %s\n", shaped.Kind, terminal.Printable(shaped.Name), verdict, redone)
	const mostShown = 10
	lines := slices.Clone(shaped.Faults[:min(len(shaped.Faults), mostShown)])
	if more := len(shaped.Faults) - mostShown; more > 0 {
		lines = append(lines, "and "+terminal.Count(int64(more))+" more, which --json lists")
	}
	if shaped.Superseded != nil {
		lines = append(lines, "`"+p.Hint("resume", "--outdated")+"` corrects it")
	}
	if shaped.SampleSeed != nil {
		lines = append(lines, "also checked: "+c.Audited)
	}
	for _, caveat := range shaped.Unchecked {
		lines = append(lines, "not checked: "+caveat)
	}
	for _, line := range lines {
		p.Printf("  %s\n", terminal.Printable(line))
	}
}

// A Mismatch has a Part where that is no generation of a run.
type Mismatch struct {
	Part       string `json:"part,omitempty"`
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
	return Reproduction{
		ID: stored.ID, Name: IfNotZero(stored.Name), Reproduced: err == nil,
		From: report.From, To: report.To, Rows: report.Rows, Digests: report.Digests,
		Measurements: report.Measurements, Unmeasured: report.Unmeasured,
		Unchecked: OrEmpty(report.Unchecked), Avalanches: report.Avalanches, Fault: newFault(err),
	}
}

func newFault(err error) (f Fault) {
	if m, found := errors.AsType[*run.Mismatch](err); found {
		f.Mismatch = &Mismatch{m.Part, m.Generation, m.What, m.Stored, m.Computed}
	} else if s, found := errors.AsType[*run.Superseded](err); found {
		f.Superseded = &Superseded{s.Stored, s.Proved, s.Cause, s.Difference}
	} else if err != nil {
		f.Failure = IfNotZero(err.Error())
	}
	return f
}
