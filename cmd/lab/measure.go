package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/input/refusal"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/lab"
	"lifelab/life"
)

func (a *app) measureCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "measure [RUN...]",
		Short: "Measure stored runs: entropy, clusters, damage and more",
		Long: `Step each run again, and store measures at its stored generations; with no RUN, the last one's.
They equal those that "lab run --measure" takes, and the run keeps taking them if it is extended.
To measure a whole sweep, give its command again with --measure.`,
		Example: `  lab measure last --measure clusters,largest_cluster
  lab measure 1 2 3 --measure entropy --every 100`,
		ValidArgsFunction: a.completeRuns,
	}
	addListFlags(cmd, "measure")
	cmd.Flags().String("every", "", "measure only the rows of every `K`th generation, and the last (default 1)")
	cmd.Flags().Bool("remove", false, "delete these measures instead, and take no more of them")
	addFlags(cmd, "engine")
	addNoWALFlag(cmd)
	return a.verb(cmd, a.measure)
}

func (a *app) measure(ctx context.Context, args []string) error {
	if !a.settings["measure"].Set() {
		names := strings.Join(lab.MeasureNames(), ", ")
		return refusal.Errorf("say what to measure, with --measure and any of %s", names)
	}
	l, err := a.openToRecord()
	if err != nil {
		return err
	}
	topics, errTopics := a.findTopics(l.DB(), orLast(args))
	runs, err := a.runsOf(l.DB(), topics...)
	if err := cmp.Or(errTopics, err); err != nil {
		return err
	}
	if !a.settings["remove"].On() {
		return a.measureRuns(ctx, l, runs)
	}
	total, err := l.RemoveMeasures(ctx, runs, strings.Split(strings.Join(a.settings["measure"].Texts, ","), ","))
	if err != nil {
		return err
	}
	return a.tell(map[string]int64{"removed": total}, "removed %s", terminal.Plural(total, "value"))
}

func (a *app) measureRuns(ctx context.Context, l *lab.Lab, runs []db.Run) error {
	every, errEvery := a.settings["every"].Whole(1, 1, life.Limit)
	request, errMeasures := lab.NewRequest(a.settings)
	if err := cmp.Or(errEvery, errMeasures); err != nil {
		return err
	}
	measures := request.Measures
	for i := range measures {
		measures[i].Every = every
	}
	for _, stored := range runs { // none is measured if one cannot be
		if err := lab.CheckMeasures(stored.Plan, measures); err != nil {
			return fmt.Errorf("%s: %w", title(stored), err)
		}
	}
	results := a.console.NewList(a.json())
	for _, stored := range runs {
		if err := a.measureRun(ctx, l, stored, measures, results); err != nil {
			return errors.Join(fmt.Errorf("%s: %w", title(stored), err), results.Close())
		}
	}
	return results.Close()
}

func (a *app) measureRun(ctx context.Context, l *lab.Lab, stored db.Run, asked []db.Measure, to *terminal.List) error {
	bar := a.console.Bar()
	added, err := l.Measure(ctx, stored, asked, func(p lab.Progress) { showProgress(bar, p) })
	bar.Close()
	if errors.Is(err, context.Canceled) {
		a.console.Notef("interrupted after %s; the same command carries on", terminal.Plural(added, "value"))
	}
	last, errLast := l.DB().MeasuredAt(stored.ID, stored.LastGeneration)
	if err := cmp.Or(err, errLast); err != nil {
		return err
	}
	to.Tell(shape.NewMeasured(stored, added, last), "%s: %s added; at generation %s, %s",
		a.console.Paint(terminal.Bold, title(stored)), terminal.Plural(added, "value"),
		terminal.Count(stored.LastGeneration), shape.DescribeMeasured(last))
	return nil
}
