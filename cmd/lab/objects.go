package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"lifelab/internal/plan"
	"lifelab/lab"
	"lifelab/life"
)

func (a *app) objectsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "objects [RUN|PATTERN]",
		Short: "List the objects of a generation, with their places and headings",
		Long: `Take a generation apart into still lifes, oscillators and ships. Each is given with the lowest corner of
its cells and its move in a period. Cells that are in no object are counted too. Nothing is stored.`,
		Example: `  lab objects r-pentomino --at 1103
  lab objects last --json`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeRunsAndPatterns,
	}
	cmd.Flags().String("at", "", "take generation `G` apart (default: a run's last, or a pattern as it is)")
	addFlags(cmd, plan.StartKeys()...)
	addFlags(cmd, "engine", "source-db")
	hideFlags(cmd, plan.StartKeys(plan.OfChance)...)
	return a.verb(cmd, a.objects)
}

func (a *app) objects(ctx context.Context, args []string) error {
	if err := a.needStart(args, "objects glider"); err != nil {
		return err
	}
	l, topic, err := a.lookUpStored(args, true)
	if err != nil {
		return err
	}
	from, err := a.subject(ctx, l, topic, args)
	if err != nil {
		return err
	}
	span, err := a.generationsOf(from)
	if err != nil {
		return err
	}
	if span.Count() > 1 {
		return a.settings["at"].Refuse(errors.New("it must be one generation"))
	}
	at, err := from.At(ctx, span.First)
	if err != nil {
		return err
	}
	at.Chain = life.Chain{} // objects are what would last if left alone
	layout, err := lab.Objects(ctx, at, a.options)
	if err != nil {
		return err
	}
	return a.print().Layout(at, layout)
}
