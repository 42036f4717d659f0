package main

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/input/refusal"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

func (a *app) resumeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "resume [RUN|NAME...]",
		Short: "Finish interrupted runs and experiments, or extend a run",
		Long: `Finish the runs and experiments named, or every interrupted one. A run is stepped from its
last checkpoint, and the rows that it already has are checked on the way.
An experiment needs no file but the database.

` + namesHelp,
		Example: `  lab resume
  lab resume densities
  lab resume flat --generations 20000
  lab resume last --until settled
  lab resume --outdated`,
		ValidArgsFunction: a.completeRuns,
	}
	addFlags(cmd, "generations", "until", "max-population", "engine", "solver")
	cmd.Flags().Bool("outdated", false,
		"correct the verdicts, measures, searches and surveys that an earlier lab may have got wrong")
	addKindFlags(cmd, experimentKinds...)
	addShareFlags(cmd)
	cmd.Flags().String("task", "", "do the work that --slurm has left in this file")
	cmd.Flag("task").Hidden = true
	cmd.MarkFlagsMutuallyExclusive("outdated", "generations")
	cmd.MarkFlagsMutuallyExclusive("outdated", "until")
	return a.verb(cmd, a.resume)
}

// A resumption says which runs to carry on, and how far.
type resumption struct {
	// goal is nil for each run's own, and maxPopulation is 0 for the limit that goes with that.
	goal          *db.Goal
	maxPopulation int64
	// hasCap is false if the goal's is only the default.
	hasCap, outdated bool
}

// resumption heeds only flags: a stored run's goal comes from the database or the command line, never from the config.
func (a *app) resumption() (r resumption, err error) {
	flags := maps.Clone(a.settings)
	maps.DeleteFunc(flags, func(_ string, value config.Value) bool { return value.Layer != config.Flag })
	request, err := lab.NewRequest(flags)
	if flags["generations"].Set() || flags["until"].Set() {
		r.goal, r.hasCap = &request.Goal, flags["generations"].Set()
	}
	r.outdated, r.maxPopulation = flags["outdated"].On(), request.MaxPopulation
	return r, err
}

func (r resumption) wants(l *lab.Lab, stored db.Run) bool {
	if !r.outdated {
		return stored.Status == db.Interrupted
	}
	why, err := l.Outdated(stored)
	return why != "" || err != nil // correcting it reports the error
}

func (r resumption) request(stored db.Run) lab.Request {
	if r.goal != nil && !r.hasCap && stored.Avalanches > 0 {
		return lab.Request{Goal: stored.WholeChain(), MaxPopulation: r.maxPopulation}
	} else if r.goal != nil {
		return lab.Request{Goal: *r.goal, MaxPopulation: r.maxPopulation}
	}
	return lab.Request{Goal: stored.Goal, MaxPopulation: cmp.Or(r.maxPopulation, stored.MaxPopulation)}
}

func (a *app) resume(ctx context.Context, args []string) error {
	if task := a.settings["task"]; task.Layer == config.Flag {
		return a.task(ctx, task.Text())
	}
	how, err := a.resumption()
	if err != nil {
		return err
	}
	if how.goal != nil && len(args) == 0 {
		return refusal.Errorf("say which runs to extend, as in `lab resume last --generations 1e6`")
	}
	l, err := a.openToRecord()
	if err != nil {
		return err
	}
	experiments, runs, err := a.toResume(l.DB(), args, how)
	if err != nil {
		return err
	}
	results, failure := []shape.Fields{}, error(nil)
	// goesOn reports a failure that should not stop the rest.
	goesOn := func(err error) bool {
		if ctx.Err() != nil || lab.IsStorageFailure(err) {
			return false
		}
		if len(args) > 0 || !errors.Is(err, db.ErrLive) {
			a.console.Notef("%v", err)
			failure = reported{errors.Join(failure, err)}
		}
		return true
	}
	for _, e := range experiments {
		result, err := a.resumeExperiment(ctx, l, e, len(args) == 0)
		if result != nil {
			results = append(results, result)
		}
		if err != nil && !goesOn(err) {
			return err
		}
	}
	if len(args) == 0 { // by now the experiments have finished theirs
		if runs, err = a.runsLeft(l, how); err != nil {
			return err
		}
	}
	for _, stored := range runs {
		result, err := a.record(ctx, l, how.request(stored), func(r lab.Request) (lab.Result, error) {
			if how.outdated {
				return l.Correct(ctx, stored, r)
			}
			return l.Resume(ctx, stored, r)
		})
		if err == nil {
			results = append(results, result.JSON())
		} else if !goesOn(err) {
			return err
		}
	}
	redone := false
	if how.outdated && len(args) == 0 {
		redone, err = l.CorrectExperiments(ctx, a.watcher())
	}
	if err != nil {
		return err
	}
	if len(results) == 0 && failure == nil && !redone {
		a.console.Notef("no run is %s", map[bool]string{false: "interrupted", true: "outdated"}[how.outdated])
	}
	if a.json() {
		return errors.Join(a.console.JSON(results), failure)
	}
	return failure
}

