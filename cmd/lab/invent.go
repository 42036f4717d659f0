package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"lifelab/lab"
)

func (a *app) inventCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "invent",
		Short: "Find ships and oscillators together with the rules that they work in",
		Long: `Step small seeds under all the rules between two at once, on all cores. Keep the smallest and the calmest
objects of each velocity or period in the view invented_objects, and class the rules of the best as a survey would.
The same command carries on, and another with the same name adds seeds or a range of rules.
Use it when any rule will do. If you have the rule, use search, or find for a given period and move.`,
		Example: `  lab invent --min-rule 3D/ --max-rule 3D0..26/5..26 --seeds 1e5 --name wild
  lab invent --min-rule B3/S --max-rule B345678/S012345678
  lab report wild -o wild.html`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := cmd.Flags()
	flags.String("min-rule", "", "search every rule that has all the counts of this `RULE`")
	flags.String("max-rule", "", "and none beyond those of this `RULE`")
	flags.String("seeds", "", fmt.Sprintf("try `N` seeds (default %d)", lab.DefaultSeeds))
	flags.String("seed", "", "the number `N` of the first, or A..B for just those (default 1)")
	flags.String("max-population", "", "give a branch up past `N` cells (default 48, or 12 in a wide Hensel range)")
	flags.String("generations", "", "or at generation `N` (default 100)")
	flags.String("max-branches", "", "give a seed up after `N` steps in all of its rules together (default 1e5)")
	flags.String("max-growth", "",
		"leave out rules in which 100 scattered cells can become more than `N` in a step (default: keep to calm ones)")
	groupFlags(cmd, "Limits", "max-population", "generations", "max-branches", "max-growth")
	addJobFlags(cmd)
	return a.verb(cmd, a.experiment)
}
