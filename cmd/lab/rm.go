package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

func (a *app) rmCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rm RUN|NAME...",
		Short: "Delete runs or experiments",
		Long: `Delete runs and experiments with their notes: all of those named, or none. Ids are never used again.
A sweep or a collide goes with its runs, but for those that were also asked for by themselves or by another.
Likewise, a search that has another name or was asked for without one only loses the name.

` + namesHelp,
		Example: "  lab rm last\n  lab rm 3 4 flat\n  lab rm hunt\n  lab rm --sweep densities\n  lab rm --search 2",

		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: a.completeRuns,
	}
	addKindFlags(cmd, experimentKinds...)
	cmd.Flags().Bool("keep-runs", false, "keep all the runs of a sweep or a collide")
	return a.verb(cmd, a.rm)
}

func (a *app) rm(ctx context.Context, args []string) error {
	l, err := a.open(db.Existing)
	if err != nil {
		return err
	}
	l.DB().MarkInterrupted()
	topics, err := a.findTopics(l.DB(), args)
	if err != nil {
		return err
	}
	keep, hasNoRuns := a.settings["keep-runs"], func(t db.Topic) bool { return !lab.OfRuns(t.Kind) }
	if keep.On() && keep.Layer == config.Flag && slices.ContainsFunc(topics, hasNoRuns) {
		return keep.Refuse(errors.New("it goes with --sweep, or a sweep's or a collide's name"))
	}
	removals, err := l.Remove(ctx, topics, keep.On())
	if err != nil {
		return err
	}
	list := a.console.NewList(a.json())
	for _, r := range removals {
		a.printRemoval(list, r)
	}
	return list.Close()
}

// printRemoval gives each thing that went as JSON and in words.
func (a *app) printRemoval(list *terminal.List, r lab.Removal) {
	named, unit := topicTitle(r.Topic), lab.Unit(r.Kind)
	switch {
	case r.Kind == "":
		list.Tell(shape.NewRun(r.Run), "removed %s", title(r.Run))
	case lab.OfRuns(r.Kind):
		r.Sweep.Name = r.Name
		list.Tell(shape.NewRemovedSweep(r.Sweep, r.Gone),
			"removed %s, and %s of its %s", named, terminal.Count(r.Gone), terminal.Plural(r.Had, unit))
	case r.Kind == "search":
		for _, s := range r.Searches {
			list.Tell(shape.NewSearch(s, nil, nil), "removed search %d", s.ID)
		}
		for _, s := range r.Kept {
			a.console.Notef("search %d has only lost a name, as it was also asked for without that; `%s` deletes it",
				s.ID, a.hint("rm", "--search", fmt.Sprint(s.ID)))
		}
		if r.Had == 0 && len(r.Searches) == 0 {
			a.console.Notef("removed %s, which had no soups to delete", named)
		}
	default:
		list.Tell(shape.NewSize(r.Kind, r.Name, r.Had), "removed %s, of %s", named, terminal.Plural(r.Had, unit))
	}
}