// runsLeft lists all that are wanted.
func (a *app) runsLeft(l *lab.Lab, how resumption) (runs []db.Run, _ error) {
	for stored, err := range l.DB().Runs() {
		switch {
		case db.IsUnreadable(err):
			a.console.Notef("%v", err)
		case err != nil:
			return nil, err
		case how.wants(l, stored):
			runs = append(runs, stored)
		}
	}
	return runs, nil
}

// toResume returns what the arguments name, or with none the experiments that were interrupted.
func (a *app) toResume(
	database *db.DB, args []string, how resumption,
) (experiments []db.Experiment, runs []db.Run, err error) {
	if len(args) == 0 && !how.outdated {
		experiments, err = database.ExperimentsIn(db.Filter{Status: db.Interrupted})
		return slices.DeleteFunc(experiments, a.isLeftAlone), nil, err
	}
	topics, err := a.findTopics(database, args)
	for _, topic := range topics {
		if topic.RunID != 0 {
			stored, unread := database.RunWithID(topic.RunID)
			runs, err = append(runs, stored), cmp.Or(err, unread)
			continue
		}
		e, err := database.Experiment(topic.Kind, topic.Name)
		if err == nil && how != (resumption{}) {
			const fixed = "%s %s is resumed as it was asked for; to change that, give `lab %[1]s` with its --name, " +
				"and to correct it, `lab resume --outdated` with no name"
			err = refusal.Errorf(fixed, e.Kind, e.Name)
		}
		if err != nil {
			return nil, nil, err
		}
		experiments = append(experiments, e)
	}
	return experiments, runs, err
}

// isLeftAlone is true, with a note, of an interrupted experiment whose rest may be meant for other files.
func (a *app) isLeftAlone(e db.Experiment) bool {
	if e.Planned && (e.Shard == "" || e.CutOff) {
		return false
	}
	a.console.Notef("%s %s is %s; `%s` does the rest", e.Kind, e.Name, shape.Progress(e), a.hint("resume", e.Name))
	return true
}

// resumeExperiment returns what became of it, unless it could not begin. Unasked, it keeps to the file's own shard.
func (a *app) resumeExperiment(ctx context.Context, l *lab.Lab, e db.Experiment, unasked bool) (shape.Fields, error) {
	settings := config.Settings{"jobs": a.settings["jobs"], "shard": a.settings["shard"]}
	if unasked && e.Shard != "" && !settings["shard"].Set() {
		settings["shard"] = config.Value{Texts: []string{e.Shard}, Layer: config.Flag, Place: "--shard"}
	}
	favourSpeed()
	outcome, err := l.ResumeExperiment(ctx, e, settings, a.watcher())
	if err != nil && !errors.Is(err, lab.ErrFailed) {
		return nil, err
	}
	after, errAfter := l.DB().Experiment(e.Kind, e.Name)
	gain := "nothing was left"
	if e.Status != db.Done || after.Done > e.Done {
		gain = terminal.Count(max(after.Done-e.Done, 0)) + " more in " + terminal.Seconds(outcome.Took.Seconds())
	}
	if !a.json() {
		heading := a.console.Paint(terminal.Bold, e.Kind+" "+terminal.Printable(e.Name))
		a.console.Printf("%s: %s (%s)\n", heading, shape.Progress(after), gain)
	}
	return shape.Fields{}.With(shape.NewExperiment(after)), cmp.Or(err, errAfter)
}
