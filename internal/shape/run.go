package shape

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lifelab/db"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

// NewRun has the run's settings, and how far it has come.
func NewRun(r db.Run) Fields {
	return newSettings(r.ID, r.Name, r.Plan, runColumns).
		after("every", Fields{
			{"status", r.Status},
			{"failure", IfNotZero(r.Failure)},
			{"initial_population", r.InitialPopulation},
			{"last_generation", r.LastGeneration},
			{"final_population", r.FinalPopulation},
			{"peak_population", r.PeakPopulation},
			{"outcome", IfNotZero(r.Outcome)},
			{"settled_at", ifKnown(r.SettledAt, r.Proved())},
			{"period", IfNotZero(r.Period)},
			{"uncounted_cells", ifKnown(r.Uncounted, r.Proved() && r.Uncounted != db.NotCounted)},
			{"key", r.Key},
		}).
		after("per_decade", Fields{{"max_population", IfNotZero(r.MaxPopulation)}, {"prover", r.Prover}})
}

// Recorded is a run, with what is known of the generation of it that was asked for.
type Recorded struct {
	lab.Result
	Census   []db.Count
	Observed lab.Identity
	Measures map[string]float64
	Ended    db.AvalancheSummary
}

// ReadRecorded returns all of it that is stored.
func ReadRecorded(database *db.DB, result lab.Result) (Recorded, error) {
	r, errs := Recorded{Result: result}, [3]error{}
	r.Census, errs[0] = database.Census(r.Run.ID)
	r.Measures, errs[1] = database.MeasuredAt(r.Run.ID, r.End.Generation)
	r.Ended, errs[2] = database.SumUpAvalanches(r.Run.ID, r.End.Generation)
	return r, cmp.Or(errs[:]...)
}

func (r Recorded) JSON() Fields {
	return append(NewRun(r.Run), Fields{
		{"action", r.Action},
		{"generation", r.End.Generation},
		{"population", r.End.Population},
		{"census", NewCensus(r.Census)},
		{"observed", NewObservation(r.Observed)},
		{"measures", r.Measures},
		{"avalanche_summary", ifKnown(r.Ended, r.Run.Avalanches > 0)},
	}...)
}

// Headline says where a request has left the run.
func (r Recorded) Headline(request lab.Request) string {
	stored, cells := r.Run, terminal.Plural(r.End.Population, "cell")
	headline := fmt.Sprintf("generation %s: %s", terminal.Count(r.End.Generation), cells)
	switch {
	case stored.Proved() && stored.SettledAt == r.End.Generation:
		parts := []string{cells, DescribeCensus(r.Census), DescribeUncounted(stored.Uncounted)}
		left := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
		verdict := DescribeVerdict(stored.Verdict)
		return fmt.Sprintf("settled at generation %d: %s (%s)", stored.SettledAt, left, verdict)
	case stored.Proved() && stored.SettledAt < r.End.Generation:
		headline += fmt.Sprintf(" (settled at generation %d)", stored.SettledAt)
	case request.MaxPopulation > 0 && r.End.Population > request.MaxPopulation:
		headline += ", past --max-population " + terminal.Count(request.MaxPopulation)
	case stored.Avalanches > 0:
		headline += ", after " + DescribeAvalanches(r.Ended, stored.Avalanches)
	case request.Goal.UntilSettled && stored.Chance.Noise() > 0:
		headline += "; a run with noise gets no verdict"
	case request.Goal.UntilSettled && !stored.Chance.None():
		headline += ", not frozen by the cap"
	case request.Goal.UntilSettled:
		headline += ", not proved settled by the cap"
	}
	return strings.TrimSuffix(headline+"\n"+DescribeIdentity(r.Observed), "\n")
}

// NewMeasured says how many values a run gained, and has those at its last generation.
func NewMeasured(r db.Run, added int64, last map[string]float64) Fields {
	return Fields{
		{"id", r.ID}, {"name", IfNotZero(r.Name)}, {"added", added},
		{"generation", r.LastGeneration}, {"measures", last},
	}
}

func newContribution(s db.Contribution) Fields {
	return Fields{
		{"from_generation", s.From}, {"to_generation", s.To}, {"started_at", s.StartedAt}, {"seconds", s.Seconds},
		{"version", s.Author.Version}, {"host", s.Author.Host}, {"command", s.Author.Command},
	}
}
