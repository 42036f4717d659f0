package main

// This file is for the verbs that take a stored run or, with no need to record it, a pattern.

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/input/refusal"
	"lifelab/internal/pattern/format"
	"lifelab/internal/plan"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

func (a *app) completeRunsAndPatterns(
	cmd *cobra.Command, args []string, typed string,
) ([]string, cobra.ShellCompDirective) {
	runs, _ := a.completeRuns(cmd, args, typed)
	patterns, directive := completePatterns(cmd, args, typed)
	return append(runs, patterns...), directive
}

// hasStartFlag reports whether a flag was given to say what a run starts from.
func (a *app) hasStartFlag() bool {
	return slices.ContainsFunc(plan.StartKeys(), func(key string) bool { return a.settings[key].Layer == config.Flag })
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// lookUpStored returns what an argument names in the database, or the zero Topic if it is to be taken as a pattern.
// A run's name beats a pattern's, and that beats an experiment's unless no pattern would do.
func (a *app) lookUpStored(args []string, patternWouldDo bool) (*lab.Lab, db.Topic, error) {
	if len(args) == 0 {
		return nil, db.Topic{}, nil
	}
	isPattern := a.kind == "" && lab.IsPattern(args[0])
	if a.kind != "" || !isPattern && db.CheckName(args[0]) != nil { // the lack of it is then the error to give
		l, topics, err := a.browse(args)
		return l, cmp.Or(topics...), err
	}
	l, err := a.openIfThere()
	if l == nil {
		return nil, db.Topic{}, err
	}
	topic, err := a.lookUp(l.DB(), args[0])
	if isPattern && patternWouldDo && topic.RunID == 0 && (err == nil || refusal.Is(err)) {
		return l, db.Topic{}, nil
	}
	return l, topic, err
}

// subject takes what lookUpStored returned, and gives that run, or else the start of the argument and the flags.
func (a *app) subject(ctx context.Context, l *lab.Lab, topic db.Topic, args []string) (lab.Subject, error) {
	if topic == (db.Topic{}) {
		return a.pattern(ctx, args)
	}
	runs, err := a.runsOf(l.DB(), topic)
	if err != nil {
		return lab.Subject{}, err
	}
	const fixed = "%s keeps the settings that it was recorded with; for a pattern of that name, use --pattern"
	return l.Subject(runs[0]), a.settings.RefuseFlags(plan.StartKeys(), fixed, title(runs[0]))
}

func (a *app) pattern(ctx context.Context, args []string) (lab.Subject, error) {
	settings, err := a.withPattern(args)
	if err != nil {
		return lab.Subject{}, err
	}
	return lab.NewSubject(ctx, settings, a.options)
}

// needStart refuses to take a random soup for want of a pattern.
func (a *app) needStart(args []string, example string) error {
	if len(args) > 0 || a.settings["seed"].Set() || a.settings["pattern"].Set() {
		return nil
	}
	return refusal.Errorf("say what to look at: a pattern, as in `lab %s`, or a soup by its --seed", example)
}

// generationsOf reads --at. Those of a stored run must have been recorded.
func (a *app) generationsOf(from lab.Subject) (format.Span, error) {
	at := a.settings["at"]
	span, err := format.ParseSpan(at.Text(), from.LastGeneration)
	if err == nil && from.Stored() && span.Last > from.LastGeneration {
		extend := a.hint("resume", reference(from.Run), "--generations", fmt.Sprint(span.Last))
		err = fmt.Errorf("%s ends at generation %d; `%s` extends it", title(from.Run), from.LastGeneration, extend)
	}
	return span, at.Refuse(err)
}

func subjectTitle(s lab.Subject) string {
	if s.Stored() {
		return title(s.Run)
	}
	return cmp.Or(terminal.Printable(s.Pattern), "the soup")
}
