package shape

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"lifelab/db"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

// RunDetails are all that is stored of a run but its rows, and what has been worked out from that.
type RunDetails struct {
	db.Run
	Observed lab.Identity
	Census   []db.Count
	Outdated string
	Command  string
	Notes    []db.Note
	Ended    db.AvalancheSummary

	names       []string
	checkpoints []db.Checkpoint
	sweeps      []db.Membership
	stretches   []db.Contribution
	measured    map[string]float64
}

// ReadDetails returns those that are stored.
func ReadDetails(l *lab.Lab, stored db.Run) (RunDetails, error) {
	database, d, errs := l.DB(), RunDetails{Run: stored}, [9]error{}
	d.names, errs[0] = database.Names(stored.ID)
	d.Census, errs[1] = database.Census(stored.ID)
	d.checkpoints, errs[2] = database.Checkpoints(stored.ID)
	d.sweeps, errs[3] = database.Memberships(stored.ID)
	d.stretches, errs[4] = database.Contributions(stored.ID)
	d.measured, errs[5] = database.MeasuredAt(stored.ID, stored.LastGeneration)
	d.Outdated, errs[6] = l.Outdated(stored)
	d.Notes, errs[7] = database.Notes(db.Topic{RunID: stored.ID})
	d.Ended, errs[8] = database.SumUpAvalanches(stored.ID, stored.LastGeneration)
	return d, cmp.Or(errs[:]...)
}

// Facts are labels with their values, which are empty where there is nothing to say.
func (d RunDetails) Facts(curve string) [][2]string {
	status, rows := string(d.Status), "0 to "+terminal.Count(d.LastGeneration)
	switch {
	case d.Failure != "":
		status += ": " + d.Failure
	case d.Status != db.Done && d.IsWholeChain(d.Goal):
		status += ", going to its last avalanche"
	case d.Status != db.Done && d.Goal.UntilSettled:
		status += ", going until settled or generation " + terminal.Count(d.Goal.Generations)
	case d.Status != db.Done:
		status += ", going to generation " + terminal.Count(d.Goal.Generations)
	}
	if d.MaxPopulation > 0 && d.FinalPopulation > d.MaxPopulation {
		status += ", past --max-population " + terminal.Count(d.MaxPopulation)
	}
	if d.PerDecade > 0 {
		rows += ", " + terminal.Plural(d.PerDecade, "row") + " a decade"
	} else if d.Every > 1 {
		rows += ", a row every " + terminal.Count(d.Every)
	}
	var verdict, avalanches, checkpoints string
	if d.Avalanches > 0 {
		avalanches = DescribeAvalanches(d.Ended, d.Avalanches)
	}
	if d.Proved() {
		verdict = fmt.Sprintf("at generation %d: %s", d.SettledAt, DescribeVerdict(d.Verdict))
	}
	var bytes int64
	for _, c := range d.checkpoints {
		bytes += c.Bytes
		checkpoints = fmt.Sprintf("%d in %s; digest %s at generation %d",
			len(d.checkpoints), humanize.Bytes(uint64(bytes)), c.Digest, c.Generation)
	}
	facts := [][2]string{
		{"also named", strings.Join(d.names[min(1, len(d.names)):], ", ")},
		{"rule", fmt.Sprintf("%s (%dD, %d neighbours, %d states)",
			d.Law, d.Law.Dimensions(), d.Law.Neighbours(), d.Law.States())},
		{"world", d.Space.String()},
		{"start", d.Describe()},
		{"status", status},
		{"generations", rows},
		{"population", fmt.Sprintf("%s at first, %s at last, %s at its peak",
			terminal.Count(d.InitialPopulation), terminal.Count(d.FinalPopulation), terminal.Count(d.PeakPopulation))},
		{"", curve},
		{"measured", DescribeMeasured(d.measured)},
		{"settled", verdict},
		{"ended", avalanches},
		{"uncounted", DescribeUncounted(d.Uncounted)},
		{"growth", DescribeIdentity(d.Observed)},
		{"sweeps", strings.Join(d.sweepNames(), ", ")},
		{"checkpoints", checkpoints},
		{"command", d.Command},
	}
	for _, s := range d.stretches {
		when, _, _ := strings.Cut(strings.Replace(s.StartedAt, "T", " ", 1), ".")
		facts = append(facts,
			[2]string{"written", fmt.Sprintf("%d to %d at %s UTC in %s, by lab %s on %s",
				s.From, s.To, when, terminal.Seconds(s.Seconds), s.Author.Version, s.Author.Host)},
			[2]string{"typed as", s.Author.Command})
	}
	return append(facts, NoteFacts(d.Notes)...)
}

func (d RunDetails) sweepNames() []string {
	return Each(d.sweeps, func(m db.Membership) string { return m.Name })
}

// JSON follows the run's own fields with all else that is stored of it but its rows.
func (d RunDetails) JSON() Fields {
	return append(NewRun(d.Run), Fields{
		{"names", OrEmpty(d.names)},
		{"notes", OrEmpty(d.Notes)},
		{"sweeps", d.sweepNames()},
		{"census", NewCensus(d.Census)},
		{"checkpoints", OrEmpty(d.checkpoints)},
		{"stretches", Each(d.stretches, newContribution)},
		{"observed", NewObservation(d.Observed)},
		{"measures", d.measured},
		{"avalanche_summary", ifKnown(d.Ended, d.Avalanches > 0)},
		{"outdated", IfNotZero(d.Outdated)},
		{"command", IfNotZero(d.Command)},
	}...)
}
