package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/experiment/slurm"
	"lifelab/internal/experiment/survey"
	"lifelab/internal/shape"
	"lifelab/internal/sys/shell"
	"lifelab/internal/terminal"
	"lifelab/life"
)

// surveyEngines step both a torus and an unbounded world, as every rule's trials need.
var surveyEngines = []string{"auto", "reference", "bytewise"}

func (a *app) surveyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "survey",
		Short: "Say what each of many rules does, and which have ships",
		Long: `Put each rule through the same trials, on all cores, and store a row for it in survey_results:
whether it dies, settles, is chaotic, grows or explodes, and which ships fly in it.
A rule is tried only once, so the same command carries on, and another with the same name adds rules.`,
		Example: `  lab survey --min-rule 3D/ --max-rule 3D2..9/4..9 --intervals --name bays
  lab survey --min-rule B3/S --max-rule B345678/S012345678 --sample 200 --name flat
  lab query "SELECT rule FROM survey_results WHERE bays"`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	cmd.Flags().StringArray("rule", nil, "try this `RULE`, or with @FILE a rule a line; may be repeated")
	addJobFlags(cmd)
	cmd.Flags().String("engine", "", "step with this `ENGINE`: "+strings.Join(surveyEngines, ", ")+" (default auto)")
	completeFlag(cmd, "engine", surveyEngines...)
	return a.verb(cmd, a.survey)
}

func (a *app) survey(ctx context.Context, _ []string) error {
	name, errName := a.name()
	part, errShare := a.share()
	_, errEngine := a.settings["engine"].OneOf(surveyEngines...)
	if err := cmp.Or(errName, errShare, errEngine); err != nil {
		return err
	}
	plan, err := survey.New(a.settings, name, a.starts.Rules(a.settings))
	if err != nil {
		return err
	}
	rules := part.shard.Share(plan.Len())
	if a.settings["dry-run"].On() && a.json() {
		return a.console.JSON(shape.SurveySize{Name: plan.Name, Rules: rules})
	}
	if a.settings["dry-run"].On() {
		a.console.Printf("survey %s: %s\n", terminal.Printable(plan.Name), terminal.Plural(rules, "rule"))
		return nil
	}
	runs, err := a.openForJobs(ctx, &part, rules)
	if err != nil {
		return err
	}
	if a.settings["slurm"].On() {
		return a.submit(ctx, runs.DB, slurm.Survey{Plan: plan, DB: runs.DB}, "survey")
	}
	tally, err := a.tryRules(ctx, runs.DB, part.jobs, plan, plan.Laws(part.shard), rules)
	if err == nil && tally.Failed == 0 {
		_, err = a.retryOutdated(ctx, runs.DB, part.jobs, plan.Name)
	}
	if err == nil {
		err = a.printSurvey(runs.DB, plan.Name, &tally)
	}
	if err == nil && tally.Failed > 0 {
		err = fmt.Errorf("%s of %s failed", terminal.Count(tally.Failed), terminal.Plural(rules, "rule"))
	}
	return err
}

// retryOutdated tries again those of a survey's rules that an earlier protocol tried, and returns how many they were.
func (a *app) retryOutdated(ctx context.Context, database *db.DB, jobs int, name string) (rules int64, _ error) {
	laws, err := survey.Outdated(database, name)
	if rules = int64(len(laws)); err != nil || rules == 0 {
		return 0, err
	}
	a.console.Notef("an earlier protocol tried %s of survey %s; trying them again", terminal.Plural(rules, "rule"), name)
	tally, err := a.tryRules(ctx, database, jobs, &survey.Survey{Name: name}, withoutErrors(laws), rules)
	if err == nil && tally.Failed > 0 {
		err = fmt.Errorf("%s of %s failed", terminal.Count(tally.Failed), terminal.Plural(rules, "rule"))
	}
	return rules, err
}

// tryRules does so many of a survey's rules under a progress bar.
func (a *app) tryRules(
	ctx context.Context, database *db.DB, jobs int, plan *survey.Survey, laws iter.Seq2[life.Law, error], rules int64,
) (survey.Tally, error) {
	began, bar := time.Now(), a.console.Bar()
	tally, err := survey.Runner{
		DB: database, Engine: a.engine, Jobs: jobs,
		Progress: func(t survey.Tally) {
			bar.Show(t.Tried+t.Failed, rules-t.Found, func() string {
				return terminal.Count(t.Tried+t.Failed+t.Found) + " of " + terminal.Plural(rules, "rule")
			})
		},
		Failure: func(err error) { a.console.Notef("%v", err) },
	}.Run(ctx, plan, laws)
	bar.Close()
	tried := terminal.Plural(tally.Tried, "new rule")
	switch {
	case errors.Is(err, context.Canceled):
		a.console.Notef("interrupted with %s tried; the same command carries on", tried)
	case err == nil && tally.Tried > 0:
		a.console.Notef("tried %s in %s", tried, terminal.Seconds(time.Since(began).Seconds()))
	case err == nil && tally.Found > 0:
		a.console.Notef("these rules have all been tried")
	}
	return tally, err
}

// printSurvey takes the tally of the command that has just added to the survey, if one has.
func (a *app) printSurvey(database *db.DB, name string, tally *survey.Tally) error {
	s, errSummary := survey.Summarise(database, name)
	definitions, errDefinitions := database.SurveyDefinitions(name)
	if err := cmp.Or(errSummary, errDefinitions); err != nil {
		return err
	}
	if a.json() {
		return a.console.JSON(shape.NewSurvey(s, definitions, tally))
	}
	facts := shape.Each(definitions, func(flags string) [2]string { return [2]string{"flags", flags} })
	a.printFacts("survey "+terminal.Printable(name), append(facts, s.Facts()...))
	if err := a.printSurveyShips(name, s.SurveyShips.Ships); err != nil {
		return err
	}
	a.console.Printf("\n")
	a.hintResults("survey", name)
	return nil
}

// printSurveyShips lists the smallest.
func (a *app) printSurveyShips(name string, ships []db.SurveyObject) error {
	const most = 12
	columns := []string{"name", "kind", "cells", "seen in", "view it with"}
	err := a.printTable(false, columns, shape.Each(ships[:min(len(ships), most)], func(s db.SurveyObject) []db.Value {
		seen, view := terminal.Plural(s.Rules, "rule"), shell.Join("lab", "view", s.Code, "--rule", s.Rule)
		return []db.Value{s.Name, describeKind(s.Object), s.Population, terminal.Figure(seen), view}
	}))
	a.printMore(len(ships)-most, selectFrom("survey_objects", "survey", name)+" AND kind = 'spaceship'")
	return err
}
