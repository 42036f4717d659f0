package main

import (
	"strings"

	"github.com/spf13/cobra"

	"lifelab/lab"
)

func (a *app) surveyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "survey",
		Short: "Say what each of many rules does, and which have ships",
		Long: `Put each rule through the same trials, on all cores, and store a row for it in survey_results:
whether it dies, settles, is chaotic, grows or explodes, and which ships fly in it.
A rule is tried only once, so the same command carries on, and another with the same name adds rules.
Use it to choose among many rules. It tries few soups of each, so follow it with a search of the best.`,
		Example: `  lab survey --min-rule 3D/ --max-rule 3D2..9/4..9 --intervals --name bays
  lab survey --min-rule B3/S --max-rule B345678/S012345678 --sample 200 --name flat
  lab query "SELECT rule FROM survey_results WHERE bays"`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	cmd.Flags().StringArray("rule", nil, "try this `RULE`, or with @FILE a rule a line; may be repeated")
	addRuleRangeFlags(cmd)
	addJobFlags(cmd)
	engines := lab.SurveyEngines()
	cmd.Flags().String("engine", "", "step with this `ENGINE`: "+strings.Join(engines, ", ")+" (default auto)")
	completeFlag(cmd, "engine", engines...)
	return a.verb(cmd, a.experiment)
}
