package main

import (
	"context"

	"github.com/spf13/cobra"

	"lifelab/internal/plan"
)

func (a *app) collideCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "collide A B",
		Short: "Record every collision of two objects, and say what they make",
		Long: `Record a run until settled for each distinct collision of a ship with a ship, an oscillator or a
still life, on all cores, skipping those already stored. A and B are patterns, and the rule is --rule or
else their own. Another command with the same name adds a pair. The view collisions has the results.`,
		Example: `  lab collide glider glider
  lab collide glider-4555 xs8_252-252 --name eaters
  lab query "SELECT run_id FROM collisions WHERE effect = 'eats'"`,
		Args:              cobra.MaximumNArgs(2),
		ValidArgsFunction: completePatterns,
	}
	addFlags(cmd, "pattern", "add", "every", "generations", "max-population", "engine")
	addFlags(cmd, plan.StartKeys(plan.OfRule, plan.OfWorld, plan.OfChance)...)
	addListFlags(cmd, "measure")
	addJobFlags(cmd)
	hideFlags(cmd, append(plan.StartKeys(plan.OfChance), "edge")...)
	cmd.Flag("add").Annotations = cmd.Flag("pattern").Annotations // here it is no edit
	cmd.Flag("pattern").Usage, cmd.Flag("add").Usage = "the first `PATTERN`, A", "the second `PATTERN`, B"
	cmd.Flag("size").Usage = "`none` takes a pattern out of the world that it came in"
	cmd.Flag("generations").Usage = "give a collision up at generation `N` (default 50000 in 2D and 2000 in 3D)"
	cmd.Flag("max-population").Usage = "or once it has more than `N` cells (default: a few thousand)"
	return a.verb(cmd, a.collide)
}

func (a *app) collide(ctx context.Context, args []string) error {
	for i, pattern := range args {
		settings, err := a.settings.WithArgument([]string{"pattern", "add"}[i], pattern)
		if err != nil {
			return err
		}
		a.settings = settings
	}
	return a.experiment(ctx, nil)
}
