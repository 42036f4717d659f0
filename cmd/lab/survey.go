package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"lifelab/db"
	"lifelab/internal/experiment/survey"
	"lifelab/internal/shape"
	"lifelab/internal/sys/shell"
	"lifelab/internal/terminal"
	"lifelab/lab"
)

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
	engines := lab.SurveyEngines()
	cmd.Flags().String("engine", "", "step with this `ENGINE`: "+strings.Join(engines, ", ")+" (default auto)")
	completeFlag(cmd, "engine", engines...)
	return a.verb(cmd, a.survey)
}

func (a *app) survey(ctx context.Context, args []string) error {
	printOutcome := func(database *db.DB, o lab.Outcome) error { return a.printSurvey(database, o.Name, &o.Tally) }
	return a.experiment(ctx, args, experimentPrinters{a.printSurveySize, printOutcome})
}

func (a *app) printSurveySize(_ context.Context, e *lab.Experiment) error {
	if a.json() {
		return a.console.JSON(shape.SurveySize{Name: e.Name, Rules: e.Total})
	}
	a.console.Printf("survey %s: %s\n", terminal.Printable(e.Name), terminal.Plural(e.Total, "rule"))
	return nil
}

// printSurvey takes the tally of the command that has just added to the survey, if one has.
func (a *app) printSurvey(database *db.DB, name string, tally *lab.Tally) error {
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
