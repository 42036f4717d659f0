package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/config"
	"lifelab/internal/input/refusal"
	"lifelab/internal/shape"
	"lifelab/internal/terminal"
	"lifelab/lab"
	"lifelab/life"
)

func (a *app) reproduceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reproduce [RUN|NAME...]",
		Short: "Do a run or an experiment again, and compare",
		Long: `Rebuild each run's start, step it again, and compare every stored row, digest, measure and verdict.
An experiment's runs, soups or rules are all done again, or a sample of them, and held to its commands.
With no argument, the last run is checked. Nothing is written. A difference gives exit status 3,
and a value that an earlier version is known to have got wrong gives 1.

` + namesHelp,
		Example: `  lab reproduce --all
  lab reproduce densities --sample 20
  lab reproduce flat --engine reference --to 100
  lab reproduce 1 --from 5000 --to 6000`,
		ValidArgsFunction: a.completeRuns,
	}
	flags := cmd.Flags()
	flags.Bool("all", false, "check every run and, without --from and --to, every experiment")
	flags.String("sample", "", "do only `N` parts of an experiment again: runs, rules, or ranges of a search's seeds")
	flags.String("sample-seed", "", "the seed `N` of that draw (default 1)")
	flags.String("from", "", "compare a run from generation `G`, stepping from the checkpoint before it")
	flags.String("to", "", "compare a run up to generation `G`")
	addKindFlags(cmd, experimentKinds...)
	addFlags(cmd, "engine", "solver")
	return a.verb(cmd, a.reproduce)
}

// A reproduction is one command's checks.
type reproduction struct {
	*app
	lab      *lab.Lab
	from, to int64
	sample   lab.Sample
	reports  *terminal.List
	failures error
}

func (a *app) newReproduction() (*reproduction, error) {
	// A sample of rules that the config gives to surveys must not thin a check.
	size, seed := a.settings["sample"], a.settings["sample-seed"]
	if size.Layer != config.Flag {
		if seed.Layer == config.Flag {
			return nil, seed.Refuse(errors.New("it goes with --sample"))
		}
		size = config.Value{}
	}
	r, errs := &reproduction{app: a, sample: lab.Sample{Known: map[string]error{}}}, [4]error{}
	r.from, errs[0] = a.settings["from"].Whole(0, 0, life.Limit)
	r.to, errs[1] = a.settings["to"].Whole(life.Limit, r.from, life.Limit)
	r.sample.Parts, errs[2] = size.Whole(0, 1, life.Limit)
	r.sample.Seed, errs[3] = seed.Whole(1, 0, math.MaxInt64)
	if r.sample.Parts > 0 && r.inPart() {
		return nil, size.Refuse(errors.New("it is for experiments, and --from and --to are for runs; give just one"))
	}
	return r, cmp.Or(errs[:]...)
}

func (r *reproduction) inPart() bool { return r.from > 0 || r.to < life.Limit }

func (a *app) reproduce(ctx context.Context, args []string) error {
	r, err := a.newReproduction()
	if err != nil {
		return err
	}
	if all := a.settings["all"]; !all.On() && len(args) == 0 {
		args = []string{"last"}
	} else if all.On() && all.Place == "--all" && len(args) > 0 {
		return refusal.Errorf("--all checks everything; leave out it or %s", args[0])
	}
	if r.lab, err = a.open(db.Browse); err != nil {
		return err
	}
	topics, err := r.topics(args)
	if err != nil {
		return err
	}
	r.reports = a.console.NewList(a.json())
	if len(args) == 0 && a.kind == "" {
		err = r.checkRuns(ctx)
	}
	for _, topic := range topics {
		switch {
		case err != nil:
		case topic.RunID == 0:
			err = r.checkExperiment(ctx, topic)
		default:
			stored, unread := r.lab.DB().RunWithID(topic.RunID)
			err = r.checkRun(ctx, stored, unread)
		}
	}
	if err != nil {
		return err
	}
	if r.reports.Len() == 0 {
		a.console.Notef("%s has no %s", a.dbPath(), terminal.Several(cmp.Or(a.kind, "run")))
	}
	return errors.Join(r.reports.Close(), r.failures)
}

