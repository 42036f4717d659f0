package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

func (a *app) showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show [RUN|NAME]",
		Short: "Describe a run, sweep, search or survey",
		Long: `Describe a run, with its census and who wrote it. RUN is an id, a name, or last for the one
most recently asked for, which is the default.

` + namesHelp,
		Example:           "  lab show last\n  lab show 1 --json\n  lab show densities\n  lab show --search 2",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeRuns,
	}
	cmd.Flags().Bool("sweep", false, "describe the sweep of that name")
	cmd.Flags().Bool("search", false, "describe the searches of that name, or the one with that id")
	cmd.Flags().Bool("survey", false, "describe the survey of that name")
	cmd.MarkFlagsMutuallyExclusive(experimentKinds...)
	return a.verb(cmd, a.show)
}

// details are all that is stored of a run but its rows.
type details struct {
	db.Run
	names       []string
	census      []db.Count
	checkpoints []db.Checkpoint
	sweeps      []db.Membership
	stretches   []db.Contribution
	observed    lab.Identity
	measured    map[string]float64
	outdated    string
}

func (a *app) show(ctx context.Context, args []string) error {
	l, err := a.open(db.Browse)
	if err != nil {
		return err
	}
	database, reference := l.DB(), append(args, "last")[0]
	database.MarkInterrupted()
	kinds := slices.DeleteFunc(slices.Clone(experimentKinds), func(kind string) bool { return !a.settings[kind].On() })
	if len(kinds) > 0 && len(args) == 0 {
		return a.settings[kinds[0]].Refuse(errors.New("say which, by a name that `lab ls` lists"))
	}
	switch cmp.Or(append(kinds, kindsCalled(database, reference)...)...) {
	case "sweep":
		return a.showSweep(database, reference)
	case "search":
		return a.showSearches(database, reference)
	case "survey":
		return a.showSurvey(database, reference)
	}
	stored, err := database.Run(reference)
	if err != nil {
		return err
	}
	return a.showRun(ctx, l, stored)
}

func (a *app) showRun(ctx context.Context, l *lab.Lab, stored db.Run) error {
	database := l.DB()
	d, errs := details{Run: stored}, [8]error{}
	d.names, errs[0] = database.Names(stored.ID)
	d.census, errs[1] = database.Census(stored.ID)
	d.checkpoints, errs[2] = database.Checkpoints(stored.ID)
	d.sweeps, errs[3] = database.Memberships(stored.ID)
	d.stretches, errs[4] = database.Contributions(stored.ID)
	d.measured, errs[5] = database.MeasuredAt(stored.ID, stored.LastGeneration)
	d.outdated, errs[7] = l.Outdated(stored)
	var curve string
	curve, errs[6] = sparkline(database, stored, stored.LastGeneration)
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	d.observed = a.observe(ctx, l, stored)
	if a.json() {
		return a.console.JSON(d.json())
	}
	facts := d.facts(curve)
	if d.outdated != "" {
		again := fmt.Sprintf("%s; `%s` looks again", d.outdated, a.hint("resume", "--outdated", reference(stored)))
		facts = append(facts, [2]string{"outdated", again})
	}
	a.print().Facts(title(stored), facts)
	return a.printCensus(d.census)
}

// observe says how a run without a verdict grows. It is only a remark, so a failure is no more than a note.
func (a *app) observe(ctx context.Context, l *lab.Lab, stored db.Run) lab.Identity {
	observed, err := l.Observe(ctx, stored)
	if err != nil && ctx.Err() == nil {
		a.console.Notef("cannot tell how %s grows: %v", title(stored), err)
	}
	return observed
}

// facts are labels with their values, which are empty where there is nothing to say.
func (d details) facts(curve string) [][2]string {
	status, rows := string(d.Status), "0 to "+terminal.Count(d.LastGeneration)
	switch {
	case d.Failure != "":
		status += ": " + d.Failure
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
	var verdict, checkpoints string
	if d.Proved() {
		verdict = fmt.Sprintf("at generation %d: %s", d.SettledAt, describeVerdict(d.Verdict))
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
		{"measured", describeMeasured(d.measured)},
		{"settled", verdict},
		{"uncounted", describeUncounted(d.Uncounted)},
		{"growth", describeIdentity(d.observed)},
		{"sweeps", strings.Join(d.sweepNames(), ", ")},
		{"checkpoints", checkpoints},
	}
	for _, s := range d.stretches {
		when, _, _ := strings.Cut(strings.Replace(s.StartedAt, "T", " ", 1), ".")
		facts = append(facts,
			[2]string{"written", fmt.Sprintf("%d to %d at %s UTC in %s, by lab %s on %s",
				s.From, s.To, when, terminal.Seconds(s.Seconds), s.Author.Version, s.Author.Host)},
			[2]string{"", s.Author.Command})
	}
	return facts
}

func (a *app) printCensus(census []db.Count) error {
	if len(census) == 0 {
		return nil
	}
	a.console.Printf("\n")
	table := a.console.NewSheet("table")
	err := table.Columns([]string{"count", "name", "kind", "cells", "code"})
	for _, c := range census {
		err = cmp.Or(err, table.Row([]db.Value{
			shape.Figure(c.Count), c.Name, shape.DescribeKind(c.Object), c.Population, shortCode(c.Code, 80),
		}))
	}
	return cmp.Or(err, table.Close())
}

func (d details) sweepNames() []string {
	return shape.Each(d.sweeps, func(m db.Membership) string { return m.Name })
}

func (d details) json() shape.Fields {
	return shape.NewRun(d.Run).With(shape.Details{
		Observed:      shape.NewObservation(d.observed),
		Measures:      d.measured,
		Outdated:      shape.IfNotZero(d.outdated),
		Names:         append([]string{}, d.names...),
		Sweeps:        d.sweepNames(),
		Census:        shape.NewCensus(d.census),
		Checkpoints:   shape.Each(d.checkpoints, shape.NewCheckpoint),
		Contributions: shape.Each(d.stretches, shape.NewContribution),
	})
}
