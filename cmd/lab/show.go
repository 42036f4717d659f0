package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/shape"
	"lifelab/lab"
)

func (a *app) showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show [RUN|NAME]",
		Short: "Describe a run or an experiment",
		Long: `Describe a run, with its census and who wrote it. RUN is an id, a name, or last for the one
most recently asked for, which is the default.

` + namesHelp,
		Example:           "  lab show last\n  lab show 1 --json\n  lab show densities\n  lab show --search 2",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeRuns,
	}
	addKindFlags(cmd, experimentKinds...)
	cmd.Flags().Bool("command", false, "print just the shell command that makes it again, with the files that it reads")
	return a.verb(cmd, a.show)
}

func (a *app) show(ctx context.Context, args []string) error {
	l, topics, err := a.browse(args)
	if err != nil {
		return err
	}
	l.DB().MarkInterrupted()
	topic := topics[0]
	switch {
	case a.settings["command"].On():
		return a.print().WholeCommand(ctx, l, cmp.Or(topic.Kind, "run"), orLast(args)[0])
	case topic.RunID == 0:
		return a.print().Show(ctx, l, topic.Kind, topic.Name)
	}
	stored, err := l.DB().RunWithID(topic.RunID)
	if err != nil {
		return err
	}
	return a.showRun(ctx, l, stored)
}

func (a *app) showRun(ctx context.Context, l *lab.Lab, stored db.Run) error {
	d, errDetails := shape.ReadDetails(l, stored)
	curve, errCurve := sparkline(l.DB(), stored, stored.LastGeneration)
	if err := cmp.Or(errDetails, errCurve); err != nil {
		return err
	}
	d.Observed, d.Command = a.observe(ctx, l, stored), a.print().Command(ctx, l, "run", reference(stored))
	if a.json() {
		return a.console.JSON(d.JSON())
	}
	facts := d.Facts(curve)
	if d.Outdated != "" {
		again := fmt.Sprintf("%s; `%s` looks again", d.Outdated, a.hint("resume", "--outdated", reference(stored)))
		facts = append(facts, [2]string{"outdated", again})
	}
	a.print().Facts(title(stored), facts)
	return a.printCensus(d.Census)
}

// observe says how a run without a verdict grows. It is only a remark, so a failure is no more than a note.
func (a *app) observe(ctx context.Context, l *lab.Lab, stored db.Run) lab.Identity {
	observed, err := l.Observe(ctx, stored)
	if err != nil && ctx.Err() == nil {
		a.console.Notef("cannot tell how %s grows: %v", title(stored), err)
	}
	return observed
}

func (a *app) printCensus(census []db.Count) error {
	row := func(c db.Count) []db.Value {
		code := shape.ShortCode(c.Code, 80)
		return []db.Value{shape.Figure(c.Count), c.Name, shape.DescribeKind(c.Object), c.Population, code}
	}
	return a.print().Table(false, []string{"count", "name", "kind", "cells", "code"}, shape.Each(census, row))
}
