package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"lifelab/db"
)

func (a *app) rmCommand() *cobra.Command {
	return a.verb(&cobra.Command{
		Use:               "rm RUN...",
		Short:             "Delete runs",
		Long:              "Delete runs with their rows and checkpoints: all of those named, or none. Ids are never used again.",
		Example:           "  lab rm last\n  lab rm 3 4 flat",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: a.completeRuns,
	}, a.rm)
}

func (a *app) rm(ctx context.Context, args []string) error {
	lab, err := a.open(db.Existing)
	if err != nil {
		return err
	}
	lab.DB.MarkInterrupted()
	runs, err := selectRuns(lab.DB, args, nil)
	if err != nil {
		return err
	}
	var removed []db.Run
	err = lab.DB.Write(ctx, func(tx *db.Tx) error {
		for stored := range runs {
			if err := cmp.Or(tx.Remove(stored.ID), ctx.Err()); err != nil {
				return err
			}
			removed = append(removed, stored)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if a.json() {
		return a.console.JSON(convert(removed, newRunJSON))
	}
	for _, stored := range removed {
		a.console.Printf("removed %s\n", title(stored))
	}
	return nil
}
