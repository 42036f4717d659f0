package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/shape"
)

func (a *app) noteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "note RUN|NAME [TEXT...]",
		Short: "Add a dated note to a run or an experiment",
		Long: `Add a dated note to a run or an experiment, or with no TEXT list its notes. They are in the table notes,
are shown by show, and travel with export and merge.

` + namesHelp,
		Example:           "  lab note densities \"pilot for the exponent\"\n  lab note last",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: a.completeRuns,
	}
	addKindFlags(cmd, experimentKinds...)
	return a.verb(cmd, a.annotate)
}

func (a *app) annotate(ctx context.Context, args []string) error {
	adding, mode := len(args) > 1, db.Browse
	if adding {
		mode = db.Existing
	}
	l, err := a.open(mode)
	if err != nil {
		return err
	}
	topic, err := a.findTopic(l.DB(), args[0])
	if err == nil && adding {
		_, err = l.Note(ctx, topic, strings.Join(args[1:], " "))
	}
	if err != nil {
		return err
	}
	notes, err := l.DB().Notes(topic)
	switch {
	case err != nil:
		return err
	case a.json():
		return a.console.JSON(shape.OrEmpty(notes))
	case len(notes) == 0:
		a.console.Notef("%s has no notes", topicTitle(topic))
	default:
		a.print().Facts(topicTitle(topic), shape.NoteFacts(notes))
	}
	return nil
}
