package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"lifelab/internal/plan"
	"lifelab/lab"
)

func (a *app) searchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "search",
		Short: "Settle many soups and tally the objects left",
		Long: `Settle soups on all cores, with seeds counting up from --seed (default 1), and store the totals
of what they leave. Soups that were counted before are skipped. Each combination of values is a search.
Use it to learn what a rule's soups leave, and how often. To choose among many rules first, use survey;
for an object that soups do not give, find or invent.

` + listsHelp,
		Example: `  lab search --soups 10000
  lab search --rule 4555 --soup 8x8x8 --density 0.3 --mirror x --soups 10000
  lab search --min-rule 3D5/5 --max-rule 3D4..8/5 --soup 8x8x8 --density 0.3 --mirror x --name hunt`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	cmd.Flags().String("soups", "", fmt.Sprintf("settle `N` soups for each search (default %d)", lab.DefaultSoups))
	cmd.Flags().StringArray("generations", nil,
		"cut a soup off at generation `N` (default: 50000 in Life, 2000 in 3D)")
	cmd.Flags().StringArray("max-population", nil, "cut a soup off above `N` cells (default: by the soup's size)")
	addExperimentFlags(cmd,
		plan.StartKeys(plan.OfPattern, plan.OfRule, plan.OfWorld, plan.OfSoup, plan.OfSeed))
	cmd.Flag("seed").Usage = "count the seeds up from `N`, or take just those of A..B (default 1)"
	cmd.Flag("pattern").Usage = "take the rule, world and recipe of a soup that \"lab patterns\" lists, by its `NAME`"
	hideFlags(cmd, "until") // a search always does; scripts may still say so
	return a.verb(cmd, a.experiment)
}