// topics are those that the arguments name, or with none every experiment.
func (r *reproduction) topics(args []string) ([]db.Topic, error) {
	if len(args) == 0 {
		all, err := r.lab.Reproducible()
		isOther := func(t db.Topic) bool { return r.inPart() || r.kind != "" && t.Kind != r.kind }
		return slices.DeleteFunc(all, isOther), err
	}
	topics, err := r.findTopics(r.lab.DB(), args)
	if i := slices.IndexFunc(topics, func(t db.Topic) bool { return t.RunID == 0 }); i >= 0 && r.inPart() {
		return nil, refusal.Errorf("--from and --to are for runs; for part of %s, use --sample", topicTitle(topics[i]))
	} else if i < 0 && r.sample.Parts > 0 && err == nil {
		return nil, refusal.Errorf("--sample is for experiments; for part of a run, use --from and --to")
	}
	return topics, err
}

// checkRuns leaves those of experiments to the samples, if there are to be any.
func (r *reproduction) checkRuns(ctx context.Context) error {
	for stored, err := range r.lab.DB().Runs() {
		if r.sample.Parts > 0 && !stored.Standalone && err == nil {
			continue
		}
		if err := r.checkRun(ctx, stored, err); err != nil {
			return err
		}
	}
	return nil
}

// checkRun takes the error that the run was read with.
func (r *reproduction) checkRun(ctx context.Context, stored db.Run, err error) error {
	if err != nil && !db.IsUnreadable(err) {
		return err
	}
	var report lab.Report
	if err == nil {
		bar := r.console.Bar()
		report, err = r.lab.Reproduce(ctx, stored, r.from, r.to, func(p lab.Progress) { showProgress(bar, p) })
		bar.Close()
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	r.sample.Known[stored.Key] = err
	r.add(shape.NewReproduction(stored, report, err), err)
	r.printReproduction(stored, report, err)
	return nil
}

func (r *reproduction) checkExperiment(ctx context.Context, topic db.Topic) error {
	check, err := r.lab.ReproduceExperiment(ctx, topic.Kind, topic.Name, r.sample, r.watcher())
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil && len(check.Faults) == 0 {
		check.Faults = []error{err}
	}
	shaped := shape.NewCheck(topic, check, r.sample, err)
	if r.add(shaped, err); !r.json() {
		r.print().Check(check, shaped)
	}
	return nil
}

func (r *reproduction) add(report any, err error) {
	if r.reports.Add(report); err != nil {
		r.failures = reported{errors.Join(r.failures, err)}
	}
}

func (a *app) printReproduction(stored db.Run, report lab.Report, err error) {
	checked := fmt.Sprintf("generations %d to %d, %s and %s",
		report.From, report.To, terminal.Plural(report.Rows, "row"), terminal.Plural(report.Digests, "digest"))
	if report.Avalanches > 0 {
		checked += ", with " + terminal.Plural(report.Avalanches, "avalanche")
	}
	if report.Measurements > 0 {
		checked += ", with " + terminal.Plural(report.Measurements, "measured value")
	}
	line := fmt.Sprintf("%s %s: %s", title(stored), a.console.Paint(terminal.Green, "reproduces"), checked)
	switch {
	case errors.As(err, new(*lab.Mismatch)):
		line = a.console.Paint(terminal.Red, terminal.Printable(err.Error()))
	case errors.As(err, new(*lab.Superseded)):
		line = fmt.Sprintf("%v.\nAll else is as stored: %s. `%s` corrects it",
			err, checked, a.hint("resume", "--outdated", reference(stored)))
	case err != nil:
		a.console.Notef("%s was not checked: %v", title(stored), err)
		return
	case report.Verdict:
		line += ", and its verdict"
	}
	if len(report.Unchecked) > 0 {
		names := terminal.Printable(strings.Join(report.Unchecked, ", "))
		line += "\n  not checked: " + names + ", which this lab does not know"
	}
	if report.Unmeasured > 0 && err == nil {
		line += fmt.Sprintf("\n  not checked: %s that it lacks; `%s` takes them",
			terminal.Plural(report.Unmeasured, "measured value"), a.hint("resume", "--outdated", reference(stored)))
	}
	if !a.json() {
		a.console.Printf("%s\n", line)
	}
}
